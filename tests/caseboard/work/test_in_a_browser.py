from datetime import date

from playwright.sync_api import expect

from caseboard.demo import papers
from cases.models import Filing
from tests import samples
from tests.browser import card_of, no_axe_violations, open_more, sign_in
from tests.cast import enrol
from tests.family import person


def test_a_time_limit_letter_at_58_leads_to_a_filed_exemption_request(browser_page, now, dana):
    page, row = browser_page, enrol(ends=date(2027, 11, 30), home={"size": 1})
    person(row.household, "Rosa Vega", "1968-05-02")
    sign_in(page)
    page.goto(row.household.get_absolute_url())
    page.get_by_role("link", name="Record a letter").click()
    page.get_by_label("Kind of letter").select_option("Time-limit letter")
    page.get_by_label("Date on the letter").fill("2027-01-05")
    page.get_by_label("Months used").select_option("1")
    page.get_by_role("button", name="Save").click()

    page.goto("/")
    card = card_of(page, row)
    expect(card).to_contain_text("Rosa Vega has used 1 of 3 months")
    open_more(card)
    card.get_by_role("link", name="Exemptions and hours").click()
    no_axe_violations(page)
    page.goto("/")
    card.get_by_text("They are exempt").click()
    card.get_by_label("Which exemption").fill("Has a physical or mental condition that limits work")
    no_axe_violations(page)
    card.get_by_role("button", name="Save", exact=True).first.click()
    expect(card).to_contain_text("No proof of exemption")

    open_more(card)
    note = papers.benefit_letter("Rosa Vega", date(2027, 1, 6), 1)
    card.get_by_label("File").set_input_files(
        {"name": "note.pdf", "mimeType": "application/pdf", "buffer": note}
    )
    card.get_by_label("What it is").select_option("Proof of exemption or good cause")
    card.get_by_label("Date on it").fill("2027-01-06")
    card.get_by_role("button", name="Add the paper").click()
    card.get_by_role("button", name="Mark as filed").click()
    expect(card).to_contain_text("Filed the exemption request")

    packet = Filing.objects.get().packet
    with packet.file.open() as file:
        text = " ".join(" ".join(samples.page_texts(file.read())).split())
    assert "Rosa Vega has a physical or mental condition" in text and len(packet.documents) == 1
    row.refresh_from_db()
    assert row.ends == date(2027, 11, 30)
    page.goto("/errands/")
    no_axe_violations(page)
