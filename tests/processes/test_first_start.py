"""A director with no IT person: `caseboard serve`, and then only the browser."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests import carriers
from tests.browser import chromium_at, no_axe_violations
from tests.office import PASSWORD, Office, free_port


def fill(part, **boxes):
    for label, value in boxes.items():
        part.get_by_label(label.replace("_", " "), exact=True).fill(str(value))


def caseload():
    soon = (datetime.now(UTC) + timedelta(days=3)).date()
    rows = [f"T-{n},Rosa,Vega{n},(512) 555-010{n},Dana,Medicaid,{soon}" for n in range(3)]
    text = "\n".join(["Client ID,First name,Last name,Phone,Caseworker,Program,End date", *rows])
    return {"name": "clients.csv", "mimeType": "text/csv", "buffer": text.encode()}


def test_from_an_empty_home_to_a_worked_board_in_texas(tmp_path, monkeypatch):
    port = free_port()
    with carriers.Twilio() as twilio, carriers.Mail("p@ss/word#1%41") as post:
        office = Office(tmp_path / "home", TWILIO_URL=twilio.url)
        with (
            office.running("serve", "--port", port) as server,
            chromium_at(f"http://127.0.0.1:{port}", monkeypatch) as page,
        ):
            link = next(line for line in server.stdout if "/setup/" in line).split()[-1]
            page.goto(link)
            no_axe_violations(page)
            page.get_by_label("Your pantry's name").fill("Bluebonnet Pantry")
            fill(page, Address="4 Pecan St, Austin, TX", Phone="512-555-0100")
            page.get_by_label("State").select_option("Texas")
            page.get_by_label("Time zone").select_option("Central")
            fill(page, Your_name="Dana", Username="dana")
            fill(page, Password=PASSWORD, Password_confirmation=PASSWORD)
            page.get_by_role("button", name="Make the account").click()

            page.get_by_role("link", name="Import a caseload").click()
            page.locator("input[type=file]").set_input_files(caseload())
            for button in ("Upload", "Preview", "Import", "Work the cases and go to the board"):
                page.get_by_role("button", name=button, exact=True).click()
            expect(page.get_by_text("Last night ended")).to_be_visible()
            expect(page.locator("#needs_you article[id^=home-]")).to_have_count(3)
            left = page.get_by_role("list", name="Left to set up")
            expect(left).not_to_contain_text("address and phone")
            no_axe_violations(page)

            left.get_by_role("link", name="Set up texting").click()
            expect(page.locator("#place")).to_contain_text("Texas, Central time")
            texting = page.locator("#texting")
            fill(texting, Account_SID=carriers.ACCOUNT, Auth_token=carriers.TOKEN)
            fill(texting, Sending_number="(614) 555-0100", Phone_to_test_with="512-555-0199")
            texting.get_by_role("button", name="Send a test").click()
            expect(page.get_by_role("status")).to_contain_text("text for (512) 555-0199")
            no_axe_violations(page)

            mail = page.locator("#mail")
            mail.locator("summary").click()
            fill(mail, Mail_server="127.0.0.1", Port=post.port, User_name="dana@pantry.test")
            fill(mail, Password=post.password, Send_from="desk@pantry.test")
            fill(mail, Email_to_test_with="dana@pantry.test")
            mail.get_by_role("button", name="Send a test").click()
            expect(page.get_by_role("status")).to_contain_text("took an email for dana@pantry.test")

            address = page.locator("#address")
            address.locator("summary").click()
            fill(address, Address=f"http://localhost:{port}")
            address.get_by_role("button", name="Send a test").click()
            expect(page.get_by_role("status")).to_contain_text("this Caseboard. Only this computer")

            page.locator("#backups summary").click()
            with page.expect_download() as download:
                page.get_by_role("button", name="Download a backup").click()
            download.value.save_as(tmp_path / "backup.zip")

            page.goto("/")
            expect(left).not_to_contain_text(re.compile("texting|mail"))
            page.goto("/rules/")
            expect(page.get_by_role("main")).to_contain_text(re.compile("Texas|TX"))
            expect(page.get_by_role("main")).not_to_contain_text("Ohio")

    [text], [email] = twilio.sent, post.received
    assert (text["to"], text["from"]) == ("+15125550199", carriers.OFFICE)
    assert "Bluebonnet Pantry" in text["body"]
    assert (email["To"], email["From"]) == ("dana@pantry.test", "desk@pantry.test")

    # The download restores as a Texas office that can reach no one yet.
    trial = Office(tmp_path / "trial")
    assert "saved settings are off" in trial.run("restore", tmp_path / "backup.zip")
    look = (
        "from django.conf import settings as s; from cases.models import Household as h;"
        "print(h.objects.count(), s.CASEBOARD_STATE, s.TIME_ZONE, s.CASEBOARD_MAIL)"
    )
    assert "3 TX America/Chicago False" in trial.run("shell", "-c", look)
    assert not (trial.home / ".env").exists()
