"""Reads the JSON list of households that `caseboard estimate` takes."""

import json
import re
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from difflib import get_close_matches
from typing import Any

from cases.lib.refusal import Refusal
from cases.models.people import MOST_HOURS
from cases.rules import names, pack
from cases.rules.estimates.home import Costs, Home, Member, Pay

MOST_BYTES = 20 * 2**20
MOST_DOLLARS = 10_000_000
MOST_PEOPLE = 50
MOST_AGE = 120
YEARS = range(2000, 2100)

_AMOUNTS = ("shelter", "dependent_care", "medical", "child_support_paid")
_RARE_FLAGS = ("student", "tribal_member", "unfit_for_work")
_HOUSEHOLD = ("state", "on", "certified", "liquid_assets", "people", "costs")
_PERSON = ("age", "disabled", "pregnant", "work_hours", "incomes")


@dataclass(frozen=True)
class Given:
    state: str  # "" for the federal rules
    home: Home
    assumed: tuple[str, ...]  # what was left out


def read(data: bytes) -> list[Given]:
    if len(data) > MOST_BYTES:
        raise Refusal(f"The file is over {MOST_BYTES // 2**20} MB. Split it.")
    try:
        rows = json.loads(
            data,
            parse_int=Decimal,
            parse_float=Decimal,
            parse_constant=Decimal,
            object_pairs_hook=_Object,
        )
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"The file is not JSON: {error.msg} at {where}.") from None
    except UnicodeDecodeError:
        raise Refusal("The file is not JSON text. Save it as UTF-8.") from None
    except (RecursionError, ArithmeticError):
        raise Refusal("The file is nested too deeply, or holds a number too large.") from None
    if not isinstance(rows, list):
        raise Refusal("The file must hold a list of households, in [ ], even if there is only one.")
    return [_household(row, f"Household {number}") for number, row in enumerate(rows, 1)]


class _Object(dict[str, Any]):
    """Remembers a key that came twice, where `json` would silently keep the last."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.twice = [key for key, n in Counter(key for key, _ in pairs).items() if n > 1]


class _Fields:
    """One object of the file. A null is the same as a field that is left out."""

    def __init__(self, value: object, where: str, known: Collection[str]) -> None:
        if not isinstance(value, _Object):
            raise Refusal(f"{where}: must be an object, in {{ }}.")
        self.value, self.where = value, where
        self.left_out: list[str] = []
        for key in value:
            if key not in known:
                close = get_close_matches(key.lower(), known, 1)
                fix = f'Did you mean "{close[0]}"?' if close else f"Use {', '.join(known)}."
                raise Refusal(f"{where}: {_shown(key)} is not a field. {fix}")
        if value.twice:
            raise Refusal(f"{where}, {value.twice[0]}: is given twice.")

    def has(self, key: str) -> bool:
        return self.value.get(key) is not None

    def refusal(self, key: str, wanted: str) -> Refusal:
        found = f"{_shown(self.value[key])} is not" if self.has(key) else "is missing. Give"
        return Refusal(f"{self.where}, {key}: {found} {wanted}.")

    def get(self, key: str, default: Any) -> Any:
        if self.has(key):
            return self.value[key]
        self.left_out.append(key)
        return default

    def flag(self, key: str, default: bool = False) -> bool:
        if not isinstance(value := self.get(key, default), bool):
            raise self.refusal(key, "true or false")
        return value

    def number(self, key: str, most: int = MOST_DOLLARS, required: bool = False) -> Decimal:
        value = self.get(key, None if required else Decimal(0))
        if not (isinstance(value, Decimal) and value.is_finite() and 0 <= value <= most):
            raise self.refusal(key, f"a number from 0 to {most:,}, with no quotes")
        return round(value, 2)

    def choice(self, key: str, among: Collection[str], default: str = "") -> str:
        value = self.get(key, default)
        if self.has(key) and not (isinstance(value, str) and value in among):
            raise self.refusal(key, f"one of {', '.join(among)}")
        return str(value)

    def items(self, key: str) -> list[object]:
        if not isinstance(value := self.get(key, []), list):
            raise self.refusal(key, "a list, in [ ]")
        return value

    def omitted(self, among: Collection[str], prefix: str) -> list[str]:
        keys = [key for key in self.left_out if key in among]
        return [f"{prefix}, so taken as 0, false or none: {', '.join(keys)}."] if keys else []


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = str(value) if isinstance(value, Decimal) else json.dumps(value)
    return text if len(text) <= 40 else f"{text[:40]}..."


def _household(row: object, where: str) -> Given:
    fields = _Fields(row, where, (*_HOUSEHOLD, "county", "homeless", "first_month"))
    state, county = fields.get("state", ""), fields.get("county", "")
    if fields.has("state") and not (isinstance(state, str) and state.upper() in pack.STATES):
        raise fields.refusal("state", "a state's two letters, like OH")
    if not isinstance(county, str):
        raise fields.refusal("county", "a county's name")
    on, rows = _day(fields), fields.items("people")
    if not 1 <= len(rows) <= MOST_PEOPLE:
        raise Refusal(f"{where}, people: list from 1 to {MOST_PEOPLE} people, each with an age.")
    people = [_person(row, where, number) for number, row in enumerate(rows, 1)]
    costs, no_costs = _costs(fields.get("costs", _Object([])), f"{where}, costs")
    home = Home(
        on=on,
        people=tuple(member for member, _ in people),
        costs=costs,
        liquid_assets=fields.number("liquid_assets"),
        homeless=fields.flag("homeless"),
        county=county,
        certified=fields.flag("certified"),
        first_month=fields.flag("first_month"),
    )
    assumed = [
        *([] if state else ["No state is given, so the federal rules for the 48 states apply."]),
        *fields.omitted(("certified", "liquid_assets"), "Left out"),
        *no_costs,
        *(sentence for _, sentences in people for sentence in sentences),
    ]
    return Given(state.upper(), home, tuple(assumed))


def _day(fields: _Fields) -> date:
    text = fields.get("on", None)
    if isinstance(text, str) and re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        with suppress(ValueError):
            if (day := date.fromisoformat(text)).year in YEARS:
                return day
    raise fields.refusal("on", f'a date from {YEARS[0]} to {YEARS[-1]}, like "2027-01-15"')


def _costs(row: object, where: str) -> tuple[Costs, list[str]]:
    fields = _Fields(row, where, (*_AMOUNTS, "utilities", "utility_allowance"))
    allowance = fields.number("utility_allowance") if fields.has("utility_allowance") else None
    costs = Costs(
        shelter=fields.number("shelter"),
        utilities=fields.choice("utilities", names.UTILITIES, "none"),
        utility_allowance=allowance,
        dependent_care=fields.number("dependent_care"),
        medical=fields.number("medical"),
        child_support_paid=fields.number("child_support_paid"),
    )
    matter = _AMOUNTS if allowance is not None else (*_AMOUNTS, "utilities")
    return costs, fields.omitted(matter, "Left out of the costs")


def _person(row: object, household: str, number: int) -> tuple[Member, list[str]]:
    where = f"{household}, person {number}"
    fields = _Fields(row, where, (*_PERSON, "relationship", "applying", *_RARE_FLAGS))
    age = int(fields.number("age", MOST_AGE, required=True))
    pays, assumed = [], []
    for at, income in enumerate(fields.items("incomes"), 1):
        pay = _Fields(income, f"{where}, income {at}", ("source", "monthly"))
        pays.append(Pay(pay.choice("source", names.INCOME_SOURCES), pay.number("monthly")))
        assumed += pay.omitted(("monthly",), f"Left out of person {number}'s income {at}")
    member = Member(
        age=age,
        relationship=fields.choice("relationship", names.RELATIONSHIPS),
        applying=fields.flag("applying", default=True),
        disabled=fields.flag("disabled"),
        pregnant=fields.flag("pregnant"),
        # Left out, a child is taken to be at school and an adult not.
        student=fields.flag("student") if fields.has("student") else None,
        tribal_member=fields.flag("tribal_member"),
        unfit_for_work=fields.flag("unfit_for_work"),
        work_hours=int(fields.number("work_hours", MOST_HOURS)),
        incomes=tuple(pays) or (Pay("other", Decimal(0)),),
    )
    return member, [*fields.omitted(_PERSON, f"Left out for person {number}"), *assumed]
