"""A household of four with two jobs, rent and child care, and ways to read what it is given."""

from datetime import date
from decimal import Decimal

from django.utils import timezone

from cases.ledger import people
from cases.ledger.actors import Actor
from cases.lib import storage
from cases.office import board
from cases.rules.facts import Earning
from tests import cast, samples

COSTS = {"shelter_cost": Decimal(1350), "utilities": "heating", "dependent_care": Decimal(520)}
_PEOPLE = (
    ("Rosa", date(1990, 3, 2), "self", 1800),
    ("Luis", date(1988, 7, 9), "spouse", 1200),
    ("Ana", date(2018, 5, 1), "child", 0),
    ("Mateo", date(2023, 9, 14), "child", 0),
)


def save(row, changes=(), **costs):
    people.save(row.household, changes, costs, actor=Actor.operator(), now=timezone.now())


def enrol(program="snap", *, language="", signed=True, costs=COSTS, **fields):
    row = cast.enrol(program=program, home={"size": 4, "language": language}, **fields)
    head = people.roster.current(row.household).head.person.key
    changes = [
        people.Change(
            head if related == "self" else name.lower(),
            {
                "first_name": name,
                "last_name": "Vega",
                "birth_date": born,
                "relationship": related,
                "disabled": False,
            },
            [Earning(Decimal(pay), source="wages")] if pay else None,
        )
        for name, born, related, pay in _PEOPLE
    ]
    save(row, changes, **costs)
    for name, *_, pay in _PEOPLE[:2]:
        cast.paper(row.household, "pay_stub", gross=Decimal(pay), earner=f"{name} Vega")
    if signed:
        cast.paper(row.household, "signed_form")
    return row


def drafted(row):
    cast.run_night()
    return cast.asked(row).packet


def pages(packet):
    data = storage.read(packet.file, packet.sha256, "the packet")
    return [" ".join(text.split()) for text in samples.page_texts(data)]


def card(row):
    [found] = board.cards([row.pk], timezone.localdate())
    return found
