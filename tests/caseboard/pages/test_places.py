from collections import Counter
from datetime import date

import pytest
from django.urls import get_resolver

from cases.ledger.audit import log
from cases.models import AuditEntry, Enrollment, Notice, Reply, Role, User
from nightdesk.models import Job
from nightdesk.visit import DESK, Visit
from tests import cast
from tests.pages import form_on, forms, words


def test_no_two_views_share_a_routes_name():
    areas = [x for x in get_resolver().url_patterns if getattr(x, "app_name", "") is None]
    named = {(route.name, route.callback) for area in areas for route in area.url_patterns}
    assert max(Counter(name for name, _ in named).values()) == 1


def test_nights_and_status_are_in_an_administrators_menu_and_open_to_a_caseworker(signed_in, dana):
    def menu():
        return {x.text for x in forms(signed_in.get("/households/"), ".drop a")}

    assert "Calls" in menu() and menu().isdisjoint({"Nights", "Status"})
    assert [signed_in.get(x).status_code for x in ("/nights/", "/status/")] == [200, 200]
    User.objects.update(role=Role.ADMINISTRATOR)
    assert {"Nights", "Status"} < menu()


def test_a_caseworker_learns_of_a_failure_and_whom_to_tell_without_its_tokens(
    signed_in, luis, now, monkeypatch
):
    User.objects.filter(username="luis").update(role=Role.ADMINISTRATOR)
    row, fault = cast.enrol(), "The model used the night's budget of 900 tokens"
    monkeypatch.setattr(Visit, "park", lambda visit, parked: visit.fail(fault))
    cast.run_night()
    assert Job.objects.get().outcome == "failed"
    log.record(row, "fallback", f"{fault}.", actor=DESK, now=now)
    asked = AuditEntry.objects.get(action="asked")

    def said():
        timeline = signed_in.get(f"/households/{row.household_id}/latest/?everything")
        whys = (signed_in.get(x) for x in (f"/why/card/{row.pk}/", f"/why/{asked.pk}/"))
        return [words(page) for page in (timeline, *whys)]

    on_the_board = words(signed_in.get("/night/line/"))
    assert "1 case failed." in on_the_board and "Status" not in on_the_board
    assert on_the_board.count("Tell Luis") == 1
    assert "could not finish its work" in (board := words(signed_in.get("/")))
    assert "tokens" not in board
    for text in said():
        assert "Tell Luis, who runs Caseboard" in text
        assert "tokens" not in text and "Night desk" not in text
    signed_in.force_login(User.objects.get(username="luis"))
    assert all(fault in text for text in (*said(), words(signed_in.get("/"))))


def test_the_inbox_has_texts_at_both_addresses_but_not_for_a_volunteer(signed_in, dana, now):
    for n in range(6):
        Reply.objects.create(site=dana.site, sid=n, body=f"Hi {n}", received_at=now, in_tray=True)
    assert "Inbox 6 waiting" in words(signed_in.get("/households/"))
    for address in ("/mail/?texts=2", "/replies/?page=2"):
        assert "Hi 5" in (text := words(signed_in.get(address))) and "Hi 0" not in text
    User.objects.update(role=Role.VOLUNTEER)
    text = words(signed_in.get("/mail/"))
    assert "Hi 0" not in text and "6 waiting" not in text


@pytest.mark.parametrize("page", ["/enrollments/{}/change/", "/admin/cases/enrollment/{}/change/"])
def test_a_hidden_field_keeps_what_is_stored(signed_in, now, page):
    User.objects.update(role=Role.ADMINISTRATOR, is_staff=True)
    row = cast.enrol(program="liheap", pipp_reverify_on=date(2027, 5, 3))
    address = page.format(row.pk)
    typed = {"program": "snap", "pipp_reverify_on": "soon", "expansion_adult": "on", "member": "Al"}
    sent = signed_in.post(address, form_on(signed_in.get(address), "program") | typed)
    assert sent.status_code == 302
    stored = Enrollment.objects.values_list(*typed).get()
    assert stored == ("snap", date(2027, 5, 3), False, "")


def test_a_letter_opens_on_the_case_that_its_link_names_and_never_guesses(signed_in, now, dana):
    snap = cast.enrol()
    address = f"/households/{snap.household_id}/letters/add/"

    def opened(query=""):
        return form_on(signed_in.get(f"{address}?{query}"), "program")

    assert opened()["program"] == ["snap"]
    ana, _ = (cast.enrol(program="medicaid", member=name) for name in ("Ana", "Ben"))
    cast.enrol(program="medicaid", member="Cy", ends=date(2027, 9, 30))
    elsewhere = cast.enrol("HL-005", "liheap")
    for query in ("", "program=wic&case=x", f"case={elsewhere.pk}"):
        assert opened(query)["program"] == [""]
    assert opened("program=liheap")["program"] == ["liheap"]
    theirs = opened(f"program=medicaid&case={ana.pk}") | {"dated": "2027-01-05"}
    assert (theirs["program"], theirs["cases"]) == (["medicaid"], ["Ana", "Ben"])

    signed_in.post(address, theirs | {"kind": "overpayment", "amount": "90"})
    signed_in.post(address, theirs | {"program": "snap", "members": "Dee"})
    assert [x.enrollment for x in Notice.objects.order_by("pk")] == [ana, snap]


@pytest.mark.parametrize(
    ("form", "typed", "result"),
    [
        ("consent/", {"phone": "+16145550104", "texts": "yes"}, "They said yes"),
        ("link/", {}, "Revoke the link"),
        ("programs/add/", {"program": "liheap", "case_number": "H-77"}, "Case H-77"),
        (
            "authority/add/",
            {"kind": "release", "programs": "snap", "signed_on": "2027-01-04"},
            "Signed Mon Jan 4",
        ),
        ("note/", {"note": "She moved"}, "She moved"),
    ],
)
def test_a_form_lands_where_its_result_shows(signed_in, now, settings, form, typed, result):
    settings.CASEBOARD_URL = "https://pantry.example"
    address = cast.enrol().household.get_absolute_url() + form
    assert result in words(signed_in.post(address, typed, follow=True))
