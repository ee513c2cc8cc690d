"""A household's version: all that a sender could overwrite, and all that its dates could settle."""

from collections.abc import Collection

from django.db.models import Count, Max

from cases.imports.claims import CLAIMS
from cases.imports.sync import sent
from cases.lib import digests
from cases.models import Household

OWN = ("code", *(CLAIMS.get(name, name) for name in sent.HOUSEHOLD if name != "monthly_income"))
INCOMES = ("incomes__earner", "incomes__source", "incomes__monthly")
_ANSWERED = "enrollments__decisions__answered_at"
PARTS: digests.Parts = (
    OWN,
    INCOMES,
    [f"people__{name}" for name in sent.PERSON],
    [f"enrollments__{name}" for name in (*sent.ENROLLMENT, "closed_on")],
    ("enrollments__notices", "enrollments__notices__retracted"),
    (Count(_ANSWERED), Max(_ANSWERED)),
)


def of(households: Collection[int]) -> dict[int, str]:
    """Read it before the values that it goes with, so that it is never newer than they are."""
    found = digests.of_rows(Household.objects.filter(pk__in=households), PARTS)
    return {pk: f"{digest:016x}" for (pk, _), digest in found.items()}
