import pytest
from playwright.sync_api import expect

from cases.models import Role, RuleCorrection, User
from cases.rules import pack
from tests.browser import no_axe_violations, sign_in
from tests.cast import enrol

SEASON = "/rules/PA/liheap.season/"


@pytest.fixture
def supervisor(now, dana, client):
    User.objects.update(role=Role.SUPERVISOR)
    client.force_login(dana.user)
    return client


def test_it_opens_on_the_state_that_most_of_her_households_live_in(supervisor):
    for code, state in enumerate(("PA", "NJ", "PA")):
        enrol(str(code), home={"state": state})
    page = supervisor.get("/rules/")
    assert page.context["states"] == ["PA", "NJ", "OH"]
    assert "Out of date after Sep 30, 2026" in page.text
    assert "Rules for New Jersey" in supervisor.get("/rules/?state=NJ").text


@pytest.mark.parametrize("state", ["AK", "HI", "CO", "PR"])
def test_unusual_states_have_a_page_and_a_form_for_each_value(supervisor, state):
    page = supervisor.get(f"/rules/?state={state}")
    for row in (x for x in page.context["sections"][0].rows if not x.topic.fixed):
        assert supervisor.get(f"/rules/{state}/{row.topic.key}/").status_code == 200


def test_a_stale_form_keeps_her_typing_and_saves_when_sent_again(supervisor):
    seen = supervisor.get(SEASON).context["form"]["seen"].value()
    typed = {"opens": "11/2", "applies_from": "2026-10-01", "note": "A memo", "seen": seen}
    assert supervisor.post(SEASON, typed | {"closes": "4/9"}).status_code == 302
    form = supervisor.post(SEASON, typed | {"closes": "4/2"}).context["form"]
    assert "It now says: November 2 to April 9" in form.non_field_errors()[0]
    assert form["closes"].value() == "4/2"
    supervisor.post(SEASON, typed | {"closes": "4/2", "seen": form["seen"].value()})
    assert RuleCorrection.objects.get().value["closes"] == [4, 2]


def test_the_board_parses_only_the_packs_in_use(supervisor):
    enrol()
    pack.load.cache_clear()
    supervisor.get("/")
    assert pack.load.cache_info().currsize <= 1


def test_she_corrects_a_season_and_takes_it_back(supervisor, browser_page):
    page = browser_page
    enrol(home={"state": "PA"})
    sign_in(page)
    page.get_by_text("Office", exact=True).click()
    page.get_by_role("link", name="State rules").click()
    page.get_by_role("link", name="Correct LIHEAP: Season").click()
    page.get_by_label("Closes").fill("February 30")
    page.get_by_label("Note").fill("The state's plan for this year")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("link", name="Closes: Write a day")).to_be_visible()
    page.get_by_label("Closes").fill("April 2")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("November 3 to April 2")).to_be_visible()
    no_axe_violations(page)
    page.get_by_role("button", name="Take back").click()
    expect(page.get_by_text("November 3 to April 10")).to_be_visible()
