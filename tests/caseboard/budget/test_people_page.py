from datetime import date

import pytest
from django.urls import reverse

from cases.models import Entry, Household, Role, User
from tests.cast import enrol
from tests.family import costs, listed, person, summary
from tests.pages import form_on, forms, words


@pytest.fixture
def home(db, now):
    return enrol().household


def opened(client, home):
    """Returns a function that saves the page with this typing, however much later."""
    url = reverse("edit_people", args=[home.pk])
    fields = form_on(client.get(url), "shelter_cost")
    return lambda typed: client.post(url, fields | typed)


def test_saving_an_untouched_page_or_only_a_cost_invents_nobody(signed_in, home):
    before = Entry.objects.filter(source="person").count()
    assert opened(signed_in, home)({}).status_code == 302
    assert Entry.objects.filter(source="person").count() == before
    opened(signed_in, home)({"shelter_cost": "$1,200", "medical_cost": "0"})
    home.refresh_from_db()
    assert (home.shelter_cost, home.medical_cost, home.dependent_care) == (1200, 0, None)
    assert not home.people.exists()


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"new0-birth_date": "2031-01-01"}, "Person 2, Born: Ben's birth date, 01/01/2031, is in"),
        ({"shelter_cost": "-900"}, 'Rent or mortgage: "-900" is less than nothing'),
        ({"new0-source0": "ssi"}, "Person 2, Gross a month: Give the amount"),
        ({"new1-monthly0": "300"}, "Person 3, First name: Give a name"),
        ({"new0-work_hours": "900"}, "Person 2, Work hours a month"),
    ],
)
def test_a_mistake_names_its_row_and_field_and_keeps_the_typing(signed_in, home, typed, said):
    page = opened(signed_in, home)({"new0-first_name": "Ben", "medical_cost": "5"} | typed)
    assert said in words(page)
    assert form_on(page, "shelter_cost")["new0-first_name"] == ["Ben"]
    assert not Household.objects.filter(medical_cost=5).exists() and not home.people.exists()


def test_a_stale_page_saves_nothing_and_then_reverts_nothing(signed_in, home, luis):
    save = opened(signed_in, home)
    person(home, "Rosa Vega", "1990-03-14", pay={"wages": 900}, disabled=True, actor=luis)
    person(home, "Cal Vega", actor=luis)
    costs(home, shelter_cost=700, actor=luis)
    page = save({"new0-first_name": "Ben", "medical_cost": "40"})
    assert "Not saved. Luis" in words(page) and "Ben" not in summary(home)
    assert signed_in.post(page.wsgi_request.path, form_on(page, "seen")).status_code == 302
    home.refresh_from_db()
    assert (home.shelter_cost, home.medical_cost) == (700, 40)
    assert summary(home) == {"Rosa Vega": ({"wages": 900}, 0), "Cal Vega": ({}, 0), "Ben": ({}, 0)}
    rosa = listed(home).head.person
    assert (rosa.birth_date, rosa.disabled, rosa.applying) == (date(1990, 3, 14), True, True)


def test_a_second_job_is_kept_apart_and_is_still_hers(signed_in, home):
    key = listed(home).head.person.key
    typed = {
        "source0": "wages",
        "monthly0": 900,
        "source1": "wages",
        "monthly1": 300,
        "job": "school",
    }
    opened(signed_in, home)({f"{key}-{name}": value for name, value in typed.items()})
    [rosa] = listed(home).residents
    assert {x.earner: x.monthly for x in rosa.incomes} == {"Rosa Vega": 900, "Rosa (school)": 300}


def test_an_employer_with_no_pay_is_not_dropped_in_silence(signed_in, home):
    page = opened(signed_in, home)({"new0-first_name": "Ben", "new0-job": "school"})
    assert "Give that job's pay too" in words(page)


def test_a_head_who_moved_out_is_not_offered_again(signed_in, home):
    person(home, "Rosa Vega")
    person(home, "Rosa Vega", gone=True)
    opened(signed_in, home)({"new0-first_name": "Ben"})
    assert [x.name for x in home.people.all()] == ["Ben"]


def test_one_birth_date_does_not_say_that_she_lives_alone(signed_in, db, now):
    home = enrol(home={"size": None}).household
    born = {f"{listed(home).head.person.key}-birth_date": "1990-03-14"}
    save = opened(signed_in, home)
    assert "Say how many live there" in words(save(born))
    assert "2 people are listed" in words(save(born | {"new0-first_name": "Ben", "size": 1}))
    save(born | {"size": 3})
    assert (listed(home).size, listed(home).unlisted) == (3, 2)


def test_a_volunteer_at_the_counter_adds_to_the_record_and_cannot_change_it(client, home):
    client.force_login(User.objects.create_user("val", role=Role.VOLUNTEER))
    costs(home, shelter_cost=700)
    assert reverse("edit_people", args=[home.pk]) in client.get("/counter/?q=vega").text
    opened(client, home)({"new0-first_name": "Ben", "shelter_cost": "1", "medical_cost": "40"})
    home.refresh_from_db()
    assert (home.shelter_cost, home.medical_cost, [*summary(home)]) == (
        700,
        40,
        ["Rosa Vega", "Ben"],
    )


def test_the_admin_adds_changes_and_removes_people_through_the_ledger(admin_client, home):
    url = reverse("admin:cases_household_change", args=[home.pk])

    def save(**typed):
        fields = form_on(admin_client.get(url), "shelter_cost")
        return admin_client.post(
            url, fields | {k.replace("p_", "people-0-"): v for k, v in typed.items()}
        )

    new = {
        "people-TOTAL_FORMS": 1,
        "p_first_name": "Rosa",
        "p_last_name": "Vega",
        "p_applying": "on",
    }
    assert "is in the future" in save(**new, p_birth_date="2031-01-01").text
    save(**new, p_birth_date="1951-01-01", shelter_cost="$700")
    save(p_disabled="true")
    assert list(home.people.values_list("birth_date", "disabled", "household__shelter_cost")) == [
        (date(1951, 1, 1), True, 700)
    ]
    save(p_DELETE="on")
    assert not home.people.exists()
    assert not Entry.objects.filter(source="script", claims__icontains="person.").exists()


def test_a_household_known_by_size_and_income_is_told_what_was_assumed(signed_in, home):
    signed_in.post(reverse("add_income", args=[home.pk]), {"monthly": "1400"})
    page = signed_in.get(f"{home.get_absolute_url()}?show=estimate")
    # $808, less 30% of ($1,400 - $217), rounded up.
    assert "SNAP estimate: $453 a month ($412 on record)" in words(page)
    assert "The answer that would change it most: " in words(page)
    assert forms(page, "#budget ul.small li")
