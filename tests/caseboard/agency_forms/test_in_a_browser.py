from playwright.sync_api import expect

from cases.models import AgencyForm
from cases.packets.agency_forms import library
from tests import renewal_form
from tests.browser import no_axe_violations, sign_in


def test_she_corrects_a_box_and_a_group_of_buttons_and_saves(browser_page, now, dana):
    details = {"name": "Renewal", "programs": ["snap"], "purposes": ["renewal"]}
    form = library.add(renewal_form.blank(), "f.pdf", **details, actor=dana, now=now)
    page = browser_page
    sign_in(page)
    page.goto(form.get_absolute_url())
    page.get_by_role("button", name="Job 1: Employer").click()
    expect(page.get_by_label("About")).to_be_focused()
    page.get_by_label("Whose").select_option("2")
    expect(page.locator('[data-content][value="person2.job1.employer"]')).to_be_attached()
    page.get_by_role("button", name="Done").click()
    expect(page.get_by_role("button", name="Person 2, job 1: Employer")).to_be_focused()
    page.get_by_role("button", name="Homeless (tick for Yes / No)").click()
    page.get_by_label("Tick “No” for").select_option("")
    expect(page.locator('[data-content][value="homeless=yes,"]')).to_be_attached()
    no_axe_violations(page)
    page.get_by_role("button", name="Save and use this form").click()
    expect(page.get_by_text("Saved. Renewal is in use.")).to_be_visible()
    changed = {"EmployerRow1": "person2.job1.employer", "Group1": "homeless=yes,"}
    assert AgencyForm.objects.get().mapping == form.mapping | changed
