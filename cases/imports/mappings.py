"""Corrections to how columns were understood, and the memory of them."""

from typing import NotRequired, TypedDict

from cases.imports import application_cells, exporting, optional_columns
from cases.imports.headings import PER_PROGRAM, Meaning
from cases.imports.people import exporting as people
from cases.imports.tables import Table
from cases.lib.aliases import WORDS, plain
from cases.lib.refusal import Refusal
from cases.models import ColumnMapping, Site
from cases.rules.names import PROGRAMS

_OWN_HEADINGS = {
    *(*exporting.COLUMNS, *people.COLUMNS, application_cells.COLUMN, "applied_on", "site"),
    *(optional_columns.HEADED.get(kind, kind) for kind in optional_columns.ALL),
}


class Choice(TypedDict):
    """What a person settled for one table."""

    meanings: list[str]
    program: str
    skipped: bool
    only_people: NotRequired[bool]


def recall(tables: list[Table], site: Site) -> None:
    known = ColumnMapping.objects.filter(site=site, signature__in={t.signature for t in tables})
    corrections = dict(known.values_list("signature", "corrections"))
    for table in tables:
        for column, meaning in corrections.get(table.signature, {}).items():
            if int(column) < len(table.meanings):
                table.meanings[int(column)] = Meaning.parse(meaning)
                table.remembered = True


def is_known(table: Table, site: Site) -> bool:
    """Its headings are Caseboard's own, or a file that had them has been imported here."""
    headed = (i for i, heading in enumerate(table.headings) if heading or table.samples(i, 1))
    if all(table.headings[i].casefold() in _OWN_HEADINGS for i in headed):
        return True
    return ColumnMapping.objects.filter(site=site, signature=table.signature).exists()


def as_choices(tables: list[Table]) -> list[Choice]:
    return [
        Choice(
            meanings=[*map(str, table.meanings)],
            program=table.program,
            skipped=table.skipped,
            only_people=table.only_people,
        )
        for table in tables
    ]


def apply_choices(tables: list[Table], choices: list[Choice]) -> None:
    for table, choice in zip(tables, choices, strict=True):
        table.meanings = [Meaning.parse(meaning) for meaning in choice["meanings"]]
        table.program, table.skipped = choice["program"], choice["skipped"]
        table.only_people = choice.get("only_people", False)


def correct(tables: list[Table], heading: str, meaning: str) -> None:
    """Give a meaning, such as "phone" or "snap.ends", to every column with this heading."""
    named = {standard: kind for kind, standard in optional_columns.HEADED.items()}
    chosen = Meaning.parse(named.get(meaning, meaning))
    fields = (
        PER_PROGRAM if chosen.program else ("", "site", *WORDS["columns"], *optional_columns.ALL)
    )
    if chosen.field not in fields or chosen.program not in ("", *PROGRAMS):
        raise Refusal(f'"{meaning}" is not a standard column, such as phone, ends or snap.ends.')
    columns = [
        (table, index)
        for table in tables
        for index, own in enumerate(table.headings)
        if own and plain(own) == plain(heading)
    ]
    if not columns:
        raise Refusal(f'No column is headed "{heading}". Write it as HEADING=MEANING.')
    for table, index in columns:
        table.meanings = [Meaning() if old == chosen else old for old in table.meanings]
        table.meanings[index] = chosen


def remember(tables: list[Table], site: Site) -> None:
    """A table's program is not kept: a Medicaid list may have the SNAP list's headings."""
    for table in tables:
        if not table.skipped:
            pairs = enumerate(zip(table.meanings, table.guess(), strict=True))
            corrections = {str(i): str(chosen) for i, (chosen, guess) in pairs if chosen != guess}
            ColumnMapping.objects.update_or_create(
                site=site, signature=table.signature, defaults={"corrections": corrections}
            )
