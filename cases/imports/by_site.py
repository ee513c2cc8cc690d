"""Which site each row of a file is for. An id means something only within its site."""

from collections import defaultdict

from cases.imports.gathering import record_name
from cases.imports.identity import name_key
from cases.imports.matching import Match
from cases.imports.records import HouseholdRecord
from cases.imports.report import Problem, Report
from cases.imports.tables import SITE, Table
from cases.ledger import sites
from cases.ledger.actors import Actor
from cases.lib.batches import batched
from cases.lib.listing import first_few
from cases.models import Household, Site

NAMED = 5


def _by_name() -> dict[str, Site]:
    return {sites.key(label): site for site, label in sites.labels(Site.objects.all()).items()}


def look_for_column(tables: list[Table]) -> None:
    """In an office with one site, a column of that name is about something else."""
    names = frozenset(_by_name())
    for table in tables if len(names) > 1 else ():
        table.sites = names
        table.meanings = table.with_site(table.meanings)


def names_another(tables: list[Table], own: Site) -> bool:
    others = {name for name, site in _by_name().items() if site != own}
    columns = ((table, table.meanings.index(SITE)) for table in tables if SITE in table.meanings)
    return any(sites.key(row.cells[i]) in others for table, i in columns for row in table.rows)


def sort(
    rows: list[HouseholdRecord], chosen: Site, actor: Actor, report: Report
) -> dict[Site, list[HouseholdRecord]]:
    """A row goes to the site that it names. `chosen` takes those of a file that names no other."""
    if not any(row.site for row in rows):
        return {chosen: rows}
    known, found, unseen = _by_name(), defaultdict(list), []
    is_mixed = any(known.get(sites.key(row.site), chosen) != chosen for row in rows)
    for row in rows:
        site = known.get(sites.key(row.site)) if row.site or is_mixed else chosen
        if site is None:
            what = f'No site is called "{row.site[:100]}"' if row.site else "This row names no site"
            message = f"{what}. Write the site's name as Caseboard has it."
            report.errors.append(row.source.problem("site", message))
        elif actor.all_sites or site == actor.site:
            found[site].append(row)
        else:
            unseen.append(row.source.row)
    if unseen:
        message = f"Rows that name another site are left out: {first_few(unseen, NAMED)}."
        report.warnings.append(Problem(None, "", message))
    return dict(sorted(found.items(), key=lambda each: each[0].pk)) or {chosen: []}


def warn_of_twins(
    own: list[Match], site: Site, matches: dict[Site, list[Match]], report: Report
) -> None:
    """As when a file is imported at the wrong site. A family may use two, so it is only said."""
    new = {x.record.code: record_name(x.record) for x in own if not x.stored}
    listed = {x.stored for each in matches.values() for x in each}
    elsewhere = Household.objects.exclude(site=site).select_related("site").order_by("pk")
    twins = [
        f"{home.name} ({home.code}) at {home.site}"
        for codes in batched(new)
        for home in elsewhere.filter(site__in=Site.objects.all(), code__in=codes)  # for the index
        if home.pk not in listed and new[home.code] == name_key(home.first_name, home.last_name)
    ]
    if twins:
        report.twins += len(twins)
        message = (
            f"Added to {site}, though on file with the same id and name: "
            f"{first_few(twins, NAMED)}. To move a household, use its page."
        )
        report.warnings.append(Problem(None, "", message))
