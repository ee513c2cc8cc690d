"""The part of the year in which a program takes applications."""

from datetime import date, timedelta

from cases.rules import days
from cases.rules.pack import Pack, Rule

ALL_YEAR = timedelta(days=360)
WINTER = 6  # months: an end date this soon after the opening is that season's, however short


def season(rule: Rule, day: date) -> tuple[date, date]:
    """The opening and close of the season that opened last by `day`."""
    opens, closes = tuple(rule.value["opens"]), tuple(rule.value["closes"])
    year = day.year if (day.month, day.day) >= opens else day.year - 1
    return date(year, *opens), date(year + (closes < opens), *closes)


def season_rule(program: str, day: date, pack: Pack) -> Rule | None:
    """None where applications are taken all year, since no closing day can then be missed."""
    rule = pack.find(f"{program}.season", day)
    if rule is None:
        return None
    opens, closes = season(rule, day)
    return rule if closes - opens < ALL_YEAR else None


def season_of(program: str, ends: date, pack: Pack) -> tuple[date, date] | None:
    """The season that an end date stands for. One deep in the summer is only a date."""
    rule = season_rule(program, ends, pack)
    if rule is None:
        return None
    opens, closes = season(rule, ends)
    latest = max(days.in_month(closes, 1), days.in_month(opens, WINTER))
    return (opens, closes) if ends <= latest else None
