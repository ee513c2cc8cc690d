"""A signed form says what the household said, or the packet warns that it does not."""

from datetime import date, timedelta

from django.utils import timezone

from cases.decisions import undoing
from cases.interview import progress as interviews
from cases.interview import proofs
from cases.models import Document
from nightdesk import queueing
from tests import cast, family, pages, renewal_form
from tests.caseboard.interview.reading import (
    WARNING,
    agency_form,
    home,
    packet,
    text_of,
    words,
)
from tests.interviewing import send_unsigned, sign, to_the_end


def test_keep_record_voids_every_form_with_those_answers(signed_in, client, say, page, rosa, dana):
    cast.enrol("HL-004", "medicaid", date(2027, 1, 15))
    cast.paper(rosa.household, "pay_stub")
    to_the_end(signed_in, say("address", own={"address": "99 Wrong Road"}))
    client.post(page + "check/", {"answer": "8273"}, follow=True)
    for program in ("snap", "medicaid"):
        sign(client, client.get(f"{page}sign/{program}/"))
    assert Document.objects.filter(kind="signed_form").count() == 2
    cast.click(rosa, "keep_record", dana)
    assert cast.asked(rosa).kind == "signature_missing"


def test_keep_record_takes_a_form_signed_on_paper(signed_in, say, rosa, dana, card):
    cast.paper(rosa.household, "pay_stub")
    family.costs(rosa.household, shelter_cost=800)
    send_unsigned(signed_in, say("costs", own={"shelter_cost": "950"}))
    assert "$950" in words(signed_in.get(f"/forms/for/{rosa.pk}/form.pdf").content)
    cast.paper(rosa.household, "signed_form", 0, program="snap")
    cast.click(rosa, "keep_record", dana)
    assert cast.asked(rosa).kind == "signature_missing"


def test_new_answers_outdate_a_form_signed_on_paper(signed_in, say, rosa, dana, card):
    family.costs(rosa.household, shelter_cost=800)
    cast.complete(rosa)
    send_unsigned(signed_in, say("address", own={"address": "99 New Road"}))
    cast.click(rosa, "accept_answers", dana)
    assert cast.lane(rosa) == "ready" and f"{WARNING}: Address." in card(rosa)


def test_going_over_it_does_not_hide_an_outdated_form(signed_in, begin, rosa, dana, card):
    cast.paper(rosa.household, "pay_stub")
    family.costs(rosa.household, shelter_cost=800)
    sign(signed_in, begin())
    family.costs(rosa.household, shelter_cost=1000)
    assert WARNING in card(rosa)
    send_unsigned(signed_in, begin())
    assert WARNING in card(rosa)
    sign(signed_in, begin())
    assert WARNING not in card(rosa) and "$800" not in packet(rosa).partition("Request to")[2]


def test_a_person_added_after_signing_warns(signed_in, begin, rosa, card):
    cast.paper(rosa.household, "pay_stub")
    sign(signed_in, begin())
    family.person(rosa.household, "Ana Vega", "2020-03-04", relationship="child")
    assert "Ana Vega" in packet(rosa)
    assert WARNING in card(rosa)


def test_a_form_signed_after_an_undone_acceptance_goes_with_it(signed_in, say, begin, rosa, dana):
    family.person(rosa.household, "Rosa Vega", pay={"wages": 900})
    cast.paper(rosa.household, "pay_stub")
    cast.run_night()
    send_unsigned(signed_in, say("costs", own={"shelter_cost": "950"}))
    click = cast.click(rosa, "accept_answers", dana)
    sign(signed_in, begin())
    undoing.undo(click.pk, actor=dana, now=timezone.now())
    queueing.settle()
    cast.click(rosa, "keep_record", dana)
    assert home().shelter_cost is None and cast.asked(rosa).kind == "signature_missing"


def test_a_case_that_falls_due_later_waits_for_the_proposal(signed_in, say, rosa, dana):
    send_unsigned(signed_in, say("address", own={"address": "99 New Road"}))
    other = cast.enrol("HL-004", "medicaid", date(2027, 1, 15))
    cast.paper(rosa.household, "pay_stub")
    cast.paper(rosa.household, "representative_designation")
    assert cast.asked(other).kind == "answers_to_check"


def test_the_signed_form_gives_the_income_that_they_said(signed_in, say, rosa, dana):
    agency_form(dana, Text5="monthly_income")
    family.person(rosa.household, "Rosa Vega", pay={"wages": 1800})
    cast.paper(rosa.household, "pay_stub")
    say("income", Rosa_Vega={"gross": "0"})
    pdf = signed_in.get(f"/households/{rosa.household_id}/sign/snap.pdf").content
    assert renewal_form.values(pdf).get("Text5") == "0.00"


def test_a_stale_signature_is_refused_on_an_agency_form(signed_in, say, begin, rosa, dana):
    agency_form(dana, Text1="full_name")
    seen = to_the_end(signed_in, begin())
    say("costs", own={"shelter_cost": "9500"})
    sign(signed_in, seen)
    assert not Document.objects.filter(kind="signed_form").exists()


def test_a_move_out_of_state_is_not_ready_to_file(signed_in, say, rosa, dana, card):
    cast.paper(rosa.household, "pay_stub")
    sign(
        signed_in,
        say("address", own={"address": "1 Elm", "city": "Detroit", "state": "MI", "zip": "48201"}),
    )
    cast.click(rosa, "accept_answers", dana)
    assert "They have moved to MI, so SNAP cannot go on here" in card(rosa)
    cast.click(rosa, "moved_away", dana)
    assert cast.lane(rosa) == "closed"


def test_the_signed_form_does_not_renew_someone_who_left(signed_in, say, rosa, dana):
    for name in ("Ana Vega", "Teo Vega"):
        cast.enrol("HL-004", "medicaid", date(2027, 1, 15), member=name)
    sign(signed_in, say("people", Ana_Vega={"gone": "on"}))
    assert "Ana Vega" not in text_of(Document.objects.get(program="medicaid"))


def test_a_head_who_left_does_not_head_the_form(signed_in, say, rosa, dana):
    family.person(rosa.household, "Luis Vega", "1980-01-01", relationship="spouse")
    family.person(rosa.household, "Rosa Vega", "1980-02-02")
    say("people", Rosa_Vega={"relationship": "spouse"}, Luis_Vega={"relationship": "self"})
    sign(signed_in, say("people", Rosa_Vega={"gone": "on"}), "Luis Vega")
    assert "Rosa" not in text_of(Document.objects.get())


def test_the_link_shows_no_costs_before_the_second_fact(client, page, rosa):
    family.costs(rosa.household, child_support_paid=200, medical_cost=90)
    text = pages.words(client.get(page)).lower()
    assert "child support" not in text and "medical" not in text


def test_a_new_rent_is_not_proved_by_the_old_homes_receipt(
    signed_in, say, rosa, dana, time_machine
):
    family.costs(rosa.household, shelter_cost=500)
    cast.paper(rosa.household, "pay_stub")
    cast.paper(rosa.household, "shelter_cost", 25)
    time_machine.shift(timedelta(1))
    say("address", own={"address": "99 New Road"})
    sign(signed_in, say("costs", own={"shelter_cost": "1350"}))
    cast.click(rosa, "accept_answers", dana)
    assert "shelter_cost" in [x.need for x in proofs.helpful(interviews.of(home(), timezone.now()))]


def test_a_medicaid_form_serves_only_whom_it_names(signed_in, begin, rosa, dana):
    cast.enrol("HL-004", "medicaid", date(2027, 1, 15), member="Ana Vega")
    sign(signed_in, begin())
    teo = cast.enrol("HL-004", "medicaid", date(2027, 1, 20), member="Teo Vega")
    assert "Teo" not in text_of(Document.objects.get(program="medicaid"))
    assert "signature_missing" in cast.case(teo).verdict.gap_kinds
