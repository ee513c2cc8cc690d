"""Who lives in Harbor Light's households, and what they pay."""

from datetime import date, datetime
from decimal import Decimal

from django.utils import timezone

from cases.ledger import people, roster
from cases.ledger.actors import Actor
from cases.models import Household
from cases.models.people import new_key
from cases.rules import days
from cases.rules.facts import Earning

# The head's age and source of income, the others, and the rent. Each shares the head's surname.
FAMILIES: dict[str, tuple[int, str, list[tuple[str, str, int]], int]] = {
    "HL-001": (41, "wages", [("Lan", "spouse", 39), ("An", "child", 12), ("Mai", "child", 8)], 600),
    "HL-002": (71, "pension", [], 210),
    "HL-003": (52, "wages", [("Denise", "spouse", 50)], 780),
    "HL-004": (34, "wages", [("Mateo", "child", 9), ("Lucía", "child", 3)], 450),
    "HL-005": (
        38,
        "wages",
        [("Abdi", "spouse", 42), ("Ayan", "child", 14), ("Ali", "child", 11), ("Idil", "child", 7)],
        720,
    ),
    "HL-006": (44, "wages", [("Cody", "child", 15)], 350),
    "HL-007": (29, "wages", [("Imani", "child", 6), ("Jalen", "child", 2)], 690),
    "HL-008": (47, "wages", [("Taras", "child", 16)], 400),
    "HL-009": (74, "social_security", [], 190),
    "HL-010": (
        36,
        "wages",
        [("Hugo", "spouse", 37), ("Inés", "child", 10), ("Nico", "child", 6)],
        950,
    ),
    "HL-011": (
        45,
        "wages",
        [
            *(("Sita", "spouse", 43), ("Hari", "child", 17), ("Maya", "child", 13)),
            *(("Kiran", "child", 9), ("Anu", "child", 7)),
        ],
        850,
    ),
    "HL-012": (67, "social_security", [], 420),
    "HL-013": (58, "wages", [], 380),
    "HL-014": (31, "wages", [], 650),
    "HL-015": (26, "wages", [], 500),
    "HL-016": (69, "pension", [], 230),
    "HL-017": (77, "social_security", [], 200),
    "HL-018": (
        35,
        "wages",
        [("Raúl", "spouse", 38), ("Eva", "child", 9), ("Leo", "child", 7)],
        900,
    ),
    "HL-019": (
        40,
        "wages",
        [("Ray", "spouse", 41), ("Kim", "child", 11), ("Joy", "child", 8)],
        820,
    ),
    "HL-020": (43, "wages", [("Elena", "spouse", 40), ("Sofía", "child", 10)], 640),
    "HL-021": (55, "wages", [("Wanda", "spouse", 53)], 700),
    "HL-022": (39, "wages", [("Dylan", "child", 13)], 380),
    "HL-023": (70, "social_security", [], 410),
    "HL-024": (33, "wages", [("Diego", "child", 8), ("Alma", "child", 4)], 470),
    "HL-025": (73, "social_security", [], 220),
    "HL-026": (30, "wages", [("Nia", "child", 7), ("Andre", "child", 3)], 660),
}
MEDICAL = {"HL-009": 240}  # which the agency was never shown


def move_in(actor: Actor, now: datetime) -> None:
    for home in Household.objects.filter(code__in=FAMILIES):
        move_into(home, actor, now)


def move_into(home: Household, actor: Actor, now: datetime) -> None:
    today = timezone.localdate(now)
    age, source, others, rent = FAMILIES[home.code]
    held = roster.of(home, with_head=True)
    assert held.head and home.monthly_income is not None
    pay = [Earning(home.monthly_income, source=source)]
    changes = [people.Change(held.head.person.key, _details("self", age, today), pay)]
    for name, relationship, age in others:
        known = held.named(name)
        values = _details(relationship, age, today)
        values |= {"first_name": name, "last_name": home.last_name}
        changes.append(people.Change(known.person.key if known else new_key(), values))
    costs = {
        "shelter_cost": Decimal(rent),
        "utilities": "heating",
        "dependent_care": Decimal(0),
        "medical_cost": Decimal(MEDICAL.get(home.code, 0)),
        "child_support_paid": Decimal(0),
    }
    people.save(home, changes, costs, actor=actor, now=now)


def _details(relationship: str, age: int, today: date) -> dict[str, object]:
    born = days.in_month(today, -12 * age - 1 - age % 10, 1 + age % 28)
    return {"relationship": relationship, "birth_date": born, "disabled": False}
