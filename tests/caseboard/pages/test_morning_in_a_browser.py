import pypdf
from playwright.sync_api import expect

from caseboard.demo import papers
from cases.models import Filing
from tests.browser import beside, card_of, no_axe_violations, open_more, sign_in
from tests.cases.ledger.lifecycle.steps import letter
from tests.cast import click, complete, enrol, paper, run_night


def test_from_a_question_to_a_filed_packet(now, browser_page, dana, tmp_path):
    page, row = browser_page, enrol()
    paper(row.household, "signed_form")
    paper(row.household, "pay_stub", days_old=60)
    stub = tmp_path / "stub.pdf"
    stub.write_bytes(papers.pay_stub("Rosa Vega", "Corner Market", now.date(), 1800, "monthly"))

    sign_in(page)
    page.get_by_role("button", name="Run the night now").click()
    card = card_of(page, row)
    expect(card).to_contain_text("over 45 days old")
    no_axe_violations(page)

    card.get_by_role("button", name="Ask the household").click()
    expect(card).to_contain_text("No message can go")
    expect(card.get_by_role("button", name="Call")).to_be_visible()
    expect(card).to_be_focused()
    expect(page.locator("#live")).to_contain_text("Chose to ask the household")

    open_more(card)
    card.get_by_label("File").first.set_input_files(stub)
    card.get_by_label("What it is").select_option("pay_stub")
    card.get_by_label("Date on it").fill("2027-01-08")
    card.get_by_label("Gross amount").fill("eighteen")
    card.locator("[name=frequency]").select_option("monthly")
    no_axe_violations(page)
    card.get_by_role("button", name="Add the paper").click()
    expect(card.locator("> .problem")).to_contain_text("Not saved. Gross")
    card.get_by_label("Gross amount").fill("$1,800")
    card.get_by_role("button", name="Add the paper").click()

    with page.expect_download() as download:
        card.get_by_role("link", name="Download").click()
    text = "".join(sheet.extract_text() for sheet in pypdf.PdfReader(download.value.path()).pages)
    assert "Corner Market" in text and row.case_number in text

    card.get_by_role("button", name="Mark as filed").dblclick()
    expect(card.get_by_text("Renewed", exact=True)).to_be_visible()
    assert Filing.objects.get().filed_by == "Dana"

    page.set_viewport_size({"width": 320, "height": 640})
    for address in ("/", row.household.get_absolute_url(), "/households/", "/counter/?q=vega"):
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        no_axe_violations(page)


def test_a_refresh_keeps_what_is_being_typed(now, browser_page, dana):
    page, row = browser_page, complete(enrol())
    sign_in(page)
    card = card_of(page, row)
    open_more(card)
    note = card.get_by_label("Note", exact=True)
    note.fill("She will come on Tues")

    beside(run_night)
    page.evaluate("htmx.trigger(document.body, 'board-changed')")

    expect(page.get_by_text("The board has changed")).to_be_visible()
    expect(note).to_have_value("She will come on Tues")
    expect(note).to_be_focused()

    page.context.clear_cookies()
    card.get_by_role("button", name="Save the note").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    expect(page.locator(".card")).to_have_count(0)


def test_a_member_left_out_of_a_renewal_gets_a_line_of_their_own(browser_page, dana, now):
    ana, ben = (enrol(program="medicaid", member=name) for name in ("Ana", "Ben"))
    beside(letter, ana, due="2027-01-20")
    beside(click, ana, "filed_themselves", dana)
    page = browser_page
    sign_in(page)
    page.get_by_role("link", name="1 Waiting").click()
    card = card_of(page, ana)
    card.locator(".do summary", has_text="Renewed").click()
    form = card.locator(".do details[open]")
    form.get_by_label("Last covered day").fill("2029-01-31")
    form.get_by_role("checkbox", name="Ben").uncheck()
    form.get_by_role("button", name="Save").click()
    expect(card).to_contain_text("unusually long")
    no_axe_violations(page)
    card.get_by_role("button", name="Save anyway").click()
    expect(card.locator(f"#card-{ben.pk}")).to_contain_text("Medicaid for Ben")


def test_a_click_is_not_dropped_while_its_card_is_being_refreshed(now, browser_page, dana):
    page, row = browser_page, enrol()
    beside(run_night)
    sign_in(page)
    page.route(f"**/cards/{row.pk}/", lambda route: None, times=1)  # it never answers
    with page.expect_request(f"**/cards/{row.pk}/"):
        page.evaluate(f"htmx.trigger(document.body, 'household-{row.household_id}')")
    card = card_of(page, row)
    card.get_by_role("button", name="Sign at next visit").click()
    expect(card).to_contain_text("back on")
