import pytest

from cases.imports.columns import understand

WORDINGS = {
    "household_id": ["Client #", "HH No.", "Family ID", "HouseholdID", "Guest Number", "Pantry ID"],
    "last_name": ["Family Name", "SURNAME", "Client's last name", "LastName"],
    "name": ["Head of Household", "Family", "Household name", "Name (Last, First)"],
    "phone": ["Phone #", "Tel.", "Primary Phone", "Cell", "Phone (best to reach)"],
    "household_size": ["HH Size", "# in HH", "Family size", "No. of people"],
    "case_number": ["Case #", "Case No.", "CASE_NUM"],
    "ends": ["Recert due", "Next Redetermination", "Exp. Date", "Good through", "Due (MM/DD/YY)"],
    "starts": ["Cert start", "Effective date", "Approved on"],
    "snap.ends": ["Food Stamps Exp", "Recert (SNAP)", "CalFresh renewal month"],
    "medicaid.case_number": ["Medicaid ID", "MA case #"],
    "snap.monthly_benefit": ["SNAP amount"],
    "liheap.enrolled": ["Receives HEAP?"],
    "": [
        "CSFP recert",
        "Medicare renewal",
        "Last recert date",
        "Lease end",
        "Date of birth",
        "Spouse name",
    ],
}


@pytest.mark.parametrize(
    ("heading", "meaning"), [(h, meaning) for meaning, all_ in WORDINGS.items() for h in all_]
)
def test_it_knows_a_column_by_common_wording(heading, meaning):
    assert str(understand([heading], [["Some Text"]])[0]) == meaning


@pytest.mark.parametrize(
    ("heading", "sample", "meaning"),
    [
        ("Client", "0017", "household_id"),
        ("Client", "Rosa Vega", "name"),
        ("Benefit", "Food Stamps", "program"),
        ("Benefit", "$250", "monthly_benefit"),
        ("SNAP", "1/31/27", "snap.ends"),
        ("SNAP", "Y", "snap.enrolled"),
        ("SNAP", "1", "snap.enrolled"),
        ("SNAP", "$250", "snap.monthly_benefit"),
    ],
)
def test_values_settle_a_heading_that_could_mean_two_things(heading, sample, meaning):
    assert str(understand([heading], [[sample]])[0]) == meaning


def test_the_end_of_coverage_outranks_a_due_date():
    found = understand(["Recert due", "Coverage ends"], [["1/15/27"], ["1/31/27"]])
    assert list(map(str, found)) == ["", "ends"]
