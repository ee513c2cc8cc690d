import gc
import shutil
import sqlite3
from contextlib import closing
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from hypothesis import settings as hypothesis_settings

from caseboard import schema
from cases.ledger.actors import Actor
from cases.models import Site, User
from tests.browser import browser_page, worker  # noqa: F401
from tests.cast import run_night

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

OHIO = ZoneInfo("America/New_York")


def pytest_collection_finish():
    """Django makes much garbage, and each collection would walk all of the imported code."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """The longest tests go first. Left to the end, they keep one core busy and the other idle."""
    items.sort(key=lambda x: (0, x.path) if x.nodeid.startswith("tests/processes/") else (1,))


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment, django_db_blocker, tmp_path_factory):
    """Makes the database as a new home does. Also keeps a copy of it, and returns its path."""
    path = tmp_path_factory.mktemp("migrated") / "caseboard.sqlite3"
    with django_db_blocker.unblock(), closing(sqlite3.connect(path)) as copy:
        schema.migrate()
        connection.connection.backup(copy)
    return path


@pytest.fixture
def migrated_home(db, django_db_setup, tmp_path):
    """An empty home for real processes, with its tables."""
    (home := tmp_path / "home").mkdir(mode=0o700)
    shutil.copy(django_db_setup, home)
    return home


@pytest.fixture(autouse=True)
def _own_files(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"


@pytest.fixture
def now(time_machine):
    """Friday, January 8, 2027, 9 am in Ohio: SNAP that ends this month is due in a week."""
    moment = datetime(2027, 1, 8, 9, tzinfo=OHIO)
    time_machine.move_to(moment.timestamp())
    return moment


@pytest.fixture
def morning(now, dana, time_machine):
    """Moves to 9 am on that day, after its night has run."""

    def move(day):
        time_machine.move_to(datetime.combine(date.fromisoformat(day), time(9), OHIO).timestamp())
        run_night()

    return move


@pytest.fixture
def dana(db):
    return Actor.of(User.objects.create_user("dana", password="pantry-door-7", first_name="Dana"))


@pytest.fixture
def luis(db):
    return Actor.of(User.objects.create_user("luis", password="pantry-door-7", first_name="Luis"))


@pytest.fixture
def outsider(dana):
    """A caseworker at another pantry."""
    site = Site.objects.create(name="Another pantry")
    return Actor.of(User.objects.create_user("omar", password="pantry-door-7", site=site))


@pytest.fixture
def signed_in(client, dana):
    client.force_login(dana.user)
    return client
