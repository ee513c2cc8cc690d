"""The watchdog's look for a household's new answers that nobody has accepted or turned down."""

from collections.abc import Iterator, Sequence

from cases.models import Decision, Enrollment, Entry, Lane


def waiting(rows: Sequence[Enrollment]) -> dict[int, int]:
    """The statement's id, by each case that it was given for."""
    homes = Entry.objects.filter(household__in={x.household_id for x in rows}, kind="statement")
    written = Entry.objects.filter(household__in=homes.values("household"), enrollment=None)
    undone, settled, newest = set[int](), set[int](), dict[int, Entry]()
    for entry in (x for x in written.order_by("-pk") if x.pk not in undone):
        (undone if entry.kind == "retracted" else settled).update(entry.names.get("entries", ()))
        if entry.kind == "statement" and entry.data["changes"] and entry.pk not in settled:
            newest.setdefault(entry.household_id, entry)
    return {pk: entry.pk for entry in newest.values() for pk in entry.data["cases"]}


def look(row: Enrollment, statement: int | None, answers: Sequence[Decision]) -> Iterator[str]:
    put_off = any(
        a.choice == "call_back" and a.covers.get("statement") == statement for a in answers
    )
    if statement and not (put_off and row.lane == Lane.WAITING):
        yield "Nobody has looked at the household's new answers"
