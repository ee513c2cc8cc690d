"""A case that is due to be checked is never given as Quiet."""

from django.db.models import Case, F, Q, QuerySet, Value, When
from django.db.models.expressions import Expression
from django.utils import timezone

from cases.ledger import catching_up
from cases.models import Enrollment, Lane

ROUNDS = 25  # of a page's share. The worker checks any more


def catch_up(among: QuerySet[Enrollment] | None = None) -> None:
    for _ in range(ROUNDS):
        if not catching_up.catch_up_briefly(timezone.now(), among):
            return


def of(row: Enrollment) -> str:
    return Lane.NOT_WORKED.value if row.lane == Lane.QUIET and row.is_behind else row.lane


def in_a_query(way: str = "") -> Expression:
    behind = Q(**{f"{way}lane": Lane.QUIET, f"{way}recheck_on__lte": timezone.localdate()})
    return Case(When(behind, Value(Lane.NOT_WORKED.value)), default=F(f"{way}lane"))
