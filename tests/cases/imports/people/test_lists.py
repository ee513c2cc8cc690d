"""import_people and export_people."""

import json
from datetime import date
from decimal import Decimal

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from cases.imports import undo
from cases.imports.people.exporting import COLUMNS, export_file
from cases.ledger import people as ledger
from cases.ledger.people import Change
from cases.models import AuditEntry, Entry, Household, ImportRun, Person
from cases.rules.facts import Earning
from tests.cases.imports.files import exported, load, load_people, people, workbook

HEAD = ",".join(COLUMNS) + "\n"
CASELOAD = "id,name,size,income,program,member\n007,Rosa Vega,3,1400,medicaid,Leo\n8,Al Poe,,,snap,"
ROSA = "007,Rosa,Vega,1965-03-14,self,no,,wages,1400.00,80"
LEO = "007,Leo,Vega,2015-05-06,child"


@pytest.fixture(autouse=True)
def _caseload(db, now):
    load(CASELOAD)


def put(*rows, **options):
    return load_people(HEAD + "\n".join(rows), **options)


def counts(report):
    assert not report.errors
    return report.created, report.updated, report.unchanged


def edit(actor, name, values=None, **more):
    person = Person.objects.get(first_name=name)
    change = Change(person.key, values or {}, **more)
    ledger.save(person.household, [change], actor=actor, now=timezone.now())


def test_several_rows_are_several_incomes_and_a_second_run_changes_nothing():
    rows = ["7,Rosa,Vega,3/14/65,HOH,N,,Job,$900,20/wk", "7,ROSA,Vega,,,,,SSDI,500,", LEO]
    report = put(*rows)
    assert (counts(report), report.warnings) == ((1, 1, 0), [])
    assert people() == [
        "007,Rosa,Vega,1965-03-14,self,no,,social_security,500.00,86",
        "007,Rosa,Vega,1965-03-14,self,no,,wages,900.00,86",
        LEO,
    ]
    written = Entry.objects.count()
    assert (counts(put(*rows)), Entry.objects.count()) == ((0, 0, 2), written)
    assert AuditEntry.objects.filter(chain__household__code="007", action="imported").count() == 2


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_export_comes_back_unchanged_and_fills_another_home(dana, now, kind):
    assert people() == ["007,Leo"]
    assert counts(load_people(export_file(kind, actor=dana, now=now))) == (0, 0, 1)
    assert not Person.objects.exists()
    put(ROSA, ROSA, "007,Rosa,Vega,2001-01-02,child", "8,=Al,Poe,,other")
    edit(dana, "=Al", {"student": True, "applying": False})
    before, data = people(), export_file(kind, actor=dana, now=now)
    assert kind == "xlsx" or b",'=Al," in data
    assert counts(load_people(data, overwrite=True)) == (0, 0, 4)
    Household.objects.all().delete()
    load(CASELOAD)
    load_people(data)
    assert people() == before


def test_bad_input_names_its_row_and_field_and_changes_nothing():
    written = Entry.objects.count()
    for row, column, words in [
        ("007,Mia,Vega,2030-01-01", "birth_date", "in the future"),
        ("007,Mia,Vega,1985", "birth_date", "could be a year"),
        ("007,Mia,Vega,2/30/1985", "birth_date", "not a date"),
        ("007,Mia,Vega,1/1/1900", "birth_date", "127 years old"),
        ("007,Mia,Vega,1/1/2020,wife", "birth_date", "a child"),
        ("007,Mia,Vega,,self", "relationship", "only one"),
        ("007,Mia,Vega,,,maybe", "disabled", "not yes or no"),
        ("007,Mia,Vega,,,,,wages,-5", "monthly_income", "less than nothing"),
        ("007,Mia,Vega,,,,,lottery,5", "income_source", "not a source"),
        ("007,Mia,Vega,,,,,,,900", "work_hours", "0 to 744"),
        ("007,Mia,Vega,,,,,,,-1", "work_hours", "0 to 744"),
        ("99,Mia,Vega", "household_id", "No household"),
        (",Mia,Vega", "household_id", "in no household"),
        ("007,,,2015-01-01", "first_name", "names nobody"),
        ("007,Rosa,Vega,1966-03-14,self", "birth_date", "in row 2"),
        ("007,Rosa,Vega,,,yes", "disabled", "in row 2"),
    ]:
        report = put(ROSA, row, "8,Al,Poe,1950-01-01")
        [error] = report.errors
        assert (error.row, error.column, words in error.message) == (3, column, True), error
        assert (report.written, Entry.objects.count()) == (False, written)
    assert ImportRun.objects.count() == 1


def test_a_fault_in_a_later_batch_takes_back_the_earlier_ones(monkeypatch):
    monkeypatch.setattr("cases.imports.importing.batched", lambda rows: ([x] for x in rows))
    assert put(ROSA, "8,Al,Poe,2020-01-01,self").errors
    assert (Person.objects.count(), ImportRun.objects.count()) == (0, 1)


def test_birth_dates_as_spreadsheets_hold_them():
    cells = [date(1948, 2, 29), 20000, "3/14/55", "3/14/09", "Mar 4, 1931", "03141985", "1/2/29"]
    rows = [
        ["Household", "Name", "D.O.B."],
        *([8, f"P{'a' * n} Poe", x] for n, x in enumerate(cells)),
    ]
    [warning] = load_people(workbook(People=rows)).warnings
    assert "taken to be in 1929" in warning.message
    years = Person.objects.values_list("birth_date__year", flat=True)
    assert list(years) == [1948, 1954, 1955, 2009, 1931, 1985, 1929]


def test_a_birth_before_1970_proves_that_days_come_first():
    put("007,Rosa,Vega,25/3/1955", "007,Leo,Vega,6/5/2015")
    assert people() == ["007,Rosa,Vega,1955-03-25,self", "007,Leo,Vega,2015-05-06"]


def test_twins_are_two():
    put("8,Mia,Poe,2020-01-02,child")
    assert counts(put("8,Mila,Poe,2020-01-02,child", "8,Mia,Poe,2020-01-02,child")) == (1, 0, 1)
    report = put("8,Tom,Poe,2020-01-02")
    assert (counts(report), "added beside Mia" in report.warnings[0].message) == ((1, 0, 0), True)


def test_a_name_is_respelled_by_its_birth_date_and_keeps_its_income():
    put(ROSA)
    report = put("007,Roza,Vega-Cruz,1965-03-14")
    assert (counts(report), "respelled" in report.warnings[0].message) == ((0, 1, 0), True)
    assert people()[0] == ROSA.replace("Rosa,Vega", "Roza,Vega-Cruz")


def test_a_father_and_son_of_one_name_keep_their_own_incomes():
    put("8,Al,Poe,1990-06-07,son,,,wages,500")
    put("8,Al,Poe,1960-01-02,self,,,pension,700")
    assert counts(put("8,Al,Poe,1990-06-08,son")) == (0, 1, 0)
    assert people()[1:] == [
        "8,Al,Poe,1960-01-02,self,,,pension,700.00",
        "8,Al,Poe,1990-06-08,child,,,wages,500.00",
    ]
    assert "More than one" in put("8,Al,Poe,,,yes").errors[0].message


def test_a_child_alone_leaves_room_for_the_head():
    put("8,Mia,Poe,2020-01-02,daughter")
    assert exported()[1]["household_size"] == "2"


def test_blank_cells_say_nothing():
    put(ROSA)
    assert counts(put("007,Rosa,Vega")) == counts(put("007,Rosa,,,,,,wages")) == (0, 0, 1)
    put("007,Rosa,Vega,,,,,,1500")
    assert people()[0] == ROSA.replace("1400", "1500")


def test_what_a_person_typed_stands_until_it_is_overwritten(dana):
    put(ROSA)
    edit(dana, "Rosa", {"first_name": "Rosalia", "work_hours": 10}, incomes=[Earning(Decimal(7))])
    typed = people()
    assert (put(ROSA).warnings, people()) == ([], typed)
    changed = ROSA.replace("1400.00,80", "1500.00,90")
    assert [x.column for x in put(changed).warnings] == ["work_hours", "monthly_income"]
    assert people() == typed
    put(changed, overwrite=True)
    assert people()[0] == changed


def test_someone_who_was_removed_does_not_come_back(dana):
    put(ROSA, mia := "007,Mia,Vega,2020-01-02,child")
    edit(dana, "Mia", gone=True)
    assert (put(ROSA, mia).warnings, mia in people()) == ([], False)
    [warning] = load_people("id,name\n007,Mia Vega").warnings
    assert ("It stays removed" in warning.message, mia in people()) == (True, False)
    put(mia, overwrite=True)
    assert mia in people()


def test_someone_removed_and_typed_in_again_is_still_the_rows_person(dana, now):
    put("8,Mia,Poe")
    edit(dana, "Mia", gone=True)
    again = Change("again", {"first_name": "Mia", "last_name": "Poe"})
    ledger.save(Household.objects.get(code="8"), [again], actor=dana, now=now)
    assert counts(put("8,Mia,Poe,2020-01-02")) == (0, 1, 0)


def test_incomes_replace_the_total_with_a_warning_and_undo_brings_it_back(dana, now):
    before = exported()
    [warning] = put(ROSA.replace("1400", "1000"), "007,A,B", "007,C,D").warnings
    assert "add up to $1,000.00, and replace its total of $1,400.00" in warning.message
    assert (exported()[0]["monthly_income"], exported()[0]["household_size"]) == ("1000.00", "4")
    undo.undo_import(undo.last_import(dana.site), actor=dana, now=now)
    assert (exported(), people()) == (before, ["007,Leo"])


def test_a_list_does_not_make_a_household_one_that_came_from_a_caseload(dana):
    Household.objects.create(site=dana.site, code="9", last_name="Tran")
    put("9,Minh,Tran")
    assert load(CASELOAD).absent == []


def test_the_commands(tmp_path, capsys):
    (file := tmp_path / "people.csv").write_text(HEAD + ROSA)
    call_command("import_people", file, "--dry-run", "--json")
    assert (json.loads(capsys.readouterr().out)["created"], Person.objects.count()) == (1, 0)
    call_command("import_people", file)
    call_command("export_people")
    said = ["People: 1 created, 0 updated, 0 unchanged.", HEAD.strip(), ROSA, "007,Leo,,,,,,,,"]
    assert capsys.readouterr().out.splitlines() == said
    file.write_text("first_name,last_name\nRosa,Vega")
    with pytest.raises(CommandError, match='no "household_id" column'):
        call_command("import_people", file)
