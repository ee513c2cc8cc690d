"""SQLite has one writer, and a large import is one long transaction."""

import threading
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone
from playwright.sync_api import expect

from cases.imports import importing
from cases.models import AuditEntry, Household
from tests import cast
from tests.browser import beside, card_of, open_more, sign_in
from tests.office import eventually
from tests.pages import fields_of, form_on, forms, words

pytestmark = pytest.mark.django_db(transaction=True)


@contextmanager
def an_import(actor):
    """A real one, stopped after it has written its rows."""
    written, go_on = threading.Event(), threading.Event()

    def progress(stage, *_):
        if stage == "Saving households":
            written.set()
            go_on.wait(100)

    def work():
        tables = importing.understood(b"household_id,name\nB,Minh Tran", "big.csv", actor.site)
        run = importing.new_run("big.csv", actor, timezone.now())
        importing.import_tables(tables, run, actor=actor, now=timezone.now(), progress=progress)
        connection.close()

    thread = threading.Thread(target=work)
    thread.start()
    try:
        assert written.wait(100)
        yield
    finally:
        go_on.set()
        thread.join()


def test_reading_goes_on_and_is_recorded_afterwards(now, signed_in, dana, settings, time_machine):
    settings.CASEBOARD_IDLE_MINUTES = 30
    row = cast.enrol()
    paper = cast.paper(row.household, "identity")
    time_machine.shift(timedelta(days=8))  # so that the board has cases to check
    with an_import(dana):
        for url in ("/?q=vega", "/households/?q=vega", row.household.get_absolute_url()):
            assert "Rosa Vega" in signed_in.get(url).text
        assert signed_in.get(paper.get_absolute_url()).status_code == 200
        for _ in range(3):
            time_machine.shift(timedelta(minutes=20))
            assert "An import is being saved" in signed_in.get("/status/").text
    signed_in.get("/")
    assert AuditEntry.objects.get(action="viewed").actor == "Dana"


def test_a_form_is_handed_back_whole_and_then_goes_through(now, signed_in, dana):
    url = "/households/add/"
    typed = form_on(signed_in.get(url), "phone") | {"last_name": 'O"Dell <b>', "notes": "One\nTwo"}
    with an_import(dana):
        held = signed_in.post(url, typed)
        assert held.status_code == 503 and "An import" in words(held) and "disk" not in held.text
    signed_in.post(url, fields_of(forms(held)[0]))
    assert Household.objects.get(last_name='O"Dell <b>').notes == "One\nTwo"


def test_a_click_waits_in_the_browser_and_is_not_lost(now, browser_page, dana):
    page, row = browser_page, cast.enrol()
    beside(cast.run_night)
    sign_in(page)
    card = card_of(page, row)
    with an_import(dana):
        card.get_by_role("button", name="Ask the household").click()
        expect(card).to_contain_text("An import")
        open_more(card)
        stalled = []  # the first click's resend, so that the second comes while it is on its way
        page.route("**/decisions/**", lambda route: stalled.append(route), times=1)
        page.wait_for_event("request", lambda request: "x-held" in request.headers)
        with page.expect_response("**/consent/"):
            card.get_by_role("button", name="They want no texts").click()
        assert stalled[0].request.headers["x-held"]
        stalled[0].continue_()
    expect(card).to_contain_text("back on")
    eventually(lambda: Household.objects.filter(text_consent=False).exists())

    page.goto("/households/add/")
    page.get_by_label("Last name").fill("Okafor")
    Household.objects.filter(code="B").delete()
    with an_import(dana):
        page.get_by_role("button", name="Save").dblclick()
        expect(page.get_by_role("status")).to_contain_text("An import")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Okafor")
    assert Household.objects.filter(last_name="Okafor").count() == 1
