"""Reading the papers that are due, one at a time. A dead worker's paper is read again."""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, timedelta

from django.conf import settings
from django.db import DatabaseError, transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from cases.ledger import standing
from cases.ledger.actors import CASEBOARD
from cases.ledger.audit import log
from cases.lib import storage
from cases.lib.readings import Reading
from cases.lib.refusal import Refusal
from cases.models import Document, Proposal
from cases.papers import limits
from cases.papers.letters import raise_unchecked
from cases.papers.mailroom import matching, scan_reading, scans
from cases.papers.mailroom.arranging import PagesChanged
from cases.papers.reading.own_process import read_apart
from cases.papers.storing import concerned, withdraw_unchecked

MOST_ATTEMPTS = 3
NOT_READ = "Caseboard could not read it."
logger = logging.getLogger(__name__)

# Adds to a reading in place, and says whether the paper's text left the office.
Assistant = Callable[[Reading], bool]


def due(now: datetime) -> QuerySet[Proposal]:
    abandoned = Q(state=Proposal.State.READING, lease_until__lt=now)
    # A long scan goes to the back after every few pages, so that it holds up no other paper.
    in_turn = F("lease_until").asc(nulls_first=True), F("pk").asc()
    waiting = Proposal.objects.filter(Q(state=Proposal.State.DUE) | abandoned)
    return waiting.filter(document__withdrawn=False).order_by(*in_turn)


def claim(now: datetime) -> Proposal | None:
    lease = timedelta(seconds=limits.HARD_SECONDS + settings.CASEBOARD_CASE_SECONDS + 30)
    for pk, attempts in due(now).values_list("pk", "attempts")[:20]:
        waiting = due(now).filter(pk=pk, attempts=attempts)
        if waiting.update(
            state=Proposal.State.READING, lease_until=now + lease, attempts=F("attempts") + 1
        ):
            return Proposal.objects.select_related("document").filter(pk=pk).first()
    return None


def read_next(assistant: Assistant | None = None) -> bool:
    """Says whether there was a paper. One that cannot be read is left for a person, saying why."""
    proposal = claim(timezone.now())
    if proposal is None:
        return False
    document, reading, problem, sent = proposal.document, Reading(), "", False
    try:
        if proposal.attempts > MOST_ATTEMPTS:
            raise Refusal(NOT_READ)
        with suppress(Refusal):  # then it is read whole, and Cut says why it cannot be cut
            scans.take_apart(document)
        if not scan_reading.read_some(document):
            _held(proposal).update(state=Proposal.State.DUE, attempts=0)
            return True
        if scan_reading.cut(document, timezone.now()):
            return read_next(assistant) or True
        data = storage.read(document.file, document.sha256, "this paper")
        reading = read_apart(data, proposal.said_kind, *scan_reading.known(document))
        sent = bool(assistant and assistant(reading))
    except PagesChanged:  # by a person, just now: what is left of it is due again
        _held(proposal).update(state=Proposal.State.DUE)
        return True
    except Refusal as refusal:
        problem = str(refusal)
    except DatabaseError:
        raise
    except Exception as error:  # its message could quote the paper
        logger.warning("Reading document %s failed with %s", document.pk, type(error).__name__)
        problem = NOT_READ
    record(proposal, reading, timezone.now(), problem=problem, sent=sent)
    return True


def _held(claimed: Proposal) -> QuerySet[Proposal]:
    """A person may have checked or cut it, or another worker taken it, in the meantime."""
    return Proposal.objects.filter(
        pk=claimed.pk,
        state=Proposal.State.READING,
        attempts=claimed.attempts,
        document__sha256=claimed.document.sha256,
    )


def record(
    claimed: Proposal, reading: Reading, now: datetime, *, problem: str = "", sent: bool = False
) -> None:
    document = claimed.document
    matches = matching.matches(reading, document.site_id)
    owners = [pk for pk, why in matches if why == matching.CASE_NUMBER]
    household = document.household_id or (owners[0] if len(owners) == 1 else None)
    misfiled = bool(household and owners and household not in owners)
    deadline = first_deadline(reading)
    with transaction.atomic():
        standing.lock(*filter(None, [household, *owners]), *concerned([document]))
        mine = _held(claimed).update(
            state=Proposal.State.READ,
            result=reading.to_json(),
            kind=reading.kind or "",
            due=deadline,
            scam=bool(reading.scam),
            misfiled=misfiled,
            problem=problem,
            matches=matches,
        )
        waiting = Document.objects.filter(pk=document.pk, household=None)
        matched = mine and household and waiting.update(household=household)
        try:
            document.refresh_from_db()
        except Document.DoesNotExist:  # its household was erased
            return
        notes = {
            ("document_received", "Matched a paper from the mail by its case number"): matched,
            ("document_sent", "Sent a paper's text to the hosted model, to be read"): sent,
        }
        for action, text in (note for note, happened in notes.items() if happened):
            log.record(
                document.household, action, text, actor=CASEBOARD, now=now, document=document.pk
            )
        believed = mine and not (misfiled or reading.scam or document.withdrawn)
        homes = [document.household_id] if document.household_id else owners
        if believed and homes and may_ask(reading, claimed.said_kind):
            program = program_of(reading)
            raise_unchecked(document, program, deadline, actor=CASEBOARD, now=now, households=homes)
            standing.reassess(homes, now, rework=True)
        elif mine and not problem and document.notices.filter(confirmed=False).exists():
            withdraw_unchecked(document, actor=CASEBOARD, now=now)  # its letter was cut away
            standing.reassess(homes, now, rework=True)


def may_ask(reading: Reading, said_kind: str = "") -> bool:
    """Any agency letter but an approval may want something, though no date was read from it."""
    if reading.notice_kind == "approval":
        return first_deadline(reading) is not None
    return (reading.kind or said_kind) == "notice"


def program_of(reading: Reading) -> str:
    if reading.notice_kind == "shutoff":
        return "liheap"
    if reading.notice_kind == "time_limit":
        return "snap"
    return str(reading.values["program"].value) if "program" in reading.values else ""


def first_deadline(reading: Reading) -> date | None:
    """The first day by which a notice wants something of the household."""
    if reading.kind != "notice":
        return None
    ends = () if reading.notice_kind == "approval" else ("coverage_ends",)
    # Of two days that may each be the deadline, the reader offers the first. A model has no say.
    codes = {caution.code for caution in reading.warnings if caution.key == "due_date"}
    likely = () if codes & {"by_model", "model_differs"} else ("likely_due_date",)
    days = [reading.values.get(key) for key in ("due_date", "interview_date", *likely, *ends)]
    return min((date.fromisoformat(str(day.value)) for day in days if day), default=None)
