"""Income conversion, proration and limits."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from math import ceil

from cases.rules import days
from cases.rules.figures import by_size, exact, in_area, in_force, yearly_poverty
from cases.rules.pack import Pack, Rule


@dataclass(frozen=True)
class Conversion:
    average: Decimal
    factor: Decimal
    monthly: Decimal


def dollars(amount: Decimal | int) -> str:
    return f"${amount:,.0f}" if amount == int(amount) else f"${amount:,.2f}"


def convert(gross: Sequence[Decimal], frequency: str, pack: Pack) -> Conversion:
    def settle(amount: Decimal) -> Decimal:
        if pack["income.drop_cents"].value:
            return amount.quantize(Decimal(1), ROUND_DOWN)
        return amount.quantize(Decimal("0.01"), ROUND_HALF_UP)

    factor = Decimal(pack["income.per_month"].value[frequency])
    average = settle(sum(map(settle, gross), Decimal(0)) / len(gross))
    return Conversion(average, factor, settle(average * factor))


def whole(amount: Decimal | None, pack: Pack) -> int:
    """One step of a budget in whole dollars: the nearest, or less its cents where a state says."""
    if not amount:
        return 0
    return int(amount if pack["income.drop_cents"].value else amount + Decimal("0.5"))


def prorated(allotment: Decimal | int, filed: date, pack: Pack) -> int:
    length = days.month_end(filed).day
    benefit = int(allotment * (length + 1 - filed.day) / length)
    return benefit if benefit >= pack.on("snap.least_prorated", filed).value else 0


def most_snap(size: int, on: date, pack: Pack) -> int | None:
    rule = in_force(pack, in_area(pack, "snap.allotment", on), on)
    return by_size(rule.value, size) if rule else None


def income_limit(program: str, size: int, on: date, pack: Pack) -> tuple[int, str] | None:
    """The monthly gross limit in force on that date, and its citation."""
    return household_limit(program, size, on, pack, elderly_or_disabled=False)


def household_limit(
    program: str, size: int, on: date, pack: Pack, elderly_or_disabled: bool | None
) -> tuple[int, str] | None:
    """`income_limit`, knowing whether someone is 60 or disabled. SNAP then has no gross limit."""
    if program == "snap":
        return None if elderly_or_disabled else _snap_limit(size, on, pack)
    share = pack.find(f"{program}.income_limit", on)
    poverty = in_force(pack, "income.poverty", on)
    percent = share and poverty_percent(share, size, bool(elderly_or_disabled))
    if not (share and poverty and percent):
        return None
    limit = int(yearly_poverty(poverty, size) * exact(percent) / 1200)
    return limit, f"{share.cite(on)}; {poverty.cite(on)}"


def poverty_percent(limit: Rule, size: int, elderly_or_disabled: bool) -> float | None:
    """A LIHEAP limit as a share of poverty, unless state median income sets it for this size."""
    value = limit.value
    if value["basis"] != "poverty" or size > value.get("up_to_size", size):
        return None
    higher = value.get("percent_elderly_disabled") if elderly_or_disabled else None
    return float(higher or value["percent"])


def broad_limit(percent: float, size: int, gross: Rule, net: Rule, pack: Pack) -> int:
    """SNAP's net limit is the poverty line of its fiscal year. USDA prints 130% of it itself."""
    if percent == pack["snap.gross_percent"].value:
        return by_size(gross.value, size)
    return ceil(by_size(net.value, size) * exact(percent) / 100)


def _snap_limit(size: int, on: date, pack: Pack) -> tuple[int, str] | None:
    gross, net = in_force(pack, "snap.gross_limit", on), in_force(pack, "snap.net_limit", on)
    if gross is None or net is None:
        return None
    federal, broad = by_size(gross.value, size), pack.find("snap.broad_based", on)
    if broad and broad.value:
        # A card does not know of care costs, so it takes the highest limit that they could bring.
        tiers = (
            "gross_percent",
            "gross_percent_with_earnings",
            "gross_percent_with_dependent_care",
        )
        percent = max(broad.value.get(tier, 0) for tier in tiers)
        if (limit := broad_limit(percent, size, gross, net, pack)) > federal:
            return limit, f"{percent:g}% of poverty: {broad.cite(on)}; {net.cite(on)}"
    return federal, gross.cite(on)
