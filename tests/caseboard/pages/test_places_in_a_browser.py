from playwright.sync_api import expect

from cases.models import Reply
from tests.browser import beside, no_axe_violations, sign_in
from tests.cast import enrol, run_night


def test_on_a_phone_from_the_search_to_a_household_and_its_tabs(browser_page, now, dana):
    page, row = browser_page, enrol()
    Reply.objects.create(site=dana.site, sid="1", body="Hello", received_at=now, in_tray=True)
    beside(run_night)
    page.set_viewport_size({"width": 360, "height": 640})
    sign_in(page)
    assert page.locator("header.top").bounding_box()["height"] == 44
    expect(page.locator(".top nav > *")).to_have_count(5)
    page.get_by_role("link", name="Inbox 1 waiting").click()
    expect(page.get_by_role("button", name="Clear it")).to_be_in_viewport()
    page.get_by_text("Office", exact=True).click()
    expect(page.get_by_role("button", name="Sign out")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    no_axe_violations(page)

    page.get_by_role("link", name="Households").click()
    page.get_by_role("searchbox").fill("veg")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Record a letter")).to_be_in_viewport()
    page.get_by_role("link", name="Rosa Vega").click()
    note = page.locator("#timeline").get_by_label("Note", exact=True)
    note.fill("She will come on Tues")
    page.get_by_role("button", name="Ask the household").click()
    expect(page.locator("#timeline")).to_contain_text("Chose to ask the household")
    expect(note).to_have_value("She will come on Tues")
    no_axe_violations(page)

    page.goto(f"{row.household.get_absolute_url()}#authority")
    expect(page.get_by_role("heading", name="Who may speak for them")).to_be_in_viewport()
    page.get_by_role("link", name="Add a program").click()
    for program, own in [
        ("", []),
        ("snap", ["monthly_benefit", "lost_status_on"]),
        ("medicaid", ["member", "expansion_adult", "work_exemption"]),
        ("liheap", ["monthly_benefit", "pipp_reverify_on"]),
    ]:
        page.get_by_label("Program").select_option(program)
        shown = page.locator("[data-programs]:visible")
        assert shown.evaluate_all("fields => fields.map(x => x.name)") == own
