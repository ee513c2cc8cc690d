"""A page asks whom an answer is for, and whether an unusual date is right, before it saves."""

import pytest
from django.urls import reverse

from cases.models import Enrollment, Filing, Notice, Renewal
from tests.cases.ledger.lifecycle.steps import filed, letter, shows
from tests.cast import asked, click, complete, enrol
from tests.pages import button, form_on, forms, save_again, words

pytestmark = pytest.mark.usefixtures("now")
OUTCOMES = [("denied", {}, "needs_you"), ("renewed", {"ends": "2028-01-31"}, "quiet")]


@pytest.fixture
def three(morning, dana, client):
    """They share a card that asks whether the agency has decided."""
    rows = [enrol(program="medicaid", member=name) for name in ("Ana", "Ben", "Cal")]
    letter(rows[0], due="2027-01-20")
    click(rows[0], "filed_themselves", dana)
    morning("2027-02-07")
    client.force_login(dana.user)  # a month has passed
    assert asked(rows[0]).kind == "agency_silent"
    return rows


def decided(choice):
    return [x.member for x in Enrollment.objects.filter(decisions__choice=choice).order_by("pk")]


@pytest.mark.parametrize(("choice", "typed", "lane"), OUTCOMES)
def test_an_outcome_is_saved_on_the_card_that_was_pressed(signed_in, three, choice, typed, lane):
    button(signed_in, three[2], choice)(**typed)
    assert (decided(choice), Enrollment.objects.get(member="Cal").lane) == (["Cal"], lane)
    assert asked(three[0]).kind == "agency_silent"


@pytest.mark.parametrize("picked", [["Ana", "Cal"], ["Ben", "Cal"], ["Ana", "Ben", "Cal"]])
def test_a_shared_card_lets_you_pick(signed_in, three, picked):
    ids = [row.pk for row in three if row.member in picked]
    button(signed_in, three[0], "renewed")(ends="2028-01-31", members=ids)
    assert decided("renewed") == picked


def test_a_member_whom_a_colleague_has_since_denied_is_not_renewed(signed_in, three, luis):
    renew = button(signed_in, three[0], "renewed")
    click(three[2], "denied", luis)
    assert "Not saved" in words(renew(ends="2028-01-31"))
    assert decided("renewed") == []


def test_moved_away_asks_who(signed_in, three):
    enrol()
    move = button(signed_in, three[2], "moved_away")
    assert "who moved" in words(move())
    move(members=[three[2].pk])
    assert decided("moved_away") == ["Cal"]
    button(signed_in, three[0], "moved_away")(everyone="yes")
    assert not Enrollment.objects.exclude(lane="closed").exists()


def record(client, row, **typed):
    url = reverse("add_letter", args=[row.household_id])
    fields = form_on(client.get(url), "dated") | {"program": row.program, "dated": "2027-01-07"}
    return client.post(url, fields | typed), url


def test_an_approval_asks_who_it_is_for_when_one_member_was_denied(signed_in, three, dana):
    click(three[2], "denied", dana)
    approval = {"kind": "approval", "ends": "2028-01-31"}
    assert "Say who the approval is for" in words(record(signed_in, three[0], **approval)[0])
    record(signed_in, three[0], cases=["Ana", "Ben"], **approval)
    assert [shows(row) for row in three] == ["quiet", "quiet", "denied"]


@pytest.mark.parametrize("program", ["medicaid", "snap"])
@pytest.mark.parametrize("typed", ["Rosa Vega", "rosa", "Vega Rosa"])
def test_the_households_own_name_is_its_own_case(signed_in, program, typed):
    row = enrol(program=program)
    record(signed_in, row, members=typed)
    assert (list(Enrollment.objects.all()), Notice.objects.get().enrollment) == ([row], row)


def test_a_letter_offers_the_households_cases_and_asks_before_adding_one(signed_in):
    row, _ = enrol(program="medicaid"), enrol(program="medicaid", member="Leo")
    page, url = record(signed_in, row, members="Lea")
    assert [x["value"] for x in forms(page, '[name="cases"]')] == ["Leo", "Rosa Vega"]
    assert ("would be a new Medicaid case" in words(page), Enrollment.objects.count()) == (True, 2)
    signed_in.post(url, form_on(page, "dated"))
    assert Notice.objects.get().enrollment.member == "Lea"


def test_an_unusual_length_is_confirmed_for_that_date_only(signed_in):
    row = enrol()
    warned = button(signed_in, row, "already_renewed")(ends="2029-01-31")
    assert "unusually long" in words(warned)
    assert "unusually long" in words(save_again(signed_in, warned, ends="2030-01-31"))
    assert not Renewal.objects.exists()
    save_again(signed_in, warned)
    assert (shows(row), str(Renewal.objects.get().next_ends)) == ("quiet", "2029-01-31")


def test_a_filing_dated_before_its_letter_is_confirmed(signed_in):
    row = complete(enrol())
    letter(row, dated="2027-01-04", due="2027-01-15")
    warned = button(signed_in, row, "filed")(on="2026-01-08")
    assert ("before its letter" in words(warned), Filing.objects.count()) == (True, 0)
    save_again(signed_in, warned, on="2027-01-08")
    assert (shows(row), str(Filing.objects.get().filed_on)) == ("waiting", "2027-01-08")


def test_an_interview_after_the_end_is_warned_of(signed_in, dana):
    warned = button(signed_in, filed(dana), "interview_scheduled")(interview_on="2027-03-10")
    assert "is after SNAP ends on Sun Jan 31, 2027" in words(warned)
