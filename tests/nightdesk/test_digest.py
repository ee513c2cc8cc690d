import re
from datetime import date, timedelta

import pytest
from django.core import mail
from django.utils import timezone

from cases.decisions import permissions
from cases.messages.outbox.sending import send_due
from cases.models import Caseworker, Enrollment, Message, Role, Site, User
from nightdesk import digest, digest_links, digest_tasks
from nightdesk.models import Job, Night
from tests.cast import click, complete, enrol, run_night

QUIET = date(2027, 9, 30)


@pytest.fixture
def at(time_machine, now):
    """Moves to an hour of January 2027. The 8th is a Friday."""

    def move(day, hour, minute=0):
        moment = now.replace(day=day, hour=hour, minute=minute)
        time_machine.move_to(moment.timestamp())
        return moment

    return move


@pytest.fixture(autouse=True)
def _mail_at_2_am(db, settings, at):
    settings.CASEBOARD_MAIL = True
    settings.CASEBOARD_URL = "https://pantry.example"
    at(8, 2)


def worker(name, site=None, **fields):
    fields = {"email": f"{name.lower()}@pantry.example"} | fields
    return Caseworker.objects.create(site=site or Site.first(), name=name, **fields)


def case_of(caseworker, code, first_name="Rosa", **fields):
    return enrol(code, home={"caseworker": caseworker, "first_name": first_name}, **fields)


def director(**fields):
    return User.objects.create(
        username="pat", email="pat@pantry.example", role=Role.SUPERVISOR, **fields
    )


def bodies(prefix="digest:"):
    found = Message.objects.filter(key__startswith=prefix)
    return {message.to.partition("@")[0]: message.body for message in found}


def test_each_caseworker_hears_of_their_own_cases_at_their_own_hour(at):
    needs = case_of(worker("Dana"), "A")
    complete(case_of(worker("Luis", digest_hour=9), "B", "Minh"))
    run_night()

    for hour, minute, sent in (6, 59, 0), (7, 0, 1), (8, 59, 1), (9, 0, 2):
        send_due(at(8, hour, minute))
        assert len(mail.outbox) == sent
    dana, luis = mail.outbox
    assert dana.subject == "Caseboard for Dana. Needs you: 1"
    assert "The desk worked 1 case: 1 question for you." in dana.body
    assert "- Rosa Vega, SNAP. Signature missing. File by Fri Jan 15, 2027." in dana.body
    assert ("Minh" in dana.body, "Minh" in luis.body, "Rosa" in luis.body) == (False, True, False)
    [token] = re.findall(r"https://pantry.example/go/(\S+)/", dana.body)
    assert digest_links.enrollment_of(token, timezone.now()) == needs.pk


def test_a_call_that_is_due_is_told_though_its_case_waits(dana, at):
    row = case_of(worker("Luis"), "A")
    at(5, 2), run_night(), click(row, "ask_household", dana)
    at(8, 2), run_night()
    message = Message.objects.get(key__startswith="digest:2027-01-08")
    assert message.subject == "Caseboard for Luis. To call: 1"


def test_there_is_no_message_when_there_is_nothing_to_say(dana, at):
    case_of(worker("Luis"), "A", ends=QUIET)
    waiting = case_of(worker("Dana"), "B")
    run_night()
    assert list(bodies()) == ["dana"]

    click(waiting, "sign_at_next_visit", dana)
    at(9, 2)
    run_night()
    assert bodies("digest:2027-01-09") == {}


def test_a_night_that_only_used_a_permission_still_says_so(dana):
    now = timezone.now()
    permissions.grant(dana.site, "signature_missing", "ask_household", actor=dana, now=now)
    case_of(worker("Dana"), "A")
    run_night()
    message = Message.objects.get(key__startswith="digest:")
    assert message.subject.endswith("To call: 1")
    assert "1 handled by a standing permission" in message.body


def test_one_message_a_morning_however_many_nights_run(at):
    dana = worker("Dana")
    case_of(dana, "A")
    at(7, 22)
    run_night()
    send_due(at(7, 23))
    case_of(dana, "B", "Minh")
    at(8, 2)
    run_night()
    digest.queue_digests(at(8, 3))
    send_due(at(8, 7))
    run_night()
    send_due(at(8, 15))

    [message] = mail.outbox
    assert "The desk worked 2 cases" in message.body
    assert "Minh" in message.body


def test_a_laptop_that_wakes_late_sends_at_once(at):
    case_of(worker("Dana"), "A")
    at(8, 10)
    run_night()
    send_due(at(8, 10, 1))
    assert len(mail.outbox) == 1


def test_the_schedule_reports_a_night_that_did_not_report_itself(settings, monkeypatch):
    case_of(worker("Dana"), "A")
    settings.CASEBOARD_MAIL = False
    run_night()
    assert bodies() == {}

    settings.CASEBOARD_MAIL = True
    monkeypatch.setattr("nightdesk.tasks.close_old_connections", lambda: None)
    digest_tasks.queue_digests()
    assert list(bodies()) == ["dana"]


def test_chat_carries_initials_and_nothing_typed(settings):
    settings.CASEBOARD_SLACK_URL = "http://127.0.0.1/never-called"
    case_of(worker("Dana", email=""), "HL-77", "Ólena", member="Mateo", flag="Ask Tom for a key")
    run_night()

    message = Message.objects.get(channel="slack")
    assert "- Ó.V., SNAP. Flagged." in message.body
    text = re.sub(r"https://\S+", "", message.subject + message.body)
    assert not re.search("Ólena|Vega|Mateo|Tom|HL-77|555|Sample", text)


def test_a_case_that_would_reach_nobody_goes_to_the_supervisor(outsider):
    closed = User.objects.create(username="left", is_active=False)
    case_of(None, "A", "Nobody")
    case_of(worker("Luis", email=""), "B", "Unmailed")
    case_of(worker("Ana", away_until=QUIET), "C", "Uncovered")
    case_of(worker("Sam", user=closed), "D", "Orphaned")
    case_of(worker("Pat", user=director()), "E", "Own")
    case_of(None, "F", "Elsewhere", site=outsider.site)
    run_night()

    [(to, body)] = bodies().items()
    named = re.findall(r"- (\w+) Vega", body)
    assert (to, named) == ("pat", ["Nobody", "Unmailed", "Uncovered", "Orphaned", "Own"])


def test_an_office_of_one_account_and_no_caseworkers_gets_its_message(dana):
    User.objects.update(email="dana@pantry.example")
    enrol()
    run_night()
    assert "Rosa Vega" in bodies()["dana"]


def test_someone_away_hands_their_message_to_their_cover():
    case_of(worker("Ana", away_until=date(2027, 1, 8), covered_by=worker("Luis")), "A")
    run_night()
    assert list(bodies()) == ["luis"]


def test_a_long_lane_is_cut_and_counted(monkeypatch):
    monkeypatch.setattr("nightdesk.digest_words.MOST_CARDS", 1)
    dana = worker("Dana")
    case_of(dana, "A")
    case_of(dana, "B", "Sooner", program="liheap", ends=date(2027, 1, 11))
    run_night()
    body = bodies()["dana"]
    assert ("Sooner" in body, "Rosa" in body, "And 1 more" in body) == (True, False, True)


def test_it_says_when_the_provider_failed_and_when_a_case_was_not_worked(settings):
    dana = worker("Dana")
    case_of(dana, "A")
    settings.CASEBOARD_MAIL = False
    run_night()
    Night.objects.update(gave_up="The model's key was refused")
    Job.objects.update(fallback="The model's key was refused")
    case_of(dana, "B", "Minh")
    settings.CASEBOARD_MAIL = True
    digest.queue_digests(timezone.now())

    assert "key was refused. The night stopped using it." in bodies()["dana"]
    assert "Not worked yet (1)\n- Minh Vega" in bodies()["dana"]


def test_the_director_gets_one_message_a_week_with_counts_only(dana, at):
    director()
    row = complete(enrol())
    run_night()
    click(row, "filed", dana)
    click(row, "renewed", dana, ends="2028-01-31")
    assert bodies("weekly:") == {}

    for day in (12, 13, 18):  # the laptop was off on Monday, and the next week was empty
        at(day, 2)
        run_night()
    body = Message.objects.get(key__startswith="weekly:").body
    assert "From Mon Jan 4, 2027 to Sun Jan 10, 2027" in body
    assert all(x in body for x in ("1 of 1 on time", "$4,944 in 1 renewal", "ran on 1 of 7 nights"))
    assert "Rosa" not in body


def test_names_leave_the_outbox_on_erasure_and_after_a_week(at, now):
    dana = worker("Dana")
    erased = case_of(dana, "A")
    case_of(dana, "B", "Minh")
    run_night()
    send_due(at(8, 7))

    digest.forget(erased.household)
    assert re.findall("Rosa|Minh", bodies()["dana"]) == ["Minh"]
    Enrollment.objects.update(closed_on=now + timedelta(1))
    at(16, 2)
    run_night()
    assert bodies("digest:2027-01-08") == {"dana": digest.BLANKED}
