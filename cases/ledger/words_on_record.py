"""A household's words as entries, and the column that lists those to confirm."""

from datetime import date
from typing import Any

from django.utils import timezone

from cases.models import Entry
from cases.rules import believing, fold
from cases.rules.facts import Facts
from cases.rules.fold import Record
from cases.rules.said import Word
from cases.rules.verdict import Verdict


def as_data(word: Word) -> dict[str, Any]:
    kept = ("on", "via", "obligation", "ends", "letters", "answers", "quoted")
    return {"word": word.said, **{name: getattr(word, name) for name in kept}}


def still_open(record: Record[Entry]) -> tuple[Word, ...]:
    return tuple(map(_word, record.open(fold.SAID)))


def _word(entry: Entry) -> Word:
    data, day = entry.data, timezone.localdate(entry.at)
    on, ends = (data[name] and date.fromisoformat(data[name]) for name in ("on", "ends"))
    seen = (tuple(data["letters"]), tuple(data["answers"]), data.get("quoted", ""))
    return Word(entry.pk, data["word"], day, on, data["via"], data["obligation"], ends, *seen)


def to_confirm(facts: Facts, verdict: Verdict, today: date) -> list[dict[str, Any]] | None:
    """All that the board needs to list them, so that it loads no case."""
    return [
        {
            "id": word.id,
            "text": word.text,
            "day": word.day.isoformat(),
            "records": believing.records(facts, word, today),
        }
        for word in believing.in_bulk(facts, verdict.period.words, today)
    ] or None
