"""The watchdog's look at a case that is out of sight on nothing but the household's word."""

from collections.abc import Iterator, Sequence

from django.utils import timezone

from cases.models import Decision, Enrollment, Entry, Lane

DONE = ("sent", "loaded", "renewed")


def look(row: Enrollment, words: Sequence[Entry], answers: Sequence[Decision]) -> Iterator[str]:
    said = [timezone.localdate(x.at) for x in words if x.data["word"] in DONE]
    if not said or answers or row.lane != Lane.WAITING or not (row.ends and row.follow_up):
        return
    if max(said) <= row.ends <= row.follow_up and row.to_confirm:
        yield f"It waits until its last covered day, {row.ends:%m/%d/%Y}, on the household's word"
