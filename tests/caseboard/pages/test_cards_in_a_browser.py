"""What a card must keep while it redraws itself, and what must follow a click."""

from datetime import date

from playwright.sync_api import expect

from cases.models import Contact, Household
from tests.browser import beside, card_of, no_axe_violations, open_more, sign_in
from tests.cast import click, complete, enrol, run_night


def refresh(page, row):
    expect(page.locator(".htmx-settling, .htmx-request, [hx-trigger='every 1s']")).to_have_count(0)
    with page.expect_response(lambda response: f"/cards/{row.pk}/" in response.url):
        page.evaluate(f"htmx.trigger(document.body, 'household-{row.household_id}')")


def test_a_card_keeps_its_warning_and_her_typing_and_the_page_follows(
    browser_page, dana, luis, now
):
    page, raced, noted, ready = browser_page, enrol("a"), enrol("b"), complete(enrol("c"))
    enrol("d", ends=date(2027, 9, 30))
    medicaid = enrol("d", "medicaid", date(2027, 1, 20))
    beside(run_night)
    sign_in(page)

    card = card_of(page, raced)
    beside(click, raced, "sign_at_next_visit", luis)
    card.get_by_role("button", name="Ask the household").click()
    expect(card.get_by_role("alert")).to_contain_text("Luis already answered")
    refresh(page, raced)
    expect(card.get_by_role("alert")).to_contain_text("Luis already answered")
    open_more(card)
    card.get_by_label("Note", exact=True).fill("Works nights")
    card.get_by_role("button", name="Save the note").click()
    expect(card).to_contain_text("Note saved")
    refresh(page, raced)
    expect(card).to_contain_text("Note saved")

    card = card_of(page, noted)
    open_more(card)
    card.get_by_label("Note", exact=True).fill("Comes on Tuesdays")
    card.get_by_label("What it is").select_option("pay_stub")
    card.get_by_label("Date on it").fill("2027-01-04")
    card.get_by_role("button", name="Sign at next visit").click()
    expect(card).to_contain_text("back on")
    expect(card).to_contain_text("Note: Comes on Tuesdays")
    expect(card.get_by_label("Date on it")).to_have_value("2027-01-04")
    expect(card.get_by_label("What it is")).to_have_value("pay_stub")
    assert Household.objects.get(code="b").last_note == "Comes on Tuesdays"
    expect(page.get_by_role("link", name="2 Waiting")).to_be_visible()
    expect(page.get_by_role("heading", name="Needs you (1)")).to_be_visible()
    expect(card.locator(".who")).to_contain_text("Waiting")

    card = card_of(page, medicaid)
    open_more(card)
    no_axe_violations(page)
    card.get_by_role("link", name="A letter came").click()
    expect(page.locator("[name=program] :checked, [name=program]:checked")).to_have_attribute(
        "value", "medicaid"
    )

    page.goto(ready.household.get_absolute_url())
    card = card_of(page, ready)
    card.get_by_role("button", name="Mark as filed").click()
    expect(page.locator(".timeline")).to_contain_text("SNAP: Filed")
    expect(card.get_by_role("link", name="Preview")).to_have_count(0)


def test_next_skips_no_card_and_a_phone_opens_on_the_first_buttons(browser_page, dana, now):
    page, rows = browser_page, [enrol(f"{number:02}") for number in range(21)]
    beside(run_night)
    page.set_viewport_size({"width": 360, "height": 640})
    sign_in(page)
    expect(page.get_by_role("button", name="Ask the household").first).to_be_in_viewport(ratio=1)

    page.set_viewport_size({"width": 1366, "height": 768})
    lefts = page.locator(".do > :first-child").evaluate_all("all => all.map(x => x.offsetLeft)")
    assert len(lefts) == 15 and len(set(lefts)) == 1
    for row in rows[:5]:
        card_of(page, row).get_by_role("button", name="Sign at next visit").click()
    expect(page.get_by_role("link", name="5 Waiting")).to_be_visible()
    page.get_by_role("link", name="Next: 6 more households").click()
    expect(page.locator(".card")).to_have_count(6)
    expect(card_of(page, rows[15])).to_be_visible()
    no_axe_violations(page)


def test_a_call_opens_in_sight_keeps_a_note_and_ignores_a_second_click(browser_page, dana, now):
    page, rows = browser_page, [enrol(f"{number:02}") for number in range(12)]
    enrol("11", "medicaid", date(2027, 1, 30))
    beside(run_night)
    sign_in(page)
    card = card_of(page, rows[-1])
    for outcome in ("Spoke to them", "No answer"):
        open_more(card)
        card.get_by_label("Note", exact=True).fill(f"Note on {outcome}")
        card.get_by_role("link", name="Log a call").click()
        expect(card.locator(".dial")).to_be_in_viewport()
        card.get_by_role("button", name=outcome, exact=True).click()
        expect(card).to_contain_text(f"Note: Note on {outcome}")
    card.locator(".call-undo button").click()
    expect(card.locator(".called")).to_contain_text("Spoke to them")
    card.locator(".call-undo button").dispatch_event("click", {"detail": 2})
    refresh(page, rows[-1])
    assert Contact.objects.filter(undone=False).count() == 1
