"""One card for a household, which asks each thing once."""

from datetime import date

import pytest
from django.utils import timezone

from cases.decisions import automatic
from cases.ledger.actors import Actor
from cases.messages import calls
from cases.models import AuditEntry, Decision, Enrollment, Message, Role
from nightdesk import queueing
from tests.cast import asked, click, complete, enrol, lane, paper, run_night
from tests.pages import card_page, fields_of, forms, save_again, words

pytestmark = pytest.mark.usefixtures("now")
HTMX = {"HX-Request": "true"}


@pytest.fixture
def both(db, now):
    """SNAP and Medicaid, each lacking only a signature."""
    snap, medicaid = enrol(), enrol(program="medicaid", ends=date(2027, 1, 20))
    paper(snap.household, "pay_stub")
    run_night()
    return snap, medicaid


def form_for(client, choice):
    [form] = forms(client.get("/"), f'form:has([name="choice"][value="{choice}"])')
    return form


def send(client, form, **typed):
    response = client.post(form["action"], fields_of(form) | typed, headers=HTMX)
    queueing.settle()
    return response


def test_two_programs_are_two_lines_and_one_question(signed_in, both):
    page = signed_in.get("/")
    assert (len(forms(page, ".card")), len(forms(page, ".line"))) == (1, 2)
    assert words(page).count("How will it be signed?") == 1
    send(signed_in, form_for(signed_in, "sign_at_next_visit"))
    assert [lane(row) for row in both] == ["waiting", "waiting"]
    send(signed_in, forms(signed_in.get("/lanes/waiting/"), "form.undo")[1])
    assert [lane(row) for row in both] == ["needs_you", "needs_you"]


def test_what_may_be_true_of_one_program_only_is_ticked(signed_in, both):
    snap, medicaid = both
    form = form_for(signed_in, "filed_themselves")
    assert "Tick who it is for" in send(signed_in, form, decisions=[]).text
    send(signed_in, form, decisions=[asked(medicaid).pk])
    assert (lane(snap), lane(medicaid)) == ("needs_you", "waiting")


def test_if_a_colleague_answered_for_one_program_nothing_is_saved(signed_in, both, luis):
    snap, medicaid = both
    form = form_for(signed_in, "sign_at_next_visit")
    click(medicaid, "filed_themselves", luis)
    assert "Luis already answered" in words(send(signed_in, form))
    assert lane(snap) == "needs_you"


def test_another_households_question_cannot_ride_along(signed_in, both):
    other = enrol("HL-005")
    run_night()
    form = forms(card_page(signed_in, both[0]), 'form:has([name="decisions"])')[0]
    assert send(signed_in, form, decisions=[asked(other).pk]).status_code == 400
    assert asked(other)


def test_different_questions_share_one_button_that_asks_the_household(signed_in):
    rows = enrol(home={"text_consent": True}), enrol(program="medicaid", ends=date(2027, 1, 20))
    run_night()
    assert {asked(row).kind for row in rows} == {"signature_missing", "ex_parte"}
    send(signed_in, form_for(signed_in, "ask_household"))
    assert [lane(row) for row in rows] == ["waiting", "waiting"]
    assert Message.objects.count() <= 1


def test_one_date_serves_the_members_who_are_ticked_and_a_mistyped_year_is_asked_about(signed_in):
    ends = date(2027, 1, 20)
    ana, _, cal = (enrol(program="medicaid", ends=ends, member=x) for x in ("Ana", "Ben", "Cal"))
    run_night()
    ticked = [asked(ana).pk, asked(cal).pk]
    form = form_for(signed_in, "already_renewed")
    warned = send(signed_in, form, decisions=ticked, ends="2029-01-31")
    assert "Not saved yet" in words(warned)
    save_again(signed_in, warned, ends="2028-01-31")
    years = dict(Enrollment.objects.values_list("member", "ends__year"))
    assert years == {"Ana": 2028, "Ben": 2027, "Cal": 2028}


def test_a_long_question_keeps_its_explanation_under_more(signed_in):
    row = enrol(program="medicaid", ends=date(2026, 12, 31))
    run_night()
    text = words(signed_in.get("/"))
    assert "Medicaid ended on Thu Dec 31, 2026. Rescue it?" in text
    assert "restores it with no new application" in words(card_page(signed_in, row))


def test_a_call_that_is_due_is_ranked_with_the_questions_and_asked_once(signed_in):
    enrol("later", "medicaid", date(2027, 1, 20))
    quiet = enrol("caller", ends=date(2027, 9, 30))
    run_night()
    calls.ask_for_call(quiet.household, "They asked us to call", timezone.now())
    queueing.settle()
    page = signed_in.get("/")
    [line] = forms(page, f"#needs_you #home-{quiet.household_id} .line")
    assert "They asked us to call" in line.text
    assert [x.text for x in line.select(".do .button")] == ["Call"]
    assert [x.household.code for x in page.context["lanes"][0].cards] == ["caller", "later"]


def test_a_filed_packet_leaves_no_link_or_warning_on_the_card(signed_in, dana):
    row = complete(enrol())
    run_night()
    packet = asked(row).packet
    packet.warnings = ["A page is sideways."]
    packet.save()
    assert "1 warning under More" in words(signed_in.get("/"))
    assert "A page is sideways" in words(card_page(signed_in, row))
    click(row, "filed", dana)
    click(row, "interview_missed", dana)
    page = card_page(signed_in, row)
    assert asked(row) and packet.get_absolute_url() not in page.text
    assert "sideways" not in page.text and "warning" not in words(page)


def test_a_note_goes_with_an_answer_only_if_the_answer_is_saved(signed_in, luis):
    row = enrol()
    run_night()
    form = form_for(signed_in, "sign_at_next_visit")
    assert send(signed_in, form, note="x" * 5001).status_code == 400
    assert asked(row)
    for _ in range(2):
        send(signed_in, form, note="Comes on Tuesdays")
    assert AuditEntry.objects.filter(action="note").count() == 1
    assert Decision.objects.filter(choice="sign_at_next_visit").count() == 1


def test_what_the_night_asked_leaves_no_undo_on_a_call_and_one_line_of_timeline(
    both, signed_in, dana
):
    dana.user.role = Role.SUPERVISOR
    dana.user.save()
    automatic.turn_on(dana.site, actor=Actor.of(dana.user), now=timezone.now())
    queueing.settle()
    board = signed_in.get("/")
    assert "No message can go" in words(board) and not forms(board, ".needs_you.line form.undo")
    address = both[0].household.get_absolute_url()
    timeline, every_step = (words(signed_in.get(address + x)) for x in ("", "?everything"))
    assert "Chose to ask the household" in timeline
    assert "How will it be signed?" in every_step and "How will it be signed?" not in timeline


def test_neither_calls_nor_one_households_questions_are_offered_as_a_batch(both, signed_in, now):
    for code in "AB":
        calls.ask_for_call(enrol(code).household, "They asked for help", now)
    queueing.settle()
    assert Decision.objects.filter(kind="call_household", state="open").count() == 2
    assert "share a question" not in signed_in.get("/").text
