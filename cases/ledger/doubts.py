"""What a command, a sheet or a volunteer cannot be asked goes to a caseworker, as a card."""

from collections.abc import Mapping
from typing import Any

from cases.ledger import entries
from cases.ledger.casefile import Case
from cases.ledger.entries import Act
from cases.lib.refusal import Refusal
from cases.models import Enrollment, Entry
from cases.rules import fold

RENEWAL, UNUSUAL, WHO_MOVED = "renewal_unconfirmed", "unusual", "who_moved"


class Unsure(Refusal):
    """Not saved yet. The person can be asked, and may say that it is right."""


def raise_card(
    row: Enrollment,
    question: str,
    text: str,
    act: Act,
    claims: Mapping[str, Any] | None = None,
    **data: Any,
) -> None:
    """`about_end=True` marks one that any later word on the end date makes pointless.

    With `of`, saying no takes back only those entries, and not the whole letter.
    """
    entries.write(act.entry(row, fold.DOUBTED, claims, question=question, text=text, **data))


def about_the_end(case: Case) -> list[Entry]:
    return [entry for entry in case.record.open(fold.DOUBTED) if entry.data.get("about_end")]


def asked(case: Case, question: str) -> Entry | None:
    found = (x for x in case.record.open(fold.DOUBTED) if x.data["question"] == question)
    return next(found, None)
