"""Which stored household each record of a file is about."""

import re
from collections.abc import Collection
from itertools import count
from typing import NamedTuple

from cases.imports import moved_away
from cases.imports.asking_who import ask
from cases.imports.by_details import pair_by_details
from cases.imports.by_id import pair_by_id
from cases.imports.gathering import absorb
from cases.imports.on_file import OnFile
from cases.imports.pairing import Pairing
from cases.imports.people.lists import pair_by_id_alone
from cases.imports.records import HouseholdRecord
from cases.imports.report import Report
from cases.models import Site

_MADE = re.compile(r"cb-(\d+)")


class Match(NamedTuple):
    record: HouseholdRecord
    stored: int | None
    code: str = ""  # the id that the row is known by
    merged: bool = False  # that id was merged away
    beside: tuple["Match", ...] = ()  # the file's other rows for this household, since a merge
    known_as: tuple[str, str] | None = None  # a person's answer, to remember


def match(
    records: list[HouseholdRecord], site: Site, report: Report, answers: Collection[str] = ()
) -> list[Match]:
    """Pair each record with its household, if any. A new one with no id of its own is given one."""
    held = OnFile(site)
    rows = moved_away.by_id([*map(Pairing.of, records)], held, report)
    if report.only_people:
        rows = pair_by_id_alone(rows, held, report)
    else:
        rows = pair_by_id(rows, held, report)
        pair_by_details(rows, held, report)
        rows = moved_away.by_details(rows, held, report)
        ask(rows, held, answers, report)
    used = [stored.code for stored in (*held.all, *held.moved)] + [
        record.code for record in records
    ]
    codes = (_MADE.fullmatch(code.casefold()) for code in used)
    numbers = count(max((int(code[1]) for code in codes if code), default=0) + 1)
    matches: list[Match] = []
    taken: dict[int, int] = {}  # each household's place in the list
    # A household's own row goes before the row of one that was merged into it.
    for row in sorted(rows, key=lambda row: bool(row.stored and row.stored.merged)):
        record, stored = row.record, row.stored
        if stored is None:
            record.code = f"CB-{next(numbers):05}" if row.goes_by_name else record.code
            matches.append(Match(record, None, record.code, known_as=row.known_as))
            continue
        found = Match(record, stored.pk, stored.code, stored.merged, known_as=row.known_as)
        place = taken.setdefault(stored.pk, len(matches))
        if place == len(matches):
            matches.append(found)
        elif stored.merged:
            matches[place] = matches[place]._replace(beside=(*matches[place].beside, found))
        else:
            absorb(matches[place].record, record, report)
    return matches
