from datetime import date, timedelta

import pytest
from django.utils import timezone

from cases.decisions import confirming
from cases.messages import calls
from cases.messages.portal import limits
from cases.models import Agency, Enrollment, Entry, Household
from tests import cast, pages
from tests.caseboard.portal import phone
from tests.texting import cards, words

ENDS = date(2027, 1, 31)


def taps(response):
    return [x["action"].split("/")[-2] for x in pages.forms(response, "#question form")]


def tap(client, page, said, **sent):
    return client.post(f"{page}say/{said}/", {"program": "snap", **sent}, follow=True)


def take_back(client, page, ids):
    return client.post(f"{page}take-back/", {"word": ids}, follow=True)


def values(response, name):
    return [x["value"] for x in pages.forms(response, f"#question [name={name}]")]


def has_a_call_due():
    return Enrollment.objects.filter(calls.is_due(timezone.localdate())).exists()


def test_it_opens_on_the_answers_that_can_apply_and_says_how_to_renew(client, page, rosa):
    Agency.objects.create(site=rosa.household.site, program="snap", phone="614-555-0142")
    response = client.get(page)
    said = phone.words(response)
    assert taps(response) == ["sent", "help", "letter", "interview"]
    assert said.index("How is your renewal going?") < said.index("please do this by")
    assert 'href="https://benefits.ohio.gov"' in response.text and "555-0142" in said


@pytest.mark.parametrize(
    ("case", "offered"),
    [
        ({"program": "medicaid", "ends": ENDS}, ["sent", "help", "letter"]),
        ({"ends": date(2026, 12, 31)}, ["sent", "help", "letter", "interview", "loaded"]),
        ({"ends": date(2027, 9, 30)}, []),
    ],
)
def test_the_answers_follow_the_case(client, page_of, case, offered):
    assert taps(client.get(page_of(cast.enrol(**case)))) == offered


def test_one_tap_is_their_word_once_and_they_can_take_it_back(client, page, rosa):
    tap(client, page, "sent")
    response = tap(client, page, "sent")
    assert "You told us: I sent it to the agency (SNAP)" in phone.words(response)
    assert (words(rosa), cards(rosa), "sent" in taps(response)) == ([("sent", None)], [], False)
    assert Entry.objects.filter(kind="said").count() == 1
    for _ in range(2):
        again = take_back(client, page, values(response, "word"))
        assert "We took that back" in again.text and "sent" in taps(again)
    assert (words(rosa), has_a_call_due()) == ([], False)


def test_taking_back_what_the_office_has_confirmed_asks_for_a_call(client, page, rosa, dana):
    ids = values(tap(client, page, "sent"), "word")
    confirming.confirm(map(int, ids), actor=dana, now=timezone.now())
    assert "We will call you to put it right" in take_back(client, page, ids).text
    assert has_a_call_due()


def test_a_link_takes_back_no_other_households_word(client, page, page_of, rosa):
    ids = values(tap(client, page, "sent"), "word")
    take_back(client, page_of(cast.enrol("HL-005")), [*ids, "x", "²", "9" * 30])
    assert (words(rosa), has_a_call_due()) == ([("sent", None)], False)


def test_with_several_programs_they_say_which(client, page, rosa):
    medicaid = cast.enrol(program="medicaid", ends=ENDS)
    refused = tap(client, page, "sent", program=[])
    assert (refused.status_code, "Choose at least one program" in refused.text) == (400, True)
    tap(client, page, "sent", program="medicaid")
    assert (words(rosa), words(medicaid)) == ([], [("sent", None)])


def test_an_interview_needs_a_near_day_and_can_be_corrected(client, page, rosa):
    for typed in ("", "2026-01-14", "2072-01-14", "soon"):
        assert tap(client, page, "interview", on=typed).status_code == 400
    tap(client, page, "interview", on="2027-01-14")
    Household.objects.update(language="es")
    response = tap(client, page, "interview", on="19 de enero")
    assert "Mi entrevista es el martes 19 de enero" in response.text
    assert words(rosa) == [("interview", date(2027, 1, 19))]
    take_back(client, page, values(response, "word"))
    assert words(rosa) == []


def test_a_letter_leads_to_the_photo(client, page, rosa):
    response = tap(client, page, "letter", program=[])
    assert response.redirect_chain == [(f"{page}#notice", 302)] and 'id="notice"' in response.text
    assert words(rosa) == [("letter", None)] and "How to renew" in response.text


def test_needing_help_makes_a_call_due(client, page):
    assert "We will call you" in tap(client, page, "help", program=[]).text and has_a_call_due()


def test_an_answer_that_cannot_count_goes_to_a_person(client, page, rosa):
    assert "will follow up" in tap(client, page, "loaded").text
    assert words(rosa) == [] and "the old benefits run until" in cards(rosa)[0]


def test_a_page_left_open_does_not_answer_for_what_fell_due_since(client, page, rosa):
    seen = values(client.get(page), "seen")[0]
    cast.enrol(program="medicaid", ends=ENDS)
    assert (tap(client, page, "sent", seen=seen).status_code, words(rosa)) == (409, [])


def test_answers_past_the_days_limit_are_refused(client, page, rosa, monkeypatch):
    monkeypatch.setitem(limits.LIMITS, "word", (1, timedelta(days=1)))
    tap(client, page, "letter")
    assert (tap(client, page, "sent").status_code, words(rosa)) == (429, [("letter", None)])
