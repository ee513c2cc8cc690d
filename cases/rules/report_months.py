"""In which months of a SNAP certification a report is owed, and on what terms."""

from dataclasses import dataclass
from datetime import date

from cases.rules import days
from cases.rules.pack import Pack, Rule

# A length counts every month touched, and the first may be partial: six months can span seven.
SHORTEST = 8
TWO_YEARS = 23  # or longer: no report in the first year's middle
USUAL_MONTH = 6


@dataclass(frozen=True)
class Terms:
    """Of the state's usual report. Any other report borrows them."""

    rule: Rule
    owed: bool
    month: int
    day: int | None
    lead: int  # how many months early it may be signed
    shortest: int


def terms(starts: date, month: int, pack: Pack) -> Terms:
    """Those in force as that month of the certification ends."""
    return _read(pack.on("snap.interim", days.in_month(starts, month - 1)), starts)


def _read(rule: Rule, starts: date) -> Terms:
    own = rule.value or {}
    if str(starts) >= own.get("certified_before", str(date.max)):
        own = {}
    usual = own.get("month", USUAL_MONTH)
    lead = usual - own.get("signed_from_month", usual - 1)
    return Terms(rule, bool(own), usual, own.get("day"), lead, own.get("shortest", SHORTEST))


def _usual(starts: date, pack: Pack) -> Terms:
    """A change of rule neither takes away a report that fell due, nor moves one into the past."""
    first, *later = pack.rules["snap.interim"]
    held = _read(first, starts)
    for new in (_read(rule, starts) for rule in later):
        if new.rule.since <= days.in_month(starts, min(held.month, new.month) - 1):
            held = new
    return held


def owed(
    starts: date, ends: date, pack: Pack, lost_status_on: date | None = None
) -> list[tuple[int, Rule, Terms]]:
    """Each month, in order, with the rule that asks for its report."""
    length, usual = days.months_spanned(starts, ends), _usual(starts, pack)
    found = {}
    if usual.owed and usual.shortest <= length < TWO_YEARS:
        found[usual.month] = usual.rule, usual
    elif lost_status_on and length >= TWO_YEARS:
        extra = pack.on("snap.interim_after_status_loss", ends)
        for month in extra.value:
            own = terms(starts, month, pack)
            if own.owed and days.in_month(starts, month - 1, own.day or 31) > lost_status_on:
                found[month] = extra, own
    yearly = pack.on("snap.interim_yearly", ends)
    if yearly.value["shortest"] <= length <= yearly.value["longest"]:
        month = yearly.value["month"]
        found[month] = yearly, terms(starts, month, pack)
    return [(month, *found[month]) for month in sorted(found) if month < length]
