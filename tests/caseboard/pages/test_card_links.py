from nightdesk import nights
from tests.browser import browser_page, sign_in, worker  # noqa: F401
from tests.cast import complete, enrol

COVERED = """() => [...document.querySelectorAll('.line a')].filter(link => {
    link.scrollIntoView({block: 'center'});
    const box = link.getClientRects()[0];
    const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return !link.contains(hit);
}).map(link => link.textContent)"""


def test_no_link_on_a_card_is_covered_wherever_its_text_wraps(browser_page, dana, now):  # noqa: F811
    page = browser_page
    complete(enrol())
    nights.start(actor=dana, now=now)
    sign_in(page)
    page.get_by_role("button", name="Mark as filed").first.wait_for()
    page.get_by_role("link", name="Preview").wait_for()

    for width in range(320, 1500, 60):
        page.set_viewport_size({"width": width, "height": 768})
        assert page.evaluate(COVERED) == [], width
