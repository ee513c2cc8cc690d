"""Checks what was typed beside a button, and returns it as it is stored."""

from collections.abc import Mapping
from datetime import date, timedelta

from cases.ledger.casefile import Case
from cases.lib.refusal import Refusal
from cases.lib.values import parse_date, parse_money, tidy
from cases.rules import agency
from cases.rules.days import spell
from cases.rules.facts import FILING_CHOICES
from cases.rules.kinds import CHOICES, Value

LONGEST = 200
FARTHEST = timedelta(days=5 * 366)
EVERYONE = "everyone"  # an outcome that holds for every member on the card


def clean(case: Case, choice: str, typed: Mapping[str, str]) -> dict[str, str]:
    wanted = CHOICES[choice].values
    if unknown := set(typed) - {value.key for value in wanted} - {EVERYONE}:
        takes = ", ".join(value.key for value in wanted) or "no values"
        raise Refusal(f"{choice} does not take {', '.join(sorted(unknown))}. It takes {takes}.")
    values = {EVERYONE: "yes"} if typed.get(EVERYONE) else {}
    for value in wanted:
        text = tidy(typed.get(value.key, ""))
        try:
            if text:
                values[value.key] = _parse(case, choice, value, text)
            elif value.required:
                raise Refusal("this is needed.")
        except Refusal as refusal:
            raise Refusal(f"{value.label} ({value.key}): {refusal}") from None
    if choice in FILING_CHOICES:
        _check_not_early(case, date.fromisoformat(values["on"]) if "on" in values else case.today)
    if choice == "close":
        _check_nothing_pends(case)
    return values


def _check_nothing_pends(case: Case) -> None:
    """A closed case is followed no further."""
    if case.facts.unchecked:
        raise Refusal("A letter about this case is waiting in Mail. Check it first.")
    for letter in agency.unsettled_shutoffs(case.facts):
        if letter.due and letter.due >= case.today:
            raise Refusal(
                f"A shut-off is set for {spell(letter.due)}. Close the case after that day, "
                "or remove that letter on the household's page if it is settled."
            )


def _check_not_early(case: Case, filed: date) -> None:
    owed = case.verdict.obligation
    if owed and owed.signed_from and filed < owed.signed_from:
        raise Refusal(
            f"An {owed.title} signed before {spell(owed.signed_from)} does not count. "
            "It must be signed and filed on or after that day."
        )


def _parse(case: Case, choice: str, value: Value, text: str) -> str:
    if len(text) > LONGEST:
        raise Refusal(f"use at most {LONGEST} characters.")
    if value.key == "monthly_benefit":
        return str(parse_money(text))
    if value.type == "date":
        day = parse_date(text)
        _check_date(case, choice, value.key, day)
        return day.isoformat()
    if value.options and text not in dict(value.options):
        raise Refusal(f"choose one of {', '.join(dict(value.options))}.")
    return text


def _check_date(case: Case, choice: str, key: str, day: date) -> None:
    # A new application's period can end before the old one would have.
    today, ends = case.today, None if case.facts.last("reapply") else case.enrollment.ends
    if abs(day - today) > FARTHEST:
        raise Refusal(f"{spell(day)} is years away. Check the year.")
    if key in ("on", "mailed") and day > today:
        raise Refusal(f"{spell(day)} has not come yet.")
    if key == "until" and day <= today:
        raise Refusal("choose a day after today.")
    if CHOICES[choice].stores == "renewal" and day <= (after := max(today, ends or today)):
        raise Refusal(f"a renewed case ends after {spell(after)}. Use the date on the approval.")
