from playwright.sync_api import expect

from cases.models import Filing
from tests.browser import beside, no_axe_violations, sign_in
from tests.cast import complete, enrol, run_night


def test_she_copies_with_no_clipboard_on_offer_and_files(browser_page, now, dana):
    page, row = browser_page, complete(enrol())
    beside(run_night)
    page.add_init_script("delete Navigator.prototype.clipboard")  # as on a plain-http address
    sign_in(page)
    page.get_by_role("link", name="File it online").click()
    no_axe_violations(page)
    page.get_by_role("button", name="Copy Case number").click()
    expect(page.get_by_role("button", name="Copy Case number")).to_have_text("Copied")
    page.get_by_label("Confirmation number").press("Control+V")
    page.get_by_role("button", name="I submitted it in the portal").click()
    expect(page.get_by_text(f"Confirmation {row.case_number}")).to_be_visible()
    page.goto(row.household.get_absolute_url())
    expect(page.get_by_role("article")).to_contain_text("back on")
    assert Filing.objects.get().how == "online"
