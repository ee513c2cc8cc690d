"""Whom a SNAP budget counts, and whose income."""

from dataclasses import dataclass

from cases.rules.estimates.home import EARNED, Home, Member
from cases.rules.figures import Figures
from cases.rules.money import whole


@dataclass(frozen=True)
class Counted:
    members: tuple[Member, ...]
    elderly_or_disabled: int  # how many of them
    earned: int
    unearned: int
    pupils_earned: int  # left out of `earned`

    @property
    def size(self) -> int:
        return len(self.members)


def count(home: Home, figures: Figures) -> Counted:
    """Someone who is not applying adds nothing to the size, and all of their income."""
    pack, members = figures.pack, tuple(member for member in home.people if member.applying)
    earned = sum(whole(pay.monthly, pack) for pay in home.pays if pay.source in EARNED)
    unearned = sum(whole(pay.monthly, pack) for pay in home.pays if pay.source not in EARNED)
    left_out = sum(
        whole(pay.monthly, pack)
        for pupil in earning_pupils(home, figures)
        for pay in pupil.incomes
        if pay.source in EARNED
    )
    special = sum(is_elderly_or_disabled(member, figures) for member in members)
    return Counted(members, special, earned - left_out, unearned, left_out)


def is_elderly_or_disabled(member: Member, figures: Figures) -> bool:
    age = figures["snap.elderly_age"].value
    return member.has_reached(age - member.birthday_this_month) or member.has_disability


def earning_pupils(home: Home, figures: Figures) -> list[Member]:
    """Children at school who live under an adult's care."""
    age = figures["snap.pupil_under_age"].value
    if all(member.is_under(age) for member in home.people):
        return []
    return [
        member
        for member in home.people
        if member.is_under(age)
        and member.student is not False
        and member.relationship not in ("self", "spouse", "partner")
        and member.gets(*EARNED)
    ]
