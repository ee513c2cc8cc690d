"""What a first message asks a household, how it can do that itself, and which digits answer it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from cases.ledger.casefile import Case
from cases.rules import believing, filing_places, said

_QUESTIONS = {"form": "have_renewed", "interim": "have_reported"}
_NAMES_A_PROGRAM = re.compile("snap|food|medicaid|heap|energy", re.IGNORECASE)


@dataclass(frozen=True)
class Ways:
    question: str = ""  # a phrase. None, where they could not have done it without us
    online: tuple[str, ...] = ()
    phones: tuple[str, ...] = ()
    digits: tuple[str, ...] = ()  # the words that could count for one of the cases

    def addresses(self, may_name: bool) -> list[str]:
        return [x for x in self.online if may_name or not _NAMES_A_PROGRAM.search(x)]


def ways(cases: Sequence[Case]) -> Ways:
    own = [case for case in cases if _question(case)]
    first = min(own, key=lambda case: case.enrollment.act_by or date.max, default=None)
    return Ways(
        question=_question(first) if first and len(own) == len(cases) else "",
        online=tuple(dict.fromkeys(filter(None, map(_online, own)))),
        phones=tuple(dict.fromkeys(x.agency.phone for x in own if x.agency and x.agency.phone)),
        digits=tuple(x for x in said.DIGITS.values() if any(could_say(x, c) for c in cases)),
    )


def could_say(word: str, case: Case) -> bool:
    """Whether the rules would take their word for it today."""
    spoken = said.Word(0, word, case.today, on=case.today)
    return not believing.why_not(spoken, case.position)


def _question(case: Case) -> str:
    due, facts = case.position.form_due, case.facts
    with_us = facts.first_application or facts.last("reapply") or case.verdict.matter
    answered = case.verdict.period.words or "interview_missed" in case.verdict.gap_kinds
    if due is None or with_us or answered or not could_say(said.SENT, case):
        return ""
    return _QUESTIONS.get(due.kind, "")


def _online(case: Case) -> str:
    program, pack = case.facts.program, case.facts.pack
    _, _, named = filing_places.describe(program, "", case.today, pack).partition(", or online at ")
    if re.fullmatch(r"[\w./-]+", named):
        return named
    # The packs name SNAP's portal, which need not take another program's form.
    portal = filing_places.portal(program, case.today, pack) if program == "snap" else None
    return re.sub(r"^https?://", "", portal.url) if portal else ""
