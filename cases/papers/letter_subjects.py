"""Which of a household's cases a letter is about."""

from django.utils import timezone

from cases.ledger import entries
from cases.ledger.doubts import Unsure
from cases.ledger.entries import Act
from cases.lib.refusal import Refusal
from cases.models import Enrollment, Household
from cases.models.households import fold
from cases.papers.letter_details import NoticeDetails
from cases.rules.names import PROGRAMS


def members_of(household: Household) -> list[str]:
    """The names that a letter can be for."""
    rows = (x for x in household.enrollments.all() if x.member or x.program == "medicaid")
    return sorted({row.member or household.name for row in rows})


def concerned(
    household: Household, details: NoticeDetails, act: Act, *, enrol: bool, ask: bool
) -> list[Enrollment]:
    """With `enrol`, a program or a member new to us is added, after asking if `ask`."""
    program = PROGRAMS[details.program]
    rows = list(household.enrollments.filter(program=details.program).order_by("pk"))
    if not (rows or enrol):
        raise Refusal(f"Household {household.code} has no {program} enrollment.")
    if rows and not details.members:
        return _ending_first(rows, details)
    found = []
    for name in details.members or ("",):
        if row := _named(household, rows, name):
            found.append(row)
        elif not enrol:
            raise Refusal(f'Household {household.code} has no member "{name}" in that program.')
        elif ask and rows:
            known = ", ".join(row.member or household.name for row in rows)
            raise Unsure(f'"{name}" would be a new {program} case, beside that of {known}.')
        else:
            found.append(_enrol(household, details.program, name, act))
            rows.append(found[-1])
    return found[:1] if details.kind == "overpayment" else list(dict.fromkeys(found))


def _named(household: Household, rows: list[Enrollment], name: str) -> Enrollment | None:
    """A case with no member is the household's own, and a first name will do if only one has it."""
    words = set(fold(name).split())
    whose = {row: set(fold(row.member or household.name).split()) for row in rows}
    same = [row for row in rows if whose[row] == words or row.member.casefold() == name.casefold()]
    surname = set(fold(household.last_name).split())
    like = [row for row in rows if words - surname and words - surname == whose[row] - surname]
    if same or len(like) == 1:
        return (same or like)[0]
    # Only Medicaid keeps a case for each person.
    return next((row for row in rows if not row.member and row.program != "medicaid"), None)


def _enrol(household: Household, program: str, name: str, act: Act) -> Enrollment:
    own = program != "medicaid" or fold(name).split() == fold(household.name).split()
    row = household.enrollments.create(
        program=program, member="" if own else name, known_since=timezone.localdate(act.at)
    )
    entries.begin(entries.first_entry(row, act))
    return row


def _ending_first(rows: list[Enrollment], details: NoticeDetails) -> list[Enrollment]:
    rows = [row for row in rows if not row.closed_on] or rows
    first = min((row.ends for row in rows if row.ends), default=None)
    if details.kind == "overpayment":
        return rows[:1]  # one debt, one card
    if details.ends in {row.ends for row in rows} - {None}:
        first = details.ends
    elif details.kind == "approval" and len({row.ends for row in rows} - {None}) > 1:
        raise Refusal(
            "The members of this household have different end dates. Say who the approval is "
            "for, or press Renewed on that member's card."
        )
    return [row for row in rows if row.ends in (None, first)]
