"""Everyone who is known by name, with a row for each of their incomes."""

from collections.abc import Iterator
from datetime import date, datetime

from django.db.models import Q, QuerySet

from cases.imports.exporting import as_file, as_text, chosen, in_order, whose
from cases.imports.optional_columns import HEADED
from cases.ledger import roster
from cases.ledger.actors import Actor
from cases.ledger.audit.log import record
from cases.ledger.roster import Resident
from cases.models import Household, Person, Site

_OWN = ("first_name", "last_name", "birth_date", "relationship", "disabled", "pregnant")
COLUMNS = ("household_id", *_OWN, "income_source", "monthly_income", "work_hours")
_OPTIONAL = {
    "student": Q(student__isnull=False),
    "tribal_member": Q(tribal_member__isnull=False),
    "unfit_for_work": Q(unfit_for_work__isnull=False),
    "applying": Q(applying=False),
    "pregnancy_ends": Q(pregnancy_ends__isnull=False),
}


def export_file(kind: str, *, actor: Actor, now: datetime, site: Site | None = None) -> bytes:
    data = as_file(kind, _rows(*chosen(actor, site)), "People")
    record(None, "exported", f"Exported the people of {whose(actor, site)}.", actor=actor, now=now)
    return data


def export_rows(actor: Actor, site: Site | None = None) -> Iterator[list[str]]:
    """One site's, by default the actor's own."""
    return _rows(*chosen(actor, site or actor.site))


def _rows(households: QuerySet[Household], names: dict[int, str]) -> Iterator[list[str]]:
    everyone = Person.objects.filter(household__in=households)
    extra = [name for name, filled in _OPTIONAL.items() if everyone.filter(filled).exists()]
    yield [*COLUMNS, *(HEADED.get(name, name) for name in extra), *["site"] * bool(names)]
    for household in in_order(households.prefetch_related("people", "incomes", "enrollments")):
        for resident in sorted(roster.of(household).residents, key=_place):
            own = [as_text(getattr(resident.person, name)) for name in _OWN]
            rest = [as_text(getattr(resident.person, name)) for name in ("work_hours", *extra)]
            rest += [names[household.site_id]] if names else []
            incomes = sorted((row.source, row.monthly) for row in resident.incomes)
            for income in [[*map(as_text, each)] for each in incomes] or [["", ""]]:
                yield [household.code, *own, *income, *rest]


def _place(resident: Resident) -> tuple[bool, date, str]:
    """The head, then from the oldest to the youngest."""
    person = resident.person
    return person.relationship != "self", person.birth_date or date.max, person.name
