"""A letter that says the household was paid too much. It outlasts the case's closing."""

from collections.abc import Iterator
from datetime import date

from cases.rules.days import spell
from cases.rules.deadlines import deadline, hearing_deadlines
from cases.rules.facts import Facts, MatterLetter
from cases.rules.matters import appeals, matter
from cases.rules.matters.matter import Matter
from cases.rules.money import dollars
from cases.rules.proofs import Gap
from cases.rules.words import joined, say


def matters(facts: Facts, today: date) -> Iterator[Matter]:
    for letter in facts.matter_letters:
        if letter.kind == "overpayment" and f"letter {letter.id}" not in matter.dealt_with(facts):
            yield _matter(facts, letter, today)


def _matter(facts: Facts, letter: MatterLetter, today: date) -> Matter:
    keep, last = dates = hearing_deadlines(letter.dated, facts.pack, facts.program)
    source, in_time = f"The letter of {spell(letter.dated)}", today <= last.legal_date
    claim = say("The letter of {day} claims an overpayment", day=letter.dated)
    if letter.amount:
        claim = say("{claim} of {amount}", claim=claim, amount=dollars(letter.amount))
    appeal = say("The time to appeal ran out on {day}", day=last.legal_date)
    if in_time:
        appeal = say("A hearing can be asked for until {day}", day=last.legal_date)
        if today <= keep.legal_date:
            appeal = say(
                "{appeal}, or by {day} to stop any cut meanwhile",
                appeal=appeal,
                day=keep.legal_date,
            )
    text = joined([claim, appeal])
    if letter.due and letter.due >= today:
        agree = say(
            "With no appeal, the household must agree how to repay by {day}", day=letter.due
        )
        text = joined([text, agree])
    repay = [deadline("repayment", letter.due, source, facts.pack)] if letter.due else []
    found = Matter(
        key=matter.next_key(facts, f"claim:{letter.id}"),
        title="overpayment",
        gap=Gap("overpayment", text, f"{last.source}; {keep.source}"),
        news={f"letter {letter.id}": ""},
        deadlines=(*dates, *repay),
        choices=("appeal", "no_appeal") if in_time else ("no_appeal",),
    )
    if matter.chosen(facts, found.key, "appeal"):
        return appeals.of(facts, found, letter.dated, say("an overpayment"))
    return found
