from datetime import date

import pytest
from django.urls import reverse

from cases.decisions import menu
from cases.imports import past_dates
from cases.models import Enrollment, Lane
from cases.models.households import RANK
from tests.cases.imports.files import load


@pytest.fixture
def rows(dana, now):
    """Three past dates, two interim reports that were due in December, and a current case."""
    load(
        "name,program,starts,ends\nRosa,snap,11/1/25,10/31/26\nMinh,ma,,11/30/26\nEarl,ma,,12/31/26\n"
        "Amina,snap,7/1/26,6/30/27\nOlena,snap,7/1/26,6/30/27\nHodan,snap,,1/31/27"
    )
    return {row.household.name: row.pk for row in Enrollment.objects.all()}


def save(client, rows, **fields):
    """`ends_Rosa="1/31/27"` fills in that field of her row."""
    data = {"row": [*rows.values()][:5], **{f"ends-{pk}": "" for pk in [*rows.values()][:3]}}
    for key, value in fields.items():
        field, _, name = key.partition("_")
        data[f"{field}-{rows[name]}" if name in rows else key] = value
    return client.post(reverse("import_stale"), data, follow=True)


def listed(actor):
    return {row.household.name for row in past_dates.to_check(actor)}


def test_the_board_leads_to_what_was_overdue_on_arrival(signed_in, rows, dana, outsider):
    assert (listed(dana), listed(outsider)) == (set(rows) - {"Hodan"}, set())
    board = signed_in.get(reverse("board")).text
    assert "5 cases were already past" in board
    assert reverse("import_stale") in board


def test_a_date_that_passes_on_our_watch_is_not_called_stale(rows, dana, time_machine, signed_in):
    time_machine.move_to(date(2027, 2, 10))
    signed_in.get(reverse("import_stale"))
    assert "Hodan" not in listed(dana)


def test_one_save_renews_corrects_and_closes(signed_in, rows, dana):
    save(signed_in, rows, ends_Rosa="10/31/27", choice_Minh="close", ends_Earl="Jan 31 2027")
    rosa, minh, earl = (Enrollment.objects.get(pk=rows[name]) for name in ("Rosa", "Minh", "Earl"))
    assert (rosa.starts, rosa.lane, minh.lane) == (date(2026, 11, 1), Lane.QUIET, Lane.CLOSED)
    assert (earl.ends, earl.cycle, listed(dana)) == (date(2027, 1, 31), 1, {"Amina", "Olena"})


def test_a_slip_keeps_its_typing_and_the_other_rows_are_saved(signed_in, rows, dana):
    page = save(signed_in, rows, ends_Rosa="10/32/27", choice_Minh="close").text
    assert ('value="10/32/27"' in page, "is not a date" in page) == (True, True)
    assert {"Rosa", "Minh"} & listed(dana) == {"Rosa"}


def test_reports_are_marked_sent_together_and_one_not_sent_is_worked(signed_in, rows, dana):
    save(signed_in, rows, all_sent="", choice_Olena="unsent")
    amina, olena = (Enrollment.objects.get(pk=rows[name]) for name in ("Amina", "Olena"))
    assert (amina.filings.count(), olena.filings.count()) == (1, 0)
    assert olena.lane in (Lane.NOT_WORKED, Lane.NEEDS_YOU)
    assert listed(dana) == {"Rosa", "Minh", "Earl"}


def test_an_old_table_does_not_close_a_case_that_was_since_renewed(signed_in, rows, luis, now):
    menu.act(rows["Rosa"], "already_renewed", {"ends": "10/31/27"}, actor=luis, now=now)
    assert "already dealt with" in save(signed_in, rows, choice_Rosa="close").text
    assert Enrollment.objects.get(pk=rows["Rosa"]).closed_on is None


def test_a_report_near_its_last_chance_is_a_question_and_is_not_marked_in_bulk(morning, dana):
    morning("2027-01-26")
    load("name,program,starts,ends\nAmina,snap,7/1/26,6/30/27\nEarl,ma,,1/31/27")
    amina, earl = Enrollment.objects.order_by(*RANK)
    assert (amina.program, amina.act_by) == ("snap", earl.act_by)
    assert (amina.lane, amina.act_by, listed(dana)) == (Lane.NEEDS_YOU, date(2027, 1, 29), set())
