from decimal import Decimal

import pytest

from tests.cast import case, click, enrol, lane, paper, run_night
from tests.family import person, summary


@pytest.fixture
def home(db, now):
    home = enrol().household
    paper(home, "signed_form")
    return home


def verdict(home):
    return case(home.enrollments.get()).verdict


def found(home):
    return verdict(home).question.kind, verdict(home).income.monthly


def letter(home, gross, days_ago=1, **values):
    return paper(home, "benefit_letter", days_ago, gross=Decimal(gross), frequency="", **values)


@pytest.mark.parametrize("on_the_stub", ["", "Rosa", "VEGA, ROSA M", "Rosa María Vega"])
def test_a_stub_is_its_earners_however_it_spells_her(home, on_the_stub):
    person(home, "Rosa Vega", pay={"wages": 1800})
    person(home, "Ben Vega", pay={"": 0})
    paper(home, "pay_stub", earner=on_the_stub)
    assert found(home) == ("file_packet", 1800)


def test_a_daughter_with_a_middle_name_keeps_her_own_stub(home):
    person(home, "Rosa Vega", pay={"wages": 1800})
    person(home, "Rosa María Vega", pay={"wages": 1800})
    paper(home, "pay_stub", earner="Rosa María Vega")
    assert [x.text for x in verdict(home).gaps] == ["No recent pay stubs for Rosa Vega"]


@pytest.mark.parametrize("earner", ["", "Rosa Vega"])
@pytest.mark.parametrize(
    ("source", "kind"),
    [("other", "benefit_letter"), ("", "benefit_letter"), ("self_employment", "pay_stub")],
)
def test_money_under_a_vaguer_source_is_counted_once(home, source, kind, earner):
    person(home, "Rosa Vega", pay={source: 1780})
    paper(home, kind, earner=earner, gross=Decimal(1800), frequency="monthly")
    assert found(home) == ("file_packet", 1800)


def test_a_paper_for_money_that_is_not_on_record_is_asked_about(home):
    person(home, "Rosa Vega", pay={"other": 300})
    letter(home, 900)
    assert [x.text for x in verdict(home).gaps] == [
        "The papers come to $900 a month, or $1,200 with other income on record; "
        "the record says $300"
    ]


def test_each_benefit_takes_its_own_newest_letter(home):
    person(home, "Rosa Vega", pay={"social_security": 800, "ssi": 150})
    letter(home, 780, days_ago=30)
    newest = {letter(home, 820, days_ago=3).pk, letter(home, 160).pk}
    assert found(home) == ("file_packet", 980)
    assert {x.id for stream in verdict(home).income.streams for x in stream.papers} == newest


def test_a_statement_of_no_income_does_not_speak_for_a_named_earner(home):
    person(home, "Rosa Vega", pay={"wages": 1800})
    paper(home, "no_income_statement")
    assert "gives Rosa Vega $1,800 a month" in verdict(home).gaps[0].text
    person(home, "Rosa Vega", pay={"wages": 0})
    assert found(home) == ("file_packet", None)


def test_taking_the_papers_figure_keeps_what_each_benefit_is(home, dana):
    row = home.enrollments.get()
    person(home, "Rosa Vega", pay={"wages": 900})
    person(home, "Luis Vega", pay={"social_security": 800, "ssi": 150})
    paper(home, "pay_stub")
    letter(home, 820)
    run_night()
    click(row, "use_new_income", dana)
    assert summary(home)["Rosa Vega"][0] == {"wages": 1800}
    assert summary(home)["Luis Vega"][0] == {"social_security": 820, "ssi": 150}
    assert lane(row) == "ready"
