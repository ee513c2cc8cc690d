"""Papers, letters and answers."""

import pytest
from django.utils import timezone

from cases.decisions import answering, confirmations, menu
from cases.ledger.actors import Actor, NotAllowed
from cases.messages.portal import signing
from cases.models import ApiToken, AuditEntry, Document, Filing, Notice
from cases.papers import authorizing, letters, storing
from cases.rules.facts import FILING_CHOICES
from cases.rules.kinds import CHOICES
from nightdesk import queueing
from tests import cast
from tests.caseboard.api.calling import a_paper, every_table

OWN = {"household_id": "HL-004"}


@pytest.fixture
def row(api):
    return cast.enrol()


@pytest.mark.parametrize(
    "said", [{"kind": "pay_stub", "dated": "2027-01-05", "gross": "900", "hours": "40"}, {}]
)
def test_a_paper_sent_twice_is_stored_once_and_each_download_is_on_record(api, row, said):
    body = OWN | said | {"file": a_paper()}
    first, again = api.post("documents", body), api.post("documents", body)
    assert (first.status_code, again.status_code) == (201, 200) and first.json() == again.json()
    assert Document.objects.get().confirmed == bool(said)
    assert first.json()["gross"] == ("900.00" if said else None)
    assert api.send("get", first.json()["url"]).getvalue().startswith(b"%PDF")
    assert AuditEntry.objects.get(action="viewed").actor == "Dana's token “CRM”"
    Document.objects.update(shared=True)
    assert api.send("get", first.json()["url"]).status_code == 409


def test_a_wrong_paper_is_refused_plainly(api, row):
    for wrong, words in (
        ({"kind": "signed_form"}, "program: Choose the program"),
        ({"kind": "identity", "dated": "2028-01-05"}, "Check the year"),
        ({"kind": "identity", "date": "2027-01-05"}, "date: There is no such field"),
        ({"file": b"\x00\x01 no paper"}, "paper.pdf"),
    ):
        response = api.post("documents", OWN | {"file": a_paper()} | wrong)
        assert response.status_code == 422 and words in response.json()["detail"]
    assert not Document.objects.exists()


@pytest.mark.parametrize(
    "said",
    [
        {"kind": "proofs", "due": "2027-01-20", "asks": ["income", "address"]},
        {"kind": "renewal", "ends": "2027-02-28"},
        {"kind": "approval", "ends": "2027-07-31", "benefit": "300"},
        {"kind": "approval", "ends": "2031-07-31"},
        {"kind": "denial"},
        {"kind": "overpayment", "amount": "250"},
        {"kind": "time_limit", "person": "Rosa Vega", "months_used": 2},
        {"program": "medicaid", "members": ["Kit Vega"]},
    ],
)
def test_a_letter_sent_twice_is_recorded_once(api, row, said):
    body = OWN | {"program": "snap", "dated": "2027-01-05"} | said
    first, before = api.post("letters", body), every_table()
    again = api.post("letters", body)
    assert (first.status_code, again.status_code) == (201, 200) and first.json() == again.json()
    assert every_table() == before and first.json()["count"] == Notice.objects.count() == 1


def test_sending_them_again_brings_back_nothing_that_the_office_took_away(api, row, dana):
    sent = {
        "letters": OWN | {"program": "snap", "dated": "2027-01-05", "ends": "2027-02-28"},
        "documents": OWN | {"kind": "pay_stub", "gross": "900", "file": a_paper()},
    }
    assert [api.post(*each).status_code for each in sent.items()] == [201, 201]
    by = {"actor": dana, "now": timezone.now()}
    letters.remove_notice(Notice.objects.get(), **by)
    storing.correct(Document.objects.get(), storing.Details("other"), True, **by)
    before = every_table()
    assert [api.post(*each).status_code for each in sent.items()] == [200, 200]
    assert every_table() == before


def test_a_question_is_answered_once_and_not_after_the_case_has_changed(api, row):
    def answer():
        asked = api.get("board")["items"][0]["decision"]
        return {"decision": asked["id"], "choice": "ask_household"}

    cast.run_night()
    stale = answer()
    cast.paper(row.household, "signed_form")
    assert api.post("answers", stale).status_code == 409
    cast.run_night()
    fresh = answer()
    assert [api.post("answers", fresh).status_code for _ in "12"] == [201, 409]
    queueing.settle()
    (given,) = api.get("answers")["items"]
    assert (given["state"], given["answered_by"]) == ("applied", "Dana's token “CRM”")
    assert cast.lane(row) == "waiting"


def test_a_menu_choice_names_the_cards_version_and_an_unusual_date_is_asked_about(api, row):
    (card,) = api.get("board")["items"]
    body = {"enrollment": row.pk, "choice": "already_renewed", "values": {"ends": "2031-07-31"}}
    assert api.post("answers", body).status_code == 422
    assert api.post("answers", body | {"version": "old"}).status_code == 409
    body["version"] = card["version"]
    sure = api.post("answers", body).json()["sure"]
    assert api.post("answers", body | {"sure": sure}).json()["state"] == "applied"


def test_no_choice_files_by_either_way_of_answering(api, row):
    cast.complete(row)
    cast.run_night()
    (card,) = api.get("board")["items"]
    assert {name for name, x in CHOICES.items() if x.stores == "filing"} == FILING_CHOICES
    for way in ({"decision": card["decision"]["id"]}, {"enrollment": row.pk}):
        for choice in FILING_CHOICES:
            body = way | {"choice": choice, "version": card["version"]}
            assert api.post("answers", body).status_code == 403
    assert cast.lane(row) == "ready" and not Filing.objects.exists()


def test_the_services_themselves_refuse_a_token_that_would_file_or_sign(api, row):
    cast.complete(row)
    cast.run_night()
    by, asked = (
        {"actor": Actor.of_token(ApiToken.objects.get()), "now": timezone.now()},
        cast.asked(row),
    )
    before = every_table()
    for act in (
        lambda: answering.answer(asked.pk, "filed", **by),
        lambda: menu.act(row.pk, "filed_themselves", **by),
        lambda: confirmations.record(asked.pk, "123", **by),
        lambda: authorizing.take_back(row.household, 1, **by),
        lambda: signing.sign(row.household, "snap", "Rosa Vega", "", **by),
    ):
        with pytest.raises(NotAllowed, match="needs a person"):
            act()
    assert every_table() == before


def test_reading_is_on_record_once_a_day(api, row, time_machine):
    for _ in "12":
        for _ in "12":
            api.get("households")
            assert api.get("interviews/HL-004")["size"] == 3
        time_machine.shift(86400)
    read = AuditEntry.objects.filter(action="viewed", actor="Dana's token “CRM”")
    assert [x.chain.household_id for x in read.order_by("pk")] == [None, row.household_id] * 2
