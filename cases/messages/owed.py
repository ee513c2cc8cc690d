"""What a household owes and by when, across programs, in plain words in its own language."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime

from cases.ledger import standing
from cases.ledger.casefile import Case
from cases.messages.voice import Voice, voice_for
from cases.messages.ways_to_renew import Ways, ways
from cases.models import Household

BEYOND_PAPERS = {"lapsed", "interim_lapsed", "denied", "denied_fixable", "denial_final"}
NOT_FOR_PAPERS = ("interview", "agency_decision", "letter_unchecked", "expedited")
# Gaps that name no paper, and what a household can do about each.
_TO_DO = {"date_unknown": "notice", "interview_missed": "new_interview"}
_NOT_A_PHOTO = ("signed_form", "income_news", "new_interview")


@dataclass(frozen=True)
class Item:
    need: str  # a key of the rules' NEEDS, or income_news or new_interview
    text: str
    due: date | None
    due_text: str
    programs: tuple[str, ...]
    enrollments: tuple[int, ...]

    @property
    def photo(self) -> bool:
        return self.need not in _NOT_A_PHOTO


@dataclass(frozen=True)
class Owed:
    voice: Voice
    items: tuple[Item, ...]
    interviews: tuple[date, ...]
    applying: bool = False  # all of it is for a first application
    ways: Ways = field(default_factory=Ways)

    @property
    def language(self) -> str:
        return self.voice.language

    @property
    def due(self) -> date | None:
        return min((item.due for item in self.items if item.due), default=None)

    @property
    def due_text(self) -> str:
        return self.voice.date(self.due) if self.due else ""

    @property
    def programs(self) -> list[str]:
        return list(dict.fromkeys(name for item in self.items for name in item.programs))


def owed_by(household: Household, now: datetime) -> Owed:
    return owed_on(standing.household_cases(household.pk, now), voice_for(household))


def owed_on(cases: Sequence[Case], voice: Voice) -> Owed:
    """One pay stub serves three programs, so it is listed once, with its earliest date."""
    wanting = defaultdict(list)
    for case in cases:
        for need in needs(case):
            wanting[need].append(case)
    if "pay_stub" in wanting and "income" in wanting:
        wanting["pay_stub"] += wanting.pop("income")
    items = []
    for need, owing in wanting.items():
        due = min((day for case in owing if (day := due_on(case))), default=None)
        items.append(
            Item(
                need=need,
                text=voice.say(f"need_{need}"),
                due=due,
                due_text=voice.date(due) if due else "",
                programs=tuple(dict.fromkeys(x.facts.program_name for x in owing)),
                enrollments=tuple(dict.fromkeys(x.enrollment.pk for x in owing)),
            )
        )
    items.sort(key=lambda item: item.due or date.max)
    interviews = sorted({day for case in cases if (day := interview_on(case))})
    applying = {x.facts.first_application for each in wanting.values() for x in each} == {True}
    asked = ways([case for case in cases if needs(case)])
    return Owed(voice, tuple(items), tuple(interviews), applying, asked)


def needs(case: Case) -> list[str]:
    verdict = case.verdict.period
    if case.enrollment.closed_on or BEYOND_PAPERS & set(verdict.gap_kinds):
        return []
    owing = [x for x in case.verdict.each if not x.said_done]
    found = [gap.need or _TO_DO.get(gap.kind, "") for x in owing for gap in x.gaps]
    if "income_changed" in verdict.gap_kinds and not verdict.said_done:
        found.append("income_news")
    no_letter = verdict.question is not None and verdict.question.kind == "ex_parte"
    expected = (no_letter or (verdict.coming_up and not case.notices)) and not verdict.said_done
    if expected or verdict.said_a_letter_came:
        found.insert(0, "notice")
    return list(dict.fromkeys(filter(None, found)))


def due_on(case: Case) -> date | None:
    ahead = [
        max(deadline.act_by, case.today)
        for deadline in case.verdict.deadlines
        if deadline.legal_date >= case.today and deadline.kind not in NOT_FOR_PAPERS
    ]
    return min(ahead, default=None)


def interview_on(case: Case) -> date | None:
    interview = case.verdict.interview
    if case.enrollment.closed_on or interview.state != "scheduled" or not interview.due:
        return None
    return interview.due.legal_date if interview.due.legal_date >= case.today else None
