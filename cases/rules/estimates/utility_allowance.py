"""The state's standard figure that SNAP counts in place of a household's utility bills."""

from dataclasses import dataclass
from typing import Any

from cases.rules.estimates.home import Costs
from cases.rules.figures import Figures, by_size
from cases.rules.money import whole

_KEYS = {
    "heating": "snap.utility_heating",
    "two_or_more": "snap.utility_limited",
    "phone": "snap.utility_phone",
}
_PAYS_FOR = {
    "heating": "heating or cooling",
    "two_or_more": "two or more other utilities",
    "phone": "a phone",
}


@dataclass(frozen=True)
class Allowance:
    amount: int
    how: str
    source: str = ""
    assumed: str = ""


def allowance(costs: Costs, size: int, county: str, figures: Figures) -> Allowance:
    if costs.utility_allowance is not None:
        return Allowance(whole(costs.utility_allowance, figures.pack), "As given")
    kind = costs.utilities or ""
    if kind not in _KEYS:
        return Allowance(0, "Pays for no utilities" if kind else "Not known")
    how = f"Pays for {_PAYS_FOR[kind]}"
    if figures.has(_KEYS[kind]) and (rule := figures[_KEYS[kind]]).value:
        value, assumed = _for_region(rule.value, county, figures)
        return Allowance(by_size(value, size), how, rule.cite(figures.on), assumed)
    if kind != "phone" and figures.has("snap.utility_single"):
        return _bill_by_bill(kind, size, how, figures)
    assumed = (
        f"Caseboard has no allowance here for {_PAYS_FOR[kind]}, so none is counted. "
        "The agency may count each bill."
    )
    return Allowance(0, how, assumed=assumed)


def _for_region(value: Any, county: str, figures: Figures) -> tuple[Any, str]:
    if not isinstance(value, dict) or "by_region" not in value:
        return value, ""
    amounts = value["by_region"]
    listed = figures.option("snap.utility_counties")
    name = county.casefold().strip().removesuffix(" county")
    for region, counties in listed.value.items() if listed else ():
        if region in amounts and name in map(str.casefold, counties):
            return amounts[region], ""
    usual = figures.option("snap.utility_region")
    region = usual.value if usual and usual.value in amounts else min(amounts, key=amounts.get)
    if listed and name:
        return amounts[region], ""
    spelled = region.replace("_", " ")
    return amounts[region], f"The utility allowance varies by region. That for “{spelled}” is used."


def _bill_by_bill(kind: str, size: int, how: str, figures: Figures) -> Allowance:
    """Hawaii has an allowance for each utility, and the record does not say which are paid."""
    rule = figures["snap.utility_single"]
    each = {name: by_size(value, size) for name, value in rule.value.items()}
    paid = ["electricity"] if kind == "heating" else sorted(each, key=each.__getitem__)[:2]
    assumed = (
        f"Each utility has an allowance of its own here. Only {' and '.join(paid)} "
        f"{'is' if len(paid) == 1 else 'are'} counted, and other bills would add to it."
    )
    return Allowance(sum(each[name] for name in paid), how, rule.cite(figures.on), assumed)
