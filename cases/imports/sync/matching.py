"""Which stored household each id is. The id alone decides, unless it is plainly a stranger's."""

from collections.abc import Sequence

from cases.imports.gathering import record_name
from cases.imports.identity import name_key, share_a_name, strangers
from cases.imports.matching import Match
from cases.imports.on_file import DETAILS
from cases.imports.records import HouseholdRecord
from cases.imports.sync.sent import CONFLICT, Outcome, Remark, Sent
from cases.models import Household, MergedCode, Site


def signature(site: int) -> str:
    """Of the one sheet that a site's programs' cells are remembered under."""
    return f"api {site}"


class Ids:
    """Those of one site that were sent. Make it with the site locked."""

    def __init__(self, site: Site, codes: Sequence[str]) -> None:
        old = MergedCode.objects.filter(code__in=codes).select_related("household")
        self.moved = {x.code for x in old.filter(left_site=site)}
        merged = old.filter(left_site=None, household__site=site)
        self.held = {x.code: x.household for x in merged}
        self.was = {x.code: name_key(*map(x.details.get, DETAILS[:2])) for x in merged}
        self.held |= {x.code: x for x in site.households.filter(code__in=codes)}

    def match(self, item: Sent, record: HouseholdRecord, outcome: Outcome) -> Match:
        if (home := self.held.get(item.code)) is None:
            if item.code in self.moved:
                outcome.refuse(CONFLICT, "household_id", "It has moved to another site.")
            elif item.version:
                outcome.refuse(CONFLICT, "version", "No household has this id now.")
            return Match(record, None, item.code)
        outcome.household = home.pk
        if merged := home.code != item.code:
            # Two lists of one household's people would each undo the other.
            record.people = ()
            text = f"It was merged into {home.code}. People are taken only under that id."
            outcome.warnings.append(Remark("household_id", text))
        if not item.version and _is_a_stranger(record, home, self.was.get(item.code, "")):
            text = f"This id belongs to {home.name}. To rename them, send their version too."
            outcome.refuse(CONFLICT, "household_id", text)
        return Match(record, home.pk, item.code, merged)


def _is_a_stranger(record: HouseholdRecord, home: Household, merged_name: str) -> bool:
    """The office may have given the id to another family before any program used it."""
    if not {"first_name", "last_name"} <= record.values.keys():
        return False
    ours, theirs = name_key(home.first_name, home.last_name), record_name(record)
    names = filter(None, (ours, merged_name))
    if not ours or any(share_a_name(x, theirs) or not strangers(x, theirs) for x in names):
        return False
    sent = home.ledger.filter(data__sheet=signature(home.site_id))
    cells = sent.values_list("data__cells", flat=True)
    return not any("last_name" in each.get(record.code, {}) for each in cells)
