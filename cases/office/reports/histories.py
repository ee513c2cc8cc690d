"""What is on record for each household that had anything happen, in a few queries a batch."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, NamedTuple

from django.db.models import Case, F, JSONField, Q, QuerySet, When

from cases.ledger.plain_facts import holds_nothing
from cases.lib.batches import batched
from cases.models import (
    AuditEntry,
    Decision,
    Document,
    Enrollment,
    Entry,
    Filing,
    Household,
    Notice,
    Renewal,
)
from cases.rules import fold

TRIES_AGAIN = ("reapply", "rescue", "hearing_won")
_KINDS = (
    *(fold.STATED, fold.RENEWED, fold.CLOSED, fold.SETTLED),
    *(fold.DOUBTED, fold.RETRACTED, fold.SCREENED),
)
_FORMS = Q(obligation__startswith="form") | Q(obligation__startswith="interim")

# Half of a worked case's entries only put away a reminder or an unchecked letter.
_NAMES_A_FORM = Q(names__has_any_keys=("entries", "answers"))
_OF_NO_FORM = Q(kind__in=(fold.RETRACTED, fold.SETTLED)) & ~_NAMES_A_FORM


@dataclass(slots=True)
class Line:
    """An entry, without the sheet's cells that make most of its size."""

    id: Any
    subject: Any
    kind: Any
    claims: Any
    names: Any
    source: str
    actor: str
    at: datetime
    screened: dict[str, Any] | None


class Filed(NamedTuple):
    id: int  # its answer's
    obligation: str
    how: str
    on: date
    by: str
    at: datetime


class Heard(NamedTuple):
    """An answer or a letter."""

    table: str  # as entries name it
    id: int
    what: str
    dated: date | None
    by: str
    at: datetime | None


@dataclass
class CaseHistory:
    id: int
    program: str
    lines: list[Line] = field(default_factory=list)
    filings: list[Filed] = field(default_factory=list)
    heard: list[Heard] = field(default_factory=list)
    periods: list[Renewal] = field(default_factory=list)


@dataclass
class History:
    id: int
    code: str
    now: dict[str, Any]  # its site, county and caseworker, as entries claim them
    lines: list[Line] = field(default_factory=list)
    cases: list[CaseHistory] = field(default_factory=list)
    # Only after a merge: when each of its former records was written to, and about which case.
    written: list[tuple[datetime, int | None, int]] = field(default_factory=list)


def active(first: date, last: date, since: datetime | None = None) -> set[int]:
    """Every household that may have something in these days, recorded since then. Some have not."""
    span, home = (first, last), "enrollment__household"
    screened = Q(kind=fold.SCREENED) | Q(enrollment__isnull=False, claims__has_key="applied_on")
    ended = Q(decided_on__range=span) | Q(filed_on__range=span)
    sources: list[tuple[QuerySet[Any], str, str]] = [
        (Filing.objects.filter(_FORMS, filed_on__range=span), home, "decision__answered_at"),
        (Renewal.objects.filter(ended), home, "entry__at"),
        (Decision.objects.filter(choice="denied"), home, "answered_at"),
        (Entry.objects.filter(screened), "household", "at"),
        (Notice.objects.filter(kind="denial"), home, ""),
    ]
    found: set[int] = set()
    for rows, key, recorded in sources:
        recent = {f"{recorded}__gte": since} if since and recorded else {}
        found.update(rows.filter(**recent).order_by().values_list(key, flat=True).iterator())
    return found


def load(ids: Collection[int], *, cases_only: bool = False) -> Iterator[History]:
    """In the order of their ids. `cases_only` is quicker, and has no places or screenings."""
    for batch in batched(sorted(ids)):
        yield from _load(batch, cases_only)


def _load(ids: list[int], cases_only: bool) -> list[History]:
    placing = ("site_id", "county", "caseworker_id")
    rows = Household.objects.filter(pk__in=ids).order_by("pk").values_list("pk", "code", *placing)
    homes = {pk: History(pk, code, dict(zip(placing, now, strict=True))) for pk, code, *now in rows}
    # Nothing is locked, so a row may be met whose case or household has come or gone meanwhile.
    cases: dict[int, CaseHistory] = defaultdict(lambda: CaseHistory(0, ""))
    own = Enrollment.objects.filter(household__in=list(homes)).order_by("pk")
    for pk, home, program in own.values_list("pk", "household", "program"):
        homes[home].cases.append(cases.setdefault(pk, CaseHistory(pk, program)))
    for home, case, line in _lines(list(homes), cases_only):
        (cases[case] if case else homes[home]).lines.append(line)
    for case, filed in _filings(ids):
        cases[case].filings.append(filed)
    for case, heard in (*_answers(ids), *_denial_letters(ids)):
        cases[case].heard.append(heard)
    for period in Renewal.objects.filter(enrollment__household__in=ids).order_by("entry", "pk"):
        cases[period.enrollment_id].periods.append(period)
    _note_merges(homes)
    return list(homes.values())


def _lines(ids: list[int], cases_only: bool) -> Iterator[tuple[int, int | None, Line]]:
    screened = Case(When(kind=fold.SCREENED, then=F("data")), output_field=JSONField())
    rows = Entry.objects.filter(household__in=ids, kind__in=_KINDS).annotate(screened=screened)
    rows = rows.exclude(_OF_NO_FORM)
    rows = rows.exclude(enrollment=None) if cases_only else rows
    for home, case, *line in rows.values_list("household", "enrollment", *Line.__slots__):
        yield home, case, Line(*line)


def _filings(ids: list[int]) -> Iterator[tuple[int, Filed]]:
    rows = Filing.objects.filter(_FORMS, enrollment__household__in=ids)
    reports = rows.filter(obligation__startswith="interim").exclude(how="themselves")
    sent = list(Decision.objects.filter(pk__in=reports.values("decision")))
    signed = Document.objects.filter(household__in=ids, kind="signed_form", withdrawn=False)
    forms = list(signed.only("plain")) if sent else []
    in_vain = {x.pk for x in sent if holds_nothing(x, forms)}
    fields = ("decision", "obligation", "how", "filed_on", "filed_by", "decision__answered_at")
    for case, *filed in rows.values_list("enrollment", *fields):
        if filed[0] not in in_vain:
            yield case, Filed(*filed)


def _answers(ids: list[int]) -> Iterator[tuple[int, Heard]]:
    rows = Decision.objects.filter(
        enrollment__household__in=ids,
        state=Decision.State.APPLIED,
        choice__in=("denied", *TRIES_AGAIN),
    )
    fields = ("enrollment", "pk", "choice", "values", "answered_by", "answered_at")
    for case, pk, choice, values, by, at in rows.values_list(*fields):
        mailed = date.fromisoformat(values["mailed"]) if values.get("mailed") else None
        yield case, Heard("answers", pk, choice, mailed, by, at)


def _denial_letters(ids: list[int]) -> Iterator[tuple[int, Heard]]:
    """Only the audit says who recorded a letter, and when."""
    letters = Notice.objects.filter(enrollment__household__in=ids, kind="denial", confirmed=True)
    if not (rows := list(letters.values_list("enrollment", "pk", "dated", "letter"))):
        return
    logged = AuditEntry.objects.filter(
        chain__household__in=letters.values("enrollment__household"), action="notice"
    )
    told = {pk: (by, at) for pk, by, at in logged.values_list("payload__notice", "actor", "at")}
    # A corrected letter is a new row, and stands for the one that was recorded.
    versions = Notice._base_manager.filter(enrollment__household__in=ids, kind="denial")
    first: dict[object, tuple[str, datetime | None]] = {
        (case, letter): told[pk]
        for case, pk, letter in versions.values_list("enrollment", "pk", "letter")
        if pk in told
    }
    for case, pk, dated, letter in rows:
        by, at = first.get((case, letter), ("", None))
        yield case, Heard("letters", pk, "denied", dated, by, at)


def _note_merges(homes: dict[int, History]) -> None:
    """A merge moves every row, but each audit chain keeps the id that it began with."""
    merged = [x.id for x in homes.values() if any(line.subject != x.id for line in x.lines)]
    logged = AuditEntry.objects.filter(chain__household__in=merged).order_by("pk")
    for home, chain, at, case in logged.values_list(
        "chain__household", "chain", "at", "enrollment"
    ):
        if home in homes:
            homes[home].written.append((at, case, int(chain.rpartition(":")[2])))
