from datetime import date
from decimal import Decimal

import pytest

from cases.imports.merging import merge
from cases.ledger import edits, entries, households
from cases.ledger.actors import Actor
from cases.lib.refusal import Refusal
from cases.models import AuditEntry, Entry, Household, Income, Person, Role, User
from tests.cast import case, enrol
from tests.family import costs, listed, person, summary


@pytest.fixture
def home(db, now):
    return enrol().household


def earns(home, now, monthly, earner="", source=""):
    row = Income(household=home, earner=earner, source=source, monthly=Decimal(monthly))
    edits.save(row, [], actor=Actor.operator(), now=now)


def size(home):
    return Household.objects.get(pk=home.pk).size


def test_names_on_cases_and_incomes_are_people_without_being_entered(home, now):
    for member in ("", "Mateo Vega"):
        enrol(program="medicaid", member=member)
    earns(home, now, 400, "Rosa (diner)", "wages")
    earns(home, now, 300, "Mateo", "ssi")
    assert summary(home) == {"Rosa Vega": ({"wages": 400}, 1), "Mateo Vega": ({"ssi": 300}, 1)}
    assert listed(home).unlisted == 1


def test_a_case_and_an_income_stay_theirs_through_a_new_spelling_and_a_namesake(home, now):
    enrol(program="medicaid", member="Ana")
    earns(home, now, 400, "Ana", "wages")
    person(home, "Ana", "2005-04-01", first_name="Anna", last_name="Vega")
    person(home, "Baby", "2026-12-01")
    person(home, "Baby", first_name="Ana", last_name="Ruiz")
    assert summary(home)["Anna Vega"] == ({"wages": 400}, 1)
    assert summary(home)["Ana Ruiz"] == ({}, 0)


def test_a_father_and_son_of_one_name_keep_their_own_pay(home):
    person(home, "Luis Vega", "1970-01-02", pay={"pension": 500})
    person(home, "Son", "1999-01-02", pay={"wages": 900})
    person(home, "Son", first_name="Luis", last_name="Vega")
    own = {x.person.birth_date: [row.monthly for row in x.incomes] for x in listed(home).residents}
    assert (own[date(1970, 1, 2)], own[date(1999, 1, 2)]) == ([500], [900])


def test_the_size_grows_only_past_those_already_counted_and_falls_with_a_leaver(home):
    for name in ("Rosa Vega", "Ben Vega", "Cal Vega"):
        person(home, name)
        assert size(home) == 3
    person(home, "Dee Vega", pay={"wages": 200})
    assert size(home) == 4
    person(home, "Dee Vega", gone=True)
    assert (size(home), home.monthly_income, len(summary(home))) == (3, None, 3)


def test_peoples_incomes_replace_the_total_but_a_child_with_none_does_not(home, now):
    earns(home, now, 1400)
    person(home, "Ben Vega", pay={"": 0})
    assert home.monthly_income == 1400
    person(home, "Rosa Vega", pay={"wages": 1350})
    assert home.monthly_income == 1350


@pytest.mark.parametrize(
    ("name", "values", "said"),
    [
        ("Ben Vega", {"born": "2027-01-09"}, "01/09/2027, is in the future"),
        ("Ben Vega", {"born": "1895-01-09"}, "makes them 131 years old"),
        ("Rosa Vega", {"born": "2026-03-14"}, "makes the head of household a child"),
        ("Ben Vega", {"relationship": "self"}, "head of household already"),
        ("Ben Vega", {"first_name": "rosa"}, "listed twice"),
        ("Ben Vega", {"first_name": "", "last_name": ""}, "Give a name"),
        ("Mateo", {"gone": True}, "open Medicaid case"),
    ],
)
def test_what_cannot_be_so_is_refused_and_changes_nothing(home, name, values, said):
    enrol(program="medicaid", member="Mateo")
    person(home, "Rosa Vega")
    before = Entry.objects.count()
    with pytest.raises(Refusal, match=said):
        person(home, name, **values)
    assert Entry.objects.count() == before


def test_a_volunteer_fills_in_blanks_and_changes_nothing_that_is_known(home, outsider):
    val = Actor.of(User.objects.create_user("val", role=Role.VOLUNTEER))
    person(home, "Ben Vega", "2019-05-01", actor=val)
    costs(home, shelter_cost=0, actor=val)
    for change in (
        lambda: person(home, "Ben Vega", "2018-05-01", actor=val),
        lambda: person(home, "Ben Vega", gone=True, actor=val),
        lambda: costs(home, shelter_cost=700, actor=val),
        lambda: costs(home, medical_cost=700, actor=outsider),
    ):
        with pytest.raises(Refusal, match=r"caseworker role|another site"):
            change()
    assert AuditEntry.objects.filter(payload__text="Added Ben Vega", actor="val").exists()


def test_people_are_rebuilt_from_the_entries_and_a_scripts_own_is_kept(home):
    person(home, "Ben Vega", "2019-05-01", disabled=True)
    Person.objects.create(household=home, first_name="Cal")
    costs(home, shelter_cost=700)
    Person.objects.all().delete()
    entries.rebuild([home.pk])
    assert list(home.people.values_list("first_name", "birth_date", "disabled")) == [
        ("Ben", date(2019, 5, 1), True),
        ("Cal", None, None),
    ]


def test_a_merge_lists_each_person_once_and_fills_their_blanks(home, dana, now):
    other = enrol("HL-005", "medicaid", member="Ben").household
    person(home, "Rosa Vega", "1990-03-14")
    person(home, "Ben Vega")
    person(other, "Rosa Vega", "1991-03-14", disabled=True)
    person(other, "Ben", "2019-05-01")
    person(other, "Cal Vega")
    costs(other, shelter_cost=700)
    merge(home.pk, other.pk, actor=dana, now=now)
    entries.rebuild([home.pk])
    assert summary(home) == {"Rosa Vega": ({}, 0), "Ben Vega": ({}, 1), "Cal Vega": ({}, 0)}
    rosa = listed(home).head.person
    assert (rosa.birth_date.year, rosa.disabled, rosa.household.shelter_cost) == (1990, True, 700)
    assert "birth date 1991-03-14" in AuditEntry.objects.get(action="merged").reason


@pytest.mark.parametrize(
    ("ours", "expected"),
    [
        ({"": 1400}, {"Rosa Vega": {"wages": 1000}, "Cal Vega": {"ssi": 350}}),
        ({"Rosa": 900}, {"Rosa Vega": {"": 900}, "Cal Vega": {"ssi": 350}}),
    ],
)
def test_a_merge_keeps_each_persons_income_once(home, dana, now, ours, expected):
    other = enrol("HL-005").household
    for earner, monthly in ours.items():
        earns(home, now, monthly, earner)
    person(other, "Rosa Vega", pay={"wages": 1000})
    person(other, "Cal Vega", pay={"ssi": 350})
    merge(home.pk, other.pk, actor=dana, now=now)
    entries.rebuild([home.pk])
    assert {name: pay for name, (pay, _) in summary(home).items()} == expected
    assert not listed(home).unowned


def test_a_nickname_on_a_case_is_joined_by_typing_the_real_name_over_it(db, now):
    home = enrol(program="medicaid", member="Rosie Vega", home={"size": 1}).household
    earns(home, now, 400, "Rosa Vega", "wages")
    earns(home, now, 150, "Rosie", "ssi")
    person(home, "Rosie Vega", first_name="Rosa")
    assert (summary(home), size(home)) == ({"Rosa Vega": ({"wages": 400, "ssi": 150}, 1)}, 1)


def test_the_rules_learn_of_a_senior_and_take_unknown_for_unknown(home):
    def known():
        return case(home.enrollments.get()).facts.elderly_or_disabled

    person(home, "Rosa Vega", "1990-03-14", disabled=False)
    assert known() is None
    person(home, "Luis Vega", "1967-01-31")
    assert known() is True


def test_a_household_is_found_by_anyone_in_it(home):
    person(home, "Ben Okafor")
    enrol("HL-005")
    assert list(households.search(Household.objects.all(), "okafor be")) == [home]
