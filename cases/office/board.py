"""Reading the board. Lanes and ranks are stored, so a page costs what its own cards cost."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from cases.decisions import menu
from cases.ledger import casefile, households
from cases.ledger.actors import Actor
from cases.ledger.casefile import Case
from cases.models import Decision, Enrollment, Filing, Household, Lane, Packet
from cases.models.households import RANK
from cases.rules.advice import advice, at_stake, why_coming_up
from cases.rules.proofs import Gap


@dataclass
class Card:
    case: Case
    decision: Decision | None  # the open one, which members on one letter share
    packet: Packet | None
    filing: Filing | None
    members: list[Enrollment] = field(default_factory=list)
    closed_last_cycle: Decision | None = None  # today's "renewed", which began this cycle

    @property
    def row(self) -> Enrollment:
        return self.case.enrollment

    @property
    def at_stake(self) -> str:
        return at_stake(self.case.facts, self.case.today)

    @property
    def advice(self) -> list[str]:
        return advice(self.case.facts, self.case.verdict, self.case.today)

    @property
    def menu(self) -> list[str]:
        asked = self.decision.choices if self.decision else []
        return [choice for choice in menu.offered(self.case) if choice not in asked]

    @property
    def applying(self) -> bool:
        live = self.case.live
        return live is not None and live.state == Decision.State.ANSWERED

    @property
    def letter_to_check(self) -> int | None:
        """The key of its document."""
        return next((x.document_id for x in self.case.notices if not x.confirmed), None)

    @property
    def why_coming_up(self) -> str:
        return why_coming_up(self.case.facts)

    @property
    def other_gaps(self) -> list[Gap]:
        """A card lists every gap: these are the ones that its question does not already say."""
        if self.row.unchecked:
            return []
        asked = self.decision.question if self.decision else ""
        return [gap for gap in self.case.verdict.gaps if gap.text.rstrip(".") not in asked]

    @property
    def undoable(self) -> Decision | None:
        """An answer stays on its card for the day, or while the case waits on it."""
        last = self.case.last_answer or self.closed_last_cycle
        if last is None or last.left_office:
            return None
        recent = timezone.localdate(last.answered_at) == self.case.today
        return last if recent or self.row.lane == Lane.WAITING else None


def enrollments(
    actor: Actor,
    search: str = "",
    program: str = "",
    caseworker: int | None = None,
    today: date | None = None,
) -> QuerySet[Enrollment]:
    """In rank order. A caseworker's list includes those of a colleague they are covering for."""
    rows = Enrollment.objects.visible_to(actor)
    if search:
        rows = rows.filter(household__in=households.search(Household.objects.all(), search))
    if program:
        rows = rows.filter(program=program)
    if caseworker:
        theirs = Q(household__caseworker=caseworker)
        if today:
            theirs |= Q(
                household__caseworker__covered_by=caseworker,
                household__caseworker__away_until__gte=today,
            )
        rows = rows.filter(theirs)
    return rows.order_by(*RANK)


def cards(ids: Iterable[int], today: date) -> list[Card]:
    """In the order of `ids`, in the same few queries however many there are."""
    ids = list(ids)
    cases = {
        c.enrollment.pk: c for c in casefile.load(Enrollment.objects.filter(pk__in=ids), today)
    }
    leads = {case.enrollment.lead_id or pk for pk, case in cases.items()}
    asked = Decision.objects.filter(enrollment__in=leads, state=Decision.State.OPEN)
    decisions = {d.enrollment_id: d for d in asked.select_related("packet")}
    filings = {
        filing.enrollment_id: filing
        for filing in Filing.objects.filter(enrollment__in=ids).select_related("packet")
        if filing.cycle == cases[filing.enrollment_id].enrollment.cycle
    }
    members = defaultdict(list)
    for follower in Enrollment.objects.filter(lead__in=ids).order_by("pk"):
        members[follower.lead_id].append(follower)
    ended = Decision.objects.filter(
        enrollment__in=ids,
        state=Decision.State.APPLIED,
        cycle=F("enrollment__cycle") - 1,
        answered_at__date=today,
        choice__in=("renewed", "already_renewed", "enter_date"),
    )
    renewals = {decision.enrollment_id: decision for decision in ended}

    found = []
    for case in (cases[pk] for pk in ids if pk in cases):
        row = case.enrollment
        decision, filing = decisions.get(row.lead_id or row.pk), filings.get(row.pk)
        # An interim report filed months ago is not this renewal's filing.
        if (
            filing
            and not filing.obligation.startswith(("form", "proofs", "hearing"))
            and row.lane != Lane.QUIET
        ):
            filing = None
        packet = (decision and decision.packet) or (filing and filing.packet) or None
        found.append(Card(case, decision, packet, filing, members[row.pk], renewals.get(row.pk)))
    return found
