"""Everything held about one household, found by following the models' own relations."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db import models
from django.db.models import Q, QuerySet

from cases.models import Household

Table = type[models.Model]


def _ways(table: Table, way: str, seen: tuple[Table, ...]) -> Iterator[tuple[Table, str]]:
    yield table, way
    relation: Any
    for relation in table._meta.get_fields(include_hidden=True):
        child = relation.related_model
        if getattr(relation, "on_delete", None) is models.CASCADE and child not in seen:
            yield from _ways(child, f"{relation.field.name}__{way}", (*seen, child))


def ways_to_household() -> dict[Table, list[str]]:
    """Each table that is erased with a household, and the lookups that lead from it to one."""
    ways = defaultdict(list)
    for table, way in _ways(Household, "pk", (Household,)):
        ways[table].append(way)
    return dict(ways)


def rows(household: Household) -> Iterator[QuerySet[Any]]:
    for table, ways in ways_to_household().items():
        found = table._base_manager
        ids = (Q(pk__in=found.filter(**{way: household.pk}).values("pk")) for way in ways)
        yield found.filter(Q(*ids, _connector=Q.OR)).order_by("pk")
