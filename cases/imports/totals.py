"""A sheet's total income, beside incomes that are in people's names."""

from decimal import Decimal

from cases.models import Household, Income


def _named(household: Household) -> list[Income]:
    return [row for row in household.incomes.all() if row.earner]


def _beyond_named(household: Household, total: Decimal) -> Decimal:
    return total - sum(row.monthly for row in _named(household))


def drops_names(household: Household, total: Decimal) -> bool:
    return _beyond_named(household, total) < 0


def contradicts_names(household: Household, total: Decimal) -> bool:
    """Unless a part that is in nobody's name can take up the difference."""
    all_named = 0 < len(_named(household)) == len(household.incomes.all())
    return all_named or drops_names(household, total)


def incomes_for(household: Household | None, total: Decimal) -> list[Income]:
    """Not saved. Those in a name stay, unless they alone come to more."""
    if household is None or not _named(household) or drops_names(household, total):
        return [Income(monthly=total)]
    rest = _beyond_named(household, total)
    return [*_named(household), *[Income(monthly=rest)] * bool(rest)]
