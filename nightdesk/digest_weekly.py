"""The director's message about the week that has ended. Counts only."""

from datetime import date, timedelta

from django.db.models import Count
from django.db.models.functions import TruncDate

from cases.ledger.actors import Actor
from cases.models import Enrollment, Lane
from cases.models.households import AT_RISK
from cases.office.reports import outcomes, workload
from cases.office.reports.tables import Scope, plural
from cases.rules.days import spell
from nightdesk import digest_links, review
from nightdesk.digest_words import Words
from nightdesk.models import Job, Night


def last_week(today: date) -> tuple[date, date]:
    sunday = today - timedelta(today.isoweekday())
    return sunday - timedelta(6), sunday


def weekly(actor: Actor, today: date) -> Words | None:
    """None for a week in which nothing was asked, filed or decided and no case is at risk."""
    monday, sunday = last_week(today)
    ran = Night.objects.filter(started_at__date__range=(monday, sunday))
    if not Night.objects.filter(started_at__date__lte=sunday).exists():
        return None
    scope = Scope(actor, monday, sunday)
    reports = (workload.asked, outcomes.filed, outcomes.kept, outcomes.lost)
    lines = [f"- {t.title}: {t.headline}." for t in (build(scope) for build in reports) if t.rows]
    cards = Enrollment.objects.visible_to(actor).filter(lane__in=AT_RISK, lead=None)
    lanes = dict(cards.order_by().values_list("lane").annotate(Count("pk")))
    if not lines and not lanes:
        return None
    did = review.tally(Job.objects.visible_to(actor).filter(night__in=ran))
    dates = ran.order_by().values_list(TruncDate("started_at")).distinct().count()
    desk = f"- The desk ran on {dates} of 7 nights"
    if did["failed"]:
        desk += f", and could not work {plural(did['failed'], 'case')}"
    lines.append(f"{desk}.")
    if did["tokens"] or did["fell_back"]:
        lines.append(
            f"- The hosted model used {plural(did['tokens'], 'token')}, "
            f"and {plural(did['fell_back'], 'case')} fell back to the local one."
        )
    now = ", ".join(f"{Lane(lane).label}: {lanes.get(lane, 0):,}" for lane in AT_RISK)
    paragraphs = [
        f"From {spell(monday)} to {spell(sunday)}:\n" + "\n".join(lines),
        f"On the board now. {now}.",
        f"Charts and tables: {digest_links.address('/reports/')}",
    ]
    return Words(f"Caseboard: the week of {spell(monday)}", "\n\n".join(paragraphs))
