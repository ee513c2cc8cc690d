"""Answers reach the right person and job, whatever has happened to the record meanwhile."""

from datetime import date
from decimal import Decimal

from django.utils import timezone

from cases.imports import merging
from cases.interview import progress as interviews
from cases.ledger import people, statements
from cases.models.people import new_key
from cases.rules.facts import Earning
from tests import cast, family
from tests.caseboard.interview.reading import (
    JOB,
    WARNING,
    edit,
    home,
)
from tests.interviewing import correct, sign


def test_a_namesakes_birth_year_is_no_employer(signed_in, begin, rosa, dana):
    changes = [
        people.Change(
            new_key(),
            {"first_name": "Jose", "last_name": "Vega", "birth_date": born},
            [Earning(Decimal(pay), source="wages")],
        )
        for born, pay in ((date(1970, 1, 1), 900), (date(2000, 1, 1), 700))
    ]
    people.save(home(), changes, actor=dana, now=timezone.now())
    assert [x.employer for x in statements.latest_answers(home()).pays] == ["", ""]


def test_a_namesakes_employer_survives_accepting(signed_in, say, rosa, dana):
    changes = [
        people.Change(new_key(), {"first_name": "Jose", "last_name": "Vega", "birth_date": born})
        for born in (date(1970, 1, 1), date(2000, 1, 1))
    ]
    people.save(home(), changes, actor=dana, now=timezone.now())
    sign(signed_in, say("income", Jose_Vega=JOB))
    cast.click(rosa, "accept_answers", dana)
    [pay] = statements.latest_answers(home()).pays
    assert (pay.employer, pay.gross, pay.frequency) == ("Acme", 400, "weekly")


def test_a_renamed_head_keeps_her_proposed_income(signed_in, say, rosa, dana):
    sign(signed_in, say("income", Rosa_Vega=JOB))
    edit(dana, last_name="Vega-Ruiz")
    cast.click(rosa, "accept_answers", dana)
    assert home().monthly_income == 1720


def test_a_renamed_head_keeps_her_unfinished_answers(signed_in, say, rosa, dana):
    say("income", Rosa_Vega=JOB)
    edit(dana, first_name="Rosa M.")
    now = interviews.of(home(), timezone.now())
    assert now.said.monthly_income == 1720


def test_a_merge_keeps_unfinished_answers(signed_in, say, rosa, dana, now):
    kept = cast.enrol("HL-005").household
    people.save(
        kept,
        [
            people.Change(
                new_key(), {"first_name": "Rosa", "last_name": "Vega", "relationship": "self"}
            )
        ],
        actor=dana,
        now=now,
    )
    say("income", Rosa_Vega=JOB)
    merging.merge(kept.pk, rosa.household_id, actor=dana, now=now)
    after = interviews.of(home(), timezone.now())
    assert after.said.monthly_income == 1720


def test_accepting_keeps_an_income_that_a_colleague_added(signed_in, say, rosa, dana):
    family.person(rosa.household, "Rosa Vega", pay={"wages": 900})
    sign(signed_in, say("income", Rosa_Vega={"gross": "1000"}))
    family.person(rosa.household, "Rosa Vega", pay={"wages": 900, "ssi": 300})
    cast.click(rosa, "accept_answers", dana)
    assert home().monthly_income == 1300


def test_a_total_and_its_earner_are_not_added_up(signed_in, say, rosa, dana):
    people.save(home(), [], actor=dana, now=timezone.now(), total=Decimal(1500))
    shown = signed_in.get(f"/households/{rosa.household_id}/check/income/")
    both = {"Rosa_Vega": JOB, "Or_the_whole_household,_in_one_figure": {"gross": "1720"}}
    assert "Not both" in correct(signed_in, shown, **both).text


def test_a_namesake_child_does_not_rename_the_household(signed_in, say, rosa, dana):
    family.person(rosa.household, "Rosa Vega", "1980-02-02")
    key = new_key()
    girl = {
        "first_name": "Rosa",
        "last_name": "Vega",
        "birth_date": date(2015, 1, 1),
        "relationship": "child",
    }
    people.save(home(), [people.Change(key, girl)], actor=dana, now=timezone.now())
    sign(signed_in, say("people", Rosa_Vega=[{}, {"first_name": "Rosita"}]))
    assert statements.latest_answers(home()).name == "Rosa Vega"


def test_a_stub_in_her_own_name_counts_for_the_job_that_pays_that_much(signed_in, say, rosa, dana):
    job = JOB | {"gross": "1000", "frequency": "monthly"}
    say("income", Rosa_Vega=job)
    sign(signed_in, say("income", Rosa_Vega=[{}, job | {"employer": "Diner", "gross": "500"}]))
    cast.click(rosa, "accept_answers", dana)
    cast.paper(rosa.household, "pay_stub", 3, gross=Decimal(1000), earner="Rosa Vega")
    cast.paper(rosa.household, "pay_stub", 5, gross=Decimal(500), earner="Rosa Vega")
    assert cast.case(rosa).verdict.income.monthly == 1500


def test_taking_the_stubs_figure_keeps_the_employer_and_how_it_is_paid(signed_in, say, rosa, dana):
    sign(signed_in, say("income", Rosa_Vega=JOB))
    cast.click(rosa, "accept_answers", dana)
    for days_old in (3, 17):
        cast.paper(rosa.household, "pay_stub", days_old, gross=Decimal(1000), frequency="biweekly")
    cast.run_night()
    cast.click(rosa, "use_new_income", dana)
    [pay] = statements.latest_answers(home()).pays
    assert (pay.employer, pay.gross, pay.frequency, pay.monthly) == ("Acme", 1000, "biweekly", 2150)
    assert WARNING in signed_in.get(f"/cards/{rosa.pk}/online/").text
