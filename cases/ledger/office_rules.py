"""A state's rule pack as one office follows it: with its settings, closed days and corrections."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date
from typing import Any

from django.conf import settings
from django.db import connection

from cases.models import ClosedDay, RuleCorrection, Site
from cases.rules import pack
from cases.rules.pack import Pack, Rule


def packs_for(sites_and_states: Iterable[tuple[Site, str]]) -> dict[tuple[int, str], Pack]:
    """By site id and state, in one query. A blank state is the default, and is keyed both ways."""
    wanted = {(site.pk, state): site for site, state in sites_and_states}
    closed: defaultdict[int, set[date]] = defaultdict(set)
    corrected: defaultdict[tuple[int, str], list[tuple[str, Rule]]] = defaultdict(list)
    for site_id, day, state, key, value, until, note in _rows({pk for pk, _ in wanted}):
        if key is None:
            closed[site_id].add(_date(day))
        else:
            last = _date(until) if until else date.max
            rule = pack.correction(json.loads(value), _date(day), last, note)
            corrected[site_id, state].append((key, rule))

    found: dict[tuple[int, str], Pack] = {}
    for (site_id, given), site in wanted.items():
        state = given or settings.CASEBOARD_STATE
        if (site_id, state) not in found:
            found[site_id, state] = pack.load(state).for_office(
                site.rule_settings, frozenset(closed[site_id]), corrected[site_id, state.upper()]
            )
        found[site_id, given] = found[site_id, state]
    return found


def pack_for(site: Site, state: str = "") -> Pack:
    return packs_for([(site, state)])[site.pk, state]


def _rows(sites: Collection[int]) -> list[tuple[Any, ...]]:
    """Corrections, then closed days. Every write loads its case, so the two share a plain query."""
    if not sites:
        return []
    where = f"WHERE site_id IN ({', '.join(['%s'] * len(sites))})"
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT site_id, applies_from, state, rule, CAST(value AS TEXT), applies_until, note "
            f"FROM {RuleCorrection._meta.db_table} {where} UNION ALL "
            "SELECT site_id, day, NULL, NULL, NULL, NULL, NULL "
            f"FROM {ClosedDay._meta.db_table} {where}",
            [*sites, *sites],
        )
        return list(cursor.fetchall())


def _date(stored: date | str) -> date:
    return date.fromisoformat(str(stored))
