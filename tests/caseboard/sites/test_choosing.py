import json

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from cases.decisions import automatic
from cases.ledger import catching_up
from cases.models import Caseworker, EarlyStart, Household, Notice, Task
from tests.cast import enrol
from tests.pages import form_on, forms, words

PAGES = ("/", "/households/", "/households/add/", "/import/", "/permissions/")


def test_the_board_says_whose_each_card_is_and_what_one_site_leaves_out(client, director, both):
    rosa, minh = both
    whole = client.get("/")
    assert "All sites" in forms(whole, "h1")[0].text
    assert forms(whole, f"#home-{minh.pk} .site")[0].text == "North"
    narrowed = client.get("/", {"site": rosa.site_id})
    assert not forms(narrowed, ".card")
    said = "Only Harbor is shown. 1 household is at risk at other sites."
    assert said in words(narrowed)
    quiet = client.get(forms(narrowed, "[data-lane=quiet]")[0]["href"])
    assert said in words(quiet) and forms(quiet, f"#home-{rosa.pk}")
    assert {x[0]: x[2] for x in client.get("/", {"site": minh.site_id}).context["counts"]} == {
        "needs_you": 0,
        "ready": 0,
        "not_worked": 1,
        "waiting": 0,
        "coming_up": 0,
        "quiet": 0,
    }


def test_another_sites_unchecked_cases_are_not_called_safe(client, director, both, now):
    catching_up.recheck_site(both[0].site, now)
    page = words(client.get("/", {"site": both[1].site_id}))
    assert "1 case at other sites is still to be checked" in page
    assert "No household is at risk" not in page


def test_households_has_a_site_column_and_filter(client, director, both):
    rows = forms(client.get("/households/", {"sort": "-site"}), "tbody tr")
    assert [row.select("td")[1].text for row in rows] == ["North", "Harbor"]
    assert list(client.get("/households/", {"site": both[1].site_id}).context["page"]) == [both[1]]


def test_one_site_or_its_user_sees_nothing_new(client, director, request):
    def choices():
        return [path for path in PAGES if forms(client.get(path), "[name=site], .site")]

    enrol()
    assert choices() == []
    nora = request.getfixturevalue("nora")
    assert choices() == list(PAGES)
    enrol("9", site=nora.site)
    client.force_login(nora.user)
    assert choices() == []
    client.post("/households/add/", {"first_name": "Ada", "site": director.site.pk})
    assert Household.objects.get(first_name="Ada").site == nora.site


def test_a_board_of_one_site_asks_for_the_site_once(client, director):
    enrol()
    client.get("/")
    with CaptureQueriesContext(connection) as seen:
        client.get("/")
    whole_rows = [x["sql"] for x in seen if x["sql"].startswith('SELECT "cases_site"."id"')]
    assert not [sql for sql in whole_rows if 'WHERE "cases_site"."id"' in sql]


def test_a_household_is_added_at_the_chosen_site(client, director, harbor, north, both):
    dana = Caseworker.objects.create(site=harbor, name="Dana")
    typed = form_on(client.get("/households/add/", {"site": north.pk}), "site")
    typed |= {"first_name": "Ada"}
    refused = words(client.post("/households/add/", typed | {"caseworker": dana.pk, "code": "7"}))
    assert "Dana works at Harbor" in refused and "Another household has this id" in refused
    again = typed | {"first_name": "Rosa", "last_name": "Vega"}
    assert "on file already at Harbor" in words(client.post("/households/add/", again))
    client.post("/households/add/", typed)
    assert Household.objects.get(first_name="Ada").site == north


def test_each_sites_settings_can_be_reached(client, director, harbor, north):
    page = client.get("/permissions/", {"site": north.pk})
    [switch] = forms(page, "form:has([name=choice])")
    client.post(switch["action"], form_on(page, "choice") | {"choice": "on"})
    assert (automatic.is_on(harbor), automatic.is_on(north)) == (False, True)
    page = client.get("/wording/", {"site": north.pk})
    client.post(forms(page, "form:has([name=on])")[0]["action"], form_on(page, "on") | {"on": "on"})
    assert EarlyStart.objects.get().site == north
    task = {"title": "Order forms", "planned_on": "2027-01-11"}
    dana = Caseworker.objects.create(site=harbor, name="Dana")
    task |= {"site": north.pk}
    refused = client.post(reverse("add_task"), task | {"caseworker": dana.pk})
    assert "Dana works at Harbor" in words(refused)
    client.post(reverse("add_task"), task)
    assert Task.objects.get().site == north
    assert client.get("/permissions/", {"site": "99999"}).status_code == 404


def test_a_command_never_guesses_between_two_sites(both, capsys):
    letter = ("add_notice", "7", "--program", "snap", "--dated", "2027-01-04")
    with pytest.raises(CommandError, match=r"Several sites .* Harbor, North"):
        call_command(*letter)
    call_command(*letter, "--site", "north")
    assert Notice.objects.get().enrollment.household == both[1]
    capsys.readouterr()
    call_command("board", "--json", "--site", "Harbor")
    out, err = capsys.readouterr()
    assert [x["site"] for lane in json.loads(out)["lanes"].values() for x in lane] == ["Harbor"]
    assert "at risk at other sites: 1" in err
