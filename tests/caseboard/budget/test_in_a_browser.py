from playwright.sync_api import expect

from tests.browser import no_axe_violations, sign_in
from tests.cast import enrol

FAMILY = [("Luis", "1988-07-02", "Spouse"), ("Ana", "2018-02-11", "Child")]
FAMILY += [("Ben", "2024-10-30", "Child")]


def test_a_family_of_four_takes_one_screen_and_shows_its_unclaimed_money(browser_page, now, dana):
    page, home = browser_page, enrol(home={"size": None}).household
    sign_in(page)
    page.goto(home.get_absolute_url())
    page.get_by_role("link", name="Estimate").click()
    page.get_by_role("link", name="Add people and costs").click()
    rosa = page.get_by_role("group", name="Person 1")
    rosa.get_by_label("Born").fill("1990-03-14")
    rosa.get_by_label("Income", exact=True).select_option("Wages")
    rosa.get_by_label("Gross a month").first.fill("2,400")
    for number, (name, born, relationship) in enumerate(FAMILY, 2):
        row = page.get_by_role("group", name=f"Person {number}")
        row.get_by_label("First name").fill(name)
        row.get_by_label("Born").fill(born)
        row.get_by_label("Relationship").select_option(relationship)
    page.get_by_label("Rent or mortgage").fill("1100")
    no_axe_violations(page)
    page.get_by_role("button", name="Save").click()

    # $2,400 - $480 - $229 = $1,691, less $255 for shelter. $1,023 - $431 = $592.
    page.get_by_text("SNAP estimate: $592 a month").click()
    expect(page.get_by_role("row", name="Net income")).to_contain_text("$1,436")
    no_axe_violations(page)
    page.goto("/unclaimed/?show=underpaid")
    expect(page.get_by_role("listitem").filter(has_text="Rosa Vega")).to_contain_text(
        "$180 a month"
    )
    page.get_by_role("button", name="Dismiss").click()
    expect(page.get_by_text("Nothing was found")).to_be_visible()
