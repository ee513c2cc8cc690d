"""Who is within a state's income limits for Medicaid or CHIP."""

from decimal import Decimal

from cases.rules.estimates.home import EARNED, Home, Member
from cases.rules.figures import Figures

_FILES_APART = ("child", "parent", "grandchild", "sibling", "other")


def coverage(home: Home, member: Member, figures: Figures) -> str | None:
    """Gives "medicaid", "chip", "" for neither, or None where income tables cannot tell."""
    ages = figures["medicaid.ages"].value
    if member.age is None or not home.pays or not figures.has("income.poverty"):
        return None
    family = _family(home, member, ages["child_under"])
    if home.incomes and len(family) < len(home.people):
        return None  # Nobody knows on which side of the family that income falls.
    income = _income(home, family, figures)
    size = len(family) + bool(member.pregnant)

    def within(group: str) -> bool | None:
        rule = figures.option(f"medicaid.limit_{group}")
        if rule is None:
            return None
        return bool(rule.value) and income <= figures.poverty(rule.value, size)

    found = [within(group) for group in _groups(member, family, figures)]
    if any(found):
        return "medicaid"
    if member.is_under(ages["child_under"]):
        found.append(within("separate_chip"))
        if found[-1]:
            return "chip"
    # Age and disability have routes of their own, with other limits and asset tests.
    other_routes = member.has_reached(ages["adult_under"]) or member.has_disability
    return None if other_routes or None in found else ""


def _groups(member: Member, family: list[Member], figures: Figures) -> list[str]:
    ages = figures["medicaid.ages"].value
    groups = ["pregnant"] if member.pregnant else []
    if member.is_under(ages["infant_under"]):
        return [*groups, "infant"]
    if member.is_under(ages["young_child_under"]):
        return [*groups, "child_1_5"]
    if member.is_under(ages["child_under"]):
        return [*groups, "child_6_18"]
    if any(other.is_under(ages["child_under"]) for other in family):
        groups.append("parent")
    return [*groups, "adult"] if member.is_under(ages["adult_under"]) else groups


def _family(home: Home, member: Member, adult: int) -> list[Member]:
    """Medicaid counts a tax household. A grown relative or a lodger is taken to file alone."""

    def apart(person: Member) -> bool:
        return person.has_reached(adult) and person.relationship in _FILES_APART

    return [member] if apart(member) else [person for person in home.people if not apart(person)]


def _income(home: Home, family: list[Member], figures: Figures) -> Decimal:
    """A child's income counts only if the child must file a tax return."""
    adult = figures["medicaid.ages"].value["child_under"]
    threshold = figures["medicaid.child_earnings_over"].value
    alone = all(person.is_under(adult) for person in family)
    pays = [*home.incomes]
    for person in family:
        if alone or not person.is_under(adult) or person.gets(*EARNED) * 12 > threshold:
            pays += person.incomes
    left_out = figures["medicaid.income_left_out"].value
    return sum((pay.monthly for pay in pays if pay.source not in left_out), Decimal(0))
