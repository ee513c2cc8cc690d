import re
from datetime import date, timedelta
from decimal import Decimal

from django.utils import timezone
from playwright.sync_api import expect

from caseboard.demo import papers
from cases.messages.rounds import make_round
from tests import cast
from tests.browser import beside, card_of, no_axe_violations, open_more, sign_in

PHONE_SIZE = {"width": 360, "height": 640}


def fits(page):
    no_axe_violations(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE_SIZE["width"]


def test_from_asking_through_the_text_to_ready_to_file(
    now, browser_page, live_server, twilio, dana, settings, time_machine
):
    settings.CASEBOARD_URL = live_server.url
    row, office = cast.enrol(), browser_page
    beside(cast.run_night)
    office.set_viewport_size(PHONE_SIZE)
    sign_in(office)
    card = card_of(office, row)
    card.get_by_role("button", name="Ask the household").click()
    expect(card).to_contain_text("No consent to texts is recorded")

    card.get_by_role("button", name="Call", exact=True).click()
    expect(card.get_by_role("button", name="No answer")).to_be_visible()
    fits(office)
    card.get_by_role("button", name="No answer").click()
    expect(card).to_contain_text("Called, no answer")
    open_more(card)
    card.get_by_role("link", name="Message or letter").click()
    expect(card.get_by_role("button", name="Copy this message")).to_be_visible()
    card.get_by_role("button", name="They agreed to texts").click()
    expect(card).to_contain_text("Their answer is recorded")
    open_more(card)
    expect(card).to_contain_text("A text leaves")
    time_machine.shift(timedelta(minutes=11))
    make_round(timezone.now())
    office.goto("/outbox/")
    fits(office)

    [text] = twilio.bodies
    phone = office.context.browser.new_page(viewport=PHONE_SIZE, java_script_enabled=False)
    phone.goto(re.search(r"http\S+", text)[0])
    stub = papers.pay_stub("Rosa Vega", "Acme", date(2027, 1, 4), Decimal(1800), "monthly")
    photo = {"name": "stub.jpg", "mimeType": "image/jpeg", "buffer": papers.as_photo(stub)}
    phone.locator("#income").get_by_label("Take or choose photos").set_input_files(photo)
    phone.locator("#income").get_by_role("button", name="Send").click()
    expect(phone.get_by_role("main")).to_contain_text("We got it")
    phone.get_by_role("link", name="Check your details and sign").click()
    phone.get_by_label("Last 4 digits of your case number").fill(row.case_number[-4:])
    phone.get_by_role("button", name="Continue").click()
    for _ in range(5):
        phone.get_by_role("button", name="No change").click()
    phone.get_by_label("Your full name").fill("Rosa Vega")
    phone.get_by_role("button", name="Sign the form").click()
    expect(phone.get_by_role("main")).to_contain_text("Your form is signed")

    office.goto("/lanes/waiting/")
    expect(card).to_contain_text("Reached")
    card.get_by_role("link", name="Check the").click()
    office.get_by_role("link", name="Type it in without waiting").click()
    office.locator("[name=kind]").select_option("pay_stub")
    office.locator("[name=dated]").fill("2027-01-04")
    office.locator("[name=gross]").fill("1800")
    office.locator("[name=frequency]").select_option("monthly")
    office.get_by_role("button", name="Confirm").click()
    expect(card.get_by_text("Mark as filed")).to_be_visible()
    assert cast.lane(row) == "ready"

    time_machine.shift(timedelta(days=3))
    make_round(timezone.now()), make_round(timezone.now() + timedelta(minutes=11))
    assert len(twilio.sent) == 1
