"""Keeps a home made by this version, which every later one must open: python -m tests.homes.make

Run it once for each release. It writes tests/homes/VERSION.zip.
"""

import os
import shutil
import tomllib
from datetime import date, datetime
from pathlib import Path

import django
import time_machine

from tests.homes.running import DAY, ROOT


def fill(home):
    from django.db import connection
    from django.utils import timezone

    from caseboard import schema
    from caseboard.backup import saving
    from cases.ledger.actors import Actor
    from cases.models import User
    from tests import cast

    schema.migrate()
    dana = Actor.of(User.objects.create_user("dana", first_name="Dana"))
    cast.complete(cast.enrol("HL-001"))
    cast.enrol("HL-002", home={"first_name": "Minh", "last_name": "Nguyễn"})
    filed = cast.complete(cast.enrol("HL-003", home={"first_name": "Olena", "last_name": "Bondar"}))
    cast.enrol("HL-004", ends=date(2027, 9, 30), home={"first_name": "Sam", "last_name": "Reed"})
    cast.run_night()
    cast.click(filed, "filed", dana)
    (home / "backups").mkdir()
    saving.back_up(home / "backups/kept.zip", "", actor=dana, now=timezone.now())
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
    connection.close()


def in_a_scratch_home(work):
    from caseboard.demo.isolation import enter_demo_home

    enter_demo_home()  # cuts off the developer's own settings
    del os.environ["CASEBOARD_DEMO"]
    os.environ["DJANGO_SETTINGS_MODULE"] = "caseboard.settings"
    home = Path(os.environ["CASEBOARD_HOME"])
    django.setup()
    with time_machine.travel(datetime.fromisoformat(DAY).timestamp() - 600):
        work(home)
    return home


def main():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    home = in_a_scratch_home(fill)
    for lock in list(home.rglob("*.lock")):
        lock.unlink()
    print(shutil.make_archive(str(Path(__file__).with_name(version)), "zip", home))


if __name__ == "__main__":
    main()
