"""The papers that wait for a person, and what to watch for in each."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from django.db.models import Count, F, Min, Q, QuerySet, Value
from django.db.models.fields.json import KT

from cases.ledger import prepared
from cases.ledger.actors import Actor
from cases.lib.readings import Reading
from cases.lib.refusal import Refusal
from cases.models import Household, Proposal
from cases.models.readings import UNCHECKED, UNREAD
from cases.papers.mailroom import matching, strangers
from cases.papers.mailroom.queue import program_of
from cases.rules.days import spell
from cases.rules.names import MATTER_LETTERS, PROGRAMS

# The reader's keys for the date and the amount that a Document keeps.
DATED = ("notice_date", "pay_date", "bill_date", "dated")
AMOUNT = ("gross", "amount")


@dataclass(frozen=True)
class Doubt:
    text: str
    grave: bool = False  # it must be overruled before the paper is confirmed
    blocks: bool = False  # it cannot be overruled: the paper must be cut


def _papers(actor: Actor) -> QuerySet[Proposal]:
    papers = Proposal.objects.visible_to(actor).select_related("document__household")
    return papers.defer("result").annotate(notice_kind=KT("result__notice_kind"))  # type: ignore[no-redef]


def unchecked(actor: Actor) -> QuerySet[Proposal]:
    """Soonest deadline first, then in the order they came."""
    papers = _papers(actor).filter(state__in=UNCHECKED, document__withdrawn=False)
    return papers.order_by(F("due").asc(nulls_last=True), "pk")


def aside(actor: Actor) -> QuerySet[Proposal]:
    return _papers(actor).filter(state=Proposal.State.ASIDE).order_by("-closed_at")


def summary(actor: Actor) -> dict[str, int | date | None]:
    return dict(prepared.rows(_summary, actor)[0])


def _summary(actor: Actor) -> QuerySet[Proposal, Any]:
    """Grouped by a constant, it is one row, as `aggregate` gives."""
    return (
        unchecked(actor)
        .order_by()
        .values(whole=Value(1))
        .annotate(
            count=Count("pk"),
            unread=Count("pk", filter=Q(state__in=UNREAD)),
            in_tray=Count("pk", filter=Q(document__household=None, state=Proposal.State.READ)),
            scams=Count("pk", filter=Q(scam=True)),
            soonest=Min("due", filter=Q(scam=False)),
        )
    )


def suggested(proposal: Proposal, actor: Actor) -> list[tuple[Household, str]]:
    found = Household.objects.visible_to(actor).in_bulk([pk for pk, _ in proposal.matches])
    return [(found[pk], why) for pk, why in proposal.matches if pk in found]


def first_value(reading: Reading, keys: tuple[str, ...]) -> str | None:
    return next((str(reading.values[key].value) for key in keys if key in reading.values), None)


def _owners(proposal: Proposal) -> list[int]:
    return [pk for pk, why in proposal.matches if why == matching.CASE_NUMBER]


def doubts(proposal: Proposal, household: Household, today: date) -> Iterator[Doubt]:
    """How the paper sits with this household's record."""
    reading, rows = proposal.reading, list(household.enrollments.all())
    owners = _owners(proposal)
    if mixed := _mixed(proposal, household):
        yield mixed
    elif owners and household.pk not in owners:
        yield Doubt("The case number on this paper is another household's.", grave=True)
    elif len(owners) > 1 and len(reading.case_numbers) > 1:
        yield Doubt("This paper bears several households' case numbers.", grave=True)
    elif not owners:
        yield from _not_named(proposal, household)
    if reading.kind == "notice" and (program := program_of(reading)):
        own = [row for row in rows if row.program == program]
        if not own:
            yield Doubt(f"No {PROGRAMS[program]} case is on record. Confirming adds one.")
        known = [row.case_number for row in own if row.case_number]
        printed = reading.case_numbers
        agrees = any(matching.same_number(a, b) for a in known for b in printed)
        if known and printed and not owners and not agrees:
            yield Doubt(f"The paper says case {printed[0]}, and the record says {known[0]}.")
        ends = sorted(row.ends for row in own if row.ends)
        read = first_value(reading, ("coverage_ends",))
        renews = reading.notice_kind == "approval" and ends and str(read) > ends[0].isoformat()
        moves_end = reading.notice_kind not in MATTER_LETTERS and not renews
        if moves_end and ends and read and date.fromisoformat(read) not in ends:
            yield Doubt(f"The record says coverage ends {spell(ends[0])}. Confirming changes that.")
    if dated := first_value(reading, DATED):
        amount = None if reading.kind == "notice" else first_value(reading, AMOUNT)
        held = household.documents.filter(confirmed=True, withdrawn=False, kind=reading.kind or "")
        held = held.exclude(shared=True, sha256=proposal.sha256)  # its piece takes its place
        if reading.kind == "notice" and reading.notice_kind:
            held = held.filter(notices__kind=reading.notice_kind)
        if twin := held.filter(dated=dated, gross=Decimal(amount) if amount else None).first():
            yield Doubt(f"This may be a second copy of a paper on file: {twin}.")
    if proposal.due and proposal.due < today:
        yield Doubt(f"{spell(proposal.due)} has passed. Check that this is not an old letter.")


def doubts_of_anyones(proposal: Proposal) -> list[Doubt]:
    """Before a household is chosen."""
    owners = _owners(proposal)
    if len(owners) < 2 or len(proposal.reading.case_numbers) < 2 or proposal.document.pages == 1:
        return []
    return [Doubt("It bears several households' case numbers. Cut it into their papers.", True)]


def refuse_mixed(proposal: Proposal, household: Household) -> None:
    if (doubt := _mixed(proposal, household)) and doubt.blocks:
        raise Refusal(doubt.text)


def _mixed(proposal: Proposal, household: Household) -> Doubt | None:
    if not (found := strangers.in_unchecked(proposal, household)):
        return None
    pages, blocks = strangers.pages_are([x.page for x in found]), any(x.sure for x in found)
    whose = {x.households for x in found}
    if not blocks:
        text = f"{pages} in another household's name. Cut the paper, unless it is all this one's."
    elif len(found) == proposal.document.pages and len(whose) == 1:
        text = f"{pages} another household's. Choose that household, or cut the paper."
    else:
        whom = "another household's" if len(whose) == 1 else "other households'"
        text = f"{pages} {whom}. Cut the paper, so that each household has only its own pages."
    return Doubt(text, grave=True, blocks=blocks)


def _not_named(proposal: Proposal, household: Household) -> Iterator[Doubt]:
    """For a paper that has none of the household's names on it."""
    reading, people = proposal.reading, matching.people_of(household)
    if not people or any(matching.names_any(x, people) for x in (reading.text, *reading.names)):
        return
    named = [pk for pk, why in proposal.matches if why.startswith("name") and pk != household.pk]
    other = Household.objects.filter(pk__in=named, site=household.site_id).first()
    if stranger := other.name if other else reading.names and reading.names[-1]:
        yield Doubt(f"This paper names {stranger}, who is not on this household's record.", True)
    elif reading.kind == "pay_stub":
        yield Doubt("No name on this household's record was found on this stub. Check whose it is.")
