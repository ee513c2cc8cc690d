from datetime import date
from decimal import Decimal

import pytest
from django.utils import timezone

from cases.decisions import answering, undoing
from cases.imports import merging
from cases.ledger import statements, watchdog
from cases.lib.refusal import Refusal
from cases.models import Document, Enrollment, Entry, Role, User
from nightdesk import queueing
from tests import cast, family, pages, samples
from tests.caseboard.interview.reading import home, text_of
from tests.interviewing import correct, send_unsigned, sign

ANA = {
    "first_name": "Ana",
    "last_name": "Vega",
    "birth_date": "2020-03-04",
    "relationship": "child",
}


def test_with_no_change_there_is_nothing_to_accept(signed_in, rosa):
    cast.paper(rosa.household, "pay_stub")
    sign(signed_in, signed_in.get(f"/households/{rosa.household_id}/check/", follow=True))
    queueing.settle()
    assert cast.lane(rosa) == "ready"
    assert "In front of Dana" in text_of(Document.objects.get(kind="signed_form"))


def test_changes_wait_side_by_side_and_hold_back_the_packet(signed_in, say, rosa, dana):
    cast.paper(rosa.household, "pay_stub")
    family.costs(rosa.household, shelter_cost=800)
    say("people", Add_someone=ANA)
    sign(signed_in, say("costs", own={"shelter_cost": "950"}))
    assert home().shelter_cost == 800 and not home().people.exists()
    card = pages.words(signed_in.get(f"/cards/{rosa.pk}/"))
    assert (
        "Rent or mortgage, a month $800 $950" in card
        and "Ana Vega – Child. Born 03/04/2020" in card
    )

    click = cast.click(rosa, "accept_answers", dana)
    assert (home().shelter_cost, home().size) == (950, 3)
    assert list(family.summary(home())) == ["Rosa Vega", "Ana Vega"]
    assert cast.lane(rosa) == "ready"
    assert "has changed since" not in signed_in.get(f"/cards/{rosa.pk}/").text

    undoing.undo(click.pk, actor=dana, now=timezone.now())
    assert home().shelter_cost == 800 and cast.asked(rosa).kind == "answers_to_check"


def test_keeping_the_record_takes_the_signature_with_it(signed_in, say, rosa, dana):
    sign(signed_in, say("costs", own={"shelter_cost": "950"}))
    cast.click(rosa, "keep_record", dana)
    assert home().shelter_cost is None and cast.asked(rosa).kind == "signature_missing"
    assert statements.latest_answers(home()).shelter_cost is None


def test_accepting_names_the_record_that_she_saw(signed_in, say, rosa, dana):
    sign(signed_in, say("costs", own={"shelter_cost": "950"}))
    asked = cast.asked(rosa)
    family.costs(rosa.household, shelter_cost=1000)
    with pytest.raises(answering.Outdated):
        answering.answer(asked.pk, "accept_answers", actor=dana, now=timezone.now())
    assert "$1,000 $950" in pages.words(signed_in.get(f"/cards/{rosa.pk}/"))


def test_what_they_only_confirmed_reverts_no_later_edit(signed_in, say, rosa, dana):
    cast.paper(rosa.household, "pay_stub")
    family.costs(rosa.household, dependent_care=100)
    sign(signed_in, say("costs", own={"shelter_cost": "950"}))
    family.costs(rosa.household, dependent_care=300)
    cast.click(rosa, "accept_answers", dana)
    assert (home().shelter_cost, home().dependent_care) == (950, 300)
    assert "since they signed: Child care" in signed_in.get(f"/cards/{rosa.pk}/").text


def test_a_person_whom_a_colleague_added_meanwhile_is_not_added_twice(signed_in, say, rosa, dana):
    sign(signed_in, say("people", Add_someone=ANA))
    family.person(rosa.household, "Ana Vega")
    cast.click(rosa, "accept_answers", dana)
    assert home().people.get(first_name="Ana").birth_date == date(2020, 3, 4)


def test_a_second_job_keeps_its_own_name_and_how_it_is_paid(signed_in, say, rosa, dana):
    job = {"source": "wages", "employer": "Acme", "gross": "400", "frequency": "weekly"}
    say("income", Rosa_Vega=job)
    sign(signed_in, say("income", Rosa_Vega=[{}, job | {"employer": "Diner", "gross": "100"}]))
    cast.click(rosa, "accept_answers", dana)
    assert sorted(home().incomes.values_list("earner", "monthly")) == [
        ("Rosa (Diner)", 430),
        ("Rosa Vega", 1720),
    ]
    pays = statements.latest_answers(home()).pays
    assert [(x.employer, x.gross, x.frequency) for x in pays] == [
        ("Acme", 400, "weekly"),
        ("Diner", 100, "weekly"),
    ]
    assert "has changed since" not in signed_in.get(f"/cards/{rosa.pk}/").text


def test_an_income_that_stops_leaves_a_known_nothing(signed_in, say, rosa, dana):
    family.person(rosa.household, "Rosa Vega", pay={"wages": 900})
    sign(signed_in, say("income", Rosa_Vega={"gross": "0"}))
    cast.click(rosa, "accept_answers", dana)
    assert home().monthly_income == Decimal(0)


def test_an_exemption_and_hours_reach_the_persons_record(signed_in, say, rosa, dana):
    sign(signed_in, say("work", Rosa_Vega={"work_hours": "40", "caregiver": "on", "student": "on"}))
    cast.click(rosa, "accept_answers", dana)
    person = home().people.get()
    assert (person.work_hours, person.excused_by, person.student) == (40, ["caregiver"], True)
    assert person.disabled is None and home().size == 3


def test_someone_on_medicaid_cannot_leave_until_that_case_is_closed(signed_in, say, rosa, dana):
    ana = cast.enrol("HL-004", "medicaid", date(2027, 9, 30), member="Ana Vega")
    sign(signed_in, say("people", Ana_Vega={"gone": "on"}))
    with pytest.raises(Refusal, match="open Medicaid case"):
        cast.click(rosa, "accept_answers", dana)
    cast.click(ana, "close", dana)
    cast.click(rosa, "accept_answers", dana)
    assert home().size == 2


def test_one_signature_and_one_click_serve_every_program_due(signed_in, say, rosa, dana):
    for name in ("Ana", "Teo"):
        cast.enrol("HL-004", "medicaid", date(2027, 1, 15), member=name)
    sign(signed_in, say("costs", own={"shelter_cost": "950"}))
    snap, medicaid = map(text_of, Document.objects.order_by("pk"))
    assert "$950" in snap and "$950" not in medicaid and "Teo" in medicaid
    assert Enrollment.objects.filter(lead=None).count() == 2
    cast.click(Enrollment.objects.get(member="Ana"), "accept_answers", dana)
    for row in Enrollment.objects.all():
        assert cast.case(row).verdict.gap_kinds == ["income_missing"]
    assert Entry.objects.filter(claims__has_key="shelter_cost").count() == 1


def test_answers_given_anew_replace_the_first_and_its_form(signed_in, say, rosa, dana):
    cast.paper(rosa.household, "pay_stub")
    sign(signed_in, say("costs", own={"shelter_cost": "9500"}))
    sign(signed_in, say("costs", own={"shelter_cost": "950"}))
    cast.click(rosa, "accept_answers", dana)
    text = text_of(cast.asked(rosa).packet)
    assert home().shelter_cost == 950 and "$9,500" not in text


def test_after_a_call_they_only_read_it_over_and_sign(signed_in, client, say, page, rosa):
    review = say("costs", own={"shelter_cost": "950"})
    send_unsigned(signed_in, review)
    assert "$950" in " ".join(
        samples.page_texts(signed_in.get(f"/forms/for/{rosa.pk}/form.pdf").content)
    )
    shown = client.post(page + "check/", {"answer": "8273"}, follow=True)
    assert "Check your answers" in shown.text
    assert "Your form is signed" in sign(client, shown).text
    assert "signed a statement" in cast.asked(rosa).question


def test_a_volunteer_takes_answers_and_cannot_accept_them(client, rosa):
    client.force_login(User.objects.create_user("val", role=Role.VOLUNTEER))
    shown = client.get(f"/households/{rosa.household_id}/check/costs/")
    send_unsigned(client, correct(client, shown, own={"shelter_cost": "950"}))
    card = client.get(f"/cards/{rosa.pk}/").text
    assert "$950" in card and "accept_answers" not in card


def test_a_proposal_outlives_a_merge_and_a_renewal(signed_in, say, rosa, dana, now):
    kept = cast.enrol("HL-005").household
    family.person(kept, "Rosa Vega", "1990-01-01")
    family.person(rosa.household, "Rosa Vega", disabled=False)
    sign(
        signed_in,
        say("income", Rosa_Vega={"source": "ssi", "gross": "700", "frequency": "monthly"}),
    )
    merging.merge(kept.pk, rosa.household_id, actor=dana, now=now)
    row = Enrollment.objects.get()
    cast.click(row, "already_renewed", dana, ends="2028-01-31")
    assert cast.asked(row).kind == "answers_to_check"
    cast.click(row, "accept_answers", dana)
    assert family.summary(kept) == {"Rosa Vega": ({"ssi": 700}, 0)}


def test_the_watchdog_sees_a_proposal_on_a_quiet_case(signed_in, say, rosa, dana):
    sign(signed_in, say("costs", own={"shelter_cost": "950"}))
    cast.click(rosa, "already_renewed", dana, ends="2028-01-31")
    Enrollment.objects.update(lane="quiet", recheck_on=None)
    [line] = watchdog.findings(Enrollment.objects.all(), date(2027, 1, 8)).values()
    assert "answers" in line


def test_putting_answers_off_does_not_hide_the_next_ones(signed_in, say, rosa, dana):
    sign(signed_in, say("costs", own={"shelter_cost": "950"}))
    cast.click(rosa, "call_back", dana, until="2027-01-12")
    assert cast.lane(rosa) == "waiting"
    assert watchdog.findings(Enrollment.objects.all(), date(2027, 1, 8)) == {}
    sign(signed_in, say("costs", own={"shelter_cost": "990"}))
    assert cast.lane(rosa) == "needs_you"
