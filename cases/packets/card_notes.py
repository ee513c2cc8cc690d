"""What a card says about its packet: what to put right, what to ask for, and what is not in it."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from cases.ledger.casefile import Case
from cases.models import Document, Packet
from cases.rules import cost_proofs, proofs
from cases.rules.advice import unfigured_pay
from cases.rules.authority import DESIGNATION, RELEASE
from cases.rules.facts import Paper
from cases.rules.money import dollars
from cases.rules.names import COST_PROOFS, NEEDS


@dataclass(frozen=True)
class LeftOut:
    """Papers of one kind, left out for one reason."""

    latest: Document
    count: int
    why: str


@dataclass
class CardNotes:
    """It reads only what the case has loaded."""

    case: Case
    packet: Packet | None
    filed: bool

    @property
    def to_correct(self) -> list[tuple[str, int]]:
        """Each warning, with the key of the paper that it is about."""
        return [(text, paper.id) for text, paper in unfigured_pay(self.case.verdict)]

    @cached_property
    def to_ask_for(self) -> list[str]:
        wanted = cost_proofs.to_follow(self.case.facts, self.case.verdict, self.case.today)
        return [NEEDS[x.need].lower() + _worth(x.worth) for x in wanted if x.worth != 0]

    @cached_property
    def not_on_record(self) -> list[str]:
        """Proofs that go in, of a cost that the record does not have."""
        going = (x for x in self.case.verdict.proofs if x.optional)
        home = self.case.facts.home
        return [x.label.lower() for x in going if not cost_proofs.on_record(home, x.need)]

    @cached_property
    def came_late(self) -> list[Document]:
        """Proofs of costs that the filed form lacked. No other packet will carry them."""
        case, verdict = self.case, self.case.verdict
        if not (self.packet and self.filed) or verdict.obligation:
            return []
        if not (
            self.packet.obligation.startswith("form")
            and cost_proofs.awaits_budget(case.facts, verdict)
        ):
            return []
        held = {p.id for x in cost_proofs.at_hand(case.facts, case.today) for p in x.papers}
        return [x for x in case.documents if x.pk in held and x.pk not in self.packet.documents]

    @cached_property
    def left_out(self) -> list[LeftOut]:
        """A letter, a release or another program's form is no proof here, and is not missed."""
        if self.packet is None or self.filed:
            return []
        papers = {paper.id: paper for paper in self.case.facts.papers}
        inside = set(self.packet.documents)
        kinds = {x.kind for x in self.case.documents if x.pk in inside}
        found = defaultdict(list)
        for x in self.case.documents:
            elsewhere = x.kind == "signed_form" and x.program not in ("", self.case.facts.program)
            if x.pk not in inside and x.kind not in ("notice", RELEASE) and not elsewhere:
                found[x.kind, self._why(x, papers.get(x.pk), x.kind in kinds)].append(x)
        return [LeftOut(same[-1], len(same), why) for (_, why), same in found.items()]

    @property
    def left_out_count(self) -> int:
        return sum(x.count for x in self.left_out)

    def _why(self, document: Document, paper: Paper | None, kind_is_in: bool) -> str:
        facts, today = self.case.facts, self.case.today
        if not document.confirmed:
            return "not checked yet"
        if document.shared:
            return "being split" if document.being_split else "it holds another household's pages"
        if document.kind == DESIGNATION and (paper is None or paper.until < today):
            return "it does not let the office sign this"
        if paper is None:
            return self._why_void(document)
        if (last := proofs.good_until(facts, paper)) < today:
            limit = facts.pack[f"fresh.{paper.kind}"].value
            return "no date on it" if last == last.min else f"over {limit} days old"
        if paper.held_back and paper.kind in COST_PROOFS:
            return "held back, unless the agency asks"
        if kind_is_in:
            return "newer ones are in" if paper.kind == "pay_stub" else "another is in"
        if facts.program == "snap" and not cost_proofs.can_count(facts, paper.kind, facts.home):
            age = facts.pack["snap.elderly_age"].value
            return f"counts only for someone {age} or older, or disabled"
        return f"not needed for this {facts.program_name} filing"

    def _why_void(self, form: Document) -> str:
        if form.pk in self.case.enrollment.spent_forms:
            return "signed for an earlier filing"
        return "its answers were turned down, given anew, or were for another case"


def _worth(monthly: int | None) -> str:
    return f" (about {dollars(monthly)} a month)" if monthly else ""
