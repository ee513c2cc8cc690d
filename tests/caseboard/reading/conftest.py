import threading

import pytest
from django.db import connection

from nightdesk import reading_tasks
from tests.cases.papers.mailroom.conftest import minh, rosa  # noqa: F401


@pytest.fixture
def reader(transactional_db):
    """The scheduled task, run often."""
    done = threading.Event()

    def work():
        while not done.wait(0.3):
            reading_tasks.read_due.run()
        connection.close()

    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    yield
    done.set()
    thread.join()
