"""SNAP's gross, net and asset tests, and the ways in which a household is spared them."""

from dataclasses import dataclass
from decimal import Decimal

from cases.rules.estimates.budget_deductions import Deductions
from cases.rules.estimates.budget_members import Counted
from cases.rules.estimates.home import Home
from cases.rules.figures import Figures, by_size, exact
from cases.rules.money import broad_limit
from cases.rules.pack import Rule


@dataclass(frozen=True)
class Limit:
    kind: str  # gross, net or asset
    has: Decimal | int
    most: Decimal | int
    rule: Rule

    @property
    def met(self) -> bool:
        return self.has <= self.most


@dataclass(frozen=True)
class Route:
    name: str  # certified, categorical, broad_based or federal
    limits: tuple[Limit, ...] = ()

    @property
    def met(self) -> bool:
        return all(limit.met for limit in self.limits)


def route(home: Home, counted: Counted, income: Deductions, figures: Figures) -> Route:
    """The way in which the household is eligible, or else the one that it came nearest to."""
    if home.certified:
        return Route("certified")
    sources = figures["snap.categorical"].value
    if all(member.gets(*sources) for member in counted.members):
        return Route("categorical")
    gross, net, assets = _federal_limits(home, counted, income, figures)
    federal = Route(
        "federal", (net, assets) if counted.elderly_or_disabled else (gross, net, assets)
    )
    rule = figures.option("snap.broad_based")
    if rule is None or not rule.value:
        return federal

    state, limits = rule.value, []
    everyone = state.get("elderly_disabled_means_every_member")
    special = counted.elderly_or_disabled >= (counted.size if everyone else 1)
    if (percent := _gross_percent(rule, special, counted, income)) is not None:
        most = broad_limit(percent, counted.size, gross.rule, net.rule, figures.pack)
        limits.append(Limit("gross", income.gross, most, rule))
    if state.get("net_test_elderly_disabled" if special else "net_test"):
        limits.append(net)
    if state["asset_limit"] == "federal":
        limits.append(assets)
    elif not isinstance(state["asset_limit"], str):
        limits.append(Limit("asset", assets.has, exact(state["asset_limit"]), rule))
    broad = Route("broad_based", tuple(limits))
    # Over the state's limit, an elderly or disabled household still has the federal tests.
    return federal if not broad.met and (federal.met or counted.elderly_or_disabled) else broad


def _federal_limits(
    home: Home, counted: Counted, income: Deductions, figures: Figures
) -> tuple[Limit, Limit, Limit]:
    gross, net = figures["snap.gross_limit"], figures["snap.net_limit"]
    assets = figures["snap.asset_limit"]
    most = assets.value["elderly_disabled" if counted.elderly_or_disabled else "usual"]
    return (
        Limit("gross", income.gross, by_size(gross.value, counted.size), gross),
        Limit("net", income.net, by_size(net.value, counted.size), net),
        Limit("asset", home.liquid_assets or 0, exact(most), assets),
    )


def _gross_percent(rule: Rule, special: bool, counted: Counted, income: Deductions) -> float | None:
    applies = {
        "gross_percent": True,
        "gross_percent_elderly_disabled": special,
        "gross_percent_with_earnings": counted.earned > 0,
        "gross_percent_with_dependent_care": income.dependent_care > 0,
    }
    tiers = [rule.value[key] for key, yes in applies.items() if yes and key in rule.value]
    return None if any(isinstance(tier, str) for tier in tiers) else float(max(tiers))
