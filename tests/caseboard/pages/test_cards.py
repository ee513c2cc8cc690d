from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from cases.models import AuditEntry, Decision, Document, Filing
from nightdesk import queueing
from tests.cast import asked, click, complete, enrol, lane, paper, run_night
from tests.pages import card_page, words

pytestmark = pytest.mark.usefixtures("now")
HTMX = {"HX-Request": "true", "HX-Current-URL": "http://testserver/?q=vega"}


@pytest.fixture
def ready(db, now):
    row = complete(enrol())
    run_night()
    return row


def press(client, decision, choice, **values):
    return client.post(
        f"/decisions/{decision.pk}/answer/", {"choice": choice, **values}, headers=HTMX
    )


def test_a_click_is_recorded_and_left_to_the_worker(signed_in, ready):
    response = press(signed_in, asked(ready), "filed", confirmation="A-77")
    assert "Applying your answer" in response.text and "<html" not in response.text
    assert not Filing.objects.exists()
    queueing.settle()
    assert Filing.objects.get().confirmation == "A-77"
    assert "Confirmation A-77" in card_page(signed_in, ready).text


def test_the_second_of_two_clicks_is_told_who_answered(signed_in, ready, luis):
    decision, other = asked(ready), Client()
    other.force_login(luis.user)
    press(signed_in, decision, "filed")
    assert "Dana already answered" in press(other, decision, "hold").text
    queueing.settle()
    assert "Dana already answered" in press(signed_in, decision, "filed").text
    assert Filing.objects.count() == 1


def test_a_click_on_an_outdated_card_is_refused_with_the_fresh_one(signed_in, ready):
    decision = asked(ready)
    paper(ready.household, "pay_stub", days_old=0)
    assert "this case has changed" in press(signed_in, decision, "filed").text
    queueing.settle()
    assert not Filing.objects.exists()


@pytest.mark.parametrize("csrf_checked", [False, True])
def test_an_expired_sign_in_sends_the_whole_page_to_sign_in(ready, csrf_checked):
    response = press(Client(enforce_csrf_checks=csrf_checked), asked(ready), "filed")
    assert response["HX-Redirect"].startswith("/sign-in/")
    assert not response.content
    assert asked(ready)


def test_a_bad_value_names_its_field_and_changes_nothing(signed_in, ready):
    response = press(signed_in, asked(ready), "filed", on="2027-02-30")
    assert (response.status_code, response.text[:10]) == (400, "When (on):")
    assert press(signed_in, asked(ready), "rescue").status_code == 400
    assert press(signed_in, asked(ready), "nonsense").status_code == 400
    assert asked(ready)


def test_an_answer_can_be_undone_from_the_card(signed_in, ready, dana):
    decision = click(ready, "filed", dana)
    assert f"/decisions/{decision.pk}/undo/" in signed_in.get("/lanes/waiting/").text
    signed_in.post(f"/decisions/{decision.pk}/undo/", headers=HTMX)
    queueing.settle()
    assert (lane(ready), Filing.objects.count()) == ("ready", 0)


def test_a_filed_case_is_marked_renewed_and_that_too_can_be_undone(signed_in, ready, dana):
    click(ready, "filed", dana)
    values = {"choice": "renewed", "ends": "2028-01-31"}
    card = signed_in.post(f"/cards/{ready.pk}/act/", values, headers=HTMX).text
    assert lane(ready) == "quiet"
    undo = f"/decisions/{Decision.objects.get(choice='renewed').pk}/undo/"
    assert undo in card
    signed_in.post(undo)
    ready.refresh_from_db()
    assert (ready.ends, ready.lane) == (date(2027, 1, 31), "waiting")


def test_a_card_takes_a_note_and_a_call_back_date(signed_in, ready):
    signed_in.post(f"/cards/{ready.pk}/note/", {"note": "Works nights", "reached": "on"})
    values = {"choice": "call_back", "until": "2027-01-12"}
    card = signed_in.post(f"/cards/{ready.pk}/act/", values, headers=HTMX).text
    assert "Works nights" in card and "Last contact Today" in words(card_page(signed_in, ready))
    assert "back on <b>Tue Jan 12" in card


def test_a_file_that_is_no_paper_is_refused_by_name(signed_in, ready):
    before = Document.objects.count()
    upload = {"file": SimpleUploadedFile("stub.pdf", b"MZ not a paper"), "kind": "pay_stub"}
    response = signed_in.post(f"/cards/{ready.pk}/upload/", upload, headers=HTMX)
    assert (response.status_code, response.text[:15]) == (400, "stub.pdf is not")
    assert Document.objects.count() == before


def test_files_need_sign_in_and_opening_one_is_audited(signed_in, ready):
    packet = asked(ready).packet
    for row in (packet, Document.objects.first()):
        assert Client().get(row.get_absolute_url()).url.startswith("/sign-in/")
        response = signed_in.get(row.get_absolute_url() + "?download")
        assert response.getvalue().startswith(b"%PDF")
        assert response["Content-Disposition"].startswith("attachment")
    assert AuditEntry.objects.filter(action="viewed", actor="Dana").count() == 2
