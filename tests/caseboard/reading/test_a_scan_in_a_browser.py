import io
from datetime import date
from decimal import Decimal

from playwright.sync_api import expect
from pypdf import PdfReader

from cases.models import Packet, Scan
from tests import cast
from tests.browser import beside, no_axe_violations, sign_in
from tests.cases.papers.mailroom import days_post, post

PRESS_D_AS_SOON_AS_DRAWN = """() => new MutationObserver((_, observer) => {
    if (!document.getElementById("drop-4")) return;
    observer.disconnect();
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key: "d", bubbles: true}));
}).observe(document.body, {childList: true, subtree: true})"""


def test_six_papers_become_three_right_records_and_no_packet_holds_anothers_page(
    browser_page, reader, monkeypatch, now, dana
):
    page, rows = browser_page, days_post.households()
    post.read_in_this_process(monkeypatch)
    sign_in(page)
    page.get_by_role("link", name="Inbox").click()
    page.get_by_label("Drop letters").set_input_files(
        {"name": "post.pdf", "mimeType": "application/pdf", "buffer": days_post.whole_post()}
    )
    page.get_by_role("button", name="Add papers").click()
    page.get_by_role("link", name="See the pages").click(timeout=60_000)
    papers = page.locator(".papers > section")
    expect(papers).to_have_count(6, timeout=60_000)
    expect(page.get_by_text("Being read")).to_have_count(0, timeout=60_000)
    no_axe_violations(page)

    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").get_by_alt_text("Page 1")).to_be_visible()
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#leaf-7")).to_be_focused()
    page.get_by_role("button", name="Join page 3").click()
    expect(papers).to_have_count(5)
    expect(page.locator("#leaf-3")).to_be_focused()
    page.keyboard.press("c")
    expect(papers).to_have_count(6)
    page.keyboard.press("ArrowRight")
    for label in ("Drop page 4", "Keep page 4"):
        page.keyboard.press("d")
        expect(page.get_by_role("button", name=label)).to_be_visible()
        expect(page.locator("#leaf-4")).to_be_focused()
    page.evaluate(PRESS_D_AS_SOON_AS_DRAWN)
    with page.expect_request(lambda sent: "drop%3A4" in (sent.post_data or "")) as second:
        page.keyboard.press("d")
    assert second.value.resource_type == "xhr"
    expect(page.get_by_role("button", name="Keep page 4")).to_be_visible()
    expect(page.locator("#leaf-4")).to_be_focused()
    expect(page.get_by_text("Being read")).to_have_count(0, timeout=60_000)

    page.get_by_role("link", name="Check the papers").click()
    for left in range(6, 0, -1):
        expect(page.get_by_role("link", name=f"{left} to check")).to_be_visible()
        page.get_by_role("button", name="Confirm").click()
    expect(page.get_by_text("Every paper has been checked")).to_be_visible()
    assert not Scan.objects.exists()

    on_file = [sorted(x.household.documents.values_list("kind", "gross", "pages")) for x in rows]
    assert on_file == [
        [("notice", None, 2), ("pay_stub", Decimal(1800), 1)],
        [("notice", None, 1), ("pay_stub", Decimal(2150), 1)],
        [("pay_stub", Decimal(940), 1), ("utility_bill", Decimal("96.40"), 1)],
    ]
    dues = [[letter.due for letter in row.notices.all()] for row in rows]
    assert dues == [[date(2027, 1, 15)], [date(2027, 1, 20)], []]

    for row in rows:
        cast.paper(row.household, "signed_form")
    beside(cast.run_night)
    for row in rows:
        packet = Packet.objects.filter(enrollment=row).latest("pk")
        sheets = PdfReader(io.BytesIO(packet.file.read())).pages
        text = " ".join(sheet.extract_text() for sheet in sheets)
        assert "Juniper Freight" in text
        assert [x for x in days_post.PEOPLE if x in text] == [row.household.last_name]
