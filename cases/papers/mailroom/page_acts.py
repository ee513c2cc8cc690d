"""A person's corrections to where a scan was cut: cut, join, turn, drop and keep."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

from cases.ledger.actors import Actor
from cases.lib.refusal import Refusal
from cases.models import Role, Scan, ScanPage
from cases.papers.mailroom import arranging, scans
from cases.papers.mailroom.arranging import PagesChanged, Plan


@dataclass(frozen=True)
class Spot:
    """A page, and the paper that it lies in."""

    page: ScanPage
    paper: list[ScanPage]  # for a page that is left out, the paper that it would go back to
    previous: list[ScanPage]  # the paper before, if this page starts one

    @property
    def offers(self) -> dict[str, str]:
        """Each act that fits this page, with what `do` must be told was seen."""
        acts = ["keep"]
        if self.page.document_id:
            edge = ["join"] if self.previous else [] if self.page == self.paper[0] else ["cut"]
            acts = [*edge, "turn", "drop"]
        return {act: self._seen(act) for act in acts}

    def _seen(self, act: str) -> str:
        """Stands for all that an act depends on, so that a click from a stale page is known."""
        pages = {self.page, *self.paper, *(self.previous if act == "join" else ())}
        return hashlib.sha256(repr(arranging.standing_of(pages)).encode()).hexdigest()[:12]


def spots(pages: Sequence[ScanPage]) -> list[Spot]:
    papers = arranging.papers_in(pages)
    previous = {paper[0]: before for before, paper in pairwise(papers)}
    found = []
    for page in pages:
        own = (x for x in papers if x[0].document_id == page.document_id)
        paper = next(own) if page.document_id else _home_of(page, papers)
        found.append(Spot(page, paper, previous.get(page, [])))
    return found


def _home_of(left_out: ScanPage, papers: list[list[ScanPage]]) -> list[ScanPage]:
    """The paper around it, or the one beside it that it was dropped from."""
    before = [x for x in papers if x[0].number < left_out.number][-1:]
    if before and before[0][-1].number > left_out.number:
        return before[0]
    after = [x for x in papers if x[0].number > left_out.number][:1]
    return next((x for x in before + after if x[0].document_id == left_out.was_in), [])


def _cut(spot: Spot) -> Plan:
    at = spot.paper.index(spot.page)
    return Plan(spot.paper, [spot.paper[:at], spot.paper[at:]], by_hand=spot.page)


def _join(spot: Spot) -> Plan:
    both = sorted(spot.previous + spot.paper, key=lambda page: page.number)
    return Plan(both, [both], by_hand=spot.page, joined=True)


def _turn(spot: Spot) -> Plan:
    return Plan(spot.paper, [spot.paper], {spot.page.number: (spot.page.turns + 1) % 4})


def _drop(spot: Spot) -> Plan:
    rest = [page for page in spot.paper if page != spot.page]
    return Plan(spot.paper, [rest] if rest else [], by_hand=spot.page)


def _keep(spot: Spot) -> Plan:
    whole = sorted([*spot.paper, spot.page], key=lambda page: page.number)
    return Plan(whole, [whole], by_hand=spot.page)


ACTS: dict[str, tuple[Callable[[Spot], Plan], str]] = {
    "cut": (_cut, "Started a new paper at page {} of a scan"),
    "join": (_join, "Joined page {} of a scan to the paper before"),
    "turn": (_turn, "Turned page {} of a scan"),
    "drop": (_drop, "Left out page {} of a scan"),
    "keep": (_keep, "Put back page {} of a scan"),
}


def do(scan: Scan, act: str, number: int, seen: str, *, actor: Actor, now: datetime) -> str:
    """Returns what was done. Call outside a transaction."""
    actor.require(Role.VOLUNTEER, at=scan.site_id)
    spot = next((x for x in spots(list(scans.pages_of(scan))) if x.page.number == number), None)
    if spot is None or spot.offers.get(act) != seen:
        raise PagesChanged
    # It could be a letter, and only a caseworker sets one aside.
    if act == "drop" and not (spot.page.blank or actor.may(Role.CASEWORKER)):
        raise Refusal("That page is not blank, so ask a caseworker to drop it.")
    plan, text = ACTS[act]
    arranging.apply(scan, plan(spot), text.format(number), actor=actor, now=now)
    scans.let_go(now)
    return text.format(number)
