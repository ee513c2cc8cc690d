"""Taking in a paper that nobody has described yet."""

import hashlib
from collections.abc import Callable, Iterable
from datetime import datetime

from django.db import transaction
from django.db.models import Q

from cases.ledger import standing
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.lib.refusal import Refusal
from cases.models import Document, Household, Proposal, Role, Site
from cases.papers.files import Prepared, prepare
from cases.papers.limits import MAX_BYTES, MAX_OCR_PAGES, MAX_PAGES, MAX_SCAN_BYTES, MAX_SCAN_PAGES
from cases.papers.mailroom import photos, scans
from cases.papers.mailroom.waking import wake_reader
from cases.papers.reading.quality import PROBLEMS, photo_problem
from cases.papers.storing import give_to, keep_file, plain_name
from cases.rules.names import DOCUMENT_KINDS


class Rejected(Refusal):
    """`code` is blank, blurry, dark, small, duplicate, too_large or unusable."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def receive(
    data: bytes,
    name: str,
    *,
    site: Site,
    household: Household | None = None,
    actor: Actor,
    now: datetime,
    kind: str = "",
    source: str = "",
    keep_poor: bool = False,
    photo_fault: str = "",
    uncut: bool = False,
    days_post: bool = False,
    also: Callable[[], None] | None = None,
) -> Document:
    """Stores an unconfirmed paper and queues it for reading. Call outside a transaction.

    `kind` is what the sender says it is, and `source` how it came, as in "from the household".
    `photo_fault` is a key of POOR_PHOTOS, for whoever checks it.
    Several papers in one file are cut apart when read, unless `uncut`. The first keeps this row.
    A `days_post` may be larger than one paper can be.
    What `also` writes is saved with the paper, or neither is.
    """
    actor.require(Role.VOLUNTEER)
    site = household.site if household else site
    if not (actor.all_sites or site.pk == actor.site.pk):
        raise Refusal("That belongs to another site.")
    name = plain_name(name)
    limits = (MAX_SCAN_BYTES, MAX_SCAN_PAGES) if days_post else (MAX_BYTES, MAX_PAGES)
    prepared = _usable(data, name, keep_poor, *limits)
    digest = hashlib.sha256(prepared.data).hexdigest()
    _refuse_duplicate(digest, name, site, household)
    document = keep_file(prepared, name, site, actor=actor, now=now)
    document.confirmed = False
    with transaction.atomic():
        if household:
            standing.lock(household.pk)
            give_to(household, document)
        _refuse_duplicate(digest, name, site, household)  # again, for a double click
        if also:
            also()
        document.save()
        Proposal.objects.create(
            document=document,
            sha256=document.sha256,
            source=source[:100],
            photo_fault=photo_fault,
            said_kind=kind if kind in DOCUMENT_KINDS else "",
        )
        log.record(
            household,
            "document_received",
            f"Received a paper {source}".strip(),
            actor=actor,
            now=now,
            document=document.pk,
            sha256=document.sha256,
        )
        if uncut:
            scans.take_apart(document, placed_by=actor.name)
        wake_reader()
    return document


def one_paper(pages: Iterable[tuple[bytes, str]], *, keep_poor: bool = False) -> bytes:
    """Joins photos, each with its name, into a file for `receive`."""
    jpegs: list[bytes] = []
    for data, name in pages:
        if len(jpegs) == MAX_OCR_PAGES:
            raise Rejected("too_large", f"At most {MAX_OCR_PAGES} photos can make one paper.")
        prepared = _usable(data, plain_name(name), keep_poor)
        if prepared.media_type != "image/jpeg":
            raise Rejected("unusable", f"{plain_name(name)} is not a photo. Add it by itself.")
        jpegs.append(prepared.data)
    return photos.joined(jpegs)


def _usable(
    data: bytes,
    name: str,
    keep_poor: bool,
    most_bytes: int = MAX_BYTES,
    most_pages: int = MAX_PAGES,
) -> Prepared:
    try:
        prepared = prepare(data, name, most_bytes=most_bytes, most_pages=most_pages)
    except Refusal as refusal:
        code = "too_large" if len(data) > most_bytes else "unusable"
        raise Rejected(code, str(refusal)) from None
    judged = prepared.media_type == "image/jpeg" and not keep_poor
    if judged and (problem := photo_problem(prepared.data)):
        raise Rejected(problem, f"{name}: {PROBLEMS[problem]}")
    return prepared


def _refuse_duplicate(digest: str, name: str, site: Site, household: Household | None) -> None:
    held = (household or site).documents.filter(withdrawn=False)
    as_it_came = Proposal.objects.filter(sha256=digest).values("pk")
    if twin := held.filter(Q(sha256=digest) | Q(pk__in=as_it_came)).first():
        where = f"on file for {twin.household}" if twin.household else "in the Inbox"
        raise Rejected("duplicate", f"{name} is already {where}.")
