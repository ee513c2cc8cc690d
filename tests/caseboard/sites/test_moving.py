from datetime import date

import pytest

from cases.decisions import permissions
from cases.imports import merging, undo
from cases.ledger import edits, entries
from cases.lib.refusal import Refusal
from cases.models import Caseworker, Household, Message, Permission, Task
from cases.office.retention import holdings
from cases.papers import authorizing
from nightdesk import queueing
from tests.cases.imports.files import load, load_people
from tests.cast import asked, complete, enrol, run_night
from tests.pages import form_on, words

SHEET = "id,name,phone,caseworker,program,ends\n7,Rosa Vega,6145550104,Dana,snap,1/31/2027\n"


@pytest.fixture
def rosa(director, north):
    load(SHEET, director)
    return Household.objects.get()


def move(home, site, actor, now):
    home.site = site
    edits.save(home, ["site"], actor=actor, now=now)
    home.refresh_from_db()


def test_nothing_of_the_old_site_goes_with_it(client, director, rosa, north, now):
    day, old = now.date(), {"site": rosa.site, "household": rosa}
    Task.objects.create(caseworker=rosa.caseworker, planned_on=day, first_on=day, **old)
    Message.objects.create(key="k", channel="sms", state="sent", created_at=now, **old)
    permissions.grant(rosa, "income_stale", "ask_household", actor=director, now=now)
    authorizing.record(rosa, authorizing.Terms("release", ("snap",), day), actor=director, now=now)
    url = f"/households/{rosa.pk}/move/"
    typed = form_on(client.get(url), "seen") | {"site": north.pk}
    assert "It moved from Harbor to North" in words(client.post(url, typed, follow=True))
    entries.rebuild([rosa.pk])
    rosa.refresh_from_db()
    assert (rosa.caseworker, Task.objects.get().caseworker) == (None, None)
    for rows in (x for x in holdings.rows(rosa) if hasattr(x.model, "site")):
        assert {row.site for row in rows} <= {north}, rows.model
    assert Permission.objects.get().revoked_at
    assert authorizing.held_by(rosa)[0].ended_on == day
    assert "has just been moved" in words(client.post(url, typed | {"code": "70"}))


def test_a_ready_packet_is_drafted_again_in_the_new_sites_name(director, north, now):
    row = complete(enrol())
    run_night()
    before = asked(row).packet
    move(row.household, north, director, now)
    queueing.settle()
    assert asked(row).kind == "file_packet" and asked(row).packet.sha256 != before.sha256


def test_the_admin_clears_the_caseworker_too(client, rosa, north):
    url = f"/admin/cases/household/{rosa.pk}/change/"
    client.post(url, form_on(client.get(url), "seen") | {"site": north.pk})
    assert list(Household.objects.values_list("site", "caseworker")) == [(north.pk, None)]


def test_a_move_needs_both_sites_and_a_free_id(client, director, dana, rosa, north, now):
    with pytest.raises(Refusal, match="another site"):
        move(rosa, north, dana, now)
    enrol("7", site=north, home={"first_name": "Minh"})
    url = f"/households/{rosa.pk}/move/"
    typed = form_on(client.get(url), "seen") | {"site": north.pk}
    assert "Minh Vega has the id 7 at North" in words(client.post(url, typed))
    client.post(url, typed | {"code": "N-7"})
    assert north.households.get(code="N-7") == rosa
    rosa.refresh_from_db()
    rosa.caseworker = Caseworker.objects.get()
    with pytest.raises(Refusal, match="works at another site"):
        edits.save(rosa, ["caseworker"], actor=director, now=now)


@pytest.mark.parametrize(
    "sheet", [SHEET, SHEET.replace("\n7,", "\n70,"), "name,phone\nRosa Vega,\n", "id\n007\n"]
)
def test_the_old_sheet_does_not_bring_it_back(director, dana, rosa, north, now, sheet):
    move(rosa, north, director, now)
    report = load(sheet, dana)
    assert "has moved to another site" in report.warnings[0].message
    assert (report.errors, report.as_json()["moved"], Household.objects.get()) == ([], 1, rosa)


def test_the_old_site_can_still_list_people_reuse_the_id_and_not_undo_it(
    director, dana, rosa, north, now
):
    move(rosa, north, director, now)
    with pytest.raises(undo.AllKept):
        undo.undo_import(undo.last_import(dana.site), actor=dana, now=now)
    listed = load_people("household_id,first_name\n7,Ana\n", dana)
    assert (listed.errors, listed.moved) == ([], 1)
    assert load("id,name\n7,Minh Tran", dana).households_created == 1
    assert load(SHEET, dana).moved == 1


def test_its_row_casts_no_doubt_on_a_namesake_who_stays(director, rosa, north, now):
    sheet = "id,name,phone\n7,Rosa Vega,6145550104\n8,{} Vega,6145550177\n"
    load(sheet.format("Rosa"), director)
    move(rosa, north, director, now)
    report = load(sheet.format("Roza"), director)
    assert (report.households_created, report.households_updated, report.moved) == (0, 1, 1)


def test_a_merged_id_stays_with_its_site_and_works_again_on_return(
    director, nora, harbor, rosa, north, now
):
    twin = enrol("8", ends=date(2027, 1, 31)).household
    merging.merge(rosa.pk, twin.pk, actor=director, now=now)
    move(rosa, north, director, now)
    assert load("id,name\n8,Minh Tran", nora).households_created == 1
    assert load("id,name\n8,Rosa Vega", director).moved == 1
    move(rosa, harbor, director, now)
    back = load("id,name\n7,Rosa Vega\n8,Rosa Vega", director)
    assert (back.moved, back.households_created, back.errors) == (0, 0, [])
