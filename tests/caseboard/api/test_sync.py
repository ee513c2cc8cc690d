from collections import Counter

import pytest
from django.utils import timezone

from cases.imports import merging, undo
from cases.imports.importing import import_caseload
from cases.ledger import edits, watchdog
from cases.ledger.actors import Actor
from cases.ledger.audit import verify
from cases.models import AuditEntry, Enrollment, Household, Person, Site, User
from tests import cast
from tests.caseboard.api import crm
from tests.caseboard.api.calling import ROSA, SNAP, Caller, every_table


def edit(row, actor, **values):
    for name, value in values.items():
        setattr(row, name, value)
    edits.save(row, values, actor=actor, now=timezone.now())


def test_a_client_of_the_description_syncs_1000_twice_and_the_second_run_changes_nothing(api):
    def send(*request):
        response = api.send(*request)
        assert response.status_code == 200, response.content
        return response.json()

    client, ours = crm.Crm(send), [*crm.caseload(1000, timezone.localdate())]
    told = client.push(ours)
    assert Counter(x["result"] for x in told) == {"created": 1000}
    theirs, since = client.pull()
    for sent, read in zip(ours, theirs, strict=True):
        for name in sent.keys() - {"donor_tier", "enrollments", "people"}:
            assert read[name] == sent[name]
        for kind in ("enrollments", "people"):
            assert all(x.items() <= y.items() for x, y in zip(sent[kind], read[kind], strict=True))
    before = every_table()

    told = client.push(ours)
    assert Counter(x["result"] for x in told) == {"unchanged": 1000}
    assert not any(x["warnings"] for x in told)
    assert client.pull(since) == ([], since)
    assert every_table() == before


def test_an_old_value_undoes_nothing_that_the_office_learned_and_a_new_one_is_taken(api, luis):
    api.save(enrollments=[SNAP], city="Columbus")
    edit(Household.objects.get(), luis, phone="+16145550199")
    cast.click(Enrollment.objects.get(), "already_renewed", luis, ends="2027-07-31")

    assert api.save(enrollments=[SNAP], city="Columbus")["result"] == "unchanged"
    saved = api.save(enrollments=[SNAP], city="Dayton", phone="+16145550177")

    warning, about_the_end = saved["warnings"]
    assert about_the_end["field"] == "enrollments.0.ends"
    assert warning["field"] == "phone" and "corrected in Caseboard by Luis" in warning["message"]
    read = api.household()
    assert (read["city"], read["phone"]) == ("Dayton", "+16145550199")
    assert read["enrollments"][0]["ends"] == "2027-07-31"
    assert not watchdog.findings(Enrollment.objects.all(), timezone.localdate())


def test_with_its_version_a_write_overrules_the_office_and_a_stale_one_is_refused(api, luis):
    api.save(enrollments=[SNAP | {"notes": "Call"}], email="rosa@example.org", text_consent="yes")
    stale = api.household()
    edit(Household.objects.get(), luis, city="Akron")

    refused = api.post("households", stale | {"city": "Dayton"})
    assert refused.status_code == 409 and "Luis" in refused.json()["detail"]

    fresh = api.household() | {"city": "Dayton", "email": "", "phone": "+16145550177"}
    fresh["enrollments"][0]["notes"] = ""
    assert api.post("households", fresh).json()["result"] == "updated"
    read = api.household()
    assert (read["city"], read["email"], read["enrollments"][0]["notes"]) == ("Dayton", "", "")
    assert read["text_consent"] == ""  # their yes was for the old number
    before = every_table()
    assert api.post("households", fresh).status_code == 409
    assert every_table() == before


def test_a_letter_makes_a_version_stale(api):
    api.save(enrollments=[SNAP])
    seen = {"household_id": ROSA["household_id"], "version": api.household()["version"]}
    letter = {"household_id": ROSA["household_id"], "program": "snap", "dated": "2027-01-05"}
    assert api.post("letters", letter).status_code == 201
    assert api.post("enrollments", seen | SNAP | {"ends": "2027-07-31"}).status_code == 409


def test_what_was_read_can_be_sent_back_and_changes_nothing(api):
    (sent,) = crm.caseload(1, timezone.localdate())
    del sent["donor_tier"]
    api.save(**sent, shelter_cost=900, utilities="heating", notes="=1+1\nSecond line")
    read, audited = api.household(sent["household_id"]), AuditEntry.objects.count()
    assert read["monthly_income"] == "900.00" and read["notes"] == "=1+1\nSecond line"
    for path, item in [("households", read), *((x, read[x][0]) for x in ("people", "enrollments"))]:
        saved = api.post(path, item).json()
        assert (saved["result"], saved["warnings"]) == ("unchanged", [])
    assert api.household(sent["household_id"]) == read and AuditEntry.objects.count() == audited


def test_people_and_enrollments_can_be_sent_one_at_a_time(api):
    own = {"household_id": api.save(household_size=3)["household_id"]}
    kit = own | {"first_name": "Kit", "last_name": "Vega", "birth_date": "2019-05-06"}
    for path, body in (
        ("people", kit),
        ("people", kit | {"disabled": True}),
        ("enrollments", own | SNAP),
    ):
        assert [api.post(path, body).json()["result"] for _ in "12"] == ["updated", "unchanged"]
    assert (
        Person.objects.get().disabled and api.get("enrollments")["items"][0]["lane"] == "not_worked"
    )
    unborn = api.post("people", kit | {"birth_date": "2091-05-06"})
    assert unborn.status_code == 422 and unborn.json()["errors"][0]["field"] == "birth_date"
    assert api.post("people", kit | {"household_id": "nobody"}).status_code == 404
    assert {x.actor for x in AuditEntry.objects.filter(action="imported")} == {"Dana's token “CRM”"}
    assert not [*verify.chain_damage()]


@pytest.mark.parametrize(
    ("wrong", "field"),
    [
        ({"enrollments": [SNAP | {"ends": "2072-01-31"}]}, "enrollments.0.ends"),
        ({"enrollments": [SNAP | {"starts": "2027-03-01"}]}, "enrollments.0.starts"),
        ({"enrollments": [SNAP, SNAP]}, "enrollments.1.program"),
        ({"people": [{"birth_date": "2001-01-01"}]}, "people.0.first_name"),
        ({"address": "x" * 301}, "address"),
    ],
)
def test_a_wrong_household_is_left_out_whole_and_stops_no_other(api, wrong, field):
    items = [ROSA | wrong, ROSA | {"household_id": "2", "enrollments": [SNAP]}]
    saved = api.post("batch/households", {"items": items}).json()
    assert [x["result"] for x in saved["items"]] == ["invalid", "created"] and saved["refused"] == 1
    assert [x["field"] for x in saved["items"][0]["errors"]] == [field]
    assert [x.code for x in Household.objects.all()] == ["2"]


def test_a_wrong_phone_keeps_no_deadline_off_the_board(api):
    saved = api.save(phone="555", enrollments=[SNAP])
    assert [x["field"] for x in saved["warnings"]] == ["phone"] and api.get("board")["count"] == 1


def test_ids_are_kept_exactly_and_namesakes_apart(api):
    codes = ["0012", "12", "12.0", "n/a", "aB", "Ab", "1e+5", "../x?y#z%", "Ñ / 7", "batch"]
    items = [ROSA | {"household_id": code} for code in codes]
    assert api.post("batch/households", {"items": items}).json()["refused"] == 0
    assert [api.household(code)["household_id"] for code in codes] == codes
    assert api.post("batch/households", {"items": [ROSA, ROSA]}).json()["refused"] == 2


def test_an_id_that_the_office_gave_to_another_family_is_not_overwritten(api):
    cast.enrol("7", home={"first_name": "Minh", "last_name": "Tran"})
    assert api.post("households", ROSA | {"household_id": "7"}).status_code == 409
    api.save()
    assert api.save(first_name="Bea", last_name="Okafor")["result"] == "updated"


def test_both_ids_of_a_merged_household_can_go_on_being_sent(api, dana):
    kit = {"first_name": "Kit", "last_name": "Vega"}
    one = ROSA | {"enrollments": [SNAP], "people": [kit | {"work_hours": 10}]}
    two = one | {"household_id": "2", "phone": "+16145550177", "people": [kit | {"work_hours": 20}]}
    batch = {"items": [two, one]}
    gone, kept = (x["id"] for x in api.post("batch/households", batch).json()["items"])
    merging.merge(kept, gone, actor=dana, now=timezone.now())
    api.post("batch/households", batch)
    before = every_table()
    told = api.post("batch/households", batch).json()["items"]
    assert [(x["id"], x["result"]) for x in told] == [(kept, "unchanged")] * 2
    assert every_table() == before
    read = api.household("2")
    assert (read["phone"], read["merged_ids"]) == (ROSA["phone"], ["2"])


def test_a_moved_household_is_not_added_again_and_a_token_of_every_site_says_which(api, outsider):
    api.save()
    edit(Household.objects.get(), Actor.operator(), site=outsider.site)
    assert "moved" in api.post("households", ROSA).json()["detail"]
    director = Caller(User.objects.create_user("ida", all_sites=True, site=Site.objects.create()))
    assert director.post("households", ROSA).status_code == 409
    assert director.save(site="Another pantry", city="Akron")["result"] == "updated"
    assert Household.objects.get().city == "Akron"


def test_the_last_sheet_can_still_be_undone_after_a_sync(api, dana):
    sheet = b"household_id,name,program,ends\n9,Minh Tran,snap,2027-03-31\n"
    import_caseload(sheet, "a.csv", actor=dana, now=timezone.now())
    api.save()
    undo.undo_import(undo.last_import(dana.site), actor=dana, now=timezone.now())
    assert [x.code for x in Household.objects.all()] == [ROSA["household_id"]]
