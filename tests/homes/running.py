"""Runs the real command line on a home of its own, on the day that the tests pretend it is."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

DAY = "2027-01-08T14:30:00+00:00"
ROOT = Path(__file__).parents[2]
_START = f"""
import time_machine
from datetime import datetime
from tests import in_turn
time_machine.travel(datetime.fromisoformat("{DAY}").timestamp()).start()
in_turn.run()
"""


def caseboard(home, *commands, fails=False, **settings):
    """Each command is a list of arguments. They share one process, which is quicker."""
    env = os.environ | {"DJANGO_SETTINGS_MODULE": "caseboard.settings", "CASEBOARD_HOME": str(home)}
    done = subprocess.run(
        [sys.executable, "-c", _START, json.dumps([[*map(str, each)] for each in commands])],
        env=env | settings,
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )
    assert bool(done.returncode) == fails, done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return done


def sql(home, query):
    with closing(sqlite3.connect(home / "caseboard.sqlite3")) as database, database:
        return database.execute(query).fetchall()
