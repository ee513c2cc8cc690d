"""A text becomes the household's word only if wholly understood, and about what we asked."""

from datetime import date, timedelta

import pytest
from django.utils import timezone

from cases.decisions import confirming
from cases.messages import replies
from cases.models import AuditEntry, Entry, Message, Reply
from cases.papers import letters
from cases.papers.letter_details import NoticeDetails
from tests import cast
from tests.post import PHONE, ask
from tests.texting import cards, is_paused, text, words


@pytest.fixture
def asked(later, twilio, dana):
    row = ask(dana, ends=date(2027, 1, 31))
    later()
    return row


def test_a_digit_counts_once_with_no_card_and_no_pause(asked, later, twilio):
    twilio.receive(PHONE, "１")
    later(), later()
    assert (words(asked), cards(asked), is_paused(asked)) == ([("sent", None)], [], False)
    assert AuditEntry.objects.get(action="reply").text == "Texted “１”"
    assert Entry.objects.filter(kind="said").count() == 1
    assert len(twilio.bodies) == 2 and "Thank you" in twilio.bodies[1]
    text("ok thanks")
    assert cards(asked) == []


def test_a_short_answer_means_nothing_unless_we_asked(db, now):
    row = cast.enrol(ends=date(2027, 1, 31))
    text("1"), text("done"), text("yes"), text("jan 12")
    assert (words(row), len(cards(row)), is_paused(row)) == ([], 4, True)


def test_a_sentence_needs_no_question_and_counts_for_the_program_that_it_names(db, now):
    snap = cast.enrol(ends=date(2027, 1, 31))
    medicaid = cast.enrol(program="medicaid", ends=date(2027, 1, 31))
    text("I mailed my Medicaid renewal")
    assert (words(snap), words(medicaid)) == ([], [("sent", None)])


def test_yes_answers_the_last_question(asked):
    text("Yes")
    assert words(asked) == [("sent", None)]


def test_no_gets_what_is_needed_and_the_reminders_go_on(asked, later, twilio):
    text("No"), later()
    assert (words(asked), cards(asked), is_paused(asked)) == ([], [], False)
    assert all(x in twilio.bodies[-1] for x in ("- your signature", "January 15", "2 I need help"))
    text("ok"), text("not yet"), later(day=11), later()
    assert len(twilio.bodies) == 3 and "Last reminder" in twilio.bodies[-1]
    text("I will tomorrow"), later()
    assert "2 I need help" in twilio.bodies[-1] and "signature" not in twilio.bodies[-1]
    assert cards(asked) == []
    text("No")  # to no question, so it may be about the texts
    assert is_paused(asked)


def test_no_takes_back_sent_it_until_that_is_confirmed(asked, later, twilio, dana):
    text("1"), later(), text("no"), later()
    assert (words(asked), cards(asked)) == ([], []) and "We need" in twilio.bodies[-1]
    text("1"), later()
    assert "Tell us when a letter comes" in twilio.bodies[-1]
    confirming.confirm([x.id for x in confirming.waiting(dana)], actor=dana, now=timezone.now())
    later(), text("I haven't sent it")
    assert "does not fit" in cards(asked)[0] and not is_paused(asked)


def test_no_interview_day_and_no_load_bring_the_case_back(asked, later, twilio, dana):
    cast.click(asked, "filed_themselves", dana)
    later(day=18), cast.run_night(), later()
    text("not yet"), later()
    assert "ask for your interview" in twilio.bodies[-1] and "interview day" in cards(asked)[0]
    cast.click(asked, "noted", dana), cast.click(asked, "interview_done", dana)
    later(day=35), cast.run_night(), later()
    text("No")
    assert "whether their card loaded" in cards(asked)[0]
    assert (cast.lane(asked), is_paused(asked)) == ("needs_you", False)


def test_yes_and_no_answer_whether_the_interview_happened(asked, later, twilio, dana):
    cast.click(asked, "filed_themselves", dana)
    cast.click(asked, "interview_scheduled", dana, interview_on="2027-01-12")
    later(day=13), cast.run_night(), later()
    assert "Did your interview happen?" in twilio.bodies[-1]
    text("no")
    assert words(asked) == [("missed", None)]
    text("Yes"), text("1")
    assert (words(asked), cards(asked)) == ([("interviewed", None)], ["They wrote: “1”"])


def test_an_interview_with_no_day_is_on_a_card_until_they_give_one(asked, later, twilio):
    text("4")
    later()
    assert "they gave no date" in cards(asked)[0] and "What day" in twilio.bodies[-1]
    text("1/14")
    assert (words(asked), cards(asked)) == ([("interview", date(2027, 1, 14))], [])


def test_a_word_that_cannot_count_says_why_on_a_card(asked):
    text("5")
    assert words(asked) == [] and "the old benefits run until" in cards(asked)[0]


def test_a_day_is_counted_from_when_the_text_was_sent(asked, later):
    sent = timezone.now()
    later(day=10)
    text("4 the 12th", sent), text("interview is tomorrow", sent + timedelta(days=2))
    assert words(asked) == [("interview", date(2027, 1, 11))]


def test_a_late_poll_answers_no_question_that_left_afterwards(later, twilio, dana):
    sent = timezone.now()
    row = ask(dana, ends=date(2027, 1, 31))
    later()
    text("1", sent), text("I sent it", sent)
    assert words(row) == [] and len(cards(row)) == 2


def test_a_late_poll_answers_no_letter_that_came_afterwards(asked, later, dana):
    sent = timezone.now()
    later()
    details = NoticeDetails("snap", date(2027, 1, 7), due=date(2027, 1, 20))
    letters.add_notice(asked.household, details, actor=dana, now=timezone.now())
    text("1", sent)
    assert words(asked) == [] and "before the latest news" in cards(asked)[0]


def test_an_old_reply_does_not_replace_a_newer_one(asked, later):
    sent = timezone.now()
    later()
    text("4 jan 14"), text("4 jan 12", sent)
    assert words(asked) == [("interview", date(2027, 1, 14))]


def test_a_card_that_loaded_before_the_end_is_no_renewal_when_heard_after_it(asked, later):
    later(day=32)
    text("5", timezone.now() - timedelta(days=1))
    assert words(asked) == []
    text("5")
    assert words(asked) == [("loaded", None)]


def test_a_digit_is_not_about_a_program_whose_question_has_not_left(asked, dana):
    medicaid = cast.enrol(program="medicaid", ends=date(2027, 1, 31))
    medicaid.notices.create(cycle=1, dated=date(2027, 1, 4), due=date(2027, 1, 25))
    cast.run_night()
    cast.click(medicaid, "ask_household", dana)
    assert Message.objects.filter(state="queued").exists()
    text("1")
    assert (words(asked), words(medicaid)) == ([("sent", None)], [])


def test_sent_it_with_or_after_a_photo_goes_to_a_person(asked):
    text("3", photos=1)
    assert cards(asked) == []
    text("sent it", photos=1), text("I sent it")
    assert words(asked) == [] and "may mean the photo" in cards(asked)[1]


def test_stop_comes_before_any_answer(asked):
    text("1. Stop texting me")
    asked.household.refresh_from_db()
    assert (words(asked), asked.household.text_consent) == ([], False)


def test_a_text_from_the_tray_is_heard_once_it_is_assigned(asked, dana):
    text("1", phone="+16145550188")
    assert words(asked) == []
    replies.assign(Reply.objects.get(in_tray=True), asked.household, actor=dana, now=timezone.now())
    assert (words(asked), cards(asked)) == ([("sent", None)], [])
    assert not Reply.objects.filter(in_tray=True).exists()
