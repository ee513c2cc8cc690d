from datetime import date, timedelta
from decimal import Decimal

import pytest

from cases.ledger import standing
from cases.models import Household, Interview
from tests import cast, family, pages
from tests.interviewing import correct, corrections, heading, no_change, path, sign, to_the_end


def begin(client, page):
    return client.post(page + "check/", {"answer": "8273"}, follow=True)


def titles(client, shown):
    found = []
    while 'name="same"' in shown.text:
        found.append(heading(shown))
        shown = no_change(client, shown)
    return found


def at(client, page, topic):
    begin(client, page)
    return client.get(f"{page}check/{topic}/")


def test_nothing_is_shown_or_taken_before_the_second_fact(client, page):
    for address in ("check/", "check/address/", "sign/"):
        assert "Last 4 digits" in client.get(page + address).text
    client.post(page + "check/costs/", {"seen": "{}", "shelter_cost": "5"})
    assert not Interview.objects.exists()


def test_snap_is_asked_about_costs_and_about_work_while_ages_are_unknown(client, page):
    assert titles(client, begin(client, page)) == [
        *("Who lives here", "Income", "Costs", "Address and phone", "Work and exemptions")
    ]


def test_a_young_child_spares_the_work_screen_and_ages_spare_medical_costs(client, page, rosa):
    for name, born in (
        ("Rosa Vega", "1990-01-01"),
        ("Luis Vega", "1989-01-01"),
        ("Ana Vega", "2020-01-01"),
    ):
        family.person(rosa.household, name, born)
    assert "Work and exemptions" not in titles(client, begin(client, page))
    costs = client.get(page + "check/costs/").text
    assert "Rent or mortgage" in costs and "Medical" not in costs and "savings" not in costs


def test_medicaid_alone_is_not_asked_about_costs(client, page_of):
    page = page_of(cast.enrol(program="medicaid", ends=date(2027, 1, 15), case_number="8273"))
    assert titles(client, begin(client, page)) == ["Who lives here", "Income", "Address and phone"]


def test_with_nothing_due_there_is_no_interview(client, page_of, signed_in):
    row = cast.enrol(ends=date(2027, 11, 30), case_number="8273")
    assert "Check your details" not in begin(client, page_of(row)).text
    assert (
        "No form is due"
        in signed_in.get(f"/households/{row.household_id}/check/", follow=True).text
    )


def test_a_call_takes_up_where_the_phone_left_off(client, page, rosa, dana):
    correct(
        client,
        no_change(client, no_change(client, begin(client, page))),
        own={"shelter_cost": "$950"},
    )
    assert Household.objects.get().shelter_cost is None
    client.force_login(dana.user)
    assert "Finish the interview" in client.get(f"/cards/{rosa.pk}/").text
    shown = client.get(f"/households/{rosa.household_id}/check/", follow=True)
    assert heading(shown) == "Address and phone"
    assert "$950" in to_the_end(client, shown).text


def test_old_answers_are_asked_again(client, page, time_machine):
    correct(client, at(client, page, "costs"), own={"shelter_cost": "950"})
    Interview.objects.update(answered={"costs": str(date(2027, 1, 8) - timedelta(46))})
    assert "$950" not in client.get(page + "check/costs/").text


def test_two_taps_add_one_person(client, page):
    shown = at(client, page, "people")
    sent = corrections(shown, Add_someone={"first_name": "Ana"})
    for _ in range(2):
        assert heading(client.post(path(shown), sent, follow=True)) == "Income"
    assert client.get(path(shown)).text.count("<dt><bdi>Ana") == 1


def test_no_change_does_not_confirm_what_they_never_saw(client, page, rosa):
    shown = at(client, page, "costs")
    family.costs(rosa.household, shelter_cost=700)
    again = no_change(client, shown)
    assert "have just changed" in again.text and "$700" in again.text


def test_a_stale_correction_keeps_their_typing_and_reverts_nothing(client, page, rosa):
    shown = at(client, page, "costs")
    family.costs(rosa.household, shelter_cost=700)
    again = correct(client, shown, own={"dependent_care": "200"})
    assert again.status_code == 400
    correct(client, again)
    assert Interview.objects.get().changes == {"dependent_care": "200.00"}


@pytest.mark.parametrize(
    ("topic", "typed", "fault"),
    [
        ("people", {"Add_someone": {"first_name": "Ana", "birth_date": "2055-01-01"}}, "its year"),
        ("people", {"Add_someone": {"birth_date": "2020-01-01"}}, "Please answer this"),
        ("people", {"Add_someone": {"first_name": "Rosa", "last_name": "Vega"}}, "check this"),
        ("income", {"Rosa_Vega": {"source": "wages", "gross": "500"}}, "Please answer this"),
        ("income", {"Rosa_Vega": {"source": "wages", "gross": "lots"}}, "in dollars"),
        (
            "income",
            {"Rosa_Vega": {"source": "ssi", "gross": "900000", "frequency": "weekly"}},
            "in dollars",
        ),
        ("address", {"own": {"zip": "4"}}, "check this"),
        ("work", {"Rosa_Vega": {"work_hours": "9000"}}, "like 80"),
    ],
)
def test_a_bad_answer_is_marked_and_kept(client, page, topic, typed, fault):
    again = correct(client, at(client, page, topic), **typed)
    assert again.status_code == 400 and fault in again.text
    assert all(f'value="{x}"' in again.text for row in typed.values() for x in row.values())
    assert not Interview.objects.exists()


def test_peoples_own_pay_replaces_the_households_total(client, page, rosa):
    rosa.household.incomes.create(monthly=Decimal(1500))
    job = {"source": "wages", "employer": "<b>Acme", "gross": "400", "frequency": "weekly"}
    correct(client, at(client, page, "income"), Rosa_Vega=job)
    shown = client.get(page + "check/income/")
    said = pages.words(shown)
    assert "Wages, <b>Acme: $400 weekly ($1,720 a month)" in said and "$1,500" not in said
    assert "This is right" in said


def test_it_ends_with_the_proofs_that_the_answers_call_for(client, page):
    job = {"source": "wages", "gross": "1500", "frequency": "monthly"}
    correct(client, at(client, page, "income"), Rosa_Vega=job)
    correct(client, client.get(page + "check/costs/"), own={"shelter_cost": "900"})
    said = pages.words(
        sign(
            client,
            correct(client, client.get(page + "check/address/"), own={"address": "9 New Road"}),
        )
    )
    assert all(
        x in said
        for x in ("Pay stubs", "Proof of your rent", "Recent mail", "may be worth about $")
    )
    client.cookies.clear()
    assert "worth" not in client.get(page).text


def test_every_screen_is_in_spanish(client, page):
    Household.objects.update(language="es")
    shown, seen = begin(client, page), ""
    while 'name="same"' in shown.text:
        seen, shown = seen + pages.words(shown), no_change(client, shown)
    seen += pages.words(shown)
    assert all(x in seen for x in ("No hay cambios", "Cada dos semanas", "Firmar para SNAP"))
    assert not {"the", "and", "of", "Not", "Other", "month"} & set(seen.split())


def test_at_the_counter_it_ends_with_what_to_bring(signed_in, rosa):
    def screen(topic):
        return signed_in.get(f"/households/{rosa.household_id}/check/{topic}/")

    correct(signed_in, screen("costs"), own={"shelter_cost": "900"})
    said = pages.words(
        sign(signed_in, correct(signed_in, screen("address"), own={"address": "9 New Road"}))
    )
    assert all(x in said for x in ("Proof of income", "Proof of rent", "changed Proof of address"))


def test_their_page_says_whose_stubs_are_missing_only_after_the_second_fact(client, page, rosa):
    for name in ("Rosa Vega", "Luis Vega"):
        family.person(rosa.household, name, pay={"wages": 1800})
    cast.paper(rosa.household, "pay_stub", earner="Rosa Vega")
    assert "Luis" not in client.get(page).text
    begin(client, page)
    assert "No recent pay stubs for Luis Vega" in client.get(page).text


def test_a_report_with_no_form_to_print_names_the_agencys(signed_in, dana, now):
    row = cast.enrol(ends=date(2027, 7, 31))
    row.notices.create(cycle=1, kind="interim", dated=date(2027, 1, 4), due=date(2027, 1, 15))
    standing.reassess([row.household_id], now)
    cast.run_night()
    card = pages.words(signed_in.get(f"/cards/{row.pk}/"))
    assert "counts only on the agency's form (JFS 07221)" in card and "Print the form" not in card
