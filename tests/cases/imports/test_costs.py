"""The caseload's optional columns."""

import pytest

from cases.imports.exporting import COLUMNS, export_file
from cases.imports.optional_columns import COSTS
from cases.models import Household
from tests.cases.imports.files import exported, load, read


@pytest.mark.parametrize(
    ("heading", "cell", "values"),
    [
        ("Rent", "$900", {"shelter_cost": 900}),
        ("Monthly Rent/Mortgage", "0", {"shelter_cost": 0}),
        ("Rent", "", {}),
        ("Rent", "Y", {}),
        ("Rent", "Section 8", {}),
        ("Child care", "60/wk", {"dependent_care": 260}),
        ("Medical expenses", "45", {"medical_cost": 45}),
        ("Child support paid", "45", {"child_support_paid": 45}),
        ("Child support", "45", {}),
        ("Utilities", "Heat and water", {"utilities": "heating"}),
        ("Utilities", "heating", {"utilities": "heating"}),
        ("Utilities", '"electric, water"', {"utilities": "two_or_more"}),
        ("Utilities", "None", {"utilities": "none"}),
        ("Utilities", "$150", {}),
    ],
)
def test_a_cost_is_read_under_an_offices_heading(heading, cell, values):
    _, [home], report = read(f"id,{heading},phone\n1,{cell},")
    assert (home.values, home.enrollments, report.errors) == (values, [], [])
    assert bool(report.warnings) == bool(cell and not values)


@pytest.mark.parametrize(
    ("heading", "cell"), [("Rent", "-900"), ("shelter_cost", "lots"), ("utilities", "some")]
)
def test_a_wrong_cost_names_its_row_and_field(heading, cell):
    [error] = read(f"id,name,{heading}\n1,Rosa Vega,{cell}")[2].errors
    assert (error.row, error.column) == (2, heading)


def test_they_are_exported_last_and_only_when_any_is_filled(dana, now):
    load("id,name,rent\n1,Rosa Vega,\n2,Al Poe,")
    assert tuple(exported()[0]) == COLUMNS
    load("id,rent,utilities,SNAP,Medicaid,Expansion adult?\n1,0,none,y,y,yes\n2,500,,,,")
    before, data = exported(), export_file("csv", actor=dana, now=now)
    assert tuple(before[0]) == (*COLUMNS, *COSTS)
    assert [[row[name] for name in COSTS] for row in before] == [
        ["0.00", "none", "", "", "", "yes"],
        ["0.00", "none", "", "", "", ""],
        ["500.00", "", "", "", "", ""],
    ]
    assert (load(data).unchanged, load(data).warnings) == (2, [])
    Household.objects.all().delete()
    load(data)
    assert exported() == before
