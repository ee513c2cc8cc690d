"""A person's word on a paper that was read: confirming it, or setting it aside."""

from dataclasses import replace
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from cases.ledger import standing
from cases.ledger.actors import CASEBOARD, Actor
from cases.ledger.audit import log
from cases.lib import storage
from cases.lib.readings import Reading
from cases.lib.refusal import Refusal
from cases.models import Document, Household, Proposal, Role
from cases.models.readings import UNCHECKED
from cases.papers import plain_or_not
from cases.papers.letter_details import NoticeDetails
from cases.papers.letters import add_notice, raise_unchecked
from cases.papers.limits import MAX_BYTES, MAX_PAGES
from cases.papers.mailroom import photos, pile, scan_reading, scans
from cases.papers.mailroom.arranging import PagesChanged
from cases.papers.mailroom.queue import first_deadline, may_ask, program_of
from cases.papers.mailroom.waking import wake_reader
from cases.papers.sharing import looking, pieces
from cases.papers.storing import Details, concerned, file_under, withdraw_unchecked
from cases.rules.names import DOCUMENT_KINDS

KEPT_ASIDE = timedelta(days=30)


class AlreadyChecked(Refusal):
    pass


def confirm(
    proposal: Proposal,
    household: Household,
    details: Details | NoticeDetails,
    *,
    actor: Actor,
    now: datetime,
    another: bool = False,
    ask: bool = False,
    sure: bool = False,
) -> Document | None:
    """With `another`, the file holds a further paper, which is returned to be checked next."""
    actor.require(Role.VOLUNTEER)
    if not Household.objects.visible_to(actor).filter(pk=household.pk).exists():
        raise Refusal("That household belongs to another site.")
    details.check(timezone.localdate(now))
    if is_too_long(proposal.document):
        raise Refusal("That is too long for one paper. Cut it first.")
    pile.refuse_mixed(proposal, household)
    upright = _upright(proposal)
    with transaction.atomic():
        document = _close(proposal, Proposal.State.CHECKED, household, actor, now)
        before, as_it_came = document.household, str(document.file.name)
        if upright:
            document.file, document.sha256 = upright
            transaction.on_commit(lambda: storage.discard([as_it_came]), robust=True)
        following = _further_paper(proposal, document, household, now) if another else None
        if isinstance(details, NoticeDetails):
            add_notice(
                household,
                details,
                actor=actor,
                now=now,
                document=document,
                enrol=True,
                ask=ask,
                sure=sure,
            )
        else:
            if details.plain is None and plain_or_not.says_so(proposal.reading.text):
                details = replace(details, plain=True)
            file_under(household, document, details, actor=actor, now=now)
        pieces.take(proposal, actor=actor, now=now)
        # Still unconfirmed means that the same paper was on file already.
        Document.objects.filter(pk=document.pk, confirmed=False).delete()
        if before and before != household:
            text = "Moved an unchecked paper to the household that it belongs to"
            log.record(before, "document_moved", text, actor=actor, now=now, document=document.pk)
        standing.reassess({household.pk, (before or household).pk}, now, rework=True)
    scans.let_go(now)
    pieces.settle(now)
    return following


def is_too_long(document: Document) -> bool:
    """A whole day's scan may be more than a packet can hold."""
    return document.pages > MAX_PAGES or (
        document.file.storage.exists(str(document.file.name)) and document.file.size > MAX_BYTES
    )


def set_aside(proposal: Proposal, *, actor: Actor, now: datetime) -> None:
    """It counts for nothing, and can be put back."""
    actor.require(Role.CASEWORKER)
    looking.look_at_unchecked(proposal, now)
    with transaction.atomic():
        document = _close(proposal, Proposal.State.ASIDE, None, actor, now)
        Document.objects.filter(pk=document.pk).update(withdrawn=True)
        text = "Discarded a likely scam" if proposal.scam else "Discarded an unchecked paper"
        log.record(
            document.household, "document_aside", text, actor=actor, now=now, document=document.pk
        )
        if document.household_id:
            standing.reassess([document.household_id], now, rework=True)
    scans.let_go(now)


def read_again(proposal: Proposal, kind: str = "", *, actor: Actor, now: datetime) -> None:
    """For a paper that was set aside, could not be read, or came before OCR was installed."""
    actor.require(Role.VOLUNTEER)
    document, kind = proposal.document, kind if kind in DOCUMENT_KINDS else proposal.said_kind
    with transaction.atomic():
        settled = Proposal.objects.filter(state__in=[Proposal.State.READ, Proposal.State.ASIDE])
        if not settled.filter(pk=proposal.pk).update(
            state=Proposal.State.DUE, attempts=0, said_kind=kind
        ):
            return
        scan_reading.forget_wordless(document)
        if Document.objects.filter(pk=document.pk, withdrawn=True).update(withdrawn=False):
            text = "Put back a discarded paper"
            log.record(
                document.household,
                "document_aside",
                text,
                actor=actor,
                now=now,
                document=document.pk,
            )
        wake_reader()


def empty_tray(now: datetime) -> None:
    """A paper of no household is beyond the reach of erasure, so it is not kept for long."""
    scans.let_go(now)
    old = Document.objects.filter(
        household=None,
        proposal__state=Proposal.State.ASIDE,
        proposal__closed_at__lt=now - KEPT_ASIDE,
    )
    for document in old:
        if old.filter(pk=document.pk).delete()[0]:
            storage.discard([str(document.file.name)])


def _close(
    proposal: Proposal, state: str, to: Household | None, actor: Actor, now: datetime
) -> Document:
    """Of two people who decide at once, one wins and the other is told who."""
    row = Document.objects.visible_to(actor).filter(pk=proposal.pk)
    standing.lock(*concerned(list(row.all())), *([to.pk] if to else []))
    unchecked = Proposal.objects.visible_to(actor).filter(pk=proposal.pk, state__in=UNCHECKED)
    if not unchecked.update(state=state, result=None, closed_at=now, closed_by=actor.name[:200]):
        last = Proposal.objects.visible_to(actor).filter(pk=proposal.pk).first()
        raise AlreadyChecked(f"{last.closed_by if last else 'Someone'} has dealt with that paper.")
    document = row.get()
    if document.sha256 != proposal.document.sha256:
        raise PagesChanged
    document.withdrawn = False
    withdraw_unchecked(document, actor=actor, now=now)
    return document


def _further_paper(
    proposal: Proposal, document: Document, household: Household, now: datetime
) -> Document:
    reading = proposal.reading
    rest = Reading(pages=[replace(page, turns=0) for page in reading.pages])
    if reading.further:
        rest = replace(rest, kind=reading.kind, values=reading.further[0])
        rest.further, rest.names = reading.further[1:], reading.names
    elif reading.needs_several_checks:
        rest = replace(reading, pages=rest.pages, warnings=[])
    copy = Document.objects.get(pk=document.pk)
    copy.file, copy.sha256 = document.file.name, document.sha256
    copy.pk, copy.household, copy.site = None, household, household.site
    copy.save()
    Proposal.objects.create(
        document=copy,
        state=Proposal.State.READ,
        sha256=proposal.sha256,
        source=proposal.source,
        photo_fault=proposal.photo_fault,
        kind=rest.kind or "",
        due=first_deadline(rest),
        scam=bool(rest.scam),
        result=rest.to_json(),
    )
    if may_ask(rest) and not rest.scam:
        raise_unchecked(copy, program_of(rest), first_deadline(rest), actor=CASEBOARD, now=now)
    return copy


def _upright(proposal: Proposal) -> tuple[str, str] | None:
    """Stores a sideways paper again, so that a packet shows it the right way up."""
    document, turns = proposal.document, proposal.reading.turns
    if not any(turns):
        return None
    file = photos.upright(storage.read(document.file, document.sha256, "this paper"), turns)
    return storage.keep("documents", file.data, file.extension)
