"""Checks what was typed beside a button, and returns it as it is stored."""

from collections.abc import Mapping
from datetime import date, timedelta

from cases.decisions import members
from cases.ledger import accepting
from cases.ledger.casefile import Case
from cases.ledger.doubts import Unsure
from cases.lib.refusal import Refusal
from cases.lib.values import parse_date, parse_money, tidy
from cases.rules import items, periods, said, slips
from cases.rules.days import spell
from cases.rules.facts import FILING_CHOICES
from cases.rules.kinds import CHOICES, EVERYONE, MEMBERS, PORTAL, SURE, Value, values_of
from cases.rules.letters import unsettled_shutoffs
from cases.rules.periods import NEW_CYCLE

LONGEST = 200
FARTHEST = timedelta(days=5 * 366)


def clean(case: Case, choice: str, typed: Mapping[str, str]) -> dict[str, str]:
    wanted = values_of(choice, case.facts.program)
    flags = (EVERYONE, SURE, *[PORTAL] * (choice == "filed"))
    if unknown := set(typed) - {value.key for value in wanted} - {MEMBERS, *flags}:
        takes = ", ".join(value.key for value in wanted) or "no values"
        raise Refusal(f"{choice} does not take {', '.join(sorted(unknown))}. It takes {takes}.")
    values = {key: "yes" for key in flags if typed.get(key)}
    if typed.get(PORTAL, "yes") != "yes":
        raise Refusal(f"{PORTAL} takes only yes. Leave it out otherwise.")
    if typed.get(MEMBERS) and choice in members.OWN_OUTCOME and EVERYONE not in values:
        picked = members.picked(case.enrollment, typed[MEMBERS])
        if case.enrollment.pk not in picked:
            raise Refusal("Give that answer on the card of someone it is for.")
        values[MEMBERS] = ",".join(map(str, picked))
    for value in wanted:
        text = tidy(typed.get(value.key, ""))
        try:
            if text:
                values[value.key] = _parse(case, choice, value, text)
            elif value.required:
                raise Refusal("this is needed.")
        except Refusal as refusal:
            raise Refusal(f"{value.label} ({value.key}): {refusal}") from None
    values |= _by_their_word(case, choice)
    if choice in FILING_CHOICES:
        _check_not_early(case, date.fromisoformat(values["on"]) if "on" in values else case.today)
    if choice == "close":
        _check_nothing_pends(case)
    if choice == "accept_answers":
        accepting.check(case.enrollment.household, case.today)
    return values


def _by_their_word(case: Case, choice: str) -> dict[str, str]:
    """What nobody types: the day that they said it was in, or the end that we estimate."""
    if choice == "renewed_by_word":
        if (ends := periods.estimated_end(case.facts, case.today)) is None:
            raise Refusal("No end date is on record to estimate from. Give the last covered day.")
        return {"ends": ends.isoformat()}
    sent = (x for x in case.verdict.words if x.said == said.SENT and x.choice == choice)
    return {"on": word.day.isoformat()} if (word := next(sent, None)) else {}


def ask_if_unusual(case: Case, choice: str, values: dict[str, str], agreed_to: str) -> None:
    """For a page, which can ask. `agreed_to` is the warning that the person has already seen."""
    facts, today = case.facts, case.today
    slip = slips.in_answer(facts, choice, values, today)
    if choice == "enter_date":
        slip = slips.like_a_renewal(facts, date.fromisoformat(values["ends"]), today)
    elif choice == "interview_scheduled":
        slip = slips.in_interview(facts, date.fromisoformat(values["interview_on"]), today)
    if slip and agreed_to != f"{slip}.":
        raise Unsure(f"{slip}.")
    if not slip:
        values.pop(SURE, None)
    if choice == "moved_away" and values.keys().isdisjoint((EVERYONE, MEMBERS)):
        row, asked = case.enrollment, case.live is not None and case.live.kind == "who_moved"
        if not asked and members.could_move_alone(row, list(row.household.enrollments.all())):
            raise Refusal("Not saved. Say who moved.")


def _already_on_record(case: Case, ends: date) -> bool:
    """The date got here first, and left open what the renewal settles."""
    if ends != case.facts.ends or ends - case.today < NEW_CYCLE:
        return False
    return any(not item.lasting for item in items.open_items(case.facts, case.today))


def _check_nothing_pends(case: Case) -> None:
    """A closed case is followed no further."""
    if case.facts.unchecked:
        raise Refusal("A letter about this case is waiting in the Inbox. Check it first.")
    for letter in unsettled_shutoffs(case.facts):
        if letter.due and letter.due >= case.today:
            raise Refusal(
                f"A shut-off is set for {spell(letter.due)}. Close the case after that day, "
                "or choose “It's settled” if it is."
            )


def _check_not_early(case: Case, filed: date) -> None:
    owed = case.verdict.obligation
    if owed and owed.signed_from and filed < owed.signed_from:
        raise Refusal(
            f"The {owed.title} does not count if it is signed before {spell(owed.signed_from)}. "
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
    today, ends = case.today, None if case.facts.last("reapply") else case.facts.ends
    if abs(day - today) > FARTHEST:
        raise Refusal(f"{spell(day)} is years away. Check the year.")
    if key in ("on", "mailed", "missed_on") and day > today:
        raise Refusal(f"{spell(day)} has not come yet.")
    if key == "until" and day <= today:
        raise Refusal("choose a day after today.")
    if CHOICES[choice].stores != "renewal" or _already_on_record(case, day):
        return
    if day <= (after := max(today, ends or today)):
        raise Refusal(f"a renewed case ends after {spell(after)}. Use the date on the approval.")
