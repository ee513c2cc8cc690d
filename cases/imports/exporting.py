"""The caseload in the standard columns."""

from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal

from django.db.models import Prefetch, Q, QuerySet
from django.utils import timezone

from cases.imports.application_cells import BEGUN, COLUMN, FILED
from cases.imports.claims import stored_value
from cases.imports.optional_columns import COSTS, MONEY, OF_A_HOUSEHOLD
from cases.imports.spreadsheets import Rows, as_csv, as_xlsx
from cases.ledger import casefile, sites
from cases.ledger.actors import Actor
from cases.ledger.audit.log import record
from cases.lib.batches import batched
from cases.lib.lengths import CELL
from cases.models import Enrollment, Household, Role, Site
from cases.rules.obligations import form_filing

HOUSEHOLD_COLUMNS = (
    *("first_name", "last_name", "phone", "email", "language", "address", "city", "state", "zip"),
    *("county", "household_size", "monthly_income", "text_consent", "caseworker"),
)
ENROLLMENT_COLUMNS = (
    *("program", "member", "case_number", "starts", "ends", "monthly_benefit", "flag", "notes"),
)
COLUMNS = ("household_id", *HOUSEHOLD_COLUMNS, *ENROLLMENT_COLUMNS)


def export_file(kind: str, *, actor: Actor, now: datetime, site: Site | None = None) -> bytes:
    """As "csv" or "xlsx". With no site, of every one that the actor sees.

    Everyone's details leave with it, so it goes on record.
    """
    data = as_file(kind, _rows(*chosen(actor, site)))
    record(
        None, "exported", f"Exported the caseload of {whose(actor, site)}.", actor=actor, now=now
    )
    return data


def chosen(actor: Actor, site: Site | None) -> tuple[QuerySet[Household], dict[int, str]]:
    """The households to export, and their sites' names if there are several to tell apart."""
    actor.require(Role.CASEWORKER)
    households = Household.objects.visible_to(actor)
    names = {each.pk: label for each, label in sites.several(actor).items()}
    return households.filter(site=site) if site else households, names


def whose(actor: Actor, site: Site | None) -> str:
    return "every site" if site is None and sites.several(actor) else str(site or actor.site)


def template_file(kind: str) -> bytes:
    return as_file(kind, [COLUMNS])


def as_file(kind: str, rows: Rows, title: str = "Caseload") -> bytes:
    return as_xlsx([(title, rows)]) if kind == "xlsx" else as_csv(rows, "utf-8")


def export_rows(actor: Actor, site: Site | None = None) -> Iterator[list[str]]:
    """One site's, by default the actor's own."""
    return _rows(*chosen(actor, site or actor.site))


def _rows(households: QuerySet[Household], names: dict[int, str]) -> Iterator[list[str]]:
    """The headings, then a row per open enrollment."""
    open_cases = Enrollment.objects.filter(closed_on=None)
    # `notes` is the enrollment's, so a household that has both needs one more column.
    extra = open_cases.filter(household__in=households.exclude(notes="")).exists()
    guessed = open_cases.filter(household__in=households, ends_estimated=True).exists()
    costs = _has_costs(households)
    optional = [*["household_notes"] * extra, *["ends_estimated"] * guessed, *COSTS * costs]
    applications = _applications(open_cases.filter(household__in=households))
    optional += [COLUMN] * bool(applications) + ["site"] * bool(names)
    yield [*COLUMNS, *optional]
    full = households.select_related("caseworker").prefetch_related(
        "incomes", Prefetch("enrollments", open_cases)
    )
    for household in in_order(full):
        own = [household.code, *(as_text(stored_value(household, c)) for c in HOUSEHOLD_COLUMNS)]
        notes = as_text(household.notes)
        paid = {name: as_text(getattr(household, name)) for name in OF_A_HOUSEHOLD * costs}
        shared = paid | {"site": names.get(household.site_id, "")}
        cases = sorted(household.enrollments.all(), key=lambda row: (row.program, row.member))
        for case in cases:
            rest = [as_text(getattr(case, column)) for column in ENROLLMENT_COLUMNS]
            more = shared | {
                "household_notes": notes,
                "ends_estimated": "yes" * case.ends_estimated,
                "expansion_adult": "yes" * (case.expansion_adult and case.program == "medicaid"),
                COLUMN: applications.get(case.pk, ""),
            }
            yield [*own, *rest, *(more[name] for name in optional)]
        if not cases:
            blanks = [""] * (len(ENROLLMENT_COLUMNS) - 1)
            yield [*own, *blanks, notes, *(shared.get(name, "") for name in optional)]


def _applications(cases: QuerySet[Enrollment]) -> dict[int, str]:
    """Each one's cell. A filing through a card is in no column, so they are loaded."""
    cells = {}
    undecided = cases.filter(applying_since__isnull=False, ends=None)
    for batch in batched(undecided.values_list("pk", flat=True)):
        for case in casefile.load(Enrollment.objects.filter(pk__in=batch), timezone.localdate()):
            row, filing = case.enrollment, form_filing(case.facts)
            cells[row.pk] = f"{FILED} {filing.on}" if filing else f"{BEGUN} {row.applying_since}"
    return cells


def _has_costs(households: QuerySet[Household]) -> bool:
    unasked = Q(utilities="", **dict.fromkeys(MONEY))
    adults = Enrollment.objects.filter(program="medicaid", expansion_adult=True, closed_on=None)
    return households.exclude(unasked).exists() or adults.filter(household__in=households).exists()


def in_order(households: QuerySet[Household]) -> Iterator[Household]:
    """By site and id. Sorted here, since databases disagree on the order of text."""
    for batch in batched(pk for *_, pk in sorted(households.values_list("site", "code", "pk"))):
        yield from sorted(households.filter(pk__in=batch), key=lambda row: (row.site_id, row.code))


def as_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Decimal):
        return f"{value:.2f}"
    return "" if value is None else str(value)[:CELL]  # a merge can make a note longer
