"""Which papers on file meet each thing that an obligation needs, and what is missing."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from cases.rules.facts import Facts, Paper
from cases.rules.income import WAGES, Income
from cases.rules.letters import asks
from cases.rules.money import dollars
from cases.rules.names import COST_PROOFS, DOCUMENT_KINDS, NEEDS
from cases.rules.words import say
from cases.rules.work import hours

INCOME_KINDS = ("pay_stub", "benefit_letter", "no_income_statement")


@dataclass(frozen=True)
class Gap:
    kind: str
    text: str
    source: str = ""
    need: str = ""


@dataclass(frozen=True)
class Proof:
    need: str
    papers: tuple[Paper, ...] = ()
    gap: Gap | None = None
    optional: bool = False  # it goes in, but nothing rests on it

    @property
    def label(self) -> str:
        return say(NEEDS[self.need])


def good_until(facts: Facts, paper: Paper) -> date:
    """The last day that a paper counts. One that ages and has no date never counts."""
    limit = facts.pack.find(f"fresh.{paper.kind}")
    if limit is None:
        return paper.until
    # A statement is signed when it is handed in; a stub or a bill can be of any age.
    signed_here = paper.kind in ("signed_form", "no_income_statement")
    dated = paper.dated or (paper.added if signed_here else None)
    return dated + timedelta(limit.value) if dated else date.min


def current(facts: Facts, today: date) -> list[Paper]:
    return [paper for paper in facts.papers if good_until(facts, paper) >= today]


def _latest(papers: list[Paper]) -> Paper:
    return max(papers, key=lambda paper: (paper.dated or paper.added, paper.id))


def _pages_of_latest(papers: list[Paper]) -> tuple[Paper, ...]:
    """A form photographed page by page is several papers with one date."""
    latest = _latest(papers)
    return tuple(x for x in papers if (x.dated or x.added) == (latest.dated or latest.added))


def signature(facts: Facts, fresh: list[Paper], signed_from: date) -> Proof:
    rule = facts.pack[f"{facts.program}.signature"]
    spent = {paper for answer in facts.answers for paper in answer.papers}
    forms = [
        paper
        for paper in fresh
        if paper.kind == "signed_form"
        and paper.id not in spent
        and (paper.dated or paper.added) >= signed_from
    ]
    standing = [p for p in fresh if p.kind != "signed_form" and p.kind in rule.value]
    if forms or standing:
        return Proof("signed_form", _pages_of_latest(forms or standing))
    text = say("No signed form")
    if any(paper.kind == "signed_form" and paper.id not in spent for paper in fresh):
        text = say("The form on file was signed before {day}, too early to count", day=signed_from)
    elif any(paper.kind == "signed_form" for paper in facts.papers):
        text = say("The signed form on file is from an earlier filing")
    return Proof("signed_form", gap=Gap("signature_missing", text, rule.citation, "signed_form"))


def of_the_member(facts: Facts, papers: list[Paper]) -> list[Paper]:
    """One member's hours or exemption prove nothing of another's."""
    return [x for x in papers if facts.whose is None or x.person in ("", facts.whose.key)]


def proof(facts: Facts, fresh: list[Paper], need: str, income: Income) -> Proof:
    if need in ("income", "pay_stub"):
        return _income(facts, fresh, need, income)
    if need == "other":
        return _unnamed(facts, fresh)
    fresh = of_the_member(facts, fresh) if need == "work_hours" else fresh
    if found := [paper for paper in fresh if paper.kind == need]:
        # SNAP adds up a cost's receipts, such as gas and electric.
        adds_up = facts.program == "snap" and need in COST_PROOFS
        return Proof(need, tuple(found) if adds_up else _pages_of_latest(found))
    stubs = [x for x in fresh if x.kind == "pay_stub" and x.hours and need == "work_hours"]
    if stubs and (hours.on_papers(facts, stubs) or 0) >= hours.needed(facts):
        return Proof(need, tuple(stubs))
    kind = "work_proof_missing" if need == "work_hours" else "proof_missing"
    text, source = _why_not(facts, (need,)) or (f"No {NEEDS[need].lower()}", "")
    if need == "work_hours" and (rule := facts.pack.find(f"{facts.program}.work")):
        source = rule.citation
    return Proof(need, gap=Gap(kind, text, source, need))


def _unnamed(facts: Facts, fresh: list[Paper]) -> Proof:
    """Nothing says what an "other" paper is, so only one added since the letter can be meant."""
    asked = max((x.dated for x in facts.letters if "other" in asks(x)), default=date.max)
    if found := tuple(paper for paper in fresh if paper.kind == "other" and paper.added >= asked):
        return Proof("other", found)
    text = "Nothing on file answers the agency's letter: read it to see what it asks for"
    return Proof("other", gap=Gap("proof_missing", text, need="other"))


def _why_not(facts: Facts, kinds: tuple[str, ...]) -> tuple[str, str] | None:
    """Why papers of these kinds, none of them fresh, do not count."""
    held = [paper for paper in facts.papers if paper.kind in kinds]
    if not held:
        return None
    paper = _latest([paper for paper in held if paper.dated] or held)
    if paper.until < date.max:
        return None
    name, limit = say(DOCUMENT_KINDS[paper.kind]), facts.pack[f"fresh.{paper.kind}"]
    if paper.dated is None:
        return say("The {paper:lower} on file has no date", paper=name), limit.citation
    text = say(
        "The last {paper:lower} is from {day}, over {days} days old",
        paper=name,
        day=paper.dated,
        days=limit.value,
    )
    return text, limit.citation


def _income(facts: Facts, fresh: list[Paper], need: str, income: Income) -> Proof:
    papers = tuple(paper for stream in income.streams for paper in stream.papers)
    if not papers:
        if statements := [paper for paper in fresh if paper.kind == "no_income_statement"]:
            return _no_income(need, _latest(statements), income)
        stale = any(paper.dated for paper in facts.papers if paper.kind in INCOME_KINDS)
        text, source = _why_not(facts, INCOME_KINDS) or (say("No proof of income"), "")
        return Proof(
            need, gap=Gap("income_stale" if stale else "income_missing", text, source, need)
        )
    source = facts.pack["income.stubs_needed"].citation
    for stream in income.streams:
        if stream.short_by:
            stubs = (
                say("pay stubs for {name}", name=stream.earner)
                if stream.earner
                else say("pay stubs")
            )
            text = say(
                "Only {have} of the {needed} {stubs} that cover four weeks",
                have=stream.needed - stream.short_by,
                needed=stream.needed,
                stubs=stubs,
            )
            return Proof(need, papers, Gap("income_missing", text, source, need))
    paid = {stream.earner.casefold() for stream in income.streams if stream.source == WAGES}
    for row in income.unproved:
        if (
            row.earner
            and row.monthly
            and row.source in (WAGES, "")
            and row.earner.casefold() not in paid
        ):
            text = say("No recent pay stubs for {name}", name=row.earner)
            return Proof(need, papers, Gap("income_missing", text, source, need))
    return Proof(need, papers)


def _no_income(need: str, statement: Paper, income: Income) -> Proof:
    """It may be one person's, so it does not speak for what the record gives to anyone by name."""
    if row := next((x for x in income.unproved if x.earner and x.monthly), None):
        text = say(
            "The statement says no income, and the record gives {name} {amount} a month. "
            "Add proof of it, or take it off the record",
            name=row.earner,
            amount=dollars(row.monthly),
        )
        return Proof(need, gap=Gap("income_missing", text, need=need))
    return Proof(need, (statement,))


def to_split(found: Iterable[Proof]) -> Gap | None:
    """It names no need, since the household has given us the paper."""
    if not (shared := [paper for proof in found for paper in proof.papers if paper.shared]):
        return None
    what = f"The {DOCUMENT_KINDS[shared[0].kind].lower()}"
    text = f"{what} is in a file with another household's pages, so it cannot go in the packet"
    return Gap("paper_shared", text)


def income_change(facts: Facts, income: Income) -> Gap | None:
    rule = facts.pack["desk.income_change"]
    shown = {s.source for s in income.streams if s.monthly is not None}
    # A letter may be only a part of a bare total, so it says nothing against one.
    comparable = WAGES in shown or not all(row.is_total for row in facts.earnings)
    if not comparable or income.monthly is None or income.recorded is None:
        return None
    if abs(income.monthly - income.recorded) <= rule.value:
        return None
    rest = sum(row.monthly for row in income.unproved)
    what = "stubs" if shown == {WAGES} else "papers"
    text = f"The {what} come to {dollars(income.monthly - rest)} a month"
    if rest:
        text += f", or {dollars(income.monthly)} with other income on record"
    text += f"; the record says {dollars(income.recorded)}"
    return Gap(
        "income_changed", text, f"{rule.citation}; {facts.pack['income.per_month'].citation}"
    )
