"""What a household's papers show it earns, earner by earner, against the record."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from cases.rules.facts import Earning, Facts, Paper
from cases.rules.money import convert, dollars
from cases.rules.names import FREQUENCIES, INCOME_SOURCES

WAGES, BENEFITS = "wages", "benefits"
SOURCES = INCOME_SOURCES
_BY_LETTER = ("social_security", "ssi", "unemployment", "pension")


def shown_by(row: Earning) -> str:
    """WAGES if stubs show it, BENEFITS if a letter does."""
    return BENEFITS if row.source in _BY_LETTER else row.source or WAGES


@dataclass(frozen=True)
class Stream:
    """One earner's pay, or one benefit, with the papers that show it."""

    earner: str
    source: str
    papers: tuple[Paper, ...]
    needed: int
    monthly: Decimal | None
    steps: tuple[tuple[str, str], ...]
    on_record: tuple[Earning, ...] = ()  # the rows that it speaks to

    @property
    def rows(self) -> list[Earning]:
        """A letter says how much, and the record says of what."""
        sources = {row.source for row in self.on_record if row.source} or {self.source}
        if len(sources) > 1:
            return list(self.on_record)
        return [Earning(self.monthly, self.earner, sources.pop())] if self.monthly else []

    @property
    def short_by(self) -> int:
        return max(0, self.needed - len({paper.dated for paper in self.papers}))


@dataclass(frozen=True)
class Income:
    streams: tuple[Stream, ...] = ()
    unproved: tuple[Earning, ...] = ()  # named rows of the record that no paper speaks to
    recorded: Decimal | None = None

    @property
    def monthly(self) -> Decimal | None:
        shown = [stream.monthly for stream in self.streams if stream.monthly is not None]
        # An unnamed paper may be a named earner's, who would then be counted twice.
        unnamed = {s.source for s in self.streams if not s.earner and s.monthly is not None}
        if not shown or any(x.earner and shown_by(x) in unnamed for x in self.unproved):
            return None
        return sum(shown, Decimal(0)) + sum(row.monthly for row in self.unproved)

    @property
    def rows(self) -> list[Earning]:
        """The record as it would stand if it followed the papers."""
        shown = [row for stream in self.streams for row in stream.rows]
        return [*shown, *self.unproved] or [Earning(Decimal(0))]


def income(facts: Facts, fresh: Sequence[Paper]) -> Income:
    groups: dict[tuple[str, str], list[Paper]] = defaultdict(list)
    for paper in fresh:
        source = {"pay_stub": WAGES, "benefit_letter": BENEFITS}.get(paper.kind)
        if source:
            groups[source, _earner(facts, paper, source).casefold()].append(paper)
    streams = [_stream(facts, source, papers) for (source, _), papers in sorted(groups.items())]
    figured = {row for stream in streams for row in stream.on_record}
    # A row with neither earner nor source is the household's total, which the papers replace.
    unproved = [row for row in facts.earnings if (row.earner or row.source) and row not in figured]
    recorded = sum((row.monthly for row in facts.earnings), Decimal(0)) if facts.earnings else None
    return Income(tuple(streams), tuple(unproved), recorded)


def _earner(facts: Facts, paper: Paper, source: str) -> str:
    """An unnamed paper belongs to the only earner of its kind, if there is just one."""
    if paper.earner:
        return paper.earner
    named = {row.earner for row in facts.earnings if shown_by(row) == source}
    named |= {other.earner for other in facts.papers if other.kind == paper.kind}
    named.discard("")
    return named.pop() if len(named) == 1 else ""


def _stream(facts: Facts, source: str, papers: list[Paper]) -> Stream:
    papers = sorted(papers, key=lambda paper: (paper.dated, paper.id), reverse=True)
    earner = _earner(facts, papers[0], source)
    frequency = next((paper.frequency for paper in papers if paper.frequency), "")
    if source == BENEFITS:
        used, needed, frequency = papers[:1], 1, frequency or "monthly"
    else:
        needed = facts.pack["income.stubs_needed"].value.get(frequency, 1)
        paydays = sorted({paper.dated for paper in papers if paper.dated}, reverse=True)
        recent = [day for day in paydays if (paydays[0] - day).days < 28]
        wanted = max(recent, paydays[:needed], key=len)
        used = [paper for paper in papers if paper.dated in wanted]
    used.reverse()
    amounts = [paper.gross for paper in used if paper.gross is not None]
    if not amounts or not frequency:
        return Stream(earner, source, tuple(used), needed, None, ())
    result = convert(amounts, frequency, facts.pack)
    who = f"{earner}: " if earner else ""
    what = "Gross pay" if source == WAGES else "Benefit"
    steps = [
        (f"{who}{what}, {paper.dated:%m/%d/%Y}", f"${paper.gross:,.2f}")
        for paper in used
        if paper.gross is not None
    ]
    if len(amounts) > 1:
        steps.append((f"{who}Average of {len(amounts)}", dollars(result.average)))
    how = f"{FREQUENCIES[frequency].lower()}, × {result.factor}"
    steps.append((f"{who}A month ({how})", dollars(result.monthly)))
    on_record = _spoken_to(facts, earner, source, result.monthly)
    return Stream(earner, source, tuple(used), needed, result.monthly, tuple(steps), on_record)


def _spoken_to(facts: Facts, earner: str, source: str, monthly: Decimal) -> tuple[Earning, ...]:
    """One letter may be for one of a person's benefits, or for all. Its amount tells which."""
    same = tuple(
        row
        for row in facts.earnings
        if shown_by(row) == source and row.earner.casefold() == earner.casefold()
    )
    each = [tuple(x for x in same if x.source == row.source) for row in same if source == BENEFITS]
    return min([same, *each], key=lambda rows: abs(sum(row.monthly for row in rows) - monthly))
