import io

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from cases.ledger import alarms, entries, standing, watchdog
from cases.ledger.entries import Act
from cases.models import Enrollment, Entry, Household
from cases.rules import fold
from tests.cases.ledger.lifecycle.steps import day, letter, shows
from tests.cast import click, enrol, run_night
from tests.pages import words

pytestmark = pytest.mark.usefixtures("db", "now")


def found():
    return list(watchdog.findings(Enrollment.objects.all(), timezone.localdate()).values())


@pytest.mark.parametrize(
    ("wrong", "line"),
    [
        ({"lane": "quiet", "ends": "2027-01-12"}, "end date is near"),
        ({"lane": "waiting", "follow_up": "2027-01-08"}, "should have come back"),
        ({"lane": "waiting", "follow_up": "2027-02-18"}, "waits past its last covered day"),
    ],
)
def test_it_names_a_stored_lane_that_hides_a_case(wrong, line):
    enrol()
    Enrollment.objects.update(**wrong, recheck_on=None)
    assert [line in each for each in found()] == [True]


@pytest.mark.parametrize(
    ("stored", "looked_at"),
    [
        ({"lane": "quiet", "ends": "2027-01-12"}, True),
        ({"lane": "quiet", "ends": None}, True),
        ({"lane": "waiting"}, True),
        ({"lane": "quiet", "ends": "2027-09-30"}, False),
    ],
)
def test_a_night_looks_at_an_untouched_case_only_if_it_is_due(stored, looked_at):
    enrol()
    Enrollment.objects.update(**stored)
    rows = alarms.written_to_or_due(0, timezone.localdate())
    assert rows.exists() == looked_at


def test_the_night_puts_a_wrong_lane_right_and_verify_says_so():
    row = enrol(ends=day("2027-01-19"), program="medicaid")
    Enrollment.objects.update(lane="quiet", recheck_on=None)
    with pytest.raises(CommandError, match=f"Enrollment {row.pk} was out of sight"):
        call_command("verify")
    Enrollment.objects.update(lane="quiet", recheck_on=None)
    run_night()
    assert (shows(row), Enrollment.objects.get().alarm) == ("ex_parte", "")


def test_what_the_rules_miss_is_on_the_board_until_its_cause_is_gone(signed_in, now):
    row = enrol(ends=day("2027-09-30"))
    letter(row, "denial")
    names = {"letters": [row.notices.get().pk]}
    hiding = Act("A fault", now, fold.SHEET).entry(row, fold.SETTLED, names=names)
    entries.write(hiding)
    standing.reassess([row.household_id], now)
    run_night()
    assert "Rosa Vega, SNAP : Nothing has settled its letter" in words(signed_in.get("/"))
    entries.retract(row, {"entries": [hiding.pk]}, Act("Dana", now))
    standing.reassess([row.household_id], now)
    assert "second check" not in words(signed_in.get("/"))


def test_rebuild_restores_the_columns_from_the_entries(dana):
    row = enrol()
    click(row, "already_renewed", dana, ends="2028-01-31")
    entries.state(row.household, {"city": "Dayton"}, Act("Dana", timezone.now()))
    Enrollment.objects.update(ends=None, cycle=9, lane="closed")
    Household.objects.update(city="", last_name="")
    row.renewals.all().delete()
    call_command("rebuild", stdout=io.StringIO())
    row = Enrollment.objects.get()
    assert (str(row.ends), row.cycle, row.lane, row.renewals.count()) == (
        "2028-01-31",
        2,
        "quiet",
        1,
    )
    assert (row.household.city, row.household.name) == ("Dayton", "Rosa Vega")


def test_what_a_script_writes_to_a_column_becomes_an_entry(now):
    row = enrol()
    Enrollment.objects.update(ends="2027-06-30")
    standing.reassess([row.household_id], now)
    assert (shows(row), Entry.objects.last().claims) == ("quiet", {"ends": "2027-06-30"})
