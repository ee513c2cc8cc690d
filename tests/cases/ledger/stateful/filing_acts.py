"""Acts on filing online, plain statements, and who may sign for a household."""

from datetime import timedelta
from decimal import Decimal
from functools import partial

from django.urls import reverse

from cases.decisions import confirmations, menu
from cases.ledger import standing
from cases.models import Decision, Enrollment, Filing
from cases.office import board
from cases.papers import authorizing, letters, storing
from cases.papers.letter_details import NoticeDetails
from cases.rules.authority import KINDS
from nightdesk import queueing
from tests.pages import form_on


def plain_report(office):
    """A report is asked for, and a statement is signed and sent in its place."""
    row, how = office.a_case(), {"actor": office.dana, "now": office.now}
    if row.program == "snap" and not row.closed_on:
        asking = NoticeDetails("snap", office.today, "interim", due=office.day(3, 20))
        letters.add_notice(row.household, asking, **how)
    for details in (
        storing.Details("signed_form", office.today, row.program, plain=True),
        storing.Details("pay_stub", office.today, gross=Decimal(900), frequency="monthly"),
    ):
        storing.file_under(row.household, office.a_file(), details, **how)
    standing.reassess([row.household_id], office.now, rework=True)
    queueing.settle()
    if asked := row.decisions.filter(state="open", kind="file_packet").first():
        office.say(row.pk, asked.obligation)
        menu.press(asked.pk, "filed", {}, **how)
        queueing.settle()
        row.refresh_from_db()
        assert row.lane != "quiet" or not asked.obligation.startswith("interim")


def file_online(office):
    queueing.settle()
    every = board.cards(
        Enrollment.objects.order_by("pk").values_list("pk", flat=True), office.today
    )
    if not (cards := [x for x in every if x.files_online]):
        return None
    url, client = reverse("file_online", args=[office.pick(cards).row.pk]), office.browser()
    if (page := client.get(url)).status_code != 200:
        return None  # opening it found that time had changed the case
    fields = form_on(page, "confirmation") | {"confirmation": "T1", "csrfmiddlewaretoken": ""}

    def submit():
        office.say(url)
        clicks = Decision.objects.filter(choice="filed", parent=None)
        before = clicks.count()
        for _ in range(2):
            assert client.post(url, fields).status_code in (200, 302, 404)
            queueing.settle()
        assert clicks.count() <= before + 1

    return office.now_or_later(submit)


def number_a_filing(office):
    if not (filing := office.pick([*Filing.objects.all()] or [None])):
        return None
    number, how = (
        f"N{office.pick(range(3))}",
        {"actor": office.someone(), "seen": filing.confirmation},
    )

    def save():
        office.say(filing.decision_id, number)
        confirmations.record(filing.decision_id, number, now=office.now, **how)
        assert Filing.objects.get(pk=filing.pk).confirmation == number

    return office.now_or_later(save)


def authorize(office):
    row, signed = office.a_case(), office.day(-office.pick([0, 30, 370]), 0)
    home, who = row.household, office.pick(["", "", "Her daughter"])
    ends = office.pick([None, signed + timedelta(office.pick([5, 40, 365]))])
    terms = authorizing.Terms(office.pick(KINDS), (row.program,), signed, ends, who)
    held, paper = authorizing.held_by(home), office.a_file() if office.maybe(0.7) else None

    def save():
        office.say(home.pk, terms, bool(paper))
        how = {"actor": office.someone(), "now": office.now}
        found = authorizing.record(home, terms, paper, seen=authorizing.version(held), **how)
        is_new = found.key not in [x.key for x in held]
        return is_new and partial(authorizing.take_back, home, found.entry, **how)

    return office.now_or_later(save)


def end_an_authority(office):
    home = office.a_case().household
    if not (held := office.pick(authorizing.held_by(home) or [None])):
        return None

    def save():
        office.say(home.pk, held.key)
        how = {"actor": office.someone(), "now": office.now}
        authorizing.end(home, held.key, office.today, **how)
        [ended] = [x for x in authorizing.held_by(home) if x.key == held.key]
        assert ended.last_day < office.today
        return partial(authorizing.take_back, home, ended.ending, **how)

    return office.now_or_later(save)
