"""A write names what the person saw."""

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from cases.ledger import edits
from cases.models import Enrollment, Income, Renewal
from tests.cases.ledger.lifecycle.steps import day, letter, shows
from tests.cast import click, complete, enrol, run_night
from tests.pages import button, form_on, words

pytestmark = pytest.mark.usefixtures("now")


@pytest.fixture
def supervisor(signed_in, dana):
    dana.user.role = "supervisor"
    dana.user.save()
    return signed_in


def correct(row, actor, ends):
    row.ends = day(ends)
    edits.save(row, ["ends"], actor=actor, now=timezone.now(), why="correction")


def address(page, row):
    return reverse(page, args=[row.household_id if "household" in page else row.pk])


@pytest.mark.parametrize(
    "page", ["edit_enrollment", "admin:cases_enrollment_change", "admin:cases_household_change"]
)
def test_a_note_saved_over_a_colleagues_date_is_refused_and_kept(supervisor, luis, page):
    row = enrol(ends=day("2027-09-30"))
    url = address(page, row)
    fields = form_on(supervisor.get(url), "notes")
    correct(row, luis, "2027-01-31")
    refused = supervisor.post(url, fields | {"notes": "Prefers mornings"})
    assert "Luis changed last covered day to 2027-01-31" in words(refused)
    assert supervisor.post(url, form_on(refused, "notes")).status_code == 302
    row = Enrollment.objects.get()
    assert (str(row.ends), row.notes or row.household.notes) == ("2027-01-31", "Prefers mornings")


def test_an_income_that_changed_is_neither_overwritten_nor_removed(signed_in, luis, now):
    income = Income(household=enrol().household, monthly=900)
    edits.save(income, [], actor=luis, now=now)
    url = reverse("edit_income", args=[income.pk])
    fields = form_on(signed_in.get(url), "monthly")
    income.monthly = 1200
    edits.save(income, ["monthly"], actor=luis, now=now)
    assert "Luis changed" in words(signed_in.post(url, fields | {"earner": "Ana"}))
    signed_in.post(reverse("remove_income", args=[income.pk]), {"seen": "900.00"})
    assert Income.objects.get().monthly == 1200


@pytest.mark.parametrize(("why", "renewals"), [("correction", 0), ("renewal", 1)])
def test_a_later_end_date_asks_whether_it_is_a_renewal(signed_in, why, renewals):
    row = enrol(starts=day("2026-02-01"))
    url = address("edit_enrollment", row)

    def save(**typed):
        return signed_in.post(url, form_on(signed_in.get(url), "ends") | typed)

    assert "a correction, or a renewal?" in words(save(ends="2028-01-31"))
    save(ends="2028-01-31", why=why)
    assert (shows(row), Renewal.objects.count()) == ("quiet", renewals)
    save(ends="2027-01-31")
    assert (shows(row), Renewal.objects.count()) == ("signature_missing", 0)


@pytest.mark.parametrize(
    ("ends", "says"),
    [("2026-01-31", "before the first covered day"), ("2072-01-31", "Check the year")],
)
def test_the_admins_inline_rows_check_dates(supervisor, ends, says):
    url = address("admin:cases_household_change", enrol(starts=day("2026-02-01")))
    fields = form_on(supervisor.get(url), "notes") | {"enrollments-0-ends": ends}
    assert says in words(supervisor.post(url, fields))


def test_the_second_to_save_already_renewed_is_told_and_keeps_her_typing(signed_in, luis):
    row, other = enrol(), Client()
    other.force_login(luis.user)
    first, second = (button(client, row, "already_renewed") for client in (other, signed_in))
    first(ends="2027-07-31")
    told = second(ends="2028-01-31")
    assert "Not saved" in words(told) and "Luis" in words(told)
    assert 'value="2028-01-31"' in told.text
    assert str(Renewal.objects.get().next_ends) == "2027-07-31"


def test_close_is_refused_after_a_colleague_filed(signed_in, luis):
    row = complete(enrol())
    run_night()
    close = button(signed_in, row, "close")
    click(row, "filed", luis)
    assert "Luis" in words(close())
    assert shows(row) == "waiting"


@pytest.mark.parametrize(
    "typed", [{"ends": "2028-01-31", "why": "renewal"}, {"closed_on": "2027-01-08"}]
)
def test_a_form_settles_nothing_that_came_while_it_was_open(signed_in, typed):
    row = enrol()
    url = address("edit_enrollment", row)
    fields = form_on(signed_in.get(url), "ends")
    letter(row, "denial")
    assert "denial or termination of Fri Jan 8" in words(signed_in.post(url, fields | typed))
    assert shows(row) == "denied_fixable"
