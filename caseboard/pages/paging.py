import re
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest


def paged(
    request: HttpRequest, rows: QuerySet[Any, Any] | list[Any], size: int, key: str = "page"
) -> Page[Any]:
    return Paginator(rows, size).get_page(request.GET.get(key))


@dataclass(frozen=True)
class Stretch:
    ids: list[int]
    start: int
    rest: int

    @property
    def next(self) -> str:
        return ".".join(map(str, (self.start, *self.ids)))


def worked_through(request: HttpRequest, ids: list[int], size: int) -> Stretch:
    """For a list whose rows leave or sink as she works, so that a numbered page would skip some.

    `after` is where the last page began, and then what it showed.
    """
    after = [int(x) for x in re.findall(r"\d{1,18}", request.GET.get("after", ""))]
    start, *seen = after or [max(paged(request, ids, size).start_index() - 1, 0)]
    ahead = [x for x in ids[start:] if x not in seen] or ids
    return Stretch(ahead[:size], ids.index(ahead[0]) if ahead else 0, len(ahead[size:]))
