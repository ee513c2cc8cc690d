"""How renewals ended: filed on time or late, lost, and what was kept."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from django.db.models import Count

from cases.ledger import casefile
from cases.lib.batches import batched
from cases.models import Enrollment, Filing, Renewal
from cases.models.households import AT_RISK
from cases.office.reports.applications import DECIDED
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
    finished = scope.of(Renewal.objects.all(), "filed_on").exclude(outcome__in=DECIDED)
    judged = finished.values_list("filed_on", "enrollment__program", "on_time")
    yield from ((day, program, timely) for day, program, timely in judged.iterator() if day)
    forms = scope.of(Filing.objects.all(), "filed_on").filter(obligation__startswith="form")
    # A filing that no outcome has settled keeps its case on the board.
    pending = forms.filter(enrollment__lane__in=AT_RISK).values_list("decision", "filed_on")
    filed_on = dict(pending)
    for batch in batched(set(pending.values_list("enrollment", flat=True))):
        for case in casefile.load(Enrollment.objects.filter(pk__in=batch), scope.last):
            first = first_form(case.facts)
            if first and first[0].id in filed_on and not case.facts.first_application:
                yield filed_on[first[0].id], case.facts.program, first[1]


def lost(scope: Scope) -> Table:
    ended = scope.of(Renewal.objects.all(), "decided_on").filter(outcome__in=LOST)
    groups = ended.values_list("decided_on", "enrollment__program", "outcome", "reason")
    counts: Counter[tuple[str, str, str, str]] = Counter()
    by_month: Counter[tuple[str, str]] = Counter()
    for day, program, outcome, reason, count in groups.annotate(count=Count("pk")):
        counts[month(day), PROGRAMS[program], LOST[outcome], reason] += count
        by_month[month(day), outcome] += count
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
    renewed = scope.of(Renewal.objects.all(), "decided_on").filter(outcome=Renewal.Outcome.RENEWED)
    fields = ("decided_on", "enrollment__program", "monthly_benefit", "ends", "filed_on")
    cases: Counter[tuple[str, str]] = Counter()
    unpriced: Counter[tuple[str, str]] = Counter()
    monthly: defaultdict[tuple[str, str], Decimal] = defaultdict(Decimal)
    whole: defaultdict[tuple[str, str], Decimal] = defaultdict(Decimal)
    for day, program, benefit, ends, filed_on, until in renewed.values_list(*fields, "next_ends"):
        key = (month(day), program)
        cases[key] += 1
        unpriced[key] += benefit is None
        amount = benefit or Decimal("0.00")
        if program in SEASONAL:
            monthly[key] += Decimal("0.00")
            whole[key] += amount
            continue
        monthly[key] += amount
        whole[key] += amount * _months_kept(max(ends or day, filed_on or date.min), until)
    headline = f"{dollars(round(sum(whole.values())))} in {plural(cases.total(), 'renewal')}"
    if by_word := renewed.filter(reason=Renewal.BY_WORD).count():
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
