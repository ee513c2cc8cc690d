"""Shorthand for households in mid-year, and for what happens to them."""

from decimal import Decimal

from django.utils import timezone

from cases.ledger import happenings, offers, people, roster, work_records
from cases.ledger.actors import Actor
from cases.papers.letter_details import NoticeDetails
from cases.papers.letters import add_notice
from cases.rules.facts import Earning
from nightdesk import queueing
from tests.cases.ledger.lifecycle.steps import day
from tests.cast import case, enrol


def _by_us():
    return {"actor": Actor.operator(), "now": timezone.now()}


def key(row, name="Rosa"):
    return roster.current(row.household).anyone(name).person.key


def describe(row, name="Rosa", born="1980-06-15", wages=None, **values):
    values |= {"first_name": name, "last_name": "Vega", "birth_date": day(born)}
    incomes = None if wages is None else [Earning(Decimal(wages), "", "wages")]
    people.save(row.household, [people.Change(key(row, name), values, incomes)], **_by_us())
    queueing.settle()


def alone(program="snap", ends="2027-09-30", wages=879, born="1980-06-15", **fields):
    """Rosa, whose wages the agency knows."""
    row = enrol(program=program, ends=day(ends), home={"size": 1}, **fields)
    describe(row, born=born, wages=wages)
    return row


def happens(row, what, on=None):
    on = day(on) if on else timezone.localdate()
    entry = happenings.record(row.household, what, on, **_by_us())
    queueing.settle()
    return entry


def paid(row, wages, on=None):
    return happens(row, happenings.Pay(Decimal(wages), key(row)), on)


def worked(row, month, hours):
    work_records.save(row.household, key(row), hours={day(f"{month}-01"): hours}, **_by_us())
    queueing.settle()


def matter_letter(row, kind, dated=None, **says):
    details = NoticeDetails(
        row.program, day(dated) if dated else timezone.localdate(), kind, **says
    )
    add_notice(row.household, details, **_by_us())
    queueing.settle()


def worth_reporting(row):
    found = offers.worth_reporting(case(row))
    return found and found.gaps[0].text
