from decimal import Decimal

import pytest
from playwright.sync_api import expect

from cases.lib import storage
from tests import cast, samples
from tests.browser import no_axe_violations, sign_in

PHONE = {"width": 375, "height": 667}
FAMILY = (
    ("Luis", "1988-07-09", "Spouse"),
    ("Ana", "2018-03-04", "Child"),
    ("Teo", "2023-11-20", "Child"),
)


@pytest.fixture
def phone(browser_page, live_server):
    browser = browser_page.context.browser
    return browser.new_page(base_url=live_server.url, viewport=PHONE, java_script_enabled=False)


def fits(phone):
    assert phone.locator("main").bounding_box()["width"] == PHONE["width"]
    for field in phone.locator("input:visible, select:visible, button:visible").all():
        box = field.bounding_box()
        assert box["x"] + box["width"] <= PHONE["width"]


def open_group(phone, title, nth=0):
    group = phone.locator(".group", has=phone.locator("summary", has_text=title)).nth(nth)
    group.locator("summary").click()
    return group


def save(phone):
    fits(phone)
    phone.get_by_role("button", name="Save and go on").click()


def answer_everything(phone):
    phone.get_by_text("Change or add something").click()
    open_group(phone, "Rosa Vega").get_by_label("Date of birth").fill("1990-05-02")
    for nth, (name, born, relationship) in enumerate(FAMILY):
        group = open_group(phone, "Add someone", nth)
        group.get_by_label("First name").fill(name)
        group.get_by_label("Last name").fill("Vega")
        group.get_by_label("Date of birth").fill(born)
        group.get_by_label("Relationship").select_option(relationship)
    save(phone)

    phone.get_by_text("Change or add something").click()
    jobs = (
        ("Rosa", "Harbor Diner", "1,200", "Monthly"),
        ("Luis", "Acme", "700", "Every two weeks"),
    )
    for name, employer, gross, often in jobs:
        group = open_group(phone, name)
        group.get_by_label("Kind of income").select_option("Wages")
        group.get_by_label("Employer").fill(employer)
        group.get_by_label("Amount, before tax").fill(gross)
        group.get_by_label("How often").select_option(often)
    save(phone)

    phone.get_by_text("Change or add something").click()
    phone.get_by_label("Rent or mortgage").fill("$1,350")
    phone.get_by_label("Utilities").select_option("Heating or cooling")
    phone.get_by_label("Child care").fill("520")
    save(phone)
    phone.get_by_role("button", name="No change").click()


def test_a_household_of_four_from_the_link_to_a_whole_packet(phone, browser_page, page, rosa, dana):
    home = rosa.household
    cast.paper(home, "pay_stub", earner="Rosa Vega", gross=Decimal(1200))
    for days in (3, 17):
        cast.paper(
            home, "pay_stub", days, earner="Luis Vega", gross=Decimal(700), frequency="biweekly"
        )
    for kind in ("shelter_cost", "child_care_cost"):
        cast.paper(home, kind)

    phone.goto(page)
    phone.get_by_role("link", name="Check your details and sign").click()
    phone.get_by_label("Last 4 digits").fill("8273")
    phone.get_by_role("button", name="Continue").click()
    answer_everything(phone)
    fits(phone)
    phone.get_by_label("Your full name").fill("Rosa Vega")
    phone.get_by_role("button", name="I agree").click()
    expect(phone.locator("main")).to_contain_text("Your form is signed")
    expect(phone.locator("main")).to_contain_text("Your latest gas or electric bill")

    sign_in(browser_page)
    card = browser_page.locator(f"#card-{rosa.pk}")
    expect(card.get_by_role("row", name="Rent or mortgage")).to_contain_text("$1,350")
    no_axe_violations(browser_page)
    card.get_by_role("button", name="Accept", exact=True).click()
    expect(card.get_by_role("button", name="Mark as filed")).to_be_visible()

    packet = cast.asked(rosa).packet
    texts = [
        " ".join(x.split())
        for x in samples.page_texts(storage.read(packet.file, packet.sha256, "it"))
    ]
    signed = next(n for n, text in enumerate(texts) if "Request to renew" in text)
    cover, rest = " ".join(texts[:signed]), " ".join(texts[signed:])
    for part in (cover, rest):
        assert all(x in part for x in ("Luis Vega", "Teo Vega", "11/20/2023", "$1,350", "$520"))
    assert "Net income" in cover and "Estimated benefit" in cover
    assert "Harbor Diner" in rest and "/s/ Rosa Vega" in rest
    assert set(packet.documents) == set(home.documents.values_list("pk", flat=True))


def test_with_nothing_changed_the_longest_interview_is_signed_in_ten_taps(phone, page_of):
    row = cast.enrol(case_number="")  # so the second fact takes two boxes
    phone.goto(page_of(row))
    taps = []

    def tap(target):
        taps.append(target)
        target.click()

    tap(phone.get_by_role("link", name="Check your details and sign"))
    expect(phone.get_by_label("house or building")).to_be_focused()
    phone.keyboard.type("12")
    tap(phone.get_by_label("ZIP code"))
    phone.keyboard.type("43215")
    tap(phone.get_by_role("button", name="Continue"))
    for step in range(1, 6):
        expect(phone.locator("main")).to_contain_text(f"Step {step} of 5")
        tap(phone.get_by_role("button", name="No change"))
    tap(phone.get_by_label("Your full name"))
    phone.keyboard.type("Rosa Vega")
    tap(phone.get_by_role("button", name="I agree"))
    expect(phone.locator("main")).to_contain_text("Your form is signed")
    assert len(taps) <= 10 and "signature_missing" not in cast.case(row).verdict.gap_kinds
