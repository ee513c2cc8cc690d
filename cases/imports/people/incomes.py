"""A person's rows are all of their incomes. What a row leaves blank stays as it is."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from cases.ledger.columns import plain
from cases.models import Income
from cases.rules.facts import Earning
from cases.rules.names import INCOME_SOURCES


def wanted(given: list[tuple[str, Decimal | None]], stored: Sequence[Income]) -> list[Earning]:
    """Each keeps the name that it is under, such as "Ana (diner)", which pay stubs go by."""
    left = [Earning(row.monthly, row.earner, row.source) for row in stored]
    if len(given) == 1 and not given[0][0] and (total := given[0][1]) is not None:
        if left and total == sum(row.monthly for row in left):
            return left
        given = [(left[0].source, total)] if len(left) == 1 else given
    found, changed = [], []
    for source, amount in (x for x in given if x[1] is not None):
        if same := [row for row in left if (row.source, row.monthly) == (source, amount)]:
            found.append(left.pop(left.index(same[0])))
        else:
            changed.append((source, amount or Decimal(0)))
    for source, amount in changed:
        old = [row for row in left if row.source == source]
        found.append(Earning(amount, left.pop(left.index(old[0])).earner if old else "", source))
    return found + [row for row in left if (row.source, None) in given]


def as_cell(rows: Iterable[Income | Earning]) -> list[list[str]]:
    return sorted([row.source, plain(row.monthly)] for row in rows)


def in_words(cell: list[list[str]]) -> str:
    return ", ".join(
        f"${Decimal(x):,.2f}" + (f" ({INCOME_SOURCES.get(source, source)})" if source else "")
        for source, x in cell
    )
