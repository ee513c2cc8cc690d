"""What a date is for where no words say so: by its day, its hour and the dates around it."""

import re
from dataclasses import replace
from datetime import date, timedelta

from cases.lib.page_layout import Page
from cases.lib.readings import Caution
from cases.papers.reading import date_cues as cues
from cases.papers.reading.clauses import Clause, clause_at
from cases.papers.reading.date_roles import DUE, ENDS, INTERVIEW, UNCLEAR, UNRELATED, Dated
from cases.papers.reading.labels import tidy
from cases.papers.reading.mentions import CLOCK

_ASKING = (
    "renewal",
    "interim",
    "proofs",
    "missed_interview",
    "shutoff",
    "work",
    "time_limit",
    "overpayment",
)
_ENDING = (None, "renewal", "interim", "denial", "approval")
_LONGEST_WAIT = timedelta(60)
_NOTES = {
    DUE: "The letter does not call this a deadline, but gives no other. Check it.",
    ENDS: "The letter does not plainly say that benefits end on this day. Check it.",
    INTERVIEW: "The letter does not plainly say that this is the interview. Check it.",
}


def by_elimination(
    found: list[Dated], page: Page, issued: date, purpose: str | None
) -> list[Dated]:
    """A value that the letter lacks takes the one day left that fits it."""
    for role, fitting in ((ENDS, _last_days), (INTERVIEW, _meetings), (DUE, _deadlines)):
        ahead = [x for x in found if _day(x) > issued]
        if any(x.role == role and not x.is_past for x in ahead):
            continue
        taken = {_day(x) for x in ahead if x.role not in (UNCLEAR, UNRELATED)}
        left = [x for x in ahead if _day(x) not in taken and not x.is_past]
        fits = fitting(left, ahead, page, issued, purpose)
        if len({_day(x) for x in fits}) == 1:
            note = Caution("by_elimination", _NOTES[role])
            found = [replace(x, role=role, note=note) if x in fits else x for x in found]
    return found


def _day(one: Dated) -> date:
    return one.mention.day or date.min


def _ends_a_month(one: Dated) -> bool:
    return (_day(one) + timedelta(1)).day == 1


def _clause(one: Dated) -> Clause:
    return clause_at(one.mention.run.folded, one.mention.start)


def _words(one: Dated) -> str:
    return tidy(_clause(one).text)


def _last_days(
    left: list[Dated], ahead: list[Dated], page: Page, issued: date, purpose: str | None
) -> list[Dated]:
    """Benefits run by whole months, and end after the deadline for keeping them."""
    due = min((_day(x) for x in ahead if x.role == DUE), default=None)
    return [
        x
        for x in left
        if purpose in _ENDING
        and _ends_a_month(x)
        and not (cues.DECIDES.search(_words(x)) or re.search(r"office|season|holiday", _words(x)))
        and (
            (due and purpose and due < _day(x))
            or cues.COVERAGE.search(_words(x))
            or cues.STOPS.search(_words(x))
        )
    ]


def _meetings(
    left: list[Dated], ahead: list[Dated], page: Page, issued: date, purpose: str | None
) -> list[Dated]:
    """Only a meeting has an hour."""
    if not any(cues.MEETING.search(sentence.folded) for sentence in page.sentences):
        return []
    left = [
        x for x in left if not cues.THROUGH.search(tidy(x.mention.run.folded[: x.mention.start]))
    ]
    timed = [x for x in left if CLOCK.search(x.mention.run.folded) and len(x.mention.run.words) > 8]
    named = [x for x in left if "interview" in _words(x) or "entrevista" in _words(x)]
    is_set = purpose == "interview" and not any(x.role == DUE for x in ahead)
    return [x for x in timed or named or (left if is_set else []) if _is_for_them(x, issued)]


def _deadlines(
    left: list[Dated], ahead: list[Dated], page: Page, issued: date, purpose: str | None
) -> list[Dated]:
    """A letter that asks for something says by when, and that is the first day that it names."""
    if any(x.role == INTERVIEW for x in ahead):
        return []
    first = min(map(_day, left), default=None)
    return [
        x
        for x in left
        if purpose in _ASKING
        and x.role == UNCLEAR
        and _day(x) == first
        and _is_asked(x)
        and not (purpose == "renewal" and _ends_a_month(x))
        and _is_for_them(x, issued)
    ]


def _is_asked(one: Dated) -> bool:
    sentence = tidy(one.mention.run.folded)
    # Words with no subject are taken for the household's, so they must also say something.
    lead = tidy(one.mention.run.folded[: one.mention.start])
    says = cues.BY.search(lead) or cues.TASK.search(sentence) or cues.A_DAY.search(sentence)
    speaks = says or _clause(one).has_verb
    return bool(
        (_clause(one).actor == "household" and speaks)
        or cues.WANTS.search(_words(one))
        or "your deadline" in sentence
        or cues.UNLESS_SENT.search(sentence)
    )


def _is_for_them(one: Dated, issued: date) -> bool:
    words = _words(one)
    is_anothers = cues.DECIDES.search(words) or cues.DELIVERED.search(words)
    return _day(one) <= issued + _LONGEST_WAIT and not is_anothers
