"""Who is asking, and which household or row they mean."""

from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest

from caseboard.api.errors import Failure
from cases.ledger import sites
from cases.ledger.actors import Actor
from cases.lib.values import tidy
from cases.models import Household, MergedCode

M = TypeVar("M", bound=Model)


def actor(request: HttpRequest) -> Actor:
    found: Actor = request.auth  # type: ignore[attr-defined]
    return found


def visible(request: HttpRequest, rows: QuerySet[M], pk: int) -> M:
    """Another site's row looks exactly like one that does not exist."""
    scoped: Any = rows
    row: M | None = scoped.visible_to(actor(request)).filter(pk=pk).first()
    if row is None:
        raise Failure(404, f"There is no {rows.model._meta.verbose_name} {pk}.")
    return row


def household(request: HttpRequest, code: str, site_name: str | None) -> Household:
    """The token's own site goes first. An id that was merged away leads to the one that stayed."""
    who, code = actor(request), tidy(code)
    homes = Household.objects.visible_to(who).select_related("site")
    if site := sites.named(site_name, who):
        homes = homes.filter(site=site)
    merged = MergedCode.objects.filter(code=code, left_site=None).values("household")
    found = [*homes.filter(code=code), *homes.filter(pk__in=merged)]
    found = [x for x in found if x.site_id == who.site.pk] or found
    if not found and code.endswith("/"):  # a 404 would say that it is not on file
        raise Failure(422, "No household_id ends with that slash. Leave it out.")
    if not found:
        raise Failure(404, "No household has that household_id.")
    if len({x.site_id for x in found}) > 1:
        raise Failure(409, "Several sites have that household_id. Say which, in `site`.")
    return found[0]
