"""The facts that head any paper that a household signs."""

from collections.abc import Sequence

from django.db.models import Q

from cases.ledger import roster
from cases.ledger.casefile import Case
from cases.lib.languages import is_code, language_code
from cases.lib.phones import national
from cases.models import Enrollment
from cases.models.households import AT_RISK
from cases.packets.plain_forms import Filer
from cases.rules.answers import Answers
from cases.rules.words import joined, say


def filer(case: Case, covers: Sequence[Enrollment] = ()) -> Filer:
    row, home = case.enrollment, case.enrollment.household
    language = language_code(home.language)
    return Filer(
        name=f"{home.first_name} {home.last_name}".strip(),
        address=home.postal_address,
        phone=national(home.phone),
        case_number=row.case_number,
        program_label=case.facts.program_name,
        agency=case.where_to_file,
        office_name=home.site.name,
        members=members(case, covers or renewing_together(case)),
        language=language if is_code(language) else "",
    )


def renewing_together(case: Case, said: Answers | None = None) -> list[Enrollment]:
    """One signed form counts for each member who is renewing that program, so it names them all."""
    row = case.enrollment
    due = Q(pk=row.pk) | Q(lane__in=AT_RISK) | Q(coming_up=True)
    found = list(row.household.enrollments.filter(due, program=row.program).order_by("pk"))
    if said is None or len(found) == 1:
        return found
    stay = {x.key for x in said.people}
    left = [x for x in roster.current(row.household).residents if x.person.key not in stay]
    return [x for x in found if not any(x in gone.cases for gone in left)] or found


def on_one_letter(case: Case) -> list[Enrollment]:
    """The members who share this case's card, and so its packet."""
    row = case.enrollment
    return [row, *row.followers.order_by("pk")] if case.may_share else [row]


def members(case: Case, covers: Sequence[Enrollment]) -> str:
    """Whom a paper is for, a line each, when that is not simply the household."""
    row = case.enrollment
    if len(covers) == 1 and not row.member:
        return ""
    lines = []
    for x in covers:
        name = x.member or row.household.name
        apart = x.case_number not in ("", row.case_number)
        lines.append(
            say("{name} (case {number})", name=name, number=x.case_number) if apart else name
        )
    return joined(lines, "\n")
