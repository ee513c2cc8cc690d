from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from cases.lib.refusal import Refusal
from cases.messages.outbox import sending
from cases.messages.outbox.queue import enqueue
from cases.models import Message, Site
from nightdesk import message_tasks
from tests import carriers
from tests.post import PHONE

ADDRESSES = {"sms": PHONE, "email": "dana@example.org", "slack": ""}


def queue(channel, body="Hello", key="one", subject="Morning", to=None, **options):
    to = ADDRESSES[channel] if to is None else to
    now = timezone.now()
    return enqueue(channel, to, subject, body, key=key, site=Site.first(), now=now, **options)


def fate():
    return Message.objects.values_list("state", "note").get()


@pytest.fixture
def slack(settings):
    with carriers.Slack() as fake:
        settings.CASEBOARD_SLACK_URL = f"{fake.url}/services/secret-path"
        yield fake


def test_one_key_is_one_message(later, twilio):
    assert queue("sms") == queue("sms", "Changed")
    later()
    queue("sms")
    later()
    assert twilio.bodies == ["Hello"]


def test_an_unknown_channel_is_refused(db):
    with pytest.raises(Refusal, match="sms, email, slack"):
        queue("fax", to="")


def test_it_waits_for_its_time(later, smtp, now):
    queue("email", not_before=now + timedelta(hours=1))
    assert not later()
    assert later(60) == {"sent": 1}


def test_users_text_stays_text(later, smtp, slack):
    queue("email", "Nguyễn\n.\n<b>", subject="Peña\r\nBcc: other@example.org")
    queue("slack", "<!channel> & *co*", key="two")
    later()
    [email] = smtp.received
    assert (email["Subject"], email["Bcc"]) == ("Peña Bcc: other@example.org", None)
    assert email.get_content().splitlines() == ["Nguyễn", ".", "<b>"]
    assert slack.posts[0]["text"] == "Morning\n&lt;!channel&gt; &amp; *co*"


def test_a_crash_after_the_handover_never_sends_twice(later, twilio, monkeypatch):
    def power_cut(*args, **kwargs):
        raise SystemExit

    queue("sms")
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(sending.outcomes, "settle", power_cut)
        later()
    assert not later(1)
    assert later() == {"unknown": 1}
    later(600)
    assert len(twilio.sent) == 1


@pytest.mark.django_db(transaction=True)
def test_concurrent_workers_send_each_once_and_keep_the_cap(now, twilio, settings):
    settings.CASEBOARD_TEXTS_A_DAY = 15
    for number in range(20):
        queue("sms", f"Text {number}", key=f"{number}", purpose="help")

    def worker(_):
        sending.send_due(timezone.now())
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(worker, range(4)))
    assert len(twilio.bodies) == len(set(twilio.bodies)) == 15


@pytest.mark.parametrize(
    ("fault", "state", "words", "texts"),
    [
        ((429, 20429), "sent", "", 1),
        ((400, 21614), "failed", "not a mobile number", 0),
        ((401, 20003), "failed", "TWILIO_AUTH_TOKEN", 0),
        ((400, 21999), "failed", "21999", 0),
        ((500, 20500), "unknown", "fault (500)", 0),
        (carriers.HANG_UP, "unknown", "did not answer", 1),
    ],
)
def test_twilio_is_tried_again_only_when_it_surely_sent_nothing(
    later, twilio, fault, state, words, texts
):
    twilio.faults.append(fault)
    queue("sms")
    later(), later()
    assert fate()[0] == state and words in fate()[1]
    assert len(twilio.sent) == texts


@pytest.mark.parametrize(
    ("command", "answer", "state", "emails"),
    [
        ("RCPT", "451 Greylisted", "sent", 1),
        ("RCPT", "550 No such user", "failed", 0),
        ("DATA", "452 Out of space", "sent", 1),
        ("DATA", "552 Too large", "failed", 0),
        ("DATA", carriers.HANG_UP, "unknown", 1),
    ],
)
def test_mail_is_tried_again_only_when_it_surely_did_not_go(
    later, smtp, command, answer, state, emails
):
    smtp.faults[command] = answer
    queue("email")
    later(), later()
    assert (fate()[0], len(smtp.received)) == (state, emails)


@pytest.mark.parametrize("address", ["", "a@example.org\nBcc: b@example.org", "a@b@c"])
def test_a_bad_address_fails_plainly(later, smtp, address):
    queue("email", to=address)
    later()
    assert fate() == ("failed", "That is not an email address")


@pytest.mark.parametrize(("status", "state"), [(429, "sent"), (404, "failed"), (500, "unknown")])
def test_slacks_errors_never_show_its_address(later, slack, status, state):
    slack.faults.append(status)
    queue("slack")
    later(), later()
    assert fate()[0] == state and "secret-path" not in fate()[1]


def test_a_mistyped_address_fails_plainly(later, settings):
    settings.CASEBOARD_SLACK_URL = "secret-path"
    queue("slack")
    later()
    assert fate() == ("failed", "The address set for Slack is not a web address")


def test_it_goes_when_the_network_is_back(later, twilio, settings):
    queue("sms")
    with carriers.closed_port() as port:
        settings.TWILIO_URL = f"http://127.0.0.1:{port}"
        later()
    assert fate() == ("queued", "Twilio could not be reached. It will be tried again")
    settings.TWILIO_URL = twilio.url
    later()
    assert len(twilio.sent) == 1


def test_a_carrier_that_stays_down_is_given_up_on_and_holds_up_no_other(
    later, smtp, slack, settings
):
    email = queue("email")
    queue("slack", key="two")
    with carriers.closed_port() as settings.EMAIL_PORT:
        later()
        assert len(slack.posts) == 1
        for _ in range(sending.ATTEMPTS):
            later(70)
    email.refresh_from_db()
    assert (email.state, email.attempts) == ("failed", sending.ATTEMPTS)


def test_a_channel_that_is_not_set_up_says_so(later):
    queue("email")
    later()
    assert fate() == ("failed", "Email is not set up")


def test_the_demo_sends_nothing_even_with_carriers_set(later, twilio, smtp, slack, settings):
    settings.CASEBOARD_DEMO = True
    for channel in ADDRESSES:
        queue(channel, key=channel)
    assert later() == {"shown": 3}
    assert not (twilio.requests or smtp.received or slack.requests)


@pytest.mark.django_db(transaction=True)
def test_the_scheduled_task_sends(now, smtp):
    queue("email")
    message_tasks.send_due.run()
    assert len(smtp.received) == 1


@pytest.mark.django_db(transaction=True)
def test_the_command_says_what_it_did(now, smtp, capsys):
    queue("email")
    call_command("send_messages")
    call_command("send_messages")
    assert capsys.readouterr().out == "Sent: 1.\nNothing to send.\n"
