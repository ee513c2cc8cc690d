"""A number for each row, which changes whenever anything that is read about it does."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from django.db.models import QuerySet

Digests = dict[tuple[int, int], int]  # by the row's key and its site's
Parts = Sequence[Sequence[Any]]  # the columns of one query each, which may join one other table


def of_rows(rows: QuerySet[Any], parts: Parts) -> Digests:
    queries = (rows.order_by().values_list("pk", rows.model.SITE, *part) for part in parts)
    return of_facts(chain.from_iterable(query.iterator() for query in queries))


def of_facts(facts: Iterable[tuple[Any, ...]]) -> Digests:
    """Each begins with those two keys. They are added up, so their order does not matter."""
    found: Digests = defaultdict(int)
    for fact in facts:
        number = int.from_bytes(hashlib.blake2b(repr(fact).encode(), digest_size=8).digest())
        found[fact[:2]] = (found[fact[:2]] + number) % 2**63
    return dict(found)
