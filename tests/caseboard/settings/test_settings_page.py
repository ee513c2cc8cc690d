from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from django.utils import timezone

from caseboard import first_account, pulsing
from caseboard.configuring import saved, sealed
from caseboard.pages.settings import place, texting
from cases.messages.outbox.daytime import zones_of
from cases.models import AuditEntry, Enrollment, Role, Setting, Site, User
from cases.rules.pack import STATES
from tests import carriers, cast
from tests.nightdesk.fake_providers import KEY, fake_provider

ACCOUNT = {"account": carriers.ACCOUNT, "token": carriers.TOKEN, "sender": "614-555-0100"}


@pytest.fixture
def twilio(settings, monkeypatch):
    monkeypatch.setattr(texting, "PAUSES", (0,))
    with carriers.Twilio() as fake:
        settings.TWILIO_URL = fake.url
        yield fake


def mail_boxes(post, **more):
    server = {"server": "127.0.0.1", "port": post.port, "login": "pat", "sender": "d@pantry.test"}
    return server | more


def start(client, **typed):
    passwords = dict.fromkeys(("password1", "password2"), "pantry-door-7")
    return client.post(
        "/setup/", {"code": first_account.code(), "username": "pat"} | passwords | typed
    )


def test_every_state_and_zone_can_be_chosen():
    assert set(place.STATE_NAMES) == STATES
    assert {zone for state in STATES for zone in zones_of(state)} == set(place.ZONE_NAMES)
    assert all(map(zones_of, STATES))


def test_the_first_start_assumes_no_state_and_no_one_of_two_zones(client, db, settings):
    assert "required" in str(start(client, state="").context["form"].errors["state"])
    assert "Texas has more than one" in start(client, state="TX", time_zone="").text
    assert not User.objects.exists()
    assert start(client, state="CA", time_zone="", phone="213-555-0100").status_code == 302
    assert (settings.CASEBOARD_STATE, settings.TIME_ZONE) == ("CA", "America/Los_Angeles")
    assert Site.first().phone == "213-555-0100"


def test_the_first_start_keeps_the_environments_state(client, db, settings, monkeypatch):
    monkeypatch.setenv("CASEBOARD_STATE", "OH")
    assert start(client, state="TX", time_zone="").status_code == 302
    assert (settings.CASEBOARD_STATE, settings.TIME_ZONE) == ("OH", "America/New_York")


def test_what_is_left_shrinks_and_can_be_hidden(client, db, now):
    start(client, state="OH", address="1 Elm St", phone="614-555-0100")
    cast.enrol()
    page = client.get("/").text
    assert "Set up texting" in page and "Add your address" not in page
    assert "Left to set up" not in client.post("/settings/hide-list/", follow=True).text


def test_a_new_state_and_zone_move_today_and_recheck_every_case(director, time_machine):
    row = cast.enrol()
    time_machine.move_to("2027-01-09T06:00Z")
    assert "until you choose" in director.page().get_text()
    director.send("place", state="HI")
    assert timezone.localdate().day == 8
    director.client.get("/")
    assert Site.first().rules_edition.endswith(" HI")
    assert Enrollment.objects.get(pk=row.pk).recheck_on > timezone.localdate()


def test_another_process_follows_within_seconds(db, settings, monkeypatch):
    monkeypatch.setattr(saved, "FRESH_FOR", 0)
    saved.write({"CASEBOARD_STATE": "TX"})
    assert settings.CASEBOARD_STATE == "OH"
    task = SimpleNamespace(request=SimpleNamespace(delivery_info={"routing_key": "chores"}))
    pulsing._began("a task", task)
    pulsing._ended("a task", task)
    assert settings.CASEBOARD_STATE == "TX"


def test_a_secret_is_never_shown_stored_or_audited_and_is_kept_if_left_empty(director, twilio):
    director.send("texting", **ACCOUNT)
    assert "Twilio took a text" in director.send("texting", "test", to="6145550199")
    with_a_slip = director.client.post("/settings/texting/", {"texting-token": carriers.TOKEN})
    kept = [*Setting.objects.values(), *AuditEntry.objects.values()]
    assert carriers.TOKEN not in f"{director.page()}{with_a_slip.text}{kept}"
    assert len(twilio.sent) == 1


def test_a_failed_text_says_why_in_the_pages_words(director, twilio, monkeypatch):
    said = director.send("texting", "test", **ACCOUNT | {"token": "wrong"}, to="6145550199")
    assert "failed. Twilio refused the account. Check the Account SID and the auth token." in said
    twilio.faults.append((400, 21212))
    said = director.send("texting", "test", **ACCOUNT, to="6145550199")
    assert "The sending number is not a number on this Twilio account" in said
    assert "Give a phone" in director.send("texting", "test")

    def the_carrier_refuses(seconds):
        twilio.sent[-1] |= {"status": "undelivered", "error_code": 30034}

    monkeypatch.setattr(texting.time, "sleep", the_carrier_refuses)
    assert "not registered for texting" in director.send("texting", "test", to="6145550199")


def test_the_environment_wins_box_by_box(director, settings, monkeypatch):
    monkeypatch.setenv("TWILIO_AUTH_TOKEN", "the-operators")
    settings.TWILIO_AUTH_TOKEN = "the-operators"
    director.send("texting", **ACCOUNT)
    assert (settings.TWILIO_AUTH_TOKEN, settings.TWILIO_FROM) == ("the-operators", carriers.OFFICE)
    assert director.page().select_one("[name=texting-token]").has_attr("disabled")
    assert "the-operators" not in str(director.page())
    assert not Setting.objects.filter(name="TWILIO_AUTH_TOKEN").exists()


def test_a_stale_page_overwrites_nothing_but_may_be_sent_twice(director, settings):
    stale = director.form("texting")
    for _ in range(2):
        assert "saved" in director.send("texting", form=stale, **ACCOUNT)
    assert "Not saved" in director.send("texting", form=stale, **ACCOUNT | {"sender": "55555"})
    assert "Not saved" in director.send("texting", "remove", form=stale)
    assert settings.TWILIO_FROM == carriers.OFFICE
    director.send("texting", "remove")
    assert (settings.TWILIO_FROM, Setting.objects.count()) == ("", 0)


def test_mail_is_encrypted_beyond_this_computer_and_can_be_removed(director, settings):
    typed = {"server": "smtp.example.org", "sender": "d@pantry.test"}
    director.send("mail", **typed, login="d@pantry.test", password=" a:b@c%41/ ")
    assert (settings.EMAIL_USE_TLS, settings.EMAIL_HOST_PASSWORD) == (True, " a:b@c%41/ ")
    director.send("mail", port=465)
    assert settings.EMAIL_PORT == 587  # the password was not typed for the new port
    director.send("mail", port=465, password="new")
    assert (settings.EMAIL_USE_SSL, settings.EMAIL_USE_TLS) == (True, False)
    director.send("mail", "remove")
    assert (settings.CASEBOARD_MAIL, settings.EMAIL_HOST_PASSWORD) == (False, "")


def test_a_mail_test_names_a_wrong_password_and_a_dead_server(director):
    with carriers.Mail("right") as post:
        said = director.send("mail", "test", **mail_boxes(post, password="wrong"))
        assert "refused the password. Check the user name and password." in said
        director.send("mail", password="right")
        assert "took an email for pat@pantry.test" in director.send("mail", "test")
    assert "could not be reached" in director.send("mail", "test")


@pytest.mark.parametrize("provider", ["anthropic", "bedrock"])
def test_a_models_key_is_used_and_goes_nowhere_new(
    provider, director, settings, monkeypatch, tmp_path
):
    assert "nothing to reach" in director.send("model", "test")
    with fake_provider(provider, settings, monkeypatch, tmp_path) as fake:
        fake.think = lambda results: "ready"
        typed = {"provider": provider, "address": fake.url}
        if provider == "anthropic":
            assert "key is in the environment" in director.send("model", "test", **typed)
            monkeypatch.delenv("ANTHROPIC_API_KEY")
        assert "refused the key" in director.send("model", "test", **typed, api_key="wrong")
        director.send("model", api_key=KEY)
        assert "answered" in director.send("model", "test")
        assert "Type the key" in director.send("model", "test", address=f"{fake.url}/other")
    assert KEY not in str(director.page())
    director.send("model", provider="local")
    assert not Setting.objects.exists()


@pytest.mark.parametrize(
    ("typed", "said"),
    [("http://board.example.org", "https://"), ("board.example.org/a", "nothing after it")],
)
def test_a_public_address_is_only_a_secure_sites_name(typed, said, director):
    assert said in director.send("address", address=typed)


def test_an_address_takes_effect_and_cannot_be_changed_from_itself(director, settings):
    director.client.defaults |= {"HTTP_HOST": "localhost"}
    director.send("address", address="Board.Example.org/")
    assert settings.CASEBOARD_URL == "https://board.example.org"
    assert settings.SESSION_COOKIE_SECURE
    director.client.defaults |= {
        "HTTP_HOST": "board.example.org",
        "HTTP_X_FORWARDED_PROTO": "https",
    }
    assert "lock everyone out" in director.send("address", address="borad.example.org")
    assert "lock everyone out" in director.send("address", "remove")


def test_an_address_that_leads_elsewhere_fails_its_test(director):
    director.client.defaults |= {"HTTP_HOST": "localhost"}
    with carriers.Twilio() as other:
        assert "not this Caseboard" in director.send("address", "test", address=other.url)
    with carriers.closed_port() as port:
        assert "Nothing answers" in director.send(
            "address", "test", address=f"http://127.0.0.1:{port}"
        )


def test_a_folder_must_exist_and_stand_apart(director, settings, tmp_path):
    for wrong in (tmp_path / "absent", "relative", "~nobody-here", "/" + "x" * 900):
        assert "no such folder" in director.send("watching", folder=wrong)
    for ours in (tmp_path, settings.CASEBOARD_HOME):
        assert "of its own" in director.send("watching", folder=ours)
    (drop := tmp_path / "drop").mkdir()
    director.send("watching", folder=f'"{drop}"')
    assert str(drop) == settings.CASEBOARD_WATCH_DIR
    assert "of its own" in director.send("backups", folder=drop)


def test_a_backup_is_tested_downloaded_and_never_left_in_the_clear(director, settings, tmp_path):
    (drive := tmp_path / "drive").mkdir()
    words = "correct horse battery"
    assert "differ" in director.send("backups", passphrase=words, again="other")
    said = director.send("backups", "test", folder=drive, passphrase=words, again=words)
    assert "read back whole" in said
    assert [x.name for x in drive.iterdir()] == ["caseboard-nightly-2027-01-08.zip.encrypted"]
    reply = director.client.post("/settings/backup/")
    assert reply.filename.endswith(".encrypted") and not reply.getvalue().startswith(b"PK")

    Setting.objects.filter(name__in=sealed.SECRETS).update(value="under another key")
    saved.refresh()
    assert "cannot be read" in director.send("backups", "test")
    assert "cannot be read" in director.client.post("/settings/backup/", follow=True).text
    assert "Type this again" in director.page().get_text()


def test_a_secret_that_came_back_with_a_problem_must_be_typed_again(director):
    words = dict.fromkeys(("backups-passphrase", "backups-again"), "correct horse battery")
    sent = director.form("backups") | words | {"backups-folder": "/not/there"}
    page = BeautifulSoup(director.client.post("/settings/backups/", sent).text, "html.parser")
    assert [x["name"] for x in page.select("#backups [required]")] == [*words]
    assert "Not saved yet" in page.select_one("#backups").get_text()


def test_restored_settings_reach_no_one_until_turned_on(director, settings):
    cast.enrol()
    director.send("texting", **ACCOUNT)
    director.send("place", state="CA")
    saved.pause()
    saved.refresh()
    assert (settings.TWILIO_AUTH_TOKEN, settings.CASEBOARD_STATE) == ("", "CA")
    assert "not in force" in director.client.get("/").text
    director.client.post("/settings/resume/")
    assert settings.TWILIO_AUTH_TOKEN == carriers.TOKEN


def test_a_site_is_changed_and_added_once(director):
    site = Site.first()
    key, path = f"site-{site.pk}", f"/settings/sites/{site.pk}/"
    stale = director.form(key)
    assert "Phone" in director.send(key, path=path, phone="614-555-010")
    director.send(key, path=path, name="North", phone="614-555-0100")
    assert "Not saved" in director.send(key, form=stale, path=path, address="1 Elm St")
    director.send("site-new", path="/settings/sites/", name="South")
    assert "already" in director.send("site-new", path="/settings/sites/", name="south")
    assert [*Site.objects.values_list("name", "phone")] == [
        ("North", "614-555-0100"),
        ("South", ""),
    ]


def test_one_sites_administrator_changes_only_her_own_site(client, outsider):
    site = outsider.user.site
    client.force_login(User.objects.create_user("ada", role=Role.ADMINISTRATOR, site=site))
    page = client.get("/settings/").text
    assert site.name in page and "Texting" not in page
    for path in ("texting", "backup", "resume", "sites"):
        assert client.post(f"/settings/{path}/").status_code == 403


def test_the_demo_keeps_no_setting(director, settings):
    settings.CASEBOARD_DEMO = True
    assert "demo sends nothing" in director.send("texting", "test", **ACCOUNT)
    assert not Setting.objects.exists()
