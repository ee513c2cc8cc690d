import re
from datetime import date
from pathlib import Path

import pytest

from cases.messages import machine_made, meanings
from cases.messages.understanding import short_answers
from cases.messages.understanding.days import Calendar
from cases.messages.understanding.reading import day_in, read
from cases.rules.said import DIGITS
from tests.cases.messages.understanding.scoring import FRIDAY, labelled, reading_of, score

HERE = Path(__file__).parent


def test_every_reply_that_the_rules_were_developed_on_is_read_as_labelled():
    labels = dict(labelled(HERE / "developed_on.txt"))
    assert {body: reading_of(body) for body in labels} == labels


def test_no_fresh_reply_is_misread():
    counts = score(HERE / "fresh.txt")
    assert (counts["wrong"], counts["rightly left to a person"]) == (0, 35)
    assert counts["right"] >= 59


@pytest.mark.parametrize("language", short_answers.LISTS)
def test_every_listed_answer_means_what_its_list_says(language):
    for said, phrases in short_answers.LISTS[language].items():
        if said != "polite":
            assert {reading_of(x) for x in phrases} == {said.removeprefix("asks_to_")}


@pytest.mark.parametrize("language", machine_made.LANGUAGES)
def test_each_answer_that_a_message_offers_is_understood(language):
    phrases = machine_made.phrases(language)
    for digit in "1235":
        label = phrases[f"digit_{DIGITS[digit]}"]
        assert reading_of(label) == reading_of(f"{digit} {label}") == DIGITS[digit]
    offered = re.findall("[(（](.+?)[)）]", phrases["reply_yes_no"])
    assert list(map(reading_of, offered)) == ["yes", "no"]


def test_a_word_for_stop_needs_nobody_but_a_sentence_is_also_read():
    assert meanings.says_only_stop("退订") and not meanings.says_only_stop("我搬家了，不要再发短信")


@pytest.mark.parametrize(
    ("sent_on", "month_first", "words", "day"),
    [
        (date(2026, 12, 28), True, "jan 4", date(2027, 1, 4)),
        (date(2026, 12, 31), True, "tomorrow", date(2027, 1, 1)),
        (date(2027, 1, 30), True, "the 2nd", date(2027, 2, 2)),
        (date(2028, 2, 20), True, "2/29", date(2028, 2, 29)),
        (date(2027, 2, 20), True, "2/29", None),
        (date(2027, 1, 8), True, "12/1", None),
        (date(2027, 1, 8), False, "12/1", date(2027, 1, 12)),
        (date(2027, 1, 8), False, "1/12", date(2027, 1, 12)),
        (date(2027, 1, 8), False, "2/3", None),
        (date(2027, 1, 8), True, "the 7th", None),
    ],
)
def test_a_day_is_counted_from_when_it_was_sent(sent_on, month_first, words, day):
    assert Calendar(sent_on, month_first).coming(words) == day


def test_one_day_is_found_among_other_words_and_two_are_not():
    assert day_in("lady said theyd ring me jan 14 at 2pm ok", FRIDAY) == date(2027, 1, 14)
    assert day_in("they moved it from jan 12 to jan 14", FRIDAY) is None


@pytest.mark.parametrize(
    "body", ["", "👍", "\u200f", "4 " + "9" * 150, "cam on " * 28 + "x", "1 " * 800, "4 0/0"]
)
def test_nonsense_is_left_to_a_person(body):
    assert read(body, FRIDAY) == ()
