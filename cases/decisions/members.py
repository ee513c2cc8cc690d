"""Whom an answer is for, where several members share a card or a household."""

from django.db.models import Q

from cases.ledger.casefile import Case
from cases.lib.refusal import Refusal
from cases.models import Decision, Enrollment
from cases.rules.facts import MATTERS
from cases.rules.kinds import EVERYONE, KINDS, MEMBERS

OWN_OUTCOME = (
    *("renewed", "already_renewed", "denied", "close", "exempt", "enter_date", "moved_away"),
    *("hearing_won", "hearing_lost", "restored", "accepted", "approved", "refused"),
    "renewed_by_word",
)


def picked(row: Enrollment, text: str) -> list[int]:
    """Those that the text names, of the cases on this one's card."""
    lead = row.lead_id or row.pk
    on_card = Enrollment.objects.filter(Q(pk=lead) | Q(lead=lead))
    known = {key: x.pk for x in on_card for key in (str(x.pk), x.member.casefold())}
    names = [name.strip() for name in text.split(",") if name.strip()]
    if unknown := [name for name in names if name.casefold() not in known]:
        who = "Someone you ticked" if unknown[0].isdecimal() else f'"{unknown[0]}"'
        raise Refusal(f"Not saved. {who} is not on this card now. Look at it again.")
    return sorted({known[name.casefold()] for name in names})


def could_move_alone(row: Enrollment, household: list[Enrollment]) -> bool:
    """Whether “Moved away” on this card might be about one person."""
    others = [x for x in household if x.pk != row.pk and not x.closed_on]
    one_of_several = row.program == "medicaid" and any(x.member for x in others)
    return bool(others and (row.member or one_of_several))


def also_answers(decision: Decision, case: Case, other: Case, household: list[Enrollment]) -> bool:
    """Whether this click answers for another of the household's enrollments too."""
    own, row, live, verdict = case.enrollment, other.enrollment, other.live, other.verdict
    if row.closed_on or (live and live.state == Decision.State.ANSWERED):
        return False
    values = decision.values
    if decision.choice == "moved_away" and MEMBERS not in values:
        return everyone_moved(decision, own, household)
    if decision.choice in OWN_OUTCOME:
        same_card = (row.lead_id or row.pk) == (own.lead_id or own.pk)
        return str(row.pk) in values.get(MEMBERS, "").split(",") or (
            EVERYONE in values and same_card
        )
    if row.lead_id == own.pk:
        # Members who share a matter may each be at another step of their own renewal.
        of_a_matter = decision.obligation.partition(":")[0] in MATTERS
        return of_a_matter or verdict.period.question == case.verdict.period.question
    owes = verdict.question is not None and KINDS[verdict.question.kind].household_owes
    return decision.choice == "ask_household" and owes and verdict.wait is None


def everyone_moved(decision: Decision, row: Enrollment, household: list[Enrollment]) -> bool:
    said = EVERYONE in decision.values or decision.kind == "who_moved"
    return said or not could_move_alone(row, household)
