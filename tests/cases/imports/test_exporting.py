import csv
import io
from datetime import date

import openpyxl
import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cases.imports.exporting import COLUMNS, export_file, template_file
from cases.ledger.actors import Actor
from cases.lib.dates import month_end
from cases.lib.values import tidy
from cases.models import AuditEntry, Caseworker, Enrollment, Household, Income, Site
from tests.cases.imports.files import exported, load

pytestmark = pytest.mark.usefixtures("db", "now")

AWKWARD = ["=1+1", "+1 more", "-5", "@home", "'=x", '="7"', "n/a", "Total", "same", '"', "<r>x</r>"]
LETTERS = "abZéñễЖم中"
texts = st.sampled_from(AWKWARD) | st.text(f"{LETTERS} 019,;\"'=+-@<>&_x\n\t|", max_size=20).map(
    tidy
)
words = st.sampled_from(["Rosa", "de", "Peña", "Nguyễn", "Олена", "محمد", "王伟", "Ng"])
names = st.lists(words, min_size=1, max_size=2).map(" ".join) | st.sampled_from(
    ["O'Dell", "Vega, Jr.", "Null", "Total", "Name", "May", "Same", "=Rosa"]
)
money = st.none() | st.decimals(0, 99_999, places=2)


def or_blank(strategy):
    return st.just("") | strategy


cases = st.fixed_dictionaries(
    {
        "program": st.sampled_from(["snap", "medicaid", "liheap"]),
        "member": st.sampled_from(["", "Leo", "Ana María"]),
        "case_number": or_blank(st.from_regex(r"\A[A-Z]?0{0,3}[1-9][0-9]{0,19}\Z")),
        "starts": st.none() | st.dates(date(2025, 1, 1), date(2026, 6, 30)),
        "ends": st.none() | st.dates(date(2026, 7, 1), date(2029, 12, 31)),
        "ends_estimated": st.booleans(),
        "monthly_benefit": money,
        "flag": texts,
        "notes": texts,
    }
)
homes = st.fixed_dictionaries(
    {
        "code": st.from_regex(r"\A(HL-|00)?[0-9]{1,5}\Z"),
        "first_name": or_blank(names),
        "last_name": or_blank(names),
        "phone": st.sampled_from(["", "+16145550101", "+525512345678"]),
        "email": st.sampled_from(["", "Rosa+snap@example.org"]),
        "language": st.sampled_from(["", "es", "hmn"]),
        "address": or_blank(words.map("12 {} St, #4".format)),
        "state": st.sampled_from(["", "OH", "MA"]),
        "zip": st.sampled_from(["", "04101", "43215-0001"]),
        "size": st.none() | st.integers(1, 20),
        "text_consent": st.none() | st.booleans(),
        "notes": texts,
        "income": money,
        "worker": st.sampled_from(["", "Dana", "Luis Peña"]),
        "cases": st.lists(cases, max_size=3, unique_by=lambda c: (c["program"], c["member"])),
    }
)


def store(income, worker, cases, **details):
    site = Site.first()
    if worker:
        details["caseworker"] = Caseworker.objects.get_or_create(site=site, name=worker)[0]
    household = Household.objects.create(site=site, **details)
    if income is not None:
        Income.objects.create(household=household, monthly=income)
    for case in cases:
        if case["program"] == "snap" and case["ends"]:
            case["ends"] = month_end(case["ends"])
        case["ends_estimated"] &= bool(case["ends"])
        Enrollment.objects.create(household=household, **case)


@settings(max_examples=30, suppress_health_check=list(HealthCheck))
@given(
    st.lists(homes, min_size=1, max_size=4, unique_by=lambda h: h["code"]),
    st.sampled_from(["csv", "xlsx"]),
)
def test_export_then_import_changes_nothing_here_and_gives_the_same_elsewhere(now, made, kind):
    with transaction.atomic():
        for home in made:
            store(**home)
        before, data = exported(), export_file(kind, actor=Actor.operator(), now=now)
        report = load(data)
        assert (report.errors, report.changes, exported()) == ([], [], before)
        Household.objects.all().delete()
        assert (load(data).errors, exported()) == ([], before)
        transaction.set_rollback(True)


@pytest.mark.parametrize("note", ["=1+1", "+1 child", "-moved", "@home"])
def test_a_note_that_looks_like_a_formula_opens_as_text_and_comes_back(note, dana, now):
    load(f"id,name,program,notes\n7,Rosa Vega,snap,{note}")
    as_csv, as_xlsx = (export_file(kind, actor=dana, now=now) for kind in ("csv", "xlsx"))
    assert next(csv.DictReader(io.StringIO(as_csv.decode())))["notes"] == f"'{note}"
    cell = openpyxl.load_workbook(io.BytesIO(as_xlsx)).active["W2"]
    assert (cell.data_type, cell.value) == ("s", note)
    assert (load(as_csv).unchanged, load(as_xlsx).unchanged) == (1, 1)


def test_a_snap_date_typed_in_the_middle_of_a_month_is_not_moved_by_its_own_export(dana, now):
    load("id,name,program\n7,Rosa Vega,snap")
    Enrollment.objects.update(ends=date(2027, 3, 15))
    assert load(export_file("csv", actor=dana, now=now)).unchanged == 1


def test_an_export_is_on_record(dana, now):
    export_file("csv", actor=dana, now=now)
    assert AuditEntry.objects.get(action="exported").actor == "Dana"


def test_the_template_imports_once_filled_in():
    book = openpyxl.load_workbook(io.BytesIO(template_file("xlsx")))
    assert tuple(cell.value for cell in book.active[1]) == COLUMNS
    book.active.append({1: "007", 3: "Vega", 16: "SNAP", 20: "1/31/27"})
    book.save(filled := io.BytesIO())
    report = load(filled.getvalue())
    assert (report.created, report.warnings, exported()[0]["household_id"]) == (1, [], "007")
