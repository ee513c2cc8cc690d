"""Each figure is worked by hand from the rows that the real services leave."""

from datetime import date, timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from cases.decisions import permissions
from cases.decisions.undoing import undo
from cases.ledger.actors import CASEBOARD
from cases.office.reports import outcomes, workload
from cases.office.reports.tables import Scope
from cases.papers.letter_details import NoticeDetails
from cases.papers.letters import add_notice
from tests.cast import click, complete, enrol, run_night

pytestmark = pytest.mark.usefixtures("now", "db")


def winter(actor, **narrowed):
    return Scope(actor, date(2027, 1, 1), date(2027, 3, 31), **narrowed)


def file(row, actor):
    complete(row)
    run_night()
    return click(row, "filed", actor)


def test_a_filing_counts_once_before_and_after_the_agency_decides(dana):
    row = enrol()
    file(row, dana)
    assert outcomes.filed(winter(dana)).rows == [("2027-01", "SNAP", 1, 1, 0, 0)]
    click(row, "renewed", dana, ends="2028-01-31")
    assert outcomes.filed(winter(dana)).rows == [("2027-01", "SNAP", 1, 1, 0, 0)]


def test_snap_filed_after_the_15th_is_late_unless_its_letter_allows_it(dana, now, time_machine):
    late, allowed = enrol("A"), enrol("B")
    letter = NoticeDetails("snap", date(2027, 1, 4), due=date(2027, 1, 22))
    add_notice(allowed.household, letter, actor=dana, now=now)
    time_machine.shift(timedelta(11))
    file(late, dana)
    file(allowed, dana)

    table = outcomes.filed(winter(dana))
    assert (table.headline, table.rows) == ("1 of 2 on time", [("2027-01", "SNAP", 2, 1, 1, 0)])
    assert table.bars == {"Jan 2027": [1, 1, 0], "Feb 2027": [0, 0, 0], "Mar 2027": [0, 0, 0]}


def test_an_undone_filing_is_not_counted(dana):
    undo(file(enrol(), dana).pk, actor=dana, now=timezone.now())
    assert outcomes.filed(winter(dana)).rows == []


def test_dollars_kept_stop_at_a_year_and_never_guess_an_amount(dana):
    click(enrol("A"), "already_renewed", dana, ends="2027-07-31")
    click(enrol("B", monthly_benefit=Decimal(100)), "already_renewed", dana, ends="2030-01-31")
    click(enrol("C", "medicaid", monthly_benefit=None), "already_renewed", dana, ends="2028-01-31")

    table = outcomes.kept(winter(dana))
    assert table.rows == [
        ("2027-01", "Medicaid", 1, 1, 0, 0),
        ("2027-01", "SNAP", 2, 0, 512, 6 * 412 + 12 * 100),
    ]
    assert table.headline == "$3,672 in 3 renewals"


def test_months_without_benefits_are_not_counted_as_kept(dana):
    row = complete(enrol(ends=date(2026, 12, 31)))
    run_night()
    click(row, "rescue", dana)
    click(row, "filed", dana)
    click(row, "renewed", dana, ends="2027-06-30")
    assert outcomes.kept(winter(dana)).rows[0][-1] == 5 * 412


def test_lost_cases_say_why(dana):
    denied = enrol("A")
    file(denied, dana)
    click(denied, "denied", dana, reason="Over the income limit")
    click(denied, "close", dana)
    click(enrol("B", "liheap", date(2026, 10, 31)), "close", dana)
    click(enrol("C"), "moved_away", dana)

    assert outcomes.lost(winter(dana)).rows == [
        ("2027-01", "LIHEAP", "Not renewed in time", "", 1),
        ("2027-01", "SNAP", "Denied", "Over the income limit", 1),
        ("2027-01", "SNAP", "Moved away", "", 1),
    ]
    assert len(outcomes.lost(winter(dana, program="liheap")).rows) == 1


def test_questions_are_counted_against_all_that_was_handled(dana, now, time_machine):
    complete(enrol("A"))
    enrol("B")
    run_night()
    permissions.grant(dana.site, "signature_missing", "ask_household", actor=dana, now=now)
    time_machine.shift(timedelta(hours=36))  # 9 pm in Ohio, and the 10th in UTC
    enrol("C")
    run_night()

    rows = workload.asked(winter(dana)).rows
    assert rows == [(date(2027, 1, 8), 2, 1, 1, 0), (date(2027, 1, 9), 1, 0, 0, 1)]


@pytest.mark.parametrize("report", [outcomes.filed, outcomes.kept, outcomes.lost, workload.asked])
def test_a_report_holds_only_the_readers_site_and_dates(report, dana, outsider):
    row = enrol()
    file(row, dana)
    click(row, "renewed", dana, ends="2028-01-31")
    click(enrol("B"), "moved_away", dana)

    assert report(winter(dana)).rows
    assert report(winter(outsider)).rows == []
    assert report(winter(outsider, site=dana.site.pk)).rows == []
    assert report(winter(CASEBOARD, site=outsider.site.pk)).rows == []
    assert report(Scope(dana, date(2027, 1, 9), date(2027, 3, 31))).rows == []
