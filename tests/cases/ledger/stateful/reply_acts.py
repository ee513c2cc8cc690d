"""A household answers where things stand, by text or on its page. Its word is never a filing."""

from contextlib import contextmanager
from datetime import timedelta

from django.test import Client

from cases.messages import replies
from cases.messages.outbox.texts import Incoming
from cases.models import Entry, Filing, Link, Reply
from tests import pages

TEXTS = (
    *("1", "5", "yes", "I mailed it", "I need help", "I got a letter", "my card loaded"),
    *("interview is tomorrow", "I have an interview", "I got approved", "I have not sent it"),
)


@contextmanager
def _only_their_word(home):
    def facts():
        return list(home.enrollments.order_by("pk").values_list("ends", "cycle", "closed_on"))

    before = (facts(), Filing.objects.count())
    yield
    assert (facts(), Filing.objects.count()) == before


def answer_by_text(office):
    home, body, sent = office.a_case().household, office.pick(TEXTS), office.now
    text = Incoming(f"SMa{len(office.story)}", home.phone, body, sent)

    def poll():
        office.say("polled", text)
        with _only_their_word(home):
            replies.take(text, office.now)
            written = Entry.objects.count()
            replies.take(text, office.now)
            assert Entry.objects.count() == written
            waiting = Reply.objects.filter(sid=text.sid, in_tray=True).first()
            if waiting and home.enrollments.exists():
                replies.assign(waiting, home, actor=office.someone(), now=office.now)

    office.now_or_later(poll)


def answer_on_their_page(office):
    home, phone = office.a_case().household, Client()
    lasts = {"made_at": office.now, "expires_at": office.now + timedelta(days=60)}
    link = Link.objects.create(household=home, token=f"t{len(office.story)}", **lasts)
    page = phone.get(link.get_absolute_url())
    if not (forms := pages.forms(page, "#question form")):
        return
    action = office.pick(forms)["action"]
    sent = {"on": office.day(0, 20).isoformat()}
    for field in pages.forms(page, f'form[action="{action}"] [name][value]'):
        sent.setdefault(field["name"], []).append(field["value"])

    def tap():
        office.say("taps", action, sent)
        with _only_their_word(home):
            assert phone.post(action, sent).status_code in (200, 302, 400, 404, 409)

    office.now_or_later(tap)
