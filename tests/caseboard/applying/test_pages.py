from datetime import date, timedelta

from django.urls import reverse
from django.utils import timezone

from cases.ledger import edits
from cases.models import Enrollment, Entry, Household, Role, User
from cases.office.reports import activity
from tests.cast import enrol
from tests.family import costs, person
from tests.pages import form_on, forms, words


def newcomer(client, **typed):
    fields = form_on(client.get("/counter/apply/"), "first_name") | {"first_name": "Caleb"}
    return client.post("/counter/apply/", fields | typed, follow=True)


def applications():
    return set(Enrollment.objects.exclude(applying_since=None).values_list("program", "member"))


def test_a_volunteer_can_screen_and_start_with_only_a_name(client, now, db):
    client.force_login(User.objects.create_user("val", role=Role.VOLUNTEER))
    response = newcomer(client)
    assert "Too little is known" in words(response)
    url = reverse("start_application", args=[Household.objects.get().pk])
    assert "Tick what they are applying for" in words(client.post(url))
    for _ in range(2):
        client.post(url, {"option": "snap:"})
    assert applications() == {("snap", "")}


def test_medicaid_is_offered_for_everyone_listed_though_the_size_is_not_known(signed_in, now):
    home = enrol(home={"size": 0}).household
    enrol(household=home, program="medicaid", member="Ben Vega")
    page = words(signed_in.get(reverse("apply", args=[home.pk])))
    assert "Medicaid for Rosa Vega" in page and "Medicaid for Ben Vega" in page


def test_without_savings_expedited_is_only_a_maybe(signed_in, now):
    response = newcomer(signed_in, size="2", income="0")
    assert "may be expedited: ask about cash and savings" in words(response)
    response = signed_in.post(response.request["PATH_INFO"], {"liquid_assets": "0"}, follow=True)
    assert "Expedited: it is due within 7 days" in words(response)


def test_a_mistyped_birth_year_adds_no_household_and_keeps_the_typing(signed_in, now):
    response = newcomer(signed_in, size="1", birth_date="2026-04-04", income="500")
    assert "Check the year" in words(response) and not Household.objects.exists()
    assert form_on(response, "income")["income"] == ["500"]


def test_the_screening_overwrites_nothing_that_a_colleague_has_just_entered(signed_in, now):
    home = enrol(program="liheap").household
    costs(home, shelter_cost=700)
    response = signed_in.post(reverse("apply", args=[home.pk]), {"shelter_cost": "100"})
    home.refresh_from_db()
    assert "Not saved" in words(response) and home.shelter_cost == 700


def test_may_also_qualify_starts_one_with_a_click(signed_in, now):
    home = enrol(ends=date(2027, 11, 30), home={"size": 2}).household
    person(home, "Rosa Vega", "1990-05-02", pay={"wages": 900})
    person(home, "Ben Vega", "2020-05-02", relationship="child")
    buttons = forms(signed_in.get("/unclaimed/?show=may_qualify"), '[name="tip"]')
    [key] = [x["value"] for x in buttons if "Medicaid" in x.text]
    assert len(buttons) == 2  # school meals are a referral
    url = reverse("start_application", args=[home.pk])
    signed_in.post(url, {"tip": key})
    assert applications() == {("medicaid", "Rosa Vega"), ("medicaid", "Ben Vega")}
    assert "has been applied for" in words(signed_in.post(url, {"tip": key}, follow=True))


def screened(actor):
    rows = (x for x in activity.rows(actor) if x.activity == "screening")
    return [(str(x.date), x.program, x.outcome, x.worker) for x in rows]


def test_a_screening_is_kept_once_with_what_was_last_found(signed_in, dana, now):
    newcomer(signed_in, first_name="Only a name")
    assert screened(dana) == []
    url = newcomer(signed_in, size="1", income="9000").request["PATH_INFO"]
    assert ("2027-01-08", "snap", "unlikely", "Dana") in screened(dana)
    home = Household.objects.get(first_name="Caleb")
    edits.remove_income(home.incomes.get(), actor=dana, now=timezone.now())
    signed_in.post(url, {"income": "0"})
    signed_in.post(f"{url}start/", {"option": "snap:"})

    found = {"snap": "may_qualify", "liheap": "may_qualify"}
    assert sorted(screened(dana)) == [("2027-01-08", *x, "Dana") for x in sorted(found.items())]
    assert [x.data for x in Entry.objects.filter(kind="screened")][1:] == [{"found": found}]


def test_looking_is_no_screening_and_one_counts_once_a_month(client, dana, now, time_machine):
    home = enrol(program="liheap", ends=date(2027, 11, 30)).household
    person(home, "Rosa Vega", pay={"wages": 900})
    url = reverse("apply", args=[home.pk])
    for days, sent in ((0, None), (1, {"done": ""}), (1, {"done": ""}), (30, {"done": ""})):
        time_machine.shift(timedelta(days))
        client.force_login(dana.user)
        assert (client.post(url, sent) if sent else client.get(url)).status_code < 400
    assert [x[:2] for x in screened(dana)] == [("2027-01-09", "snap"), ("2027-02-09", "snap")]
