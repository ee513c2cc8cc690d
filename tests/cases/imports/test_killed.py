import os
import sqlite3
import subprocess
import sys
from contextlib import closing

from django.db import connection

# Stops after its first batch of households, with the rest still to write.
PAUSED = """
import sys, time, django
django.setup()
from django.core.management import call_command
from cases.intake.writing import Writer
write = Writer.write
def pause(self, plans):
    write(self, plans)
    print("halfway", flush=True)
    time.sleep(60)
Writer.write = pause
call_command("import_caseload", sys.argv[1])
"""


def test_an_import_killed_halfway_leaves_nothing_behind(transactional_db, tmp_path):
    database, file = tmp_path / "caseboard.sqlite3", tmp_path / "list.csv"
    connection.ensure_connection()
    with closing(sqlite3.connect(database)) as copy:
        connection.connection.backup(copy)
    file.write_text("id,program,caseworker\n" + "".join(f"{n},snap,Dana\n" for n in range(1000)))
    env = os.environ | {
        "CASEBOARD_HOME": str(tmp_path),
        "DJANGO_SETTINGS_MODULE": "caseboard.settings",
    }
    arguments = [sys.executable, "-c", PAUSED, file]
    with subprocess.Popen(arguments, env=env, stdout=subprocess.PIPE, text=True) as importer:
        said = importer.stdout.readline()
        importer.kill()
    assert said == "halfway\n"
    tables = ("household", "enrollment", "caseworker", "auditentry", "importrun", "decision")
    with closing(sqlite3.connect(database)) as left:
        rows = [left.execute(f"SELECT * FROM cases_{table}").fetchall() for table in tables]
    assert not any(rows)
