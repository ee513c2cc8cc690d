"""Papers that a household sends from its page. Each waits for a person, like any reading."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from cases.lib.refusal import Refusal
from cases.messages import retakes
from cases.messages.contacts import heard_from
from cases.messages.portal import limits
from cases.models import Household, Link, Proposal
from cases.models.readings import POOR_PHOTOS, UNCHECKED
from cases.papers.files import prepare
from cases.papers.limits import MAX_BYTES
from cases.papers.mailroom.photos import joined
from cases.papers.mailroom.receiving import Rejected
from cases.papers.photo_files import is_photo
from cases.papers.reading.quality import photo_problem

AT_ONCE = 10
_SOURCE = "from the household's page"
_SEPARATE = ("pay_stub", "other")  # several photos of these are several papers, not one's pages

File = tuple[str, bytes]


def kind_of(need: str) -> str:
    return "pay_stub" if need == "income" else need


def send(
    link: Link, need: str, files: Sequence[File], now: datetime, *, keep_poor: bool = False
) -> tuple[int, list[tuple[str, str]]]:
    """How many files were kept, and the name and the fault of each that was not."""
    if not limits.allow(link, "file", now, len(files)):
        return 0, [("", "too_many")]
    kind, kept = kind_of(need), 0
    pages_each, fault = 1, ""
    if kind not in _SEPARATE and len(files) > 1 and all(is_photo(data) for _, data in files):
        # A packet takes one paper for each need, so its pages must be one document.
        pages, faults = _pages(files)
        if refused := [x for x in faults if not (keep_poor and x[1] in POOR_PHOTOS)]:
            return 0, refused
        fault = faults[0][1] if faults else ""
        files, pages_each = [(f"{len(pages)} photos.pdf", joined(pages))], len(pages)
    faults = []
    for name, data in files:
        try:
            retakes.keep(
                data,
                name,
                link.household,
                now,
                _SOURCE,
                kind,
                keep_poor=keep_poor,
                photo_fault=fault,
                uncut=pages_each > 1,
            )
            kept += pages_each
        except Rejected as rejected:
            faults.append((name if pages_each == 1 else "", rejected.code))
    if kept:
        heard_from(link.household, "Sent papers from their page", now)
    return kept, faults


def _pages(files: Sequence[File]) -> tuple[list[bytes], list[tuple[str, str]]]:
    pages, faults = [], []
    for name, data in files:
        try:
            pages.append(prepare(data, name).data)
        except Refusal:
            faults.append((name, "too_large" if len(data) > MAX_BYTES else "unusable"))
            continue
        if problem := photo_problem(pages[-1]):
            faults.append((name, problem))
    return pages, faults


def being_checked(household: Household) -> Counter[str]:
    """How many papers of each kind have come and wait for a person."""
    waiting = Proposal.objects.filter(document__household=household, state__in=UNCHECKED)
    return Counter(waiting.values_list("said_kind", flat=True))
