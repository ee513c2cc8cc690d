"""A short stretch of the simulated year, and proof that its score can show a fault."""

from cases.models import Enrollment, Lane
from tests.benchmarks.year import report, runs
from tests.benchmarks.year.board import mornings
from tests.benchmarks.year.timesheet import Timesheet


def test_renewals_are_completed_and_counted_and_the_watchdog_finds_nothing(transactional_db):
    result = runs.run("texting", 1, 10, 45)
    assert result["faults"] == []
    assert result["renewals"] and result["texts"] and result["call"] and result["paper"]
    funder = result["funder"]
    assert funder["differences"] == []
    kinds = {name.partition(":")[0] for name in funder["notebook"]}
    assert kinds >= {"Screenings", "Recertifications", "Renewals approved"}
    assert runs.ARMS["texting"] in "".join(report.lines([result]))


def test_a_case_left_in_quiet_is_a_fault(transactional_db, monkeypatch):
    monkeypatch.setattr(mornings, "work", lambda *_: Enrollment.objects.update(lane=Lane.QUIET))
    assert "Watchdog" in runs.run("no-texting", 1, 10, 22)["faults"][0]


def test_a_spreadsheet_with_no_time_leaves_the_same_losses_as_no_help():
    alone, idle = runs.run("none", 1, 30, 200), runs.run("spreadsheet", 1, 30, 200, allowance=0)
    assert idle["gaps"] == alone["gaps"]
    assert runs.run("spreadsheet", 1, 30, 200)["days"] < idle["days"] == alone["days"]


def test_work_past_the_daily_limit_waits():
    time = Timesheet()
    time.begin_morning()
    while time.fits("call"):
        time.spend("call", "household")
    assert (time.mornings, time.full) == ([30 * 60], {1})
