import io
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django_otp.plugins.otp_totp.models import TOTPDevice

from caseboard.accounts import recovery
from cases.models import AuditEntry, RecoveryCode, Role, Site, User
from tests.caseboard.accounts.test_signing_in import code, is_in, sign_in

PASSWORD = {"password": "pantry-door-7"}


def shown(page):
    return re.findall(r"<code>((?:\w{4}-){3}\w{4})</code>", page.text)


def at_the_second_step(username="dana"):
    client = Client()
    sign_in(client, username=username)
    return client


def lets_in(typed, username="dana"):
    TOTPDevice.objects.update(throttling_failure_count=0)
    client = at_the_second_step(username)
    client.post("/sign-in/code/", {"code": typed})
    return is_in(client)


@pytest.fixture
def printed(now, dana):
    TOTPDevice.objects.create(user=dana.user)
    return recovery.new_set(dana.user, now)


def test_adding_an_app_shows_ten_once_and_keeps_none_readable(now, signed_in):
    Site.objects.update(requires_code=True)
    signed_in.get("/account/app/")
    page = signed_in.post("/account/app/?next=/households/", {"code": code()}, follow=True)
    codes = shown(page)
    assert len(set(codes)) == 10
    assert 'href="/households/">I have kept them' in page.text
    assert "no-store" in page["Cache-Control"]
    again = signed_in.get("/account/recovery-codes/", follow=True)
    assert not shown(again)
    assert "10 recovery codes left" in again.text
    stored = [*RecoveryCode.objects.values(), *AuditEntry.objects.values()]
    stored = str([stored, [x.get_decoded() for x in Session.objects.all()]]).replace("-", "")
    assert not any(x.replace("-", "") in stored for x in codes)
    assert lets_in(codes[0])


def test_each_works_once_however_it_is_typed(printed):
    assert lets_in(f" {printed[0].upper().replace('-', '  ')} ")
    assert lets_in(printed[1].replace("-", "–"))
    assert not lets_in(printed[0])
    assert not lets_in("- -")
    assert lets_in(code())
    said = [entry.payload["text"] for entry in AuditEntry.objects.filter(action="account")]
    assert "dana used a recovery code, and has 8 left" in said


def test_it_opens_only_its_own_account(printed, luis):
    TOTPDevice.objects.create(user=luis.user)
    assert not lets_in(printed[0], "luis")


def test_two_sign_ins_at_once_cannot_share_one(transactional_db, printed):
    def send(client):
        try:
            return client.post("/sign-in/code/", {"code": printed[0]}).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        answers = pool.map(send, [at_the_second_step(), at_the_second_step()])
    assert sorted(answers) == [200, 302]


def test_guesses_are_slowed_and_a_right_one_is_not_spent_meanwhile(printed, time_machine):
    client = at_the_second_step()
    TOTPDevice.objects.update(throttling_failure_count=7)
    assert "is wrong" in client.post("/sign-in/code/", {"code": "aaaa-aaaa-aaaa-aaaa"}).text
    assert "Too many wrong codes" in client.post("/sign-in/code/", {"code": printed[0]}).text
    time_machine.shift(200)
    page = client.post("/sign-in/code/", {"code": printed[0]}, follow=True)
    assert "You have 9 left" in page.text
    assert TOTPDevice.objects.get().throttling_failure_count == 0


def test_a_new_set_takes_both_steps_and_the_password_and_cancels_the_old(printed):
    client, new = at_the_second_step(), "/account/recovery-codes/new/"
    assert not shown(client.post(new, PASSWORD, follow=True))
    client.post("/sign-in/code/", {"code": printed[0]})
    assert not shown(client.post(new, {"password": "wrong"}, follow=True))
    codes = shown(client.post(new, PASSWORD, follow=True))
    assert (lets_in(printed[1]), lets_in(codes[0])) == (False, True)


def test_someone_whose_app_is_older_than_the_codes_is_told(now, dana):
    TOTPDevice.objects.create(user=dana.user)
    page = at_the_second_step().post("/sign-in/code/?next=/account/", {"code": code()}, follow=True)
    assert "You have no recovery codes" in page.text


def test_none_is_made_without_an_app(signed_in):
    signed_in.post("/account/recovery-codes/new/", PASSWORD, follow=True)
    assert not RecoveryCode.objects.exists()


@pytest.mark.parametrize("way", ["removed", "lost phone", "reset"])
def test_they_are_cancelled(way, printed, dana):
    client = at_the_second_step()
    if way == "removed":
        client.post("/sign-in/code/", {"code": code()})
        client.post("/account/app/remove/", PASSWORD)
    elif way == "lost phone":
        client.force_login(User.objects.create_user("ada", role=Role.ADMINISTRATOR))
        client.post(f"/people/{dana.user.pk}/lost-phone/")
    else:
        call_command("reset_account", "dana", stdout=io.StringIO())
    assert not RecoveryCode.objects.exists()
    assert AuditEntry.objects.filter(payload__text="Cancelled the recovery codes of dana").exists()
