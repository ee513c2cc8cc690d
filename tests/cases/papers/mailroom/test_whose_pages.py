"""Whose each page of a file is, and what that means for confirming it."""

from datetime import date

import pytest

from cases.lib.refusal import Refusal
from cases.models import Document, Income
from cases.papers.mailroom import checking, pile
from cases.papers.mailroom.matching import owners_of_pages
from cases.papers.storing import Details
from tests.cases.papers.mailroom.post import read
from tests.cases.papers.reading.papers import lines, pdf
from tests.cast import enrol

BODY = "\n" + "This line is only here to fill the page with words.\n" * 8
HIS = [
    "Case number: 770-0112",
    "Case number: 770 0112",
    "CASE NUMBER\nDATE\n007700112\n01/04/2027",
    f"{BODY}We wrote to Minh Nguyen about 7700112.",
    "Minh Nguyen\n480 West Orchard Ln",
    f"{BODY}Service for the home of NGUYEN, MINH T at 480 Orchard Lane",
    f"{BODY}Dear Mr. Minh Nguyen,",
    f"{BODY}EMPLOYEE NAME\nEMPLOYEE ID\nMinh T. Nguyen\n4471",
    f"{BODY}Employee: Lan Pham",
    "Employee: Minh Nguyen\nEmployer\nJuniper Freight LLC",
    "Minh Nguyen\nLandlord: Rosa Vega\n12 Sample Street",
]
NOBODYS = [
    "Invoice 7700112",
    "Resident\n480 W Orchard Lane",
    "Landlord: Minh Nguyen\n480 W Orchard Lane",
    "Minh Nguyen\n480 W Orchard Lane\nThe rent is $700.\nMinh Nguyen\nProperty Manager",
    "Minh Nguyen, M.D.\n480 W Orchard Lane",
    "Dr. Minh Nguyen",
    "EMPLOYER\nMinh Nguyen\n480 W Orchard Lane",
    "Your caseworker is Minh Nguyen.",
    f"{BODY}If you have questions, ask for Minh Nguyen.",
    "",
]


def test_whose_a_page_is(rosa, minh):
    Income.objects.create(household=minh.household, earner="Lan Pham (diner)", monthly=900)
    site = rosa.household.site_id
    found = {text: owners_of_pages([text], site) for text in HIS + NOBODYS}
    assert found == {x: [{minh.household_id}] for x in HIS} | {x: [set()] for x in NOBODYS}


def test_a_namesake_or_a_neighbour_owns_nothing(minh, django_assert_num_queries):
    enrol("HL-020", home={"first_name": "Minh", "last_name": "Nguyen", "address": "7 Elm Road"})
    enrol("HL-021", home={"first_name": "Al", "last_name": "Moss", "address": "480 Orchard Lane"})
    texts = ["Minh Nguyen\n480 W Orchard Lane", "Dear Minh Nguyen", "Minh Nguyen\nCase 7700112"]
    site = minh.household.site_id
    with django_assert_num_queries(3):
        assert owners_of_pages(texts, site) == [{minh.household_id}] * 3
    assert owners_of_pages(["Dear Minh Nguyen"], site) == [set()]


def paper(actor, household, *texts):
    return read(pdf(*(lines(text + BODY) for text in texts)), actor, household, uncut=True)


def grave(proposal, household):
    return [x for x in pile.doubts(proposal, household, date(2027, 1, 8)) if x.grave]


def test_another_households_pages_cannot_be_confirmed(rosa, minh, dana, now):
    mixed = paper(dana, rosa.household, "Case 4410927", "Case 7700112", HIS[4])
    [doubt] = grave(mixed, rosa.household)
    assert doubt.blocks and doubt.text.startswith("Pages 2 and 3 are another household's. Cut")
    with pytest.raises(Refusal, match="Pages 2 and 3"):
        checking.confirm(mixed, rosa.household, Details(), actor=dana, now=now)
    assert not Document.objects.get().confirmed


@pytest.mark.parametrize("second", ["Tenant: Minh Nguyen", "Rosa Vega\nCase number: 7700112"])
def test_a_person_may_know_better_than_a_name_or_a_stray_number(rosa, minh, dana, now, second):
    lease = paper(dana, rosa.household, "Tenant: Rosa Vega", second)
    [doubt] = grave(lease, rosa.household)
    assert not doubt.blocks and doubt.text.startswith("Page 2 is")
    checking.confirm(lease, rosa.household, Details(), actor=dana, now=now)
    assert Document.objects.get().confirmed


def test_a_page_that_names_both_is_theirs_too(rosa, minh, dana):
    both = "Minh Nguyen\n480 W Orchard Lane\nRosa Vega looks after my children."
    assert grave(paper(dana, rosa.household, "Rosa Vega", both), rosa.household) == []
