from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from cases.messages.portal import limits, links
from cases.models import Document, Link, Nudge
from tests import cast
from tests.caseboard.portal import phone


def addresses(page):
    return [page + x for x in ("", "send/income/", "call/", "sign/snap/", "sign/snap/form.pdf")]


def test_without_a_public_address_there_is_no_link(rosa, now):
    assert links.link_for(rosa.household, now) == ""
    assert not Link.objects.exists()


def test_a_link_is_reused_until_it_would_expire_too_soon(client, page, page_of, rosa, time_machine):
    time_machine.shift(timedelta(days=38))
    assert page_of(rosa) == page
    time_machine.shift(timedelta(days=2))
    newer = page_of(rosa)
    assert newer != page
    assert client.get(page).status_code == 200
    time_machine.shift(timedelta(days=21))
    assert [client.get(x).status_code for x in (page, newer)] == [404, 200]


def test_a_link_typed_from_a_letter_in_capitals_works(client, page):
    typed = "/h/" + page[3:-1].upper()
    assert "Hello, Rosa" in client.get(typed, follow=True).text


def test_a_revoked_link_looks_like_one_that_never_was(client, page, page_of, rosa, dana, now):
    phone.unlock(client, page)
    links.revoke(rosa.household, actor=dana, now=now)
    never = client.get("/h/nosuchlink/")
    assert "Este enlace no funciona" in never.text
    for address in addresses(page):
        for response in (client.get(address), client.post(address)):
            assert (response.status_code, response.text) == (404, never.text)
    assert "Last 4 digits" in client.get(page_of(rosa) + "sign/snap/").text


def test_one_households_link_reaches_nothing_of_anothers(client, page, page_of, rosa):
    other = cast.enrol("HL-9", home={"first_name": "Minh", "last_name": "Tran"}, case_number="4411")
    medicaid = cast.enrol("HL-9", "medicaid", other.ends, case_number="4411")
    stub, theirs = cast.paper(other.household, "pay_stub"), page_of(other)
    assert phone.unlock(client, page, "4411").status_code == 400
    shown = phone.unlock(client, page)

    # Rosa's proof of who she is opens nothing under the other link.
    for address in (theirs + "sign/snap/", theirs + "sign/snap/form.pdf"):
        assert "Last 4 digits" in client.get(address).text
    assert "Last 4 digits" in phone.sign(client, theirs, shown).text
    assert client.get(page + "sign/medicaid/form.pdf").url == page
    for address in addresses(page):
        assert b"Minh" not in client.get(address, follow=True).content

    # Nor does anything that she posts choose the household.
    ids = {"household": other.household_id, "enrollment": other.pk}
    phone.send(client, page, "income", phone.photo(), **ids)
    client.post(page + "call/", ids)
    phone.sign(client, page, shown)
    assert list(Document.objects.filter(household=other.household)) == [stub]
    assert rosa.household.documents.count() == 2
    assert not Nudge.objects.filter(enrollment__in=[other, medicaid]).exists()

    # And a link is no sign-in.
    for staff in ("/", other.household.get_absolute_url(), stub.get_absolute_url()):
        assert client.get(staff).status_code == 302


def test_the_same_photo_from_two_households_tells_neither_of_the_other(client, page, page_of):
    phone.send(client, page_of(cast.enrol("HL-9")), "income", phone.photo())
    assert "We got it" in phone.send(client, page, "income", phone.photo()).text


def test_a_link_used_too_much_rests_for_an_hour(client, page, page_of, monkeypatch, time_machine):
    monkeypatch.setitem(limits.LIMITS, "request", (2, timedelta(hours=1)))
    assert [client.get(page).status_code for _ in range(3)] == [200, 200, 429]
    assert client.get(page_of(cast.enrol("HL-9"))).status_code == 200
    time_machine.shift(timedelta(minutes=61))
    assert client.get(page).status_code == 200


def test_the_page_needs_no_cookie_to_take_a_photo(page):
    bare = Client(enforce_csrf_checks=True)
    assert "We got it" in phone.send(bare, page, "income", phone.photo()).text
    assert not bare.cookies


def test_a_caseworker_makes_copies_and_revokes_a_link(signed_in, page_of, rosa):
    home = rosa.household.get_absolute_url()
    assert "Make a link" in signed_in.get(home, {"show": "messages"}).text
    made = signed_in.post(home + "link/", follow=True)
    assert f'data-copy="https://pantry.example{page_of(rosa)}"' in made.text
    assert "Make a link" in signed_in.post(home + "link/revoke/", follow=True).text
    assert not links.live(timezone.now()).exists()


@pytest.mark.parametrize("control", ["link/", "link/revoke/"])
def test_another_pantry_cannot_touch_the_link(client, outsider, page, rosa, control):
    client.force_login(outsider.user)
    assert client.post(rosa.household.get_absolute_url() + control).status_code == 404
    assert links.live(timezone.now()).count() == 1
