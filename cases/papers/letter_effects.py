"""What a letter's period and amount do to a case. Its dates win over computed ones."""

from datetime import date
from typing import Any

from cases.ledger import columns, coverage, doubts, entries, new_dates
from cases.ledger.casefile import Case
from cases.ledger.entries import Act
from cases.lib.refusal import Refusal
from cases.models import Renewal
from cases.papers.letter_details import NoticeDetails
from cases.rules import periods, slips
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
    odd_start = slips.unusual_start(case.facts, gives.get("starts"), ends, dated)
    if unproved:
        text = f"An approval of {spell(dated)}, {unproved}, runs to {spell(ends)}"
        text += _in_words(gives, row.program) + slips.as_an_aside(case.facts, ends, case.today)
        text += f". {odd_start}" if odd_start else ""
        doubts.raise_card(row, doubts.RENEWAL, text, act, ends=ends, dated=dated, gives=gives)
        return f"an approval through {spell(ends)} waits for a caseworker to confirm it"
    settled = coverage.approve(case, ends, act, dated, told | gives)
    if not sure:
        _query(case, [slips.unusual_length(case.facts, ends, case.today), odd_start], act, ask)
    return f"approved through {spell(ends)}{_in_words(gives, row.program)}{settled}"


def take_again(case: Case, details: NoticeDetails, act: Act, *, ask: bool, sure: bool) -> str:
    """An approval that is on record, now with a start or an amount that it lacked or had wrong."""
    record, facts = case.record, case.facts
    if not facts.ends or facts.ends != details.ends:
        return ""
    first = min((x.pk for x in record.entries if x.letter == act.letter), default=0)
    since = {name for name, x in record.set_by.items() if x.pk > first and x.letter != act.letter}
    news = {
        name: value
        for name, value in _gives(case, details).items()
        if name not in since and columns.plain(value) != record.values.get(name)
    }
    entries.state(case.enrollment, news, act)
    if not sure:
        slip = slips.unusual_start(facts, news.get("starts"), facts.ends, details.dated)
        _query(case, [slip], act, ask)
    words = _in_words(news, facts.program)
    return words and f"the approval of {spell(details.dated)} runs to {spell(facts.ends)}{words}"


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


def _query(case: Case, found: list[str], act: Act, ask: bool) -> None:
    """Asking takes back the whole letter, which is recorded in one transaction."""
    if slip := ". ".join(filter(None, found)):
        if ask:
            raise doubts.Unsure(f"{slip}.")
        doubts.raise_card(case.enrollment, doubts.UNUSUAL, slip, act, about_end=True)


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
