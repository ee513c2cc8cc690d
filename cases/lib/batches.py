from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


def batched(items: Iterable[T], size: int = 500) -> Iterator[list[T]]:
    """Few enough ids for one IN clause. Python 3.12 has this in itertools."""
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch
