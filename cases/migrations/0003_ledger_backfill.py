"""Writes each stored household and case a history that folds to what its columns say.

It works backwards from the columns, through the renewals, answers and last import on record.
It imports no rule, so that it does the same under every later version.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from django.db import migrations
from django.utils import timezone

from cases.migrations._backfill.enrollments import Case
from cases.migrations._backfill.history import Row
from cases.migrations._backfill.households import of_household


def grouped(rows: Iterable[Row], key: Callable[[Row], int]) -> defaultdict[int, list[Row]]:
    found = defaultdict(list)
    for row in rows:
        found[key(row)].append(row)
    return found


def mark_nudges(Nudge: Any, Decision: Any) -> None:
    Nudge.objects.filter(kind="household_replied").update(from_household=True)
    asked = Nudge.objects.filter(kind="call_household").exclude(text__startswith="Still needed")
    asked.update(from_household=True)
    for nudge in Nudge.objects.filter(text__startswith="The packet "):
        sent = Decision.objects.filter(
            enrollment=nudge.enrollment_id, cycle=nudge.cycle, choice="send", state="applied"
        )
        nudge.filing = sent.last()
        nudge.save(update_fields=["filing"])


def backfill(apps: Any, schema_editor: Any) -> None:
    def table(name: str) -> Any:
        return apps.get_model("cases", name)

    Entry, Enrollment, Renewal, today = (
        table("Entry"),
        table("Enrollment"),
        table("Renewal"),
        timezone.localdate(),
    )
    mark_nudges(table("Nudge"), table("Decision"))
    everyone = list(table("Household").objects.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(everyone), 400):
        ids = everyone[start : start + 400]
        audit = table("AuditEntry").objects.filter(
            chain__household__in=ids, action__in=("edited", "imported", "notice", "consent")
        )
        timelines = grouped(
            (x for x in audit.select_related("chain").order_by("pk") if x.payload),
            lambda x: x.chain.household_id,
        )
        steps = {
            x.household_id: x
            for x in table("ImportStep")
            .objects.filter(household__in=ids)
            .select_related("run")
            .defer("run__data")
        }
        cases, earned, merged = (
            grouped(
                table(name).objects.filter(household__in=ids).order_by("pk"),
                lambda x: x.household_id,
            )
            for name in ("Enrollment", "Income", "MergedCode")
        )
        own = [
            grouped(
                table(name).objects.filter(enrollment__household__in=ids, **only).order_by("pk"),
                lambda x: x.enrollment_id,
            )
            for name, only in (
                ("Notice", {}),
                ("Decision", {"state": "applied"}),
                ("Nudge", {}),
                ("Renewal", {}),
            )
        ]
        found, kept = [], []
        for home in table("Household").objects.filter(pk__in=ids):
            timeline, step, rows = timelines[home.pk], steps.get(home.pk), cases[home.pk]
            answers = sorted(
                (a for row in rows for a in own[1][row.pk] if not a.parent_id), key=lambda a: a.pk
            )
            found += of_household(
                Entry, home, timeline, step, earned[home.pk], answers, merged[home.pk]
            )
            for row in rows:
                alone = sum(x.program == row.program for x in rows) == 1
                case = Case(Entry, row, timeline, step, [x[row.pk] for x in own], alone, today)
                found += case.entries()
                kept += case.kept
        Entry.objects.bulk_create(found, batch_size=500)
        for renewal, entry in kept:
            renewal.entry = entry
        Renewal.objects.bulk_update([renewal for renewal, _ in kept], ["entry"], batch_size=200)
    # Those that are now a question, and closings that were taken back.
    Renewal.objects.filter(entry=None).delete()
    table("ImportStep").objects.all().delete()
    Enrollment.objects.update(recheck_on=today)


class Migration(migrations.Migration):
    dependencies = [("cases", "0002_ledger")]
    operations = [migrations.RunPython(backfill)]
