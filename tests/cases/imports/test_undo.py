"""Undo takes back what nobody has built on, and names the rest."""

import io

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from cases.imports import undo
from cases.ledger import nudges
from cases.models import Enrollment, Household, Task
from tests.cases.imports.files import exported, load
from tests.cases.ledger.lifecycle.steps import shows
from tests.cases.papers.mailroom import post
from tests.cast import case, click, paper, run_night

pytestmark = pytest.mark.usefixtures("db", "now")
ROSA = "id,name,program,ends\n7,Rosa Vega,snap,{}\n"


def undo_import():
    call_command("undo_import", stdout=(out := io.StringIO()))
    return out.getvalue()


@pytest.mark.parametrize("kind", ["household_replied", "letter_unchecked"])
def test_it_leaves_an_unread_item_as_it_was(dana, monkeypatch, kind):
    load(ROSA.format("1/31/27"))
    row = Enrollment.objects.get()
    if kind == "letter_unchecked":
        post.read_in_this_process(monkeypatch)
        post.read(post.letter(), dana, row.household)
    else:
        nudges.nudge(row, kind, "We moved", timezone.now())
    before = case(row).verdict
    load(ROSA.format("1/31/28"))
    undo_import()
    assert (run_night()["failed"], shows(row), case(row).verdict) == (0, kind, before)


def test_a_household_with_a_task_is_kept_and_named(dana, now):
    load(ROSA.format("1/31/27") + "8,Minh Tran,snap,1/31/27")
    minh, today = Household.objects.get(code="8"), now.date()
    Task.objects.create(
        site=minh.site, household=minh, title="Call", planned_on=today, first_on=today
    )
    assert "Kept: A task has been added for Minh Tran (8)." in undo_import()
    assert (list(Household.objects.all()), Task.objects.count()) == ([minh], 1)
    with pytest.raises(CommandError, match="only once"):
        undo_import()


def test_one_case_that_was_worked_does_not_hold_the_others(luis):
    load(ROSA.format("1/31/27") + "8,Minh Tran,snap,1/31/27")
    load(ROSA.format("2/28/27") + "8,Minh Tran,snap,2/28/27")
    click(Enrollment.objects.get(household__code="8"), "already_renewed", luis, ends="2028-02-29")
    assert "Luis has worked on Minh Tran" in undo_import()
    assert [row["ends"] for row in exported()] == ["2027-01-31", "2028-02-29"]


def test_looking_at_a_paper_builds_nothing(signed_in):
    load(ROSA.format("1/31/27"))
    stub = paper(Household.objects.get(), "pay_stub")
    load(ROSA.format("1/31/28"))
    assert signed_in.get(stub.get_absolute_url()).status_code == 200
    assert (undo.why_not(undo.last_import(stub.site)), "Kept" in undo_import()) == ("", False)
    assert exported()[0]["ends"] == "2027-01-31"


def test_what_was_undone_can_be_imported_again():
    for ends in ("1/31/27", "2/28/27"):
        load(ROSA.format(ends))
    undo_import()
    assert load(ROSA.format("2/28/27")).updated == 1


def test_with_no_import_there_is_nothing_to_undo():
    with pytest.raises(CommandError, match="no import"):
        undo_import()


def test_a_program_that_it_added_is_kept_once_a_letter_has_come(now):
    load("id,name,program,ends\n7,Rosa Vega,ma,9/30/27")
    load(ROSA.format("9/30/27"))
    Enrollment.objects.get(program="snap").notices.create(
        cycle=1, dated=now.date(), confirmed=False
    )
    assert "Kept: A letter has come for Rosa Vega" in undo_import()
