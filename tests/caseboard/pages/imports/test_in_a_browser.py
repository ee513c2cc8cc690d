from django.utils import timezone
from playwright.sync_api import expect

from cases.ledger.actors import Actor
from cases.models import Household
from cases.office.retention.erasing import erase
from tests.browser import no_axe_violations, sign_in
from tests.cases.imports.files import load
from tests.cast import enrol

FILE = """Harbor Light Pantry: renewals
Client #,Name,Cell,Food Stamps exp,Next appt,Shoe size
001,"Vega, Rosa",614-555-0101,1/31/2020,3/31/2030,7
002,Minh Tran,614-555-0102,2/30/2027,,9
003,Rosa Vega,(614) 555-0101,,,7
"""


def test_a_caseworker_moves_in(browser_page, dana):
    page = browser_page
    page.on("dialog", lambda dialog: dialog.accept())
    sign_in(page)
    page.goto("/import/")
    file = {"name": "clients.csv", "mimeType": "text/csv", "buffer": FILE.encode()}
    page.get_by_label("Your spreadsheet").set_input_files(file)
    page.get_by_role("button", name="Upload").click()
    page.get_by_label("Next appt").select_option("medicaid.ends")
    no_axe_violations(page)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("1 row cannot be imported")).to_be_visible()
    page.get_by_role("button", name="Import the other rows").click()
    page.get_by_role("link", name="Compare them").click()
    page.get_by_role("button", name="Merge, and keep 001").click()
    expect(page.get_by_text("No two households look alike")).to_be_visible()
    page.goto("/")
    page.get_by_role("link", name="Check them in one table").click()
    page.get_by_label("Close Rosa Vega, SNAP").check()
    no_axe_violations(page)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("No past dates are left")).to_be_visible()
    assert Household.objects.get().enrollments.get(closed_on=None).program == "medicaid"


def preview(page, text):
    page.goto("/import/")
    file = {"name": "clients.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.get_by_label("Your spreadsheet").set_input_files(file)
    page.get_by_role("button", name="Upload").click()
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("Step 2 of 2")).to_be_visible()


def test_a_caseworker_says_who_a_row_is_and_merges_two_strangers(browser_page, dana):
    page, head = browser_page, "id,name,phone,address,case #,SNAP due\n"
    jon = "614-555-0101,1 Elm St,555,1/31/2030"
    ann = "1,Ann Garcia,614-555-0102,2 Oak St,601,1/31/2030"
    load(f"{head},Jon Smyth,{jon}\n{ann}\n2,Al Poe,,,,1/31/2030")
    page.on("dialog", lambda dialog: dialog.accept())
    sign_in(page)
    preview(page, f"{head},John Smith,{jon}\n1,Bea Garcia,614-555-0103 x2,3 Ash St,602,9/30/2030")
    no_axe_violations(page)
    page.get_by_label("Jon Smyth").check()
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("heading", name="Imported clients.csv")).to_be_visible()
    page.goto(Household.objects.get(code="2").get_absolute_url())
    page.get_by_role("link", name="Details").click()
    page.get_by_role("link", name="Merge with another household").click()
    page.get_by_role("searchbox", name="Search by name, id").fill("smith")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Compare")).to_be_visible()
    no_axe_violations(page)
    page.get_by_role("link", name="Compare").click()
    no_axe_violations(page)
    page.get_by_role("button", name="Merge, and keep CB-00001").click()
    expect(page.get_by_text("Merged into John Smith")).to_be_visible()
    assert sorted(home.first_name for home in Household.objects.all()) == ["Ann", "Bea", "John"]


def test_import_says_so_when_the_upload_was_removed(browser_page, dana):
    sign_in(page := browser_page)
    preview(page, FILE)
    erase(enrol().household, actor=Actor.operator(), now=timezone.now())
    page.get_by_role("button", name="Import the other rows").click()
    expect(page.get_by_text("This upload was removed")).to_be_in_viewport()
