"""How renewals ended: filed on time or late, lost, and what was kept."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from datetime import date
from decimal import Decimal

from cases.ledger import casefile
from cases.lib.batches import batched
from cases.models import Enrollment, Renewal
from cases.office.reports import counting, reading
from cases.office.reports.tables import Cell, Scope, Table, month, month_label, plural
from cases.rules import days
from cases.rules.money import dollars
from cases.rules.names import PROGRAMS, SEASONAL
from cases.rules.obligations import first_form

MOST_MONTHS = 12
LOST = {
    Renewal.Outcome.LAPSED.value: "Not renewed in time",
    Renewal.Outcome.DENIED.value: "Denied",
    Renewal.Outcome.MOVED_AWAY.value: "Moved away",
    Renewal.Outcome.CLOSED.value: "Closed by the office",
}


def filed(scope: Scope) -> Table:
    counts = Counter((month(day), program, timely) for day, program, timely in _filings(scope))
    kinds = (True, False, None)
    rows: list[tuple[Cell, ...]] = []
    for key, program in sorted({found[:2] for found in counts}):
        each = [counts[key, program, kind] for kind in kinds]
        rows.append((key, PROGRAMS[program], sum(each), *each))
    on_time = sum(count for (*_, timely), count in counts.items() if timely)
    series = ("On time", "Late", "No deadline known")
    return Table(
        title="Renewals filed on time",
        method=(
            "Renewal forms, by the month they were filed, whether by the office or the household. "
            "On time means by the date on the agency's letter or, with no letter, the rule's date."
        ),
        headline=f"{on_time:,} of {counts.total():,} on time",
        headings=("Month", "Program", "Filed", *series),
        rows=rows,
        series=series,
        bars={
            month_label(key): [sum(counts[key, p, kind] for p in PROGRAMS) for kind in kinds]
            for key in scope.months
        },
    )


def _filings(scope: Scope) -> Iterator[tuple[date, str, bool | None]]:
    """Finished periods keep their verdict; those that the agency still holds are judged now."""
    pending = defaultdict(list)
    for form in filter(_renews, reading.events(scope)):
        if form.renewal or form.period:
            yield form.day, form.program, form.renewal.on_time if form.renewal else None
        elif form.enrollment:
            pending[form.enrollment].append(form)
    for batch in batched(pending):
        for case in casefile.load(Enrollment.objects.filter(pk__in=batch), scope.last):
            _, timely = first_form(case.facts) or (None, None)
            yield from ((x.day, x.program, timely) for x in pending[case.enrollment.pk])


def _renews(event: counting.Event) -> bool:
    """Applying again after a lapse is that period's renewal, made late."""
    again = event.kind == counting.APPLICATION and event.about == counting.APPLIED_AGAIN
    return event.kind == counting.RECERTIFICATION or (again and not event.repeats)


def _ended(scope: Scope, outcomes: Collection[str]) -> Iterator[tuple[str, Renewal]]:
    for event in reading.events(scope):
        if event.kind in (counting.APPROVAL, counting.CLOSURE) and event.outcome in outcomes:
            assert event.renewal is not None
            yield event.program, event.renewal


def lost(scope: Scope) -> Table:
    counts: Counter[tuple[str, str, str, str]] = Counter()
    by_month: Counter[tuple[str, str]] = Counter()
    for program, period in _ended(scope, LOST):
        key = month(period.decided_on)
        counts[key, PROGRAMS[program], LOST[period.outcome], period.reason] += 1
        by_month[key, period.outcome] += 1
    return Table(
        title="Cases lost, and why",
        method=(
            "Cases closed without a renewal, by the month they were closed. One that has dropped "
            "but is still on the board is not counted until someone closes it."
        ),
        headline=f"{plural(counts.total(), 'case')} lost",
        headings=("Month", "Program", "Why", "Reason given", "Cases"),
        rows=[(*key, count) for key, count in sorted(counts.items())],
        series=tuple(LOST.values()),
        bars={month_label(key): [by_month[key, why] for why in LOST] for key in scope.months},
    )


def kept(scope: Scope) -> Table:
    by_word = 0
    cases: Counter[tuple[str, str]] = Counter()
    unpriced: Counter[tuple[str, str]] = Counter()
    monthly: defaultdict[tuple[str, str], Decimal] = defaultdict(Decimal)
    whole: defaultdict[tuple[str, str], Decimal] = defaultdict(Decimal)
    for program, period in _ended(scope, [Renewal.Outcome.RENEWED]):
        day, benefit = period.decided_on, period.monthly_benefit
        key = (month(day), program)
        by_word += period.reason == Renewal.BY_WORD
        cases[key] += 1
        unpriced[key] += benefit is None
        amount = benefit or Decimal("0.00")
        if program in SEASONAL:
            monthly[key] += Decimal("0.00")
            whole[key] += amount
            continue
        monthly[key] += amount
        after = max(period.ends or day, period.filed_on or date.min)
        whole[key] += amount * _months_kept(after, period.next_ends)
    headline = f"{dollars(round(sum(whole.values())))} in {plural(cases.total(), 'renewal')}"
    if by_word:
        headline += f", {by_word:,} known only by the household's word"
    return Table(
        title="Benefit dollars kept",
        method=(
            "The monthly benefit on record, times the whole months of the new certification, "
            f"{MOST_MONTHS} at most, by the month the renewal was recorded. LIHEAP is paid "
            "for a season, and counts once. It is an estimate of "
            "what households go on receiving, not of what they would have lost without help. "
            "A case with no amount on record, as most Medicaid cases are, adds nothing. "
            "Renewals that households made by themselves are counted too."
        ),
        headline=headline,
        headings=("Month", "Program", "Renewed", "With no amount", "A month", "Dollars kept"),
        rows=[
            (key[0], PROGRAMS[key[1]], cases[key], unpriced[key], monthly[key], whole[key])
            for key in sorted(cases)
        ],
        series=tuple(PROGRAMS.values()),
        bars={month_label(key): [whole[key, p] for p in PROGRAMS] for key in scope.months},
        money=True,
    )


def _months_kept(after: date, until: date | None) -> int:
    """After a late filing, the months without benefits and the prorated one are left out."""
    return max(0, min(MOST_MONTHS, days.months_spanned(after, until) - 1)) if until else 0
