"""A page of a list. The next starts after its last row, so rows that leave make it skip none."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Any, Generic, TypeVar

from django.core import signing
from django.db.models import QuerySet
from django.http import HttpRequest
from pydantic import BaseModel, Field

from caseboard.api import access, changes, errors, patience, reads
from caseboard.api.errors import Failure
from caseboard.api.fields import Moment, Text
from cases.ledger import sites
from cases.lib import digests
from cases.models import Revision

T = TypeVar("T")
MOST = 1000


class Paging(BaseModel):
    limit: int = Field(100, ge=1, le=MOST)
    cursor: str = Field("", max_length=1000, description="Set for you in `next`.")
    offset: int = Field(0, ge=0, le=10**9, description="Rows to skip. To sync, follow `next`.")
    since: Moment | None = Field(
        None, description="Only what has changed: the `next_since` of your last reading."
    )
    site: Annotated[Text, Field(max_length=220, description="Its name or number.")] = ""
    household_id: Annotated[Text, Field(max_length=100)] = ""


class Page(BaseModel, Generic[T]):
    items: list[T]
    count: int = Field(description="On all pages.")
    next: str | None = Field(description="The path of the next page. Null on the last.")
    next_since: str | None = Field(
        description="Pass it as `since` next time, once you have read every page. Null if the "
        "reading began at an `offset`, or while nothing could be saved."
    )
    removed: list[int] = Field(
        description="With `since`, on the first page: each `id` that is no longer in this list."
    )


class Reading:
    """One request for a page of one list."""

    def __init__(self, request: HttpRequest, feed: str, asked: Paging) -> None:
        self.request, self.feed, self.asked = request, feed, asked
        takes = [field.alias or name for name, field in type(asked).model_fields.items()]
        # Ignored, `page=2` would give the first page for ever.
        if unknown := sorted(request.GET.keys() - set(takes)):
            text = f"There is no such parameter. This list takes {', '.join(takes)}."
            raise Failure.of_fields(422, [(name[:100], text) for name in unknown])
        self.actor = access.actor(request)
        self.site = sites.named(asked.site, self.actor)
        known = Revision.objects.visible_to(self.actor).filter(feed=feed)
        self.known = known.filter(site=self.site) if self.site else known
        try:
            self.carried = signing.loads(asked.cursor, salt=feed) if asked.cursor else {}
        except signing.BadSignature:
            raise Failure(422, "That cursor is not one of this list's. Follow `next`.") from None
        self.is_first = not (asked.cursor or asked.offset)
        self.next_since: str | None = self.carried.get("next_since")
        if asked.since:
            changes.check_since(asked.since)
        reads.of_a_list(feed, self.actor, self.site)

    def begin(self, found: digests.Digests, among: Collection[int] | None = None) -> None:
        """For the first page, before it is read."""
        with patience.if_possible() as causes:
            changes.note(self.feed, found, self.known, among)
            self.next_since = _spelled(changes.latest(self.feed))
        if causes and self.asked.since:
            raise errors.unwritten(causes[0])

    def end(self, found: digests.Digests, among: Collection[int]) -> None:
        """A row that changed while the pages were read is sent again, even if it changes back."""
        with patience.if_possible():
            changes.note(self.feed, found, self.known, among)

    def changed(self) -> QuerySet[Revision, int]:
        rows = self.known.filter(at__gt=self.asked.since)
        return rows.order_by("row").values_list("row", flat=True).distinct()

    def page(self, items: list[Any], count: int, carry: dict[str, Any] | None) -> dict[str, Any]:
        """`carry` is what the next page needs, if there is one."""
        onward = None
        if carry:
            query = self.request.GET.copy()
            query.pop("offset", None)
            query["cursor"] = signing.dumps(carry | {"next_since": self.next_since}, salt=self.feed)
            onward = f"{self.request.path}?{query.urlencode()}"
        return {"items": items, "count": count, "next": onward, "next_since": self.next_since}


def _spelled(moment: datetime) -> str:
    """With no plus sign, which a query string would turn into a space."""
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%S.%fZ}"


@dataclass(frozen=True)
class Listing:
    name: str
    parts: digests.Parts  # all that its items are made from
    items: Callable[[Sequence[int]], list[dict[str, Any]]]  # of these keys, in their order
    code: str = "household__code"  # the way to its household's id
    order: str = "pk"

    def page(self, request: HttpRequest, asked: Paging, rows: QuerySet[Any]) -> dict[str, Any]:
        """`rows` are every site's."""
        reading, way = Reading(request, self.name, asked), rows.model.SITE
        rows = rows.visible_to(reading.actor)  # type: ignore[attr-defined]
        rows = wanted = rows.filter(**{way: reading.site}) if reading.site else rows
        if asked.household_id:
            wanted = wanted.filter(**{self.code: asked.household_id})
        if reading.is_first and asked.household_id and not asked.since:
            own = list(wanted.values_list("pk", flat=True))
            reading.begin(digests.of_rows(wanted, self.parts), own)
        elif reading.is_first:
            reading.begin(digests.of_rows(rows, self.parts))
        if asked.since:
            wanted = wanted.filter(pk__in=reading.changed())
        rest, start = wanted.order_by(self.order), asked.offset
        if "after" in reading.carried:
            rest = rest.filter(**{f"{self.order}__gt": reading.carried["after"]})
        found = list(rest.values_list("pk", self.order)[start : start + asked.limit + 1])
        ids = [pk for pk, _ in found[: asked.limit]]
        items = self.items(ids)
        reading.end(digests.of_rows(rows.filter(pk__in=ids), self.parts), ids)
        carry = {"after": found[-2][1]} if len(found) > asked.limit else None
        tells = asked.since and reading.is_first
        removed = list(reading.changed().exclude(row__in=rows.values("pk"))) if tells else []
        return reading.page(items, wanted.count(), carry) | {"removed": removed}
