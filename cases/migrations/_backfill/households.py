"""A household's details and income, and which of them a person set."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from cases.migrations._backfill.history import History, Row, edited, plain

HOUSEHOLD = (
    *("site_id", "code", "first_name", "last_name", "phone", "email", "language", "address"),
    *("city", "state", "zip", "county", "size", "text_consent", "caseworker_id", "notes"),
)


def incomes(rows: Iterable[Any]) -> list[list[str]]:
    return sorted([earner, source, plain(Decimal(monthly))] for earner, source, monthly in rows)


def of_household(
    Entry: Any,
    home: Row,
    timeline: list[Row],
    step: Row,
    income_rows: list[Row],
    answers: list[Row],
    merged: list[Row],
) -> list[Row]:
    values = {name: plain(getattr(home, name)) for name in HOUSEHOLD}
    values["incomes"] = incomes((x.earner, x.source, x.monthly) for x in income_rows)
    set_by = edited(timeline, "household", values)
    added = (f"Added {x.earner or 'Household income'}" for x in income_rows)
    about_income = ("Changed income", "Removed income", *added)
    for entry in timeline:
        text = entry.payload["text"]
        if entry.action == "consent":
            set_by["text_consent"] = ("person", entry.actor, entry.at)
        elif entry.action == "edited" and text.startswith(about_income):
            set_by["incomes"] = ("person", entry.actor, entry.at)
        elif entry.action == "imported" and "monthly income from" in text:
            set_by.pop("incomes", None)
    history = History(Entry, home, values, set_by)
    taken = [a for a in answers if "incomes" in a.before]
    if taken and incomes(taken[-1].covers["income"]) == values["incomes"]:
        last = taken[-1]
        changed = {"incomes": (incomes(last.before["incomes"]), values["incomes"])}
        history.go_back(
            changed,
            "stated",
            "person",
            actor=last.answered_by,
            at=last.answered_at,
            decision_id=last.pk,
        )
    if step and not step.created:
        before = dict(step.before.get("household", {}))
        before |= {"incomes": incomes(step.before["incomes"])} if "incomes" in step.before else {}
        history.go_back_to(before, step.run)
    for old in merged:  # so that an old row of theirs is known for old
        history.add("stated", "merge", old.details, subject=0)
    imported = any(
        x.action == "imported" and x.payload["text"].startswith("Imported") for x in timeline
    )
    return history.begin(not imported, step.run if step and step.created else None)
