"""A letter in another household's stored file raises its own case, until the file is dealt with."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from uuid import uuid4

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from cases.ledger import entries, retracting, standing
from cases.ledger.actors import CASEBOARD
from cases.ledger.audit import log
from cases.lib.page_layout import Page
from cases.lib.readings import Reading
from cases.models import Document, Enrollment, Notice
from cases.models.papers import SharedFile, in_pile
from cases.papers.mailroom.queue import first_deadline, may_ask, program_of
from cases.papers.mailroom.strangers import Stranger
from cases.papers.reading.reader import interpret
from cases.rules.letters import unchecked_news


def raised() -> QuerySet[Notice]:
    return Notice.objects.filter(found_in__isnull=False, confirmed=False)


def among(pages: Sequence[Page], found: list[Stranger]) -> dict[int, list[Reading]]:
    """The strangers' pages that read as a letter, by household."""
    letters = defaultdict(list)
    for stranger in found:
        reading = interpret([pages[stranger.page - 1]])
        if may_ask(reading) and not reading.scam:
            for household in stranger.households:
                letters[household].append(reading)
    return letters


def raise_case(household: int, readings: list[Reading], file: SharedFile, now: datetime) -> None:
    """Once, and with no document, which is not theirs to see. The caller locks the household."""
    rows = Enrollment.objects.filter(household=household, closed_on=None)
    programs = set(map(program_of, readings))
    due = min(filter(None, map(first_deadline, readings)), default=None)
    today, letter = timezone.localdate(now), uuid4()
    for row in rows.filter(program__in=programs) or rows:
        known = (
            Notice._base_manager.filter(enrollment=row, found_in=file).exists()
            or (due and row.notices.filter(confirmed=True, due=due).exists())
            or _recorded(file.sha256).filter(household=household, program=row.program).exists()
        )
        if not known:
            said = {"letter": letter, "dated": min(due or today, today), "due": due}
            row.notices.create(cycle=row.cycle, found_in=file, confirmed=False, **said)
            text = f"{row.title}: a letter {unchecked_news(due)}. It is in a file to be split"
            log.record(row, "notice_read", text, actor=CASEBOARD, now=now)
            standing.reassess([household], now, rework=True)


def _recorded(digest: str | OuterRef) -> QuerySet[Document]:
    """The letters that a person has recorded from this file, or from a piece of it."""
    papers = Document.objects.filter(Q(sha256=digest) | Q(proposal__sha256=digest))
    return papers.filter(kind="notice", confirmed=True, withdrawn=False)


def lower(now: datetime) -> None:
    """Those that have been recorded, or whose file waits for nobody. Call after commit."""
    digest = OuterRef("found_in__sha256")
    own = {"household": OuterRef("enrollment__household")}
    recorded = _recorded(digest).filter(program=OuterRef("enrollment__program"), **own)
    held = Document.objects.filter(sha256=digest, shared=True)
    # To withdraw the holder's paper says nothing of the letter.
    over = Q(found_in__state=SharedFile.State.SPLIT) | ~Exists(held)
    idle = ~Exists(in_pile(digest)) & ~Exists(held.filter(withdrawn=False))
    stale = raised().filter(Exists(recorded) | (over & idle))
    for household in set(stale.values_list("enrollment__household", flat=True)):
        with transaction.atomic():
            standing.lock(household)
            retracting.rows(stale.filter(enrollment__household=household), entries.by_the_desk(now))
            standing.reassess([household], now, rework=True)
