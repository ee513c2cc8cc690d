"""Sheets with people and costs in them."""

from functools import partial

from cases.imports import undo
from cases.imports.people.exporting import export_file
from tests.cases.imports.files import load, load_people

FAMILY = (
    ("Rosa Vega", "self", "3/14/65"),
    ("Ana Vega", "daughter", "5/6/2015"),
    ("Anna Vega", "child", "5/6/2015"),
    ("Ben", "son", ""),
    ("Rosa Vega", "daughter", "7/8/1999"),
)


def _rows(office):
    code = office.a_case().household.code
    return [
        f"{code},{','.join(person)},{office.pick([',', ',', 'wages,400', 'ssi,900', ',0'])}"
        for person in office.chance.sample(FAMILY, office.pick([1, 2, 3]))
    ]


def _import(office, read, lines):
    before, overwrite = undo.last_import(office.dana.site), office.maybe(0.1)
    office.say(lines, overwrite)
    read("\n".join(lines), office.dana, overwrite=overwrite)
    run = undo.last_import(office.dana.site)
    if office.maybe(0.3):
        read("\n".join(lines), office.dana)
        exported = export_file("csv", actor=office.dana, now=office.now)
        assert not load_people(exported, office.dana).errors
        assert undo.last_import(office.dana.site) == run
    return run != before and partial(undo.undo_import, run, actor=office.dana, now=office.now)


def import_people(office):
    return _import(office, load_people, ["id,name,relationship,dob,source,income", *_rows(office)])


def import_a_row_per_person(office):
    rent = office.pick(["", 0, 650])
    rows = [f"{row},{rent},heat" for row in _rows(office)]
    return _import(office, load, ["id,name,relationship,dob,source,income,rent,utilities", *rows])
