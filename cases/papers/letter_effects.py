"""What a letter's last covered day does to a case. Its dates win over computed ones."""

from datetime import date

from cases.ledger import coverage, doubts, new_dates
from cases.ledger.casefile import Case
from cases.ledger.entries import Act
from cases.lib.refusal import Refusal
from cases.models import Renewal
from cases.papers.letter_details import NoticeDetails
from cases.rules import periods, slips
from cases.rules.days import spell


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
    if unproved:
        text = f"An approval of {spell(dated)}, {unproved}, runs to {spell(ends)}"
        text += slips.as_an_aside(case.facts, ends, case.today)
        doubts.raise_card(row, doubts.RENEWAL, text, act, ends=ends, dated=dated)
        return f"an approval through {spell(ends)} waits for a caseworker to confirm it"
    slip = "" if sure else slips.unusual_length(case.facts, ends, case.today)
    if slip and ask:
        raise doubts.Unsure(f"{slip}.")
    settled = coverage.approve(case, ends, act, dated, told)
    if slip:
        doubts.raise_card(row, doubts.UNUSUAL, slip, act, about_end=True)
    return f"approved through {spell(ends)}{settled}"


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
