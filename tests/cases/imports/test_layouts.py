"""The same two families, as many offices would write them down."""

from datetime import date

import pytest

from tests.cases.imports.files import read

ROSA = ["Rosa Vega snap 2027-01-31", "Rosa Vega medicaid 2027-03-31"]
MINH = ["Minh Tran liheap 2027-05-31"]
LAYOUTS = {
    "numbered programs": """Client Name,Program 1,Renewal 1,Program #2,Renewal #2
Rosa Vega,SNAP,1/31/27,Medicaid,3/31/27
Minh Tran,WIC,2/28/27,HEAP,5/31/27""",
    "only the second program is numbered": """Name,Benefit,Recert due,Benefit 2,Recert due 2
Rosa Vega,SNAP,1/31/27,Medicaid,3/31/27
Minh Tran,HEAP,5/31/27,,""",
    "program and date repeated": """Name,Program,Due Date,Program,Due Date
Rosa Vega,SNAP,1/31/27,Medicaid,3/31/27
Minh Tran,,,HEAP,5/31/27""",
    "a date after each tick": """Name,SNAP,Renewal,Medicaid,Renewal,WIC,Renewal,HEAP,Renewal
Rosa Vega,Y,1/31/27,Y,3/31/27,Y,9/30/27,N,
Minh Tran,,,N,,,,Y,5/31/27""",
    "a name written once": """ID,Name,Program,Renewal
1,Rosa Vega,SNAP,1/31/27
,,Medicaid,3/31/27
2,Minh Tran,WIC,
,,HEAP,5/31/27""",
    "ditto marks": '''ID,Name,Program,Renewal
1,Rosa Vega,SNAP,1/31/27
"""",ditto,Medicaid,3/31/27
2,Minh Tran,HEAP,5/31/27''',
    "periods": """Name,Program,Certification Period
Rosa Vega,SNAP,2/1/26 - 1/31/27
Rosa Vega,Medicaid,"Apr 1, 2026 to Mar 31, 2027"
Minh Tran,HEAP,6/1/2026-5/31/2027""",
    "in Spanish": """Nombre,Apellido,Programa,Fecha de renovación,Tamaño del hogar
Rosa,Vega,Cupones de alimentos,31 de enero de 2027,3
Rosa,Vega,Medicaid,31/03/2027,3
Minh,Tran,LIHEAP,31/05/2027,1""",
    "qualified programs": """Name,Type of Benefit,Deadline to return packet
Rosa Vega,SNAP recert,due 1/31/27
Rosa Vega,Ohio Medicaid - MAGI,thru 3/31/27
The Tran Family,Rent help,
Minh Tran,Low Income Energy Assistance,053127""",
    "a web form's questions": "Timestamp,What is your first name?,What is your last name?,"
    """Which benefits do you receive?,When is your SNAP renewal due?,Medicaid ends,HEAP App Due
1/2/2027 10:11:12,Rosa,Vega,"SNAP, Medicaid",1/31/2027,3/31/2027,
1/1/2027 9:00:00,Minh,Tran,HEAP,,,5/31/2027""",
    "a CRM's objects": "Contact: Contact ID,Contact: Full Name,Program Engagement: Program Name,"
    """Program Engagement: End Date
003A,Rosa Vega,SNAP,1/31/2027
003A,Rosa Vega,Medicaid,3/31/2027
003B,Minh Tran,LIHEAP,5/31/2027""",
    "a database's columns": """CLIENT_ID,LAST_NM,FIRST_NM,PGM_CD,CERT_END_DT
1,Vega,Rosa,FS,20270131
1,Vega,Rosa,MA,20270331
2,Tran,Minh,EAP,20270531""",
    "months as subheadings": """Name,Program,Re-cert Date
January
Rosa Vega,SNAP,1/31/27
March 2027
Rosa Vega,Medicaid,3/31/27
Caseworker: Dana
Minh Tran,HEAP,5/31/27""",
    "programs under any heading": """HoH First Name,HoH Last Name,What,Runs out
Rosa,Vega,SNAP,1/31/27
Rosa,Vega,Medicaid,3/31/27
Minh,Tran,HEAP,5/31/27""",
    "a status beside each date": """Case Head,SNAP Status,SNAP Exp,MA Status,MA Exp,HEAP,HEAP Exp
Rosa Vega,Active,1/31/27,Active,3/31/27,Not applied,
Minh Tran,Over income,,Interested,,Approved,5/31/27""",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_cases(layout):
    lines, _, report = read(LAYOUTS[layout])
    assert (sorted(set(lines) - {"Tran"}), report.errors) == (sorted(ROSA + MINH), [])


@pytest.mark.parametrize(
    "rest",
    [
        "Recert Month,Recert Year\nRosa Vega,SNAP,January,2027",
        "Renewal month,Year\nRosa Vega,SNAP,1,27",
        "Due\nRosa Vega,SNAP,1/31/27 (est)",
        "Due\nRosa Vega,SNAP,~1/31/27",
        "Due\nRosa Vega,SNAP,1/31/27?",
        "Cert period\nRosa Vega,SNAP,Feb 2026 - Jan 2027",
    ],
)
def test_a_month_or_a_hedged_date_is_an_estimate(rest):
    assert read(f"Name,Program,{rest}")[0] == [f"{ROSA[0]}~"]


@pytest.mark.parametrize("written", ["March", "1/31", "Jan 31"])
def test_a_year_is_never_guessed(written):
    assert "has no year" in read(f"Name,SNAP due\nRosa Vega,{written}")[2].errors[0].message


def test_a_period_gives_its_start_too():
    _, (rosa, _), _ = read(LAYOUTS["periods"])
    assert [e.values["starts"] for e in rosa.enrollments] == [date(2026, 2, 1), date(2026, 4, 1)]


def test_a_row_per_person_gives_each_their_own_medicaid_date():
    _, (home,), report = read(
        "Household ID,Name,Relationship,Program,Renewal\n1,Leo Cruz,Son,Medicaid,3/31/27\n"
        "1,Rosa Vega,Self,Medicaid,1/31/27\n1,Leo Cruz,Son,SNAP,1/31/27\n"
        "1,Rosa Vega,Self,SNAP,1/31/27"
    )
    assert (home.name, report.errors) == ("Rosa Vega", [])
    assert {(e.program, e.member) for e in home.enrollments} == {
        *(("medicaid", ""), ("medicaid", "Leo Cruz"), ("snap", ""))
    }


@pytest.mark.parametrize(
    "rest",
    [
        "Adults,Children,Seniors\nRosa Vega,2,1,0",
        "Size,Children\nRosa Vega,3,1",
        "Size\nRosa Vega,three",
        "Size\nRosa Vega,2 adults and 1 kid",
        "How many people live in your household?\nRosa Vega,3",
    ],
)
def test_a_household_of_three(rest):
    assert read(f"Name,{rest}")[1][0].values["household_size"] == 3


def test_city_state_and_zip_in_one_column_are_parted():
    _, (rosa,), _ = read('Name,"City, State Zip"\nRosa Vega,"New Albany, OH 43054"')
    assert [rosa.values[part] for part in ("city", "state", "zip")] == ["New Albany", "OH", "43054"]


def test_a_files_name_gives_the_program_when_nothing_else_does():
    lines, _, report = read("Name,Recert due\nRosa Vega,1/31/27", "food_stamps_2027.csv")
    assert (lines, "taken as SNAP" in str(report.warnings)) == (ROSA[:1], True)


def test_programs_that_someone_only_wants_are_not_enrollments():
    assert read("Name,Interested in\nRosa Vega,SNAP")[0] == ["Rosa Vega"]


def test_one_date_column_for_two_programs_goes_by_the_ticks():
    lines, _, _ = read("Name,SNAP,Medicaid,SNAP/Medicaid renewal\nRosa Vega,Y,N,1/31/27")
    assert lines == ROSA[:1]


@pytest.mark.parametrize(
    ("data", "ends"),
    [
        ("Name,SNAP,WIC,Recert Date\nRosa Vega,Y,Y,9/30/27", "?"),
        ("Name,CSFP,SNAP,Recert Date\nRosa Vega,Y,Y,9/30/27", "2027-09-30~"),
        ("Name,CSFP,SNAP,Recert Date\nRosa Vega,N,Y,9/30/27", "2027-09-30"),
        ("Name,SNAP,Recert Date,Visit Date\nRosa Vega,Y,9/30/27,1/4/27", "2027-09-30~"),
        ("Name,Program,Review,Recert due\nRosa Vega,SNAP,6/30/27,1/31/27", "2027-01-31"),
        ("Name,Program,Renewal?,Due\nRosa Vega,SNAP,Y,1/31/27", "2027-01-31"),
        ("Name,Program,ID expires\nRosa Vega,SNAP,9/30/29", "?"),
        ("Name,SNAP\nRosa Vega,Yes - 1/31/27", "2027-01-31"),
    ],
)
def test_a_date_that_may_be_something_elses_is_never_taken_as_sure(data, ends):
    assert read(data)[0] == [f"Rosa Vega snap {ends}"]


def test_nameless_rows_that_repeat_a_program_are_not_the_household_above():
    lines, _, report = read("Name,Program,Due\nRosa Vega,SNAP,1/31/27\n,SNAP,2/28/27\n,MA,2/28/27")
    assert (lines, [error.row for error in report.errors]) == (ROSA[:1], [3, 4])
