"""What a household's papers show it earns, earner by earner, against the record."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from cases.rules.facts import Earning, Facts, Paper
from cases.rules.money import convert, dollars
from cases.rules.names import FREQUENCIES, INCOME_SOURCES
from cases.rules.pack import Pack
from cases.rules.words import joined, say

WAGES, BENEFITS = "wages", "benefits"
SOURCES = INCOME_SOURCES
_LIKE_ITS_PAY = Decimal("0.15")
_BY_LETTER = ("social_security", "ssi", "unemployment", "pension")
_SHOWS = {"pay_stub": WAGES, "benefit_letter": BENEFITS}
_MAY_SHOW = {WAGES: ("other", "self_employment"), BENEFITS: ("", "other", "child_support")}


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
        earners = (x for x in self.unproved if x.earner and x.monthly)
        if not shown or any(shown_by(x) in unnamed for x in earners):
            return None
        return sum(shown, Decimal(0)) + sum(row.monthly for row in self.unproved)

    @property
    def unfigured(self) -> list[Stream]:
        """Papers that go in, and lack the amount or the frequency that would give a month's pay."""
        return [stream for stream in self.streams if stream.monthly is None]

    @property
    def rows(self) -> list[Earning]:
        """The record as it would stand if it followed the papers."""
        shown = [row for stream in self.streams for row in stream.rows]
        return [*shown, *self.unproved] or [Earning(Decimal(0))]


def income(facts: Facts, fresh: Sequence[Paper]) -> Income:
    groups: dict[tuple[str, str], list[Paper]] = defaultdict(list)
    for paper in fresh:
        if source := _SHOWS.get(paper.kind):
            groups[source, _earner(facts, paper, source).casefold()].append(paper)
    streams = []
    for (source, _), papers in sorted(groups.items()):
        papers.sort(key=lambda paper: (paper.dated, paper.id), reverse=True)
        streams += _letters(facts, papers) if source == BENEFITS else [_stubs(facts, papers)]
    for at, stream in enumerate(streams):
        streams[at] = _by_amount(facts, stream, streams)
    figured = {row for stream in streams for row in stream.on_record}
    unproved = [row for row in facts.earnings if not row.is_total and row not in figured]
    recorded = sum((row.monthly for row in facts.earnings), Decimal(0)) if facts.earnings else None
    return Income(tuple(streams), tuple(unproved), recorded)


def _earner(facts: Facts, paper: Paper, source: str) -> str:
    """An unnamed paper belongs to the only earner of its kind, if there is just one."""
    if paper.earner:
        return paper.earner
    named = {row.earner for row in facts.earnings if row.monthly and shown_by(row) == source}
    named |= {other.earner for other in facts.papers if other.kind == paper.kind}
    named.discard("")
    return named.pop() if len(named) == 1 else ""


def job_paying(gross: Decimal, frequency: str, jobs: Sequence[Earning], pack: Pack) -> str:
    """A stub names the person, and not which of their jobs. Blank unless its amount fits one."""
    monthly = convert([gross], frequency, pack).monthly
    near = [job for job in jobs if abs(job.monthly - monthly) <= job.monthly * _LIKE_ITS_PAY]
    return near[0].earner if len(near) == 1 else ""


def _frequency(papers: list[Paper]) -> str:
    return next((paper.frequency for paper in papers if paper.frequency), "")


def _stubs(facts: Facts, newest_first: list[Paper]) -> Stream:
    frequency = _frequency(newest_first)
    needed = facts.pack["income.stubs_needed"].value.get(frequency, 1)
    paydays = sorted({paper.dated for paper in newest_first if paper.dated}, reverse=True)
    recent = [day for day in paydays if (paydays[0] - day).days < 28]
    wanted = max(recent, paydays[:needed], key=len)
    used = [paper for paper in reversed(newest_first) if paper.dated in wanted]
    return _stream(facts, WAGES, used, needed, frequency)


def _letters(facts: Facts, newest_first: list[Paper]) -> list[Stream]:
    """The newest letter for each of one person's benefits."""
    found: list[Stream] = []
    for at, letter in enumerate(newest_first):
        stream = _stream(facts, BENEFITS, [letter], 1, _frequency(newest_first[at:]) or "monthly")
        rows = set(stream.on_record)
        if all(rows and x.on_record and rows.isdisjoint(x.on_record) for x in found):
            found.append(stream)
    return found


def _stream(facts: Facts, source: str, used: list[Paper], needed: int, frequency: str) -> Stream:
    earner = _earner(facts, used[-1], source)
    amounts = [paper.gross for paper in used if paper.gross is not None]
    if not amounts or not frequency:
        return Stream(earner, source, tuple(used), needed, None, ())
    result = convert(amounts, frequency, facts.pack)
    what = say("Gross pay") if source == WAGES else say("Benefit")
    steps = [
        (say("{what}, {day:%m/%d/%Y}", what=what, day=paper.dated), f"${paper.gross:,.2f}")
        for paper in used
        if paper.gross is not None
    ]
    if len(amounts) > 1:
        steps.append((say("Average of {count}", count=len(amounts)), dollars(result.average)))
    month = say(
        "A month ({paid:lower}, × {factor})", paid=say(FREQUENCIES[frequency]), factor=result.factor
    )
    steps.append((month, dollars(result.monthly)))
    steps = [(joined([earner, step], ": "), amount) for step, amount in steps]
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


def _by_amount(facts: Facts, stream: Stream, streams: list[Stream]) -> Stream:
    """Money that the record has under a vaguer source, or no name, is known by its amount."""
    if stream.on_record or stream.monthly is None:
        return stream
    taken = {row for other in streams for row in other.on_record}
    for row in facts.earnings:
        if (
            row not in taken
            and not row.is_total
            and (shown_by(row) == stream.source or row.source in _MAY_SHOW[stream.source])
            and len({row.earner.casefold(), stream.earner.casefold()} - {""}) < 2
            and abs(row.monthly - stream.monthly) <= facts.pack["desk.income_change"].value
        ):
            return replace(stream, earner=stream.earner or row.earner, on_record=(row,))
    return stream
