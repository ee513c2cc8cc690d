"""Rows about households that have moved to another site, which the old sheet still lists."""

from collections import defaultdict

from cases.imports.identity import share_a_name
from cases.imports.on_file import Known, OnFile
from cases.imports.pairing import Pairing
from cases.imports.report import Report


def leave_out(rows: list[Pairing], held: OnFile, report: Report) -> list[Pairing]:
    """Returns the others. Only a row that would be added as new is looked at."""
    by_code, by_name = defaultdict(list), defaultdict(list)
    for known in held.moved:
        by_code[_code(known.code)].append(known)
        by_name[known.name].append(known)
    kept = []
    for row in rows:
        code = row.record.code
        if report.only_people:
            gone = by_code[_code(code)] if not held.with_code(code) else []
        elif row.stored:
            gone = []
        else:
            gone = [x for x in by_code[_code(code)] if code and _has_its_id(row, x)]
            gone += [x for x in by_name[row.name] if row.name and _has_its_name(row, x)]
        if gone:
            report.moved += 1
            message = f"{gone[0]} has moved to another site, so this row is left out."
            report.warnings.append(row.record.source.problem("household_id", message))
        else:
            kept.append(row)
    return kept


def _code(code: str) -> str:
    return code.casefold().lstrip("0")


def _has_its_id(row: Pairing, known: Known) -> bool:
    """The site may have given that id to another family since."""
    if not (row.name and known.name) or row.name == known.name:
        return True
    return share_a_name(row.name, known.name) and row.like(known).agrees


def _has_its_name(row: Pairing, known: Known) -> bool:
    like = row.like(known)
    return like.agrees if row.record.code else like.could_be_one
