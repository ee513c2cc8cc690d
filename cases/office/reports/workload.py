"""Whether the desk asks less as time goes on."""

from collections import Counter
from datetime import timedelta

from django.db.models import Count, Exists, OuterRef
from django.db.models.functions import TruncDate

from cases.models import Decision, Permission
from cases.office.reports.tables import Number, Scope, Table, plural

SERIES = ("Asked a person", "Packet drafted", "Handled by a standing permission")


def asked(scope: Scope) -> Table:
    permitted = Permission.decisions.through.objects.filter(decision=OuterRef("pk"))
    groups = (
        scope.of(Decision.objects.all(), "opened_at__date")
        .filter(parent=None)
        .exclude(kind=Decision.MENU)
        .annotate(day=TruncDate("opened_at"), permitted=Exists(permitted))
        .values_list("day", "kind", "permitted")
        .annotate(count=Count("pk"))
    )
    counts: Counter[tuple[object, int]] = Counter()
    dates = set()
    for day, kind, by_permission, count in groups:
        counts[day, 2 if by_permission else int(kind == "file_packet")] += count
        dates.add(day)

    def on(day: object) -> list[Number]:
        return [counts[day, series] for series in range(len(SERIES))]

    first = min(dates, default=scope.last)
    span = [first + timedelta(n) for n in range((scope.last - first).days + 1)]
    questions = sum(counts[day, 0] for day in dates)
    year = len(span) > 365
    return Table(
        title="Questions asked against cases handled",
        method=(
            "Each date counts its night and the rework that followed by day. A case is handled "
            "each time it is brought to a question or a packet. Only a person files a packet."
        ),
        headline=f"{plural(questions, 'question')} for {plural(counts.total(), 'case')} handled",
        headings=("Night", "Cases handled", *SERIES),
        rows=[(day, sum(on(day)), *on(day)) for day in sorted(dates)],
        series=SERIES,
        bars={f"{day:%b} {day.day}" + f", {day:%Y}" * year: on(day) for day in span},
    )
