"""Households, people and enrollments as they are read, in the same few queries for any number."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Prefetch

from caseboard.api import lanes
from caseboard.api.belonging import Belongs, Item, in_order, whose
from caseboard.api.fields import shown
from caseboard.api.paging import Listing
from cases.imports.claims import stored_value
from cases.imports.exporting import as_text
from cases.imports.sync import sent, versions
from cases.ledger import roster
from cases.models import Enrollment, Household, Person

_ASKED = ("text_consent", "disabled", "pregnant")  # yes, no or empty
_OF_A_CASE = (*sent.ENROLLMENT, "closed_on", "act_by")
_ROSTER = ("incomes", "people", Prefetch("enrollments", Enrollment.objects.order_by("pk")))


def _values(row: Any, names: Sequence[str]) -> Item:
    return {x: (as_text if x in _ASKED else shown)(stored_value(row, x)) for x in names}


def _enrollment(row: Enrollment, belongs: Belongs) -> Item:
    return belongs(row, row.household) | _values(row, _OF_A_CASE) | {"lane": lanes.of(row)}


def _people(home: Household, belongs: Belongs) -> list[Item]:
    """Not those whom only a name on an income or a case speaks of."""
    found = []
    for resident in (x for x in roster.of(home).residents if x.person.pk):
        incomes = [
            {"income_source": x.source, "monthly_income": shown(x.monthly)}
            for x in resident.incomes
        ]
        own = belongs(resident.person, home) | _values(resident.person, sent.PERSON)
        found.append(own | {"incomes": incomes})
    return found


def households(ids: Sequence[int]) -> list[Item]:
    version, belongs = versions.of(ids), Belongs()
    rows = Household.objects.select_related("caseworker").prefetch_related(*_ROSTER, "merged_codes")
    return [
        belongs(home, home)
        | _values(home, (*sent.HOUSEHOLD, "last_contact"))
        | {
            "version": version[home.pk],
            "merged_ids": sorted(x.code for x in home.merged_codes.all() if not x.left_site_id),
            "enrollments": [_enrollment(row, belongs) for row in home.enrollments.all()],
            "people": _people(home, belongs),
        }
        for home in in_order(rows, ids)
    ]


def people(ids: Sequence[int]) -> list[Item]:
    homes = Person.objects.filter(pk__in=ids).values("household")
    rows, belongs = Household.objects.filter(pk__in=homes).prefetch_related(*_ROSTER), Belongs()
    found = {person["id"]: person for home in rows for person in _people(home, belongs)}
    return [found[pk] for pk in ids if pk in found]


def enrollments(ids: Sequence[int]) -> list[Item]:
    rows, belongs = Enrollment.objects.select_related("household"), Belongs()
    return [_enrollment(row, belongs) for row in in_order(rows, ids)]


HOUSEHOLDS = Listing(
    "households",
    (
        *versions.PARTS,
        ("site__name", "caseworker__name", "last_contact"),
        ("merged_codes__code", "merged_codes__left_site"),
        ("people", "people__known_as"),
        ("enrollments", "enrollments__act_by", lanes.in_a_query("enrollments__")),
    ),
    households,
    code="code",
)
PEOPLE = Listing(
    "people",
    (
        (*whose(), *sent.PERSON),
        [f"household__{name}" for name in versions.INCOMES],
        [f"household__people__{name}" for name in ("first_name", "last_name", "known_as")],
    ),
    people,
)
ENROLLMENTS = Listing("enrollments", [(*whose(), *_OF_A_CASE, lanes.in_a_query())], enrollments)
