"""Adding a paper to a household's file."""

from dataclasses import asdict, dataclass, replace
from datetime import date, datetime, timedelta
from decimal import Decimal
from pathlib import PurePath

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from cases.ledger import retracting, standing
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.ledger.entries import Act
from cases.lib import storage
from cases.lib.refusal import Refusal
from cases.lib.values import tidy
from cases.models import Document, Household, Notice, Role, Site
from cases.models.people import MOST_HOURS
from cases.papers import plain_or_not
from cases.papers.files import Prepared, prepare
from cases.papers.sharing import marking
from cases.rules.days import spell
from cases.rules.names import DOCUMENT_KINDS, FREQUENCIES, PROGRAMS

PAID_AHEAD = timedelta(days=7)  # a stub is often handed out before its pay date


@dataclass(frozen=True)
class Details:
    """What a person says that a paper is and shows."""

    kind: str = "other"
    dated: date | None = None
    program: str = ""
    gross: Decimal | None = None
    frequency: str = ""
    earner: str = ""
    hours: Decimal | None = None  # on a stub, or in the month of a proof of hours
    plain: bool | None = None  # of a signed form: it is our statement. None: nobody has said

    def check(self, today: date) -> None:
        named = (("kind", DOCUMENT_KINDS), ("program", PROGRAMS), ("frequency", FREQUENCIES))
        for field, known in named:
            if (value := getattr(self, field)) and value not in known:
                raise Refusal(f'The {field} "{value}" is not one of {", ".join(known)}.')
        latest = today + PAID_AHEAD if self.kind == "pay_stub" else today
        if self.dated and self.dated > latest:
            raise Refusal(f"The date (dated) {spell(self.dated)} has not come yet. Check the year.")
        if self.hours is not None and not 0 <= self.hours <= MOST_HOURS:
            raise Refusal(f"The hours must be from 0 to {MOST_HOURS}: those on this paper alone.")


def store_file(data: bytes, name: str, site: Site, *, actor: Actor, now: datetime) -> Document:
    """Checks and stores the file, and returns its row unsaved. Call outside a transaction."""
    name = plain_name(name)
    return keep_file(prepare(data, name), name, site, actor=actor, now=now)


def plain_name(name: str) -> str:
    return tidy(PurePath(name).name.encode(errors="replace").decode())


def keep_file(
    prepared: Prepared, name: str, site: Site, *, actor: Actor, now: datetime
) -> Document:
    stored, digest = storage.keep("documents", prepared.data, prepared.extension)
    return Document(
        site=site,
        file=stored,
        sha256=digest,
        media_type=prepared.media_type,
        pages=prepared.pages,
        name=name[-255:],
        added_at=now,
        added_by=actor.name[:200],
    )


def file_under(
    household: Household, document: Document, details: Details, *, actor: Actor, now: datetime
) -> tuple[Document, bool]:
    """Saves the row, and says whether it is new. The caller locks and reassesses the household."""
    details.check(timezone.localdate(now))
    held = household.documents.filter(sha256=document.sha256, confirmed=True, withdrawn=False)
    # One file can hold two papers, such as a month of stubs; the same paper twice is one.
    if twin := _twin(held.exclude(pk=document.pk), details):
        news = []
        if twin.hours is None and details.hours is not None:
            twin.hours = details.hours
            news.append(f"Added the hours worked to {twin}")
        if twin.kind == "signed_form" and details.plain not in (None, twin.plain):
            twin.plain = details.plain
            news.append(f"Said whose form it is: {twin}")
        for text in news:
            twin.save(update_fields=["hours", "plain"])
            log.record(household, "document", text, actor=actor, now=now, document=twin.pk)
        return twin, False
    for field, value in asdict(_with_plain(details, household, document, now)).items():
        setattr(document, field, value)
    give_to(household, document)
    document.confirmed = True
    document.save()
    marking.note_new(document, now)
    text = f"Added {document}"
    log.record(
        household,
        "document",
        text,
        actor=actor,
        now=now,
        document=document.pk,
        sha256=document.sha256,
    )
    return document, True


def give_to(household: Household, document: Document) -> None:
    """Call with the household locked: it may have moved while the file was being read."""
    household.refresh_from_db(fields=["site"])
    if document.site_id not in (None, household.site_id):
        document.first_site = document.first_site or document.site_id
    document.household, document.site_id = household, household.site_id


def _with_plain(details: Details, home: Household, document: Document, now: datetime) -> Details:
    """Saying nothing leaves a signed form as it was, and a new one to be presumed."""
    if details.kind != "signed_form":
        return replace(details, plain=None)
    if details.plain is not None:
        return details
    if document.pk and document.confirmed and document.kind == "signed_form":
        return replace(details, plain=document.plain)
    return replace(details, plain=plain_or_not.presumed(home, document, details.program, now))


def _twin(held: QuerySet[Document], details: Details) -> Document | None:
    """Hours that one copy lacks do not make it another paper, nor does whose form it is."""
    if not held.exists():
        return None
    said = asdict(details)
    hours, _ = said.pop("hours"), said.pop("plain")
    same = held.filter(**said)
    return same.filter(hours=hours).first() or (
        same.first() if hours is None else same.filter(hours=None).first()
    )


def add_document(
    household: Household,
    data: bytes,
    name: str,
    details: Details,
    *,
    actor: Actor,
    now: datetime,
    rework: bool = True,
) -> tuple[Document, bool]:
    actor.require(Role.VOLUNTEER)
    details.check(timezone.localdate(now))
    document = store_file(data, name, household.site, actor=actor, now=now)
    with transaction.atomic():
        standing.lock(household.pk)
        result = file_under(household, document, details, actor=actor, now=now)
        standing.reassess([household.pk], now, rework=rework)
    return result


def correct(
    document: Document, details: Details, withdrawn: bool, *, actor: Actor, now: datetime
) -> None:
    """A paper is never deleted: one added by mistake is withdrawn, and counts for nothing."""
    actor.require(Role.CASEWORKER)
    details.check(timezone.localdate(now))
    if document.household is None or not (document.confirmed or withdrawn):
        raise Refusal("Nobody has checked this paper yet. Open it from the Inbox.")
    with transaction.atomic():
        standing.lock(document.household.pk)
        stored = Document.objects.get(pk=document.pk)  # a form has already changed `document`
        details = _with_plain(details, document.household, stored, now)
        Document.objects.filter(pk=document.pk).update(**asdict(details), withdrawn=withdrawn)
        marking.mark([stored.sha256], now, but=stored.household_id)
        document.refresh_from_db()
        if withdrawn:
            withdraw_unchecked(document, actor=actor, now=now)
        text = f"{'Withdrew' if withdrawn else 'Corrected'} {document}"
        log.record(
            document.household,
            "document",
            text,
            actor=actor,
            now=now,
            document=document.pk,
            details=asdict(details),
        )
        standing.reassess([document.household.pk], now, rework=True)


def withdraw_unchecked(document: Document, *, actor: Actor, now: datetime) -> None:
    """The letters that only the reader saw in it. The caller locks and reassesses the household."""
    others = concerned([document]) - {document.household_id}
    standing.lock(*others)
    retracting.rows(document.notices.filter(confirmed=False), Act(actor.name, now))
    standing.reassess(sorted(others), now, rework=True)


def concerned(documents: list[Document]) -> set[int]:
    """The households that hold these papers, or whose cases they have raised unchecked."""
    raised = Notice.objects.filter(document__in=documents, confirmed=False)
    homes = [*raised.values_list("enrollment__household", flat=True)]
    return set(filter(None, [*homes, *(document.household_id for document in documents)]))
