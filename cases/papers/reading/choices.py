"""The dates and amounts that a paper prints, for whoever fills a blank to choose among."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal

from cases.lib.page_layout import Run, Word
from cases.lib.readings import Found, PageText, Reading
from cases.papers.reading.mentions import Mention, amounts, dates, next_such_day

AMOUNT_KEYS = ("gross", "amount", "benefit")
OWN_DATE_KEYS = ("notice_date", "dated", "bill_date", "pay_date")
DATE_KEYS = (
    *OWN_DATE_KEYS,
    *("due_date", "interview_date", "coverage_starts", "coverage_ends"),
    *("period_start", "period_end"),
)
_PAPER_KEYS = {
    "pay_stub": ("pay_date", "gross"),
    "utility_bill": ("bill_date", "amount"),
    **dict.fromkeys(
        ("benefit_letter", "shelter_cost", "medical_cost", "child_care_cost", "child_support_paid"),
        ("dated", "amount"),
    ),
}
# What each kind of letter gives beside its own date. One of no known kind may give any.
_ANY_LETTER = ("due_date", "interview_date", "coverage_ends")
_LETTER_KEYS = {
    "renewal": ("due_date", "coverage_ends"),
    **dict.fromkeys(("proofs", "interim", "missed_interview", "work", "shutoff"), ("due_date",)),
    **dict.fromkeys(("denial", "time_limit"), ("coverage_ends",)),
    "interview": ("interview_date",),
    "overpayment": ("due_date", "amount"),
    "approval": ("coverage_starts", "coverage_ends", "benefit"),
}
_LEAD_WORDS = 6
_LATELY = timedelta(120)
_FARTHEST = timedelta(1200)


@dataclass(frozen=True)
class Choice:
    found: Found
    before: str  # The few words that lead up to it, or its label in a table.
    sentence: str


def keys_of(kind: str | None, notice_kind: str | None = None) -> tuple[str, ...]:
    """The dates and amounts that such a paper usually gives."""
    if kind == "notice":
        return ("notice_date", *_LETTER_KEYS.get(notice_kind or "", _ANY_LETTER))
    return _PAPER_KEYS.get(kind or "", ())


def open_keys(reading: Reading) -> list[str]:
    """The dates and amounts of its kind that are blank, and any that carries a caution."""
    usual = keys_of(reading.kind, reading.notice_kind)
    blank = [key for key in usual if key not in reading.values]
    doubted = [x.key for x in reading.warnings if x.key and x.key in DATE_KEYS + AMOUNT_KEYS]
    return list(dict.fromkeys(blank + doubted))


def on_page(reading: Reading, key: str) -> list[Choice]:
    """Each value that could answer `key`, once: dates earliest first, amounts as printed."""
    # A stored reading does not say which figure was unclear, so none can be trusted.
    illegible = any(x.code == "illegible" and x.key == key for x in reading.warnings)
    if illegible or key not in DATE_KEYS + AMOUNT_KEYS:
        return []
    own = _own_date(reading)
    choices: dict[str, Choice] = {}
    for number, page in enumerate(reading.pages, 1):
        sentences = list(_sentences(page, number))
        for sentence in sentences:
            for printed in amounts(sentence) if key in AMOUNT_KEYS else dates(sentence):
                mention = _with_year(printed, own)
                if not mention or not _could_be(mention, key, own):
                    continue
                known = choices.get(mention.value)
                if not known or not known.before:
                    before = _lead_in(mention, sentences)
                    choices[mention.value] = Choice(mention.found(), before, sentence.text)
    return [choices[value] for value in (choices if key in AMOUNT_KEYS else sorted(choices))]


def _own_date(reading: Reading) -> date | None:
    found = next((reading.values[key] for key in OWN_DATE_KEYS if key in reading.values), None)
    return date.fromisoformat(str(found.value)) if found else None


def _sentences(page: PageText, number: int) -> Iterator[Run]:
    boxes = iter(page.boxes)
    for line in page.text.splitlines():
        if words := [Word(text, box, box) for text, box in zip(line.split(), boxes, strict=False)]:
            yield Run(words, number)


def _with_year(mention: Mention, own: date | None) -> Mention | None:
    if mention.has_year or not mention.day:
        return mention
    # A day that fell shortly before the paper is past, not next year's.
    day = own and next_such_day(mention.day, own - _LATELY)
    return replace(mention, day=day) if day else None


def _could_be(mention: Mention, key: str, own: date | None) -> bool:
    if not mention.day:
        return (mention.amount or Decimal(0)) > 0
    if not own or key in OWN_DATE_KEYS:
        return True
    ahead = key in ("due_date", "interview_date")
    return (own if ahead else own - _FARTHEST) <= mention.day <= own + _FARTHEST


def _lead_in(mention: Mention, sentences: list[Run]) -> str:
    words = mention.run.text[: mention.start].split()
    if not _has_words(" ".join(words)):
        words = _label(mention.run, sentences).split() + words
    return " ".join(words[-_LEAD_WORDS:])


def _label(cell: Run, sentences: list[Run]) -> str:
    """A table names a figure at the start of its row, or else just above it."""
    named = [run for run in sentences if run is not cell and _has_words(run.text)]
    middle = (cell.top + cell.bottom) / 2
    beside = [run for run in named if run.top < middle < run.bottom and run.right <= cell.left]
    above = [
        run
        for run in named
        if run.overlap(cell) > 0 and 0 < middle - run.bottom < 2.5 * cell.height
    ]
    if beside:
        return max(beside, key=lambda run: run.right).text
    return max(above, key=lambda run: run.bottom).text if above else ""


def _has_words(text: str) -> bool:
    return bool(re.search(r"[^\W\d_]{2}", text))
