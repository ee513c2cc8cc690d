"""What a letter's period and amount do to a case. Its dates win over computed ones."""

from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any

from cases.ledger import columns, coverage, doubts, entries, new_dates
from cases.ledger.casefile import Case
from cases.ledger.entries import Act
from cases.lib.refusal import Refusal
from cases.models import Renewal
from cases.papers.letter_details import NoticeDetails
from cases.rules import fold, periods, slips
from cases.rules.days import spell
from cases.rules.money import dollars
from cases.rules.names import benefit_period


def take_end(
    case: Case,
    details: NoticeDetails,
    ends: date,
    act: Act,
    *,
    unproved: str,
    ask: bool,
    sure: bool,
) -> str:
    """`unproved` says why the letter cannot renew a case. Returns words for the timeline."""
    row, dated = case.enrollment, details.dated
    _refuse_if_overtaken(case, dated, ends)
    told = {"ends_told_on": max(min(dated, case.today), row.ends_told_on or date.min)}
    if details.kind != "approval":
        if unproved and periods.is_next_cycle(case.facts.ends, ends, case.today):
            new_dates.ask(case, ends, act, f"A letter, {unproved}, gives", [], told)
        else:
            new_dates.take(case, ends, act, f"The letter of {spell(dated)}", told)
        return ""
    gives = _gives(case, details)
    if unproved:
        return _ask_a_caseworker(case, dated, ends, gives, act, unproved)
    settled = coverage.approve(case, ends, act, dated, told | gives)
    if not sure:
        odd_start = slips.unusual_start(case.facts, gives.get("starts"), ends, dated)
        _query(case, [slips.unusual_length(case.facts, ends, case.today), odd_start], act, ask)
    return f"approved through {spell(ends)}{_in_words(gives, row.program)}{settled}"


def take_again(
    case: Case, details: NoticeDetails, act: Act, *, unproved: str, ask: bool, sure: bool
) -> str:
    """An approval that is on record, now with a start or an amount that it lacked or had wrong."""
    row, facts = case.enrollment, case.facts
    asked = [x for x in case.record.open(fold.DOUBTED) if x.letter == act.letter]
    if waiting := next((x for x in asked if "gives" in x.data), None):
        before, in_effect = waiting.data["gives"], "of" in waiting.data
        details = replace(details, **_left_out(details, before))
        gives = _news(case, details, act) if in_effect else _gives(case, details)
        if unproved and columns.plain(gives) == before:
            return ""
        entries.retract(row, {"entries": [waiting.pk]}, act)
        if details.ends and not in_effect:
            return take_end(case, details, details.ends, act, unproved=unproved, ask=ask, sure=sure)
    if not facts.ends or facts.ends != details.ends or not (news := _news(case, details, act)):
        return ""
    if unproved:
        return _ask_a_caseworker(case, details.dated, facts.ends, news, act, unproved, of=[])
    amends = coverage.amending(case, facts.ends, details.dated, news)
    entries.write(stated := act.entry(row, fold.STATED, news, **amends))
    if not sure:
        slip = slips.unusual_start(facts, news.get("starts"), facts.ends, details.dated)
        _query(case, [slip], act, ask, of=[stated.pk])
    words = _in_words(news, facts.program)
    return f"the approval of {spell(details.dated)} runs to {spell(facts.ends)}{words}"


def _left_out(details: NoticeDetails, before: dict[str, str]) -> dict[str, Any]:
    """What an earlier copy gave, where this one is blank."""
    found: dict[str, Any] = {}
    if details.starts is None and "starts" in before:
        found["starts"] = date.fromisoformat(before["starts"])
    if details.benefit is None and "monthly_benefit" in before:
        found["benefit"] = Decimal(before["monthly_benefit"])
    return found


def _news(case: Case, details: NoticeDetails, act: Act) -> dict[str, Any]:
    """What this copy changes, but for what something else has set since the first."""
    record = case.record
    own = {x.pk for x in record.entries if x.letter == act.letter}
    agreed = {x.decision_id for x in record.entries if own & {*x.names.get("entries", ())}} - {None}
    own |= {x.pk for x in record.entries if x.decision_id in agreed}
    first = min(own, default=0)
    since = {name for name, x in record.set_by.items() if x.pk > first and x.pk not in own}
    return {
        name: value
        for name, value in _gives(case, details).items()
        if name not in since and columns.plain(value) != record.values.get(name)
    }


def _ask_a_caseworker(
    case: Case, dated: date, ends: date, gives: dict[str, Any], act: Act, why: str, **data: Any
) -> str:
    row = case.enrollment
    text = f"An approval of {spell(dated)}, {why}, runs to {spell(ends)}"
    text += _in_words(gives, row.program) + slips.as_an_aside(case.facts, ends, case.today)
    if odd_start := slips.unusual_start(case.facts, gives.get("starts"), ends, dated):
        text += f". {odd_start}"
    doubts.raise_card(row, doubts.RENEWAL, text, act, ends=ends, dated=dated, gives=gives, **data)
    return f"an approval through {spell(ends)} waits for a caseworker to confirm it"


def _gives(case: Case, details: NoticeDetails) -> dict[str, Any]:
    """A newer letter about the same period may have changed the amount."""
    told_on = case.enrollment.ends_told_on
    outdated = details.ends == case.facts.ends and told_on and details.dated < told_on
    given = {"starts": details.starts, "monthly_benefit": None if outdated else details.benefit}
    return {name: value for name, value in given.items() if value is not None}


def _in_words(gives: dict[str, Any], program: str) -> str:
    words = f", from {spell(gives['starts'])}" if "starts" in gives else ""
    if "monthly_benefit" in gives:
        words += f", at {dollars(gives['monthly_benefit'])} {benefit_period(program)}"
    return words


def _query(case: Case, found: list[str], act: Act, ask: bool, **data: Any) -> None:
    """Asking takes back the whole letter, which is recorded in one transaction."""
    if slip := ". ".join(filter(None, found)):
        if ask:
            raise doubts.Unsure(f"{slip}.")
        doubts.raise_card(case.enrollment, doubts.UNUSUAL, slip, act, about_end=True, **data)


def _refuse_if_overtaken(case: Case, dated: date, ends: date) -> None:
    row, known = case.enrollment, case.facts.ends
    renewed_since = row.renewals.filter(
        outcome=Renewal.Outcome.RENEWED, ends__gte=ends, decided_on__gte=dated
    )
    if known and ends < known and renewed_since.exists():
        raise Refusal(
            f"This letter is about coverage to {spell(ends)}, and {row.title} has since been "
            f"renewed to {spell(known)}. If that renewal is wrong, undo it or edit the date. "
            'Otherwise keep this letter as an "Other" paper.'
        )
    if known and ends > known and row.ends_told_on and dated < row.ends_told_on:
        raise Refusal(
            f"A newer letter, of {spell(row.ends_told_on)}, is on record, and {row.title} ends "
            f"{spell(known)}. If that is wrong, edit the date. Otherwise keep this letter as "
            'an "Other" paper.'
        )
