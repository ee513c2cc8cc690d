"""Tries each operation of the description as every role. A new one fails until it has a request."""

from datetime import date

import pytest
from django.db import transaction
from django.test import Client

from caseboard.api import tokens
from cases.ledger import people
from cases.ledger.actors import Actor
from cases.models import ApiToken, Decision, Packet, Role, Site, User
from cases.papers import letters
from cases.papers.letter_details import NoticeDetails
from tests import cast
from tests.caseboard.api.calling import SNAP, Caller, a_paper, every_table

SECRET = "Zebulon"
OF_A_CASEWORKER = {
    *("save_household", "save_households", "change_household", "save_person", "save_enrollment"),
    *("give_answer", "list_activity"),
}
OF_READING = ("ApiToken", "Revision", "FeedClock", "AuditEntry", "Chain")


@pytest.fixture
def home(dana, now):
    """At a site of its own, with a row in every list, a filed packet and an open question."""
    site = Site.objects.create(name="Their pantry")
    row = cast.complete(cast.enrol(f"{SECRET}/1", site=site, home={"last_name": SECRET}))
    cast.enrol(f"{SECRET}/1", "liheap", date(2027, 1, 15), site=site)
    by = {"actor": Actor.operator(), "now": now}
    people.save(row.household, [people.Change("kit", {"first_name": "Ana"})], **by)
    letters.add_notice(row.household, NoticeDetails("snap", date(2027, 1, 2)), **by)
    cast.run_night()
    cast.click(row, "filed", Actor.operator(), how="mail")
    return row.household


def requests(home):
    """Each is about this household, and succeeds for its own caseworker."""
    own = {"household_id": home.code, "site": home.site.name}
    asked = Decision.objects.get(enrollment__household=home, state="open")
    bodies = {
        "save_household": own | {"city": "Akron"},
        "save_households": {"items": [own | {"city": "Akron"}]},
        "change_household": {"city": "Akron"},
        "save_person": own | {"first_name": "Kit"},
        "save_enrollment": own | SNAP | {"notes": "Called"},
        "add_document": own | {"kind": "identity", "file": a_paper()},
        "record_letter": own | {"program": "snap", "dated": "2027-01-05"},
        "give_answer": {"decision": asked.pk, "choice": "ask_household"},
    }
    ids = {
        "download_document": home.documents.first().pk,
        "download_packet": Packet.objects.filter(enrollment__household=home).first().pk,
    }
    for path, methods in Client().get("/api/v1/openapi.json").json()["paths"].items():
        for method, operation in methods.items():
            name = operation["operationId"]
            assert operation["security"], name
            address = path.format(household_id=home.code, id=ids[name] if "{id}" in path else 0)
            yield name, (method, address, None if method == "get" else bodies[name])


def tried(caller, request):
    """The reply, and whether anything but the record of reading changed. It is then taken back."""
    with transaction.atomic():
        before = request[0] == "get" or every_table(but=OF_READING)
        response = caller.send(*request)
        changed = request[0] != "get" and every_table(but=OF_READING) != before
        transaction.set_rollback(True)
    return response, changed


def test_each_role_may_do_what_it_may_on_the_pages(home):
    each = [*requests(home)]
    for role in Role.values:
        caller = Caller(User.objects.create_user(role, role=role, site=home.site))
        for name, request in each:
            response, changed = tried(caller, request)
            if role == Role.VOLUNTEER and name in OF_A_CASEWORKER:
                assert (response.status_code, changed) == (403, False), name
                continue
            assert response.status_code in (200, 201), (role, name, response.content)
            assert changed == (request[0] != "get"), name
            assert SECRET.encode() in response.getvalue() or name.startswith("download"), name


def test_no_role_at_another_site_sees_or_changes_anything(home, dana):
    each, site = [*requests(home)], Site.objects.create(name="Another pantry")
    for role in Role.values:
        caller = Caller(User.objects.create_user(role, role=role, site=site))
        for name, (method, path, body) in each:
            if name.startswith("list_") and not (
                role == Role.VOLUNTEER and name in OF_A_CASEWORKER
            ):
                page = caller.get(path, household_id=home.code, since="2000-01-01")
                assert (page["count"], page["removed"], caller.get(path)["items"]) == (0, [], [])
                path += f"?site={home.site_id}"
            unsaid = {k: x for k, x in (body or {}).items() if k != "site"}
            for sent in [body] if name.startswith("save_household") else [body, unsaid or None]:
                response, changed = tried(caller, (method, path, sent))
                assert response.status_code in (403, 404, 422) and not changed, (role, name)
                assert SECRET not in response.json()["detail"], name
    assert caller.save(household_id=home.code)["id"] != home.pk  # an id is a site's own


def test_nothing_opens_without_a_live_token_not_even_to_someone_signed_in(home):
    boss = User.objects.create_superuser("boss", site=home.site)
    signed_in, revoked, wrong = Caller(boss), Caller(boss, "Old"), Caller(boss)
    signed_in.client = Client()
    signed_in.client.force_login(boss)
    wrong.client = Client(headers={"Authorization": f"Bearer {wrong.secret[:-1]}é"})
    tokens.revoke(ApiToken.objects.get(name="Old"), actor=Actor.of(boss), now=boss.date_joined)
    gone = Caller(User.objects.create_user("gone", site=home.site))
    User.objects.filter(username="gone").update(is_active=False)
    each, before = [*requests(home)], every_table()
    for caller in (signed_in, revoked, wrong, gone):
        for name, request in each:
            response = caller.send(*request)
            assert response.status_code == 401 and "token" in response.json()["detail"], name
    assert every_table() == before


def test_a_token_follows_its_owners_present_role_and_site_and_opens_no_page(api, outsider):
    api.save()
    assert api.send("get", "/").url.startswith("/sign-in/")
    User.objects.update(role=Role.VOLUNTEER)
    assert api.post("households", {"household_id": "2"}).status_code == 403
    User.objects.update(site=outsider.site)
    assert api.get("households")["count"] == 0
