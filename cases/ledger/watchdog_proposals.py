"""The watchdog's look for a household's new answers that nobody has accepted or turned down."""

from collections.abc import Sequence

from cases.models import Enrollment, Entry


def waiting(rows: Sequence[Enrollment]) -> set[int]:
    """The ids of the cases that such answers were given for."""
    homes = Entry.objects.filter(household__in={x.household_id for x in rows}, kind="statement")
    written = Entry.objects.filter(household__in=homes.values("household"), enrollment=None)
    undone, settled, newest = set[int](), set[int](), dict[int, list[int]]()
    for entry in (x for x in written.order_by("-pk") if x.pk not in undone):
        (undone if entry.kind == "retracted" else settled).update(entry.names.get("entries", ()))
        if entry.kind == "statement" and entry.data["changes"] and entry.pk not in settled:
            newest.setdefault(entry.household_id, entry.data["cases"])
    return {pk for cases in newest.values() for pk in cases}
