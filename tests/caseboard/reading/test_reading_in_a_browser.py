from playwright.sync_api import expect

from tests.browser import no_axe_violations, sign_in
from tests.cases.papers.mailroom.post import RETURN, letter
from tests.cases.papers.reading.papers import needs_ocr, picture_of
from tests.cases.papers.reading.photos import phone_photo


@needs_ocr
def test_a_photo_of_a_notice_becomes_a_confirmed_deadline_on_the_board(browser_page, reader, rosa):
    page = browser_page
    photo = phone_photo(picture_of(letter(f"{RETURN}\nSend proof of income with it.")), 4, turns=1)
    sign_in(page)
    page.get_by_role("link", name="Inbox").click()
    page.get_by_label("Drop letters").set_input_files(
        {"name": "IMG_2041.jpg", "mimeType": "image/jpeg", "buffer": photo}
    )
    page.get_by_role("button", name="Add papers").click()
    expect(page.locator("#pile")).to_contain_text("Rosa Vega", timeout=120_000)
    no_axe_violations(page)

    page.goto("/")
    card = page.locator(f"#card-{rosa.pk}")
    expect(card).to_contain_text("nobody has checked it")
    card.get_by_role("link", name="Check the letter").click()
    expect(page.get_by_label("Due date")).to_have_value("2027-01-13")
    expect(page.get_by_label("Proof of income")).to_be_checked()
    expect(page.get_by_label("Amount")).to_be_hidden()
    expect(page.locator(".sheets .mark")).to_have_count(4)
    no_axe_violations(page)
    page.get_by_role("button", name="Confirm").click()

    expect(card).to_contain_text("Wed Jan 13 - in 5 days")
    expect(card).to_contain_text("Proofs due")
    expect(page.get_by_text("nobody has checked it")).to_have_count(0)
    assert rosa.notices.get().confirmed
