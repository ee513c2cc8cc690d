"""Shorthand for following one case through time. Dates are written as ISO text."""

from datetime import date

from django.utils import timezone

from cases.ledger.actors import Actor
from cases.office import board
from cases.papers.letter_details import NoticeDetails
from cases.papers.letters import add_notice
from nightdesk import queueing
from tests import samples
from tests.cast import asked, case, click, complete, enrol, lane, run_night

day = date.fromisoformat


def letter(row, kind="renewal", *, asks=(), members=(), benefit=None, by=None, **dates):
    dates = {"dated": timezone.localdate()} | {key: day(text) for key, text in dates.items()}
    says = {"kind": kind, "asks": asks, "members": members, "benefit": benefit}
    details = NoticeDetails(row.program, **says, **dates)
    add_notice(row.household, details, actor=by or Actor.operator(), now=timezone.now())
    queueing.settle()


def filed(actor, **fields):
    """An enrollment whose renewal packet went in today."""
    row = complete(enrol(**fields))
    run_night()
    click(row, "filed", actor)
    return row


def shows(row):
    """The open question's kind, or else the lane."""
    queueing.settle()
    place = lane(row)
    return asked(row).kind if asked(row) else place


def due(row):
    upcoming = case(row).verdict.next
    return upcoming and (upcoming.kind, str(upcoming.legal_date))


def returns_on(row):
    row.refresh_from_db()
    return str(row.follow_up)


def card(row):
    return board.cards([row.pk], timezone.localdate())[0]


def advice(row):
    return " ".join(card(row).advice)


def packet_text(row):
    with asked(row).packet.file.open() as file:
        return " ".join(" ".join(samples.page_texts(file.read())).split())
