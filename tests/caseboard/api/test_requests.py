"""What holds for any request: retries, the rate limit, and errors."""

import errno
import sqlite3
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from caseboard import housekeeping
from caseboard.api import changes, rate, retries
from caseboard.backup import nightly
from cases.imports.sync import saving
from cases.ledger.actors import Actor
from cases.models import ApiReply, Household
from cases.office.retention import erasing
from tests.caseboard.api.calling import ROSA, SNAP, Caller, a_paper, every_table


def test_a_retry_gets_the_first_reply_and_undoes_nothing_since(api, luis):
    first = api.post("households", ROSA | {"city": "Akron"}, key="k")
    api.save(city="Dayton")
    again = api.post("households", ROSA | {"city": "Akron"}, key="k")
    assert (again.status_code, again.json()) == (201, first.json())
    assert again["Idempotent-Replayed"] and Household.objects.get().city == "Dayton"
    assert api.post("households", ROSA, key="k").status_code == 422
    assert Caller(luis.user).post("households", ROSA, key="k").status_code == 200


def test_a_key_tells_two_files_apart_and_a_refusal_does_not_use_it_up(api):
    body = {"household_id": ROSA["household_id"], "kind": "identity", "file": a_paper()}
    assert api.post("documents", body, key="k").status_code == 404
    api.save()
    assert [api.post("documents", body, key="k").status_code for _ in "12"] == [201, 201]
    assert api.post("documents", body | {"file": a_paper("Other")}, key="k").status_code == 422


def test_a_retry_waits_for_the_first_request_unless_its_server_stopped(
    api, monkeypatch, time_machine
):
    during, save = [], saving.save

    def retried_meanwhile(*args, **options):
        during.append(api.post("households", ROSA, key="k"))
        return save(*args, **options)

    with monkeypatch.context() as patched:
        patched.setattr(retries, "PATIENCE", 0)
        patched.setattr(saving, "save", retried_meanwhile)
        assert api.post("households", ROSA, key="k").status_code == 201
    assert [(x.status_code, x["Retry-After"]) for x in during] == [(409, "5")]
    ApiReply.objects.update(status=None)
    time_machine.shift(retries.ABANDONED + timedelta(seconds=1))
    assert api.post("households", ROSA, key="k").json()["result"] == "unchanged"


def test_erasure_leaves_nothing_in_a_reply_and_a_late_retry_does_not_bring_them_back(api):
    body = ROSA | {"household_id": "Zebulon-1", "last_name": "Zebulon", "enrollments": [SNAP]}
    api.post("households", body, key="Zebulon")
    api.get("households")
    erasing.erase(Household.objects.get(), actor=Actor.operator(), now=timezone.now())
    assert api.post("households", body, key="Zebulon").status_code == 410
    assert "Zebulon" not in repr(every_table())


def test_replies_are_kept_for_a_day(api, time_machine, monkeypatch, settings, tmp_path):
    settings.CASEBOARD_HOME = tmp_path
    monkeypatch.setattr(nightly, "is_due", lambda now: False)
    for key in "12":
        api.post("households", ROSA, key=key)
        time_machine.shift(timedelta(hours=13))
    housekeeping.keep_house(timezone.now())
    assert ApiReply.objects.count() == 1


def test_a_persons_tokens_share_a_limit_and_are_told_how_long_to_wait(
    api, dana, luis, monkeypatch, time_machine
):
    monkeypatch.setattr(rate, "MOST", 2)
    callers = (api, api, Caller(luis.user), Caller(dana.user))
    replies = [caller.send("get", "letters") for caller in callers]
    assert [x.status_code for x in replies] == [200, 200, 200, 429]
    time_machine.shift(int(replies[-1]["Retry-After"]))
    assert api.send("get", "letters").status_code == 200


def test_whatever_is_wrong_with_a_request_the_reply_is_a_plain_message(api):
    def raw(body, kind="application/json", path="households"):
        return api.client.generic("POST", f"/api/v1/{path}", body, kind)

    wrong_values = [
        *({"household_id": x} for x in ("", "x" * 101, [], "\ud800", "a\nb")),
        *({"household_size": -1}, {"monthly_income": "NaN"}, {"monthly_income": 1e300}),
        *({"notes": "\ud800"}, {"text_consent": "perhaps"}, {"lastname": "x"}, {"site": "9" * 99}),
        *({"enrollments": [SNAP | {"ends": x}]} for x in ("2027-02-30", "0027-01-31", 5, {})),
        *({"enrollments": [{"program": "wic"}]}, {"people": [None]}),
    ]
    queries = ("limit=1001", "limit=0", "offset=-1", "cursor=x", "since=soon", "since=9999-12-31")
    replies = {
        400: [
            raw("{"),
            raw(b"\xff"),
            raw("[" * 100_000),
            raw("x", "multipart/form-data", "documents"),
        ],
        404: [
            api.send("get", x)
            for x in ("", "docs", "/api/v2/", "households/%00", f"packets/{9**30}/file")
        ],
        405: [api.send("delete", "households/1")],
        413: [raw(" " * 3_000_000)],
        422: [
            *(raw(""), raw("[]"), raw("null"), raw("{}", path="documents")),
            api.post("batch/households", {"items": [ROSA] * 201}),
            api.post("letters", {"household_id": "1", "program": "snap", "dated": ""}),
            *(api.post("households", ROSA | x) for x in wrong_values),
            *(api.send("get", f"households?{x}") for x in queries),
        ],
    }
    replies[400].append(api.client.get("/api/v1/households", HTTP_HOST="elsewhere.invalid"))
    for status, each in replies.items():
        assert [x.status_code for x in each] == [status] * len(each)
        assert all(
            x.json()["detail"].endswith(".") and "no-store" in x["Cache-Control"] for x in each
        )
    named = api.post("households", ROSA | {"enrollments": [SNAP | {"end": "2027-01-31"}]})
    assert named.json()["detail"] == "enrollments.0.end: There is no such field."
    assert not Household.objects.exists()


def failing(error):
    def fail(*args, **options):
        raise error

    return fail


@pytest.mark.parametrize(
    ("error", "status"), [(OSError(errno.ENOSPC, "full"), 503), (KeyError("Zebulon"), 500)]
)
def test_a_failure_is_json_too_and_leaves_its_key_free(api, monkeypatch, error, status):
    with monkeypatch.context() as patched:
        patched.setattr(saving, "save", failing(error))
        response = api.post("households", ROSA, key="k")
    assert response.status_code == status and "Zebulon" not in response.json()["detail"]
    assert api.post("households", ROSA, key="k").status_code == 201


def test_while_nothing_can_be_saved_a_list_is_read_but_never_said_to_be_unchanged(api, monkeypatch):
    since = api.get("households")["next_since"]
    api.save()
    busy = OperationalError()
    busy.sqlite_errorcode = sqlite3.SQLITE_BUSY
    monkeypatch.setattr(changes, "_tick", failing(busy))
    page = api.get("households")
    assert (page["count"], page["next_since"]) == (1, None)
    assert api.send("get", f"households?since={since}")["Retry-After"]


def test_a_guess_at_the_api_works_or_is_refused_and_never_misleads(api):
    assert api.post("households/", ROSA | {"household_id": "7"}).status_code == 201
    assert api.get("households/", since="2027-01-01T00:00:00 00:00")["count"] == 1
    guesses = ("/7/", "?page=2", "?since=2027-01-01T10:00:00", "?since=2030-01-01T00:00:00Z")
    assert {api.send("get", f"households{x}").status_code for x in guesses} == {422}
    (warning,) = api.send("patch", "households/7", {"phone": None, "city": ""}).json()["warnings"]
    assert warning["field"] == "phone" and "version" in warning["message"]
