"""What every item says of whose it is."""

from collections.abc import Sequence
from typing import Any, TypeVar

from django.db.models import Model, QuerySet

from cases.ledger import sites
from cases.models import Enrollment, Household, Site

M = TypeVar("M", bound=Model)
Item = dict[str, Any]


class Belongs:
    def __init__(self) -> None:
        self.sites = {site.pk: label for site, label in sites.labels(Site.objects.all()).items()}

    def __call__(self, row: Model, home: Household) -> Item:
        site = self.sites.get(home.site_id, "")
        return {"id": row.pk, "household_id": home.code, "household": home.pk, "site": site}

    def to_a_case(self, row: Model, case: Enrollment) -> Item:
        own = {"enrollment": case.pk, "program": case.program, "member": case.member}
        return self(row, case.household) | own


def whose(way: str = "household") -> tuple[str, ...]:
    """The columns that those are made from."""
    return way, f"{way}__code", f"{way}__site__name"


OF_ITS_CASE = (
    *whose("enrollment__household"),
    *("enrollment", "enrollment__program", "enrollment__member"),
)


def in_order(rows: QuerySet[M], ids: Sequence[int]) -> list[M]:
    found = {row.pk: row for row in rows.filter(pk__in=ids)}
    return [found[pk] for pk in ids if pk in found]
