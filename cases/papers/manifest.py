"""Adding many documents from a CSV that lists them. If any row is wrong, none is added."""

import csv
import io
from collections.abc import Callable, Mapping
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from cases.ledger import households, sites, standing
from cases.ledger.actors import Actor
from cases.lib.refusal import Refusal
from cases.lib.text import decode
from cases.lib.values import parse_date, parse_hours_worked, parse_money, parse_program, tidy
from cases.models import Site
from cases.papers.storing import Details, file_under, store_file

MAX_BYTES = 20 * 1024 * 1024


def _word(text: str) -> str:
    return "_".join(tidy(text).lower().replace("-", " ").split())


def parse_details(typed: Mapping[str, str | None]) -> Details:
    """From a command's options or a row. A refusal names the field."""
    parsers: dict[str, Callable[[str], object]] = {
        "kind": _word,
        "dated": parse_date,
        "program": parse_program,
        "gross": parse_money,
        "frequency": lambda text: _word(text).replace("_", ""),
        "earner": lambda text: text[:200],
        "hours": parse_hours_worked,
    }
    values = {}
    for field, parse in parsers.items():
        if text := tidy(typed.get(field) or ""):
            try:
                values[field] = parse(text)
            except Refusal as refusal:
                raise Refusal(f"{field}: {refusal}") from None
    return Details(**values)  # type: ignore[arg-type]


def _rows(data: bytes, name: str) -> list[tuple[int, dict[str, str]]]:
    if len(data) > MAX_BYTES or (text := decode(data)) is None:
        raise Refusal(f"{name} is not a CSV file of at most 20 MB.")
    text = text.lstrip("\ufeff")
    for separator in ",;\t|":
        try:
            table = list(
                csv.reader(
                    io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True
                )
            )
        except csv.Error as error:
            raise Refusal(f"{name} cannot be read as CSV: {error}.") from None
        for top, cells in enumerate(table[:20], 1):
            headings = [_word(cell) for cell in cells]
            if {"household_id", "file"} <= set(headings):
                return _records(table[top:], headings, top + 1, name)
    raise Refusal(f"{name} needs a heading row with household_id and file.")


def _records(
    table: list[list[str]], headings: list[str], first: int, name: str
) -> list[tuple[int, dict[str, str]]]:
    rows = [(n, cells) for n, cells in enumerate(table, first) if any(map(tidy, cells))]
    for number, cells in rows:
        if any(map(tidy, cells[len(headings) :])):
            raise Refusal(
                f"{name}, row {number}: more cells than headings. Quote values that hold commas."
            )
    return [(n, dict(zip(headings, map(tidy, cells), strict=False))) for n, cells in rows]


def import_documents(
    data: bytes,
    name: str,
    read: Callable[[str], bytes],
    *,
    actor: Actor,
    now: datetime,
    site: Site | None = None,
) -> tuple[int, int]:
    """Returns how many were added, and how many were already on file."""
    ready, problems, several = [], [], bool(sites.several(actor))
    for number, row in _rows(data, name):
        try:
            named = sites.named(row.get("site"), actor) if several else None
            household = households.by_code(row.get("household_id", ""), actor, named or site)
            details = parse_details(row)
            details.check(timezone.localdate(now))
            if not (path := row.get("file", "")):
                raise Refusal("file: it is empty.")
            ready.append(
                (
                    household,
                    store_file(read(path), path, household.site, actor=actor, now=now),
                    details,
                )
            )
        except Refusal as refusal:
            problems.append(f"{name}, row {number}: {refusal}")
    if problems:
        raise Refusal("\n".join(["Nothing was added.", *problems]))
    ids = sorted({household.pk for household, *_ in ready})
    worked = households.worked_before(ids)
    with transaction.atomic():
        standing.lock(*ids)
        added = sum(file_under(*entry, actor=actor, now=now)[1] for entry in ready)
        standing.reassess(set(ids) - worked, now)
        standing.reassess(worked, now, rework=True)
    return added, len(ready) - added
