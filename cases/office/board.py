"""One case in full, for More, its own pages and the JSON. The board itself reads less."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from cases.decisions import menu
from cases.decisions.members import could_move_alone
from cases.ledger import casefile, faces, households
from cases.ledger.actors import Actor
from cases.ledger.casefile import Case
from cases.ledger.offers import owes_the_form
from cases.models import Decision, Enrollment, Filing, Household, Lane, Packet
from cases.models.households import RANK
from cases.packets.card_notes import CardNotes
from cases.rules import plain_statements, slips
from cases.rules.advice import advice, at_stake, why_coming_up
from cases.rules.facts import Answer
from cases.rules.kinds import CHOICES, REPORT_KINDS
from cases.rules.proofs import Gap


@dataclass
class Card:
    case: Case
    decision: Decision | None  # the open one, which members on one letter share
    packet: Packet | None
    filing: Filing | None
    members: list[Enrollment] = field(default_factory=list)
    closed_last_cycle: Decision | None = None  # its last answer, if that began this period
    could_move_alone: bool = False

    @property
    def row(self) -> Enrollment:
        return self.case.enrollment

    @property
    def at_stake(self) -> str:
        return at_stake(self.case.facts, self.case.today)

    @property
    def advice(self) -> list[str]:
        if self.row.closed_on:
            return ["This case is closed."]
        return advice(self.case.facts, self.case.verdict, self.case.today)

    @property
    def warnings(self) -> list[str]:
        """What a page would have asked before saving, for a command to say after."""
        facts, due = self.case.facts, self.case.verdict.interview.due
        late = slips.in_interview(facts, due.legal_date, self.case.today) if due else ""
        return [*(doubt.text for doubt in facts.doubts), *filter(None, [late])]

    @property
    def draft(self) -> Packet | None:
        """The packet that is still to file. `packet` may be one that went in."""
        return self.decision.packet if self.decision else None

    @cached_property
    def packet_notes(self) -> CardNotes:
        return CardNotes(self.case, self.packet, filed=self.packet is not None and not self.draft)

    @property
    def packet_warnings(self) -> list[str]:
        """Without those that the card gives beside a link to put them right."""
        shown = dict(self.packet_notes.to_correct)
        return [x for x in self.draft.warnings if x not in shown] if self.draft else []

    @property
    def menu(self) -> list[str]:
        asked = self.decision.choices if self.decision else []
        return [choice for choice in menu.offered(self.case) if choice not in asked]

    @property
    def files_online(self) -> bool:
        return self.draft is not None or owes_the_form(self.case)

    @property
    def worth_of_its_statement(self) -> str:
        if not (self.draft and self.draft.plain):
            return ""
        return plain_statements.worth(self.case.facts, self.draft.obligation)

    @property
    def applying(self) -> bool:
        live = self.case.live
        return live is not None and live.state == Decision.State.ANSWERED

    @property
    def letter_to_check(self) -> int | None:
        """The key of its document."""
        return faces.letter_to_check(self.case)

    @property
    def why_coming_up(self) -> str:
        return why_coming_up(self.case.facts, self.case.today)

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
        last = self.case.last_answer
        if last is None or last.left_office:
            return None
        recent = timezone.localdate(last.answered_at) == self.case.today
        return last if recent or self.row.lane == Lane.WAITING else None


def at_site(site: int) -> Exists:
    """Of enrollments. Not a join, for the reason that `Scoped.visible_to` gives."""
    return Exists(Household.objects.filter(site=site, pk=OuterRef("household")))


def enrollments(
    actor: Actor,
    search: str = "",
    program: str = "",
    caseworker: int | None = None,
    today: date | None = None,
    site: int | None = None,
) -> QuerySet[Enrollment]:
    """In rank order. A caseworker's list includes those of a colleague they are covering for."""
    rows = Enrollment.objects.visible_to(actor)
    if site:
        rows = rows.filter(at_site(site))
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


def _filings_on_the_card(case: Case) -> tuple[Answer, ...]:
    if (found := case.verdict.matter) is None:
        return case.facts.filings
    return (found.filing,) if found.filing else ()


def cards(ids: Iterable[int], today: date) -> list[Card]:
    """In the order of `ids`, in the same few queries however many there are."""
    ids = list(ids)
    cases = {
        c.enrollment.pk: c for c in casefile.load(Enrollment.objects.filter(pk__in=ids), today)
    }
    leads = {case.enrollment.lead_id or pk for pk, case in cases.items()}
    asked = Decision.objects.filter(enrollment__in=leads, state=Decision.State.OPEN)
    decisions = {d.enrollment_id: d for d in asked.select_related("packet")}
    open_filings = [a.id for case in cases.values() for a in _filings_on_the_card(case)]
    made = Filing.objects.filter(decision__in=open_filings).select_related("packet")
    filings = {filing.enrollment_id: filing for filing in made}
    homes = defaultdict(list)
    for row in Enrollment.objects.filter(
        household__in={c.enrollment.household_id for c in cases.values()}
    ):
        homes[row.household_id].append(row)

    found = []
    for case in (cases[pk] for pk in ids if pk in cases):
        row = case.enrollment
        decision, filing = decisions.get(row.lead_id or row.pk), filings.get(row.pk)
        # An interim report filed months ago is not this renewal's filing.
        question = case.verdict.question
        about_more = question and question.kind not in REPORT_KINDS and not case.verdict.matter
        if (
            filing
            and about_more
            and not filing.obligation.startswith(("form", "proofs", "hearing"))
        ):
            filing = None
        packet = (decision and decision.packet) or (filing and filing.packet) or None
        home = sorted(homes[row.household_id], key=lambda other: other.pk)
        members = [other for other in home if other.lead_id == row.pk]
        last = case.last_answer
        renewal = last if last and CHOICES[last.choice].stores == "renewal" else None
        found.append(
            Card(case, decision, packet, filing, members, renewal, could_move_alone(row, home))
        )
    return found
