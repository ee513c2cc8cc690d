"""Redis goes away in the middle of a night, and comes back empty."""

import json
import sqlite3
import sys
from contextlib import ExitStack, closing
from datetime import timedelta

from django.utils import timezone

from tests.office import ROOT, Office, Redis, Visitor, eventually, new_user

CASES = 100
HURRIED = (sys.executable, "-m", "tests.processes.hurried")


def test_a_night_says_that_it_has_stalled_and_resumes_when_redis_is_back(migrated_home, tmp_path):
    ends = timezone.localdate() + timedelta(9)
    rows = "".join(f"H{n},Rosa,Vega {n},medicaid,{ends}\n" for n in range(CASES))
    (tmp_path / "all.csv").write_text(f"household_id,first_name,last_name,program,ends\n{rows}")
    with ExitStack() as stack:
        redis = stack.enter_context(Redis())
        office = Office(migrated_home, HURRIED, REDIS_URL=redis.url, PYTHONPATH=str(ROOT))
        office.run_together(["import_caseload", tmp_path / "all.csv"], new_user())
        for command in (["worker", "--concurrency", 1], ["worker", "--concurrency", 1], ["beat"]):
            stack.enter_context(office.running(*command))
        server = stack.enter_context(office.running("serve", "--web-only", "--port", 0))
        visitor = Visitor(server.stdout.readline())
        database = stack.enter_context(closing(sqlite3.connect(office.home / "caseboard.sqlite3")))

        def count(rows):
            return database.execute(f"select count(*) from {rows}").fetchone()[0]

        def health():
            return json.loads(visitor.get("/healthz"))

        visitor.sign_in()
        eventually(lambda: health()["ok"] and count("nightdesk_pulse") == 3)
        visitor.post("/night/start/")
        eventually(lambda: count("nightdesk_job where finished_at is not null") > 4)
        redis.stop()
        eventually(lambda: health()["stalled"] == ["night", "clicks", "chores", "schedule"])
        assert "No worker answers" in visitor.get("/")
        assert count("nightdesk_job where finished_at is null")

        redis.start()
        eventually(lambda: count("nightdesk_night where finished_at is not null"))
        assert count("nightdesk_job where outcome = 'escalated'") == CASES
        eventually(lambda: health()["ok"])
