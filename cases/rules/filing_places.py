"""Where a packet goes, until the office enters its own agency."""

from datetime import date

from cases.rules.names import capital
from cases.rules.pack import Pack

UNKNOWN = "The agency named on the letter"


def describe(program: str, county: str, on: date, pack: Pack) -> str:
    office = pack.find(f"{program}.office", on)
    agency, portal = pack.find("snap.agency", on), pack.find("snap.portal", on)
    corrected = program == "snap" and any(x and x.origin == "office" for x in (agency, portal))
    if office and (office.origin == "office" or not corrected):
        return capital(office.value.replace("{county}", county.removesuffix(" County") or "the"))
    # The packs name SNAP's agency and portal, which need not be another program's.
    place = agency.value if agency and program == "snap" else UNKNOWN
    if portal is None:
        return str(place)
    url, name = portal.value["url"], portal.value.get("name")
    online = f"{name}, {url}" if name else url
    if program == "snap":
        return f"{place}, or online at {online}{portal.caution(on)}"
    return f"{place}. It may also be taken online at {online}{portal.caution(on)}"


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
