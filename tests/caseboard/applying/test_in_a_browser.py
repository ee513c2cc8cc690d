from datetime import date

from playwright.sync_api import expect

from cases.models import Enrollment
from tests import samples
from tests.browser import no_axe_violations, open_more, sign_in

WALK_IN = {
    "First name": "Caleb",
    "Last name": "Marsh",
    "Address": "5 Orchard Alley",
    "People who buy food together": "1",
    "The applicant's birth date": "1990-04-04",
    "Everyone's income this month": "0",
    "Cash and savings": "20",
}


def test_a_walk_in_with_no_income_is_expedited_and_then_quiet(browser_page, now, dana):
    page = browser_page
    sign_in(page)
    page.get_by_role("link", name="Households").click()
    page.get_by_role("link", name="They are new, and want to apply").click()
    for label, typed in WALK_IN.items():
        page.get_by_label(label, exact=True).fill(typed)
    no_axe_violations(page)
    page.get_by_role("button", name="See what they may get").click()
    expect(page.get_by_label("SNAP. May qualify, at about $306 a month. Expedited")).to_be_checked()
    page.get_by_label("Medicaid for Caleb Marsh").uncheck()
    page.get_by_label("HEAP").uncheck()
    no_axe_violations(page)
    page.get_by_role("button", name="Start the application").click()

    card = page.get_by_role("article")
    open_more(card)
    link = card.get_by_role("link", name="Print the form to sign")
    form = page.request.get(link.get_attribute("href")).body()
    assert "Application for SNAP" in samples.page_texts(form)[0]
    card.get_by_label("File").set_input_files(
        {"name": "form.pdf", "mimeType": "application/pdf", "buffer": form}
    )
    card.get_by_label("What it is").select_option("Signed form")
    card.get_by_role("button", name="Add the paper").click()
    card.get_by_role("button", name="Mark as filed").click()
    expect(card).to_contain_text("Expedited SNAP due")
    expect(card).to_contain_text("Fri Jan 15")

    card.locator("summary", has_text="Approved").click()
    card.get_by_label("Last covered day").fill("2027-12-31")
    card.get_by_role("button", name="Save", exact=True).first.click()
    expect(card).to_contain_text("Nothing is due soon")
    expect(card).to_contain_text("Wed Jun 30, 2027")
    row = Enrollment.objects.get()
    assert (row.lane, row.starts, row.next_kind) == ("quiet", date(2027, 1, 8), "interim_report")
