"""Where a packet goes, until the office enters its own agency."""

from datetime import date
from typing import NamedTuple

from cases.rules.names import capital
from cases.rules.pack import Pack
from cases.rules.words import joined, say

UNKNOWN = say("The agency named on the letter")


class Portal(NamedTuple):
    name: str
    url: str


def describe(program: str, county: str, on: date, pack: Pack) -> str:
    office = pack.find(f"{program}.office", on)
    agency, portal = pack.find("snap.agency", on), pack.find("snap.portal", on)
    corrected = program == "snap" and any(x and x.origin == "office" for x in (agency, portal))
    if office and (office.origin == "office" or not corrected):
        named = capital(office.value.replace("{county}", county.removesuffix(" County") or "the"))
        name, _, online = named.partition(", or online at ")
        return _or_online(name, online) if online else named
    # The packs name SNAP's agency and portal, which need not be another program's.
    place: str = agency.value if agency and program == "snap" else UNKNOWN
    if portal is None:
        return place
    url, name = portal.value["url"], portal.value.get("name")
    online = joined([f"{name}, {url}" if name else url, say(portal.caution(on))], "")
    if program == "snap":
        return _or_online(place, online)
    return say("{place}. It may also be taken online at {online}", place=place, online=online)


def _or_online(place: str, online: str) -> str:
    return say("{place}, or online at {online}", place=place, online=online)


def portal(program: str, on: date, pack: Pack) -> Portal | None:
    """Only a web address is ever made a link."""
    rule = pack.find("snap.portal", on)
    if rule is None or not rule.value["url"].lower().startswith(("https://", "http://")):
        return None
    url, office = rule.value["url"], pack.find(f"{program}.office", on)
    if program == "liheap" and office:
        return None  # another agency runs it, and `describe` says which
    return Portal(rule.value.get("name") or url, url)


def corrected(program: str, on: date, pack: Pack) -> tuple[str, ...]:
    """The office's corrections to what a packet prints. One makes a drafted packet stale."""
    keys = (
        f"{program}.name",
        f"{program}.office",
        "snap.agency",
        "snap.portal",
        "snap.interim_name",
    )
    rules = (pack.find(key, on) for key in keys)
    return tuple(str(rule.value) for rule in rules if rule and rule.origin == "office")
