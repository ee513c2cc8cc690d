"""The parts of the speed benchmark that run inside a home. Each prints one JSON value."""

# ruff: noqa: E402
import io
import json
import statistics
import sys
import tempfile
import time
from datetime import timedelta
from decimal import Decimal
from pathlib import Path

import django

django.setup()

from django.core.management import call_command
from django.db import transaction
from django.test import Client
from django.utils import timezone

from caseboard import schema
from caseboard.demo import papers
from cases.imports.importing import import_caseload
from cases.ledger import catching_up, standing
from cases.ledger.actors import Actor
from cases.models import Decision, Household, Site, User
from cases.office.unclaimed.screening import screen_due
from cases.papers.storing import Details, file_under, store_file
from nightdesk import desk, nights, queueing
from nightdesk.models import Job
from tests.benchmarks.speed import bare_loop
from tests.office import PASSWORD

OPERATOR = Actor.operator()


def fill(enrollments, at_risk, every):
    """One in `every` at-risk case holds a signed form and a stub, and so drafts a packet."""
    schema.migrate()
    now, today = timezone.now(), timezone.localdate()
    lines = ["household_id,first_name,last_name,phone,program,case_number,ends,monthly_income"]
    for n in range(enrollments):
        ends = today + timedelta(3 + n % 7 if n < at_risk else 90 + n % 270)
        lines.append(f"H{n:06},Rosa,Vega{n},614-555-01{n % 100:02},medicaid,7{n:06},{ends},1800")
    import_caseload("\n".join(lines).encode(), "caseload.csv", actor=OPERATOR, now=now)
    User.objects.create_user("dana", password=PASSWORD)
    pay = Decimal(1800)
    files = {
        Details("signed_form", today): papers.signed_form("Rosa Vega", "", "Medicaid", "7", today),
        Details("pay_stub", today, gross=pay, frequency="monthly"): papers.pay_stub(
            "Rosa Vega", "Corner Market", today, pay, "monthly"
        ),
    }
    homes = list(Household.objects.order_by("code")[:at_risk])[::every]
    for details, data in files.items():
        document = store_file(data, "paper.pdf", Site.first(), actor=OPERATOR, now=now)
        with transaction.atomic():
            for home in homes:
                document.pk = None
                file_under(home, document, details, actor=OPERATOR, now=now)
    standing.reassess([home.pk for home in homes], now)


def _timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def _night():
    return queueing.run_night(nights.start(actor=OPERATOR, now=timezone.now()))


def against_the_floor():
    """Ten cases of each in turn, so that both meet the same machine. The first ten warm up."""
    jobs = nights.plan(nights.start(actor=OPERATOR, now=timezone.now()), timezone.now())
    ours, floor = [], []
    for start in range(0, len(jobs), 10):
        batch = jobs[start : start + 10]
        ours.append(_timed(lambda: [desk.work(job) for job in batch]) / len(batch))  # noqa: B023
        floor.append(_timed(lambda: [bare_loop.run_case(job) for job in batch]) / len(batch))  # noqa: B023
    assert not Job.objects.exclude(outcome__in=["drafted", "escalated"]).exists()
    return statistics.mean(ours[1:]), statistics.mean(floor[1:])


def signed_in():
    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.get())
    assert client.get("/").status_code == 200
    return client


def board_after_a_setting():
    """Each closed day is added as the admin adds it. No worker helps the board that follows."""
    _night()
    client, site, ordinary, after = signed_in(), Site.first(), [], []
    for day in range(5):
        ordinary += [_timed(lambda: client.get("/")) for _ in range(3)]
        site.closed_days.create(day=timezone.localdate() + timedelta(400 + day))
        catching_up.recheck_site(site, timezone.now())
        after.append(_timed(lambda: client.get("/")))
        assert "Catching up" in client.get("/").text
        catching_up.catch_up(timezone.now())
    return statistics.median(after), statistics.median(ordinary)


def nights_and_board():
    bare_loop.run_case(0)  # imports are not the night's cost
    first = _timed(_night)
    second = _timed(_night)
    client = signed_in()
    return {
        "first": first,
        "second": second,
        "second_calls": nights.report(nights.last_finished())["model_calls"],
        "board": statistics.median(_timed(lambda: client.get("/")) for _ in range(21)),
    }


def screening():
    """Each household becomes a family of three, with SNAP and rent. The median of three passes."""
    now, today = timezone.now(), timezone.localdate()
    cases = ["household_id,program,ends,monthly_benefit,shelter_cost,utilities"]
    people = ["household_id,first_name,birth_date,income_source,monthly_income"]
    for n, code in enumerate(Household.objects.values_list("code", flat=True)):
        cases.append(f"{code},snap,{today + timedelta(200)},{n % 700},{n % 1500},heating")
        people.append(f"{code},Rosa,{1945 + n % 55}-03-14,wages,{n % 3000}")
        people += [f"{code},{x},{today.year - 1 - n % 17}-01-02,," for x in ("Ana", "Ben")]
    with tempfile.TemporaryDirectory() as folder:
        for command, lines in (("import_caseload", cases), ("import_people", people)):
            (path := Path(folder) / "sheet.csv").write_text("\n".join(lines))
            call_command(command, path, stdout=io.StringIO())
    passes = []
    for _ in range(3):
        standing.screen_again(Household.objects.all())
        passes.append(_timed(lambda: screen_due(now)))
    assert not Household.objects.filter(tips=None).exists()
    return statistics.median(passes)


def workers_rate(cases):
    """Cases a second, for a night that a running worker does."""
    night = nights.start(actor=OPERATOR, now=timezone.now())
    jobs = nights.plan(night, timezone.now())[:cases]
    began = timezone.now()
    queueing.send("work_case", jobs, queueing.NIGHT)
    sent = Job.objects.filter(night=night, pk__in=jobs)
    while sent.filter(finished_at=None).exists():
        time.sleep(0.5)
    assert not sent.filter(outcome="failed").exists() and not sent.exclude(fallback="").exists()
    return len(jobs) / (sent.latest("finished_at").finished_at - began).total_seconds()


def work_first(cases):
    """Works some cases, and leaves the night unfinished. Returns the questions to click."""
    night = nights.start(actor=OPERATOR, now=timezone.now())
    for job in nights.plan(night, timezone.now())[:cases]:
        desk.work(job)
    night.delete()
    return list(Decision.objects.values_list("pk", "enrollment", "kind"))


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*map(int, sys.argv[2:]))))
