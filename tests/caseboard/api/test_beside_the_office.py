"""A sync, beside sheets, undoing, merges, moves and erasure."""

import pytest
from django.utils import timezone

from cases.imports import merging, undo
from cases.imports.importing import import_caseload
from cases.ledger.actors import Actor
from cases.models import AuditEntry, Enrollment, Household
from cases.office.retention import erasing
from cases.papers import storing
from tests import cast
from tests.caseboard.api.calling import ROSA, SNAP, Caller, a_paper
from tests.caseboard.api.test_sync import edit

MINH = {"first_name": "Minh", "last_name": "Tran"}


def sheet(actor, ends):
    rows = f"household_id,name,program,ends\n{ROSA['household_id']},Rosa Vega,snap,{ends}\n"
    return import_caseload(rows.encode(), "a.csv", actor=actor, now=timezone.now())


def take_back(actor):
    return undo.undo_import(undo.last_import(actor.site), actor=actor, now=timezone.now())


def test_a_sheet_does_not_miss_whom_only_a_sync_sent_and_the_timeline_says_which(api, dana):
    sheet(dana, "2027-01-31")
    for city in ("Akron", "Dayton"):
        api.save(household_id="2", **MINH, city=city, enrollments=[SNAP])
    assert not sheet(dana, "2027-01-31").absent
    added, changed = AuditEntry.objects.filter(action="imported", actor__contains="token")
    assert added.text.startswith("Added through the web API with SNAP")
    assert changed.text == "The web API changed city from Akron to Dayton."


@pytest.mark.parametrize(
    ("known", "sent"),
    [("2027-01-31", "2029-01-31"), ("2027-06-30", "2028-06-30"), (None, "2030-01-31")],
)
def test_a_year_that_may_be_mistyped_becomes_a_card(api, known, sent):
    api.save(enrollments=[SNAP | {"ends": known}])
    (warning,) = api.save(enrollments=[SNAP | {"ends": sent}])["warnings"]
    assert "Check the year" in warning["message"]
    assert api.save(enrollments=[SNAP | {"ends": sent}])["result"] == "unchanged"
    (card,) = api.get("board")["items"]
    assert card["lane"] == "needs_you" and "“CRM” gives" in card["decision"]["question"]


def test_an_ordinary_renewal_asks_nothing(api):
    api.save(enrollments=[SNAP])
    assert not api.save(enrollments=[SNAP | {"ends": "2028-01-31"}])["warnings"]
    assert api.get("board")["items"][0]["lane"] == "quiet"


def test_an_import_is_not_undone_from_under_a_later_sync(api, dana):
    api.save(enrollments=[SNAP])
    sheet(dana, "2027-07-31")
    api.save(enrollments=[SNAP | {"ends": "2027-08-31"}])
    with pytest.raises(undo.AllKept, match="“CRM” has worked on Rosa"):
        take_back(dana)


def test_a_date_that_agreed_with_an_undone_sheet_is_taken_when_it_comes_again(api, dana):
    api.save(enrollments=[SNAP | {"ends": "2027-08-31"}])
    sheet(dana, SNAP["ends"])
    assert api.save(enrollments=[SNAP])["result"] == "unchanged"
    take_back(dana)
    assert api.save(enrollments=[SNAP])["result"] == "updated"
    assert Enrollment.objects.get().lane != "quiet"


def test_another_family_cannot_overwrite_a_household_by_a_merged_or_moved_id(api, dana, outsider):
    kept = api.save()["id"]
    merging.merge(kept, cast.enrol("2").household_id, actor=dana, now=timezone.now())
    assert api.post("households", MINH | {"household_id": "2"}).status_code == 409
    edit(Household.objects.get(), Actor.operator(), site=outsider.site)
    theirs = Caller(outsider.user)
    assert theirs.post("households", ROSA | MINH).status_code == 409
    assert theirs.save(city="Akron")["result"] == "updated"


def test_an_erasure_takes_the_replies_only_of_sites_that_had_the_household(api, outsider):
    theirs = Caller(outsider.user)
    for each in (api, theirs):
        each.post("households", ROSA, key="k")
    erase = {"actor": Actor.operator(), "now": timezone.now()}
    erasing.erase(outsider.site.households.get(), **erase)
    assert api.post("households", ROSA, key="k").status_code == 201
    edit(Household.objects.get(), Actor.operator(), site=outsider.site)
    erasing.erase(Household.objects.get(), **erase)
    assert api.post("households", ROSA, key="k").status_code == 410


def test_a_designation_lets_nobody_sign_until_a_person_has_checked_it(api):
    own = {"household_id": api.save(enrollments=[SNAP])["household_id"], "program": "snap"}
    paper = api.post("documents", own | {"kind": "representative_designation", "file": a_paper()})
    assert paper.status_code == 201 and not paper.json()["confirmed"]
    assert "signature_missing" in api.get("board")["items"][0]["gaps"]


def test_a_paper_follows_a_household_that_moves_while_it_is_read(api, outsider, monkeypatch):
    def slowly(*file, prepare=storing.prepare):
        edit(Household.objects.get(), Actor.operator(), site=outsider.site)
        return prepare(*file)

    monkeypatch.setattr(storing, "prepare", slowly)
    api.post(
        "documents",
        {"household_id": api.save()["household_id"], "kind": "identity", "file": a_paper()},
    )
    assert [x.get("documents")["count"] for x in (api, Caller(outsider.user))] == [0, 1]
