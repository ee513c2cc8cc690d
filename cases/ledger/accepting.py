"""Accepting what a statement changes, as one entry, or turning it down."""

from collections import Counter
from datetime import date
from typing import Any

from django.conf import settings
from django.utils import timezone

from cases.ledger import answers_on_record, columns, entries, people, roster, statements
from cases.ledger.entries import Act
from cases.ledger.roster import Roster
from cases.lib.refusal import Refusal
from cases.models import Entry, Household
from cases.rules import answers, fold
from cases.rules.answers import INCOMES, LISTED, Member
from cases.rules.facts import Earning


def check(household: Household, today: date) -> None:
    """Refuses, with the reason, if the record cannot take the changes that wait."""
    held = roster.current(household)
    claims(held, statements.proposed(entries.record_of(household), held), today)


def accept(household: Household, statement: int, act: Act) -> str:
    """Returns a few words for the timeline."""
    record, held = entries.record_of(household), roster.current(household)
    if (entry := statements.waiting(record)) is None or entry.pk != statement:
        return ""  # another member's card has answered
    try:
        new = claims(held, statements.proposed(record, held), timezone.localdate(act.at))
    except Refusal as refusal:  # the record changed after the click, so the card asks again
        return f", but they were not recorded. {refusal}"
    data = {"happened": timezone.localdate(entry.at)} if _moves_state(held, new) else {}
    entries.write(act.entry(held.household, fold.STATED, new, _names(entry), **data))
    return f". {people.in_words(held, new)}" if new else ""


def turn_down(household: Household, statement: int, act: Act) -> str:
    """Any form signed since those answers were first given says them too, so it goes."""
    entry = statements.waiting(entries.record_of(household))
    if entry and entry.pk == statement:
        signed = household.documents.filter(kind="signed_form", added_at__gte=entry.data["since"])
        data: dict[str, Any] = {"refuses": entry.pk, "voids": [x.pk for x in signed]}
        entries.write(act.entry(household, fold.SETTLED, names=_names(entry), **data))
    return ""


def _names(statement: Entry) -> fold.Names:
    return {"entries": [statement.pk]}


def _moves_state(held: Roster, new: dict[str, Any]) -> bool:
    state = held.household.state or settings.CASEBOARD_STATE
    return bool(new.get("state", state) != state)


def claims(held: Roster, changes: answers.Values, today: date) -> dict[str, Any]:
    """What an entry must claim to make these changes. It writes nothing."""
    after = answers.read(answers_on_record.values(held) | dict(changes))
    own, theirs = answers.split(changes)
    asked = [people.Change(key, gone=True) for key, x in theirs.items() if x.get(LISTED) is False]
    if theirs:  # they saw the whole list, so a head known only by the household's name joins it
        asked += [_change(member, theirs.get(member.key, {})) for member in after.people]
    found = people.claims(held, asked, today)
    found.pop("size", None)
    found |= {name: x for name, x in own.items() if name != INCOMES}
    if after.size and (size := max(after.size, len(after.people))) != held.household.size:
        found["size"] = size
    before = columns.incomes(held.household.incomes.all())
    rows = [row for row in found.pop(INCOMES, before) if row[0]]
    rows += [["", pay.source, columns.plain(pay.monthly)] for pay in after.incomes]
    return found | ({INCOMES: rows} if sorted(rows) != before else {})


def _change(member: Member, changed: answers.Values) -> people.Change:
    values = answers.typed({k: x for k, x in changed.items() if k not in (LISTED, INCOMES)})
    if member.excused_by is not None and "excused_by" in values:
        values["excused_by"] = list(member.excused_by)
    if INCOMES not in changed:
        return people.Change(member.key, values)
    rows = _rows(member)
    values["jobs"] = {
        answers.job_key(row.source, row.earner): columns.plain(
            {name: getattr(pay, name) for name in ("employer", "gross", "frequency", "monthly")}
        )
        for row, pay in zip(rows, member.incomes, strict=True)
    }
    return people.Change(member.key, values, rows)


def _rows(member: Member) -> list[Earning]:
    """A second job gets a name of its own, so that its stubs are not averaged with the first's."""
    rows, used = [], Counter[str]()
    for pay in member.incomes:
        earner, key = pay.earner, answers.job_key(pay.source, pay.earner)
        used[key] += 1
        if used[key] > 1:
            which = (
                pay.employer if pay.employer and used[key] == 2 else f"{pay.employer} {used[key]}"
            )
            earner = f"{(member.first_name or member.last_name)[:80]} ({which.strip()})"
        rows.append(Earning(pay.monthly, earner, pay.source))
    return rows
