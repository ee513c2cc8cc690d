"""Whom SNAP's three-month time limit covers."""

from cases.rules.estimates.home import EARNED, Home, Member
from cases.rules.figures import Figures, exact


def at_risk(home: Home, member: Member, figures: Figures) -> bool | None:
    """Covered, with no exemption and too few hours, whatever the area's waiver."""
    rule = figures["snap.time_limit"].value
    weeks = exact(figures["income.per_month"].value["weekly"])
    exempt = (
        not member.applying
        or member.is_under(rule["from_age"])
        or member.has_reached(rule["to_age"] + 1)
        or member.has_disability
        or member.unfit_for_work
        or member.pregnant
        or member.tribal_member
        or member.student
        or member.gets("unemployment")
        or member.gets(*EARNED) >= exact(rule["weekly_earnings"]) * weeks
        or any(other.is_under(rule["child_under_age"]) for other in home.people)
    )
    if exempt or (member.work_hours or 0) >= rule["hours"]:
        return False
    unknown = member.work_hours is None or any(other.age is None for other in home.people)
    return None if unknown else True
