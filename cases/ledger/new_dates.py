"""A new end date that comes with no word on whether the case was renewed."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from cases.ledger import coverage, doubts, entries
from cases.ledger.casefile import Case
from cases.ledger.entries import Act
from cases.models import Decision
from cases.rules import fold, items, periods, slips
from cases.rules.days import spell

CORRECTS, RENEWS, ASKS = "corrects", "renews", "asks"


def meaning(case: Case, ends: date | None, source: str, undecided: bool = False) -> str:
    """Only a sheet begins a period by itself, and only if that can hide nothing.

    `undecided`: whoever gives the date also says that the case is pending.
    """
    known = case.facts.ends
    if ends and ends > case.today and case.facts.first_application:
        sure = source == fold.SHEET and not (undecided or _in_the_way(case, source))
        return RENEWS if sure else ASKS
    if periods.replaces_estimate(case.facts, ends, case.today):
        return CORRECTS
    if (
        source == fold.LETTER
        and ends
        and known
        and ends - max(known, case.today) >= periods.NEW_CYCLE
    ):
        return ASKS  # only an approval is expected to bring such a date
    if not periods.is_next_cycle(known, ends, case.today):
        return CORRECTS
    if undecided or _in_the_way(case, source):
        return ASKS
    return RENEWS if source == fold.SHEET else CORRECTS


def looks_mistyped(case: Case, ends: date) -> bool:
    """Months later, when no renewal is near or by more than a renewal would give."""
    facts, today = case.facts, case.today
    if facts.ends and ends - facts.ends < periods.NEW_CYCLE:
        return False
    if slips.unusual_length(facts, ends, today):
        return True
    expected = facts.first_application or periods.replaces_estimate(facts, ends, today)
    return not (facts.ends is None or expected or periods.is_next_cycle(facts.ends, ends, today))


def _in_the_way(case: Case, source: str) -> list[str]:
    found = [x for x in items.open_items(case.facts, case.today) if x.last_remedy >= case.today]
    still = [item.text for item in found if not (item.ours and source == fold.SHEET)]
    still += ["a change to report" for x in case.verdict.each if "must_report" in x.gap_kinds]
    if source == fold.SHEET and case.live and case.live.state == Decision.State.ANSWERED:
        still.append("an answer that is being applied")
    return still + ["an earlier question" for doubt in case.facts.doubts if not doubt.moves_end]


def take(
    case: Case,
    ends: date | None,
    act: Act,
    told_by: str,
    claims: Mapping[str, Any] | None = None,
    undecided: bool = False,
) -> None:
    """`told_by` begins a sentence, as in "list.csv"."""
    means, row = meaning(case, ends, act.source, undecided), case.enrollment
    if ends is None or means == CORRECTS:
        coverage.correct(case, ends, act, claims)
    elif means == ASKS:
        gives = f"{told_by} says that it is pending, but gives" if undecided else f"{told_by} gives"
        ask(case, ends, act, gives, _in_the_way(case, act.source), claims)
    else:
        kept = [x for x in items.open_items(case.facts, case.today) if not x.ours]
        coverage.begin_period(case, ends, act, kept, claims or {}, f"From {told_by}")
    by_sheet = act.source == fold.SHEET and means != ASKS and case.facts.ends
    if by_sheet and ends and (slip := slips.unusual_length(case.facts, ends, case.today)):
        entries.write(act.entry(row, fold.SHELVED, lines=[f"{slip} (from {told_by})"]))


def ask(
    case: Case,
    ends: date,
    act: Act,
    who_gives: str,
    still_open: list[str],
    claims: Mapping[str, Any] | None = None,
) -> None:
    """The date goes on record, but the old one's deadlines are followed until a person answers."""
    row, facts = case.enrollment, case.facts
    if earlier := doubts.about_the_end(case):
        entries.retract(row, {"entries": [entry.pk for entry in earlier]}, act)
    text = f"{who_gives} {spell(ends)} as the last covered day"
    text += f", in place of {spell(facts.ends)}" if facts.ends else ""
    text += f". Still open: {'; '.join(still_open)}" if still_open else ""
    text += slips.as_an_aside(facts, ends, case.today)
    starts = periods.next_start(facts, ends, case.today)
    claims = {"starts": starts, "ends": ends, "ends_estimated": False, **(claims or {})}
    doubts.raise_card(row, doubts.RENEWAL, text, act, claims, ends=ends, about_end=True)
