from datetime import date

from playwright.sync_api import expect

from cases.messages.portal import calls as their_page
from cases.messages.portal.links import link_for
from cases.models import Household, Link
from tests import cast
from tests.browser import no_axe_violations


def test_the_list_offers_only_what_fits_and_drops_nothing(
    now, browser_page, live_server, signed_in, dana, settings
):
    settings.CASEBOARD_URL, page = live_server.url, browser_page
    rosa = cast.enrol(home={"address": "", "language": "es"}).household
    minh = cast.enrol("MINH", ends=date(2027, 9, 30), home={"first_name": "Minh"}).household
    for home in (rosa, minh):
        link_for(home, now)
        their_page.ask_for_call(Link.objects.get(household=home), "", now)
    session = signed_in.cookies[settings.SESSION_COOKIE_NAME]
    page.context.add_cookies(
        [{"name": session.key, "value": session.value, "url": live_server.url}]
    )
    page.goto("/calls/")
    first, second = page.locator(f"#call-{rosa.pk}"), page.locator(f"#call-{minh.pk}")
    expect(second).to_contain_text("Today. They asked for a call.")
    expect(first).to_contain_text("Speaks Spanish")

    second.get_by_label("They agreed to texts").check()
    second.get_by_role("button", name="Left a message").click()
    expect(second).to_contain_text("Left a message.")
    assert Household.objects.get(pk=minh.pk).text_consent is True

    first.get_by_role("button", name="Wrong number").click()
    expect(first).to_contain_text("There is no number to call")
    expect(first.get_by_role("button", name="Spoke to them")).to_be_visible()
    for gone in ("Wrong number", "No answer", "Mailed a letter"):
        expect(first.get_by_role("button", name=gone, exact=True)).to_have_count(0)
    expect(first.locator("[href^=tel]")).to_have_count(0)

    first.get_by_role("button", name="Undo").click()
    expect(first).to_contain_text("Today. They asked for a call.")
    first.get_by_text("Book a visit").click()
    first.get_by_label("Day of the visit").fill("2027-01-20")
    first.get_by_role("button", name="Book it").click()
    expect(first).to_contain_text("is after their deadline")
    no_axe_violations(page)
    first.get_by_role("button", name="Book it anyway").click()
    expect(first).to_contain_text("Booked a visit for Wed Jan 20")
