"""What a morning message says. Chat gets initials, and nothing that a person typed."""

from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Count, QuerySet
from django.utils import timezone

from cases.messages import calls
from cases.models import Decision, Enrollment, Household, Lane
from cases.models.households import AT_RISK, RANK
from cases.office.reports.tables import plural
from cases.rules.days import spell
from cases.rules.kinds import KINDS
from cases.rules.names import DEADLINE_KINDS
from nightdesk import digest_links, nights, review
from nightdesk.digest_readers import Reader
from nightdesk.models import Job, Night

MOST_CARDS = 10  # in each lane
LISTED = (Lane.NEEDS_YOU, Lane.READY, Lane.NOT_WORKED)
UNCHANGED = "The night ran, and had no new work on your cases."


class Words(NamedTuple):
    subject: str
    body: str


def initials(household: Household) -> str:
    letters = (
        next((c for c in name if c.isalpha()), "")
        for name in (household.first_name, household.last_name)
    )
    return "".join(f"{letter.upper()}." for letter in letters if letter) or "A household"


def named(household: Household) -> str:
    """On one line, whatever the spreadsheet held."""
    return " ".join(household.name.split())


def morning(reader: Reader, ran: list[Night], sent_at: datetime, *, chat: bool) -> Words | None:
    """None when nothing happened to these cases and none of them waits for a person."""
    cards = reader.enrollments.filter(lead=None, lane__in=AT_RISK)
    lanes = dict(cards.order_by().values_list("lane").annotate(Count("pk")))
    jobs = Job.objects.filter(night__in=ran, enrollment__in=reader.enrollments)
    worked = jobs.exclude(outcome="").exists()
    # Such a case is in Waiting or Quiet, and the board has its household under Needs you.
    called = reader.enrollments.filter(calls.is_due(timezone.localdate(sent_at)))
    to_call = called.exclude(lane__in=LISTED).values("household").distinct().count()
    if not (worked or to_call or any(lane in lanes for lane in LISTED)):
        return None
    happened = _happened(review.tally(jobs)) if worked else UNCHANGED
    paragraphs = [happened, *(nights.provider_notice(x, jobs.filter(night=x)) for x in ran)]
    paragraphs += [
        _lane(lane, lanes[lane], cards.filter(lane=lane), sent_at, chat)
        for lane in LISTED
        if lane in lanes
    ]
    if to_call:
        paragraphs.append(f"To call today: {plural(to_call, 'household')}.")
    if waiting := lanes.get(Lane.WAITING):
        paragraphs.append(f"Waiting on others: {waiting:,}.")
    paragraphs.append(f"The board: {digest_links.address('/')}")
    counts = [f"{Lane(lane).label}: {lanes[lane]:,}" for lane in LISTED if lane in lanes]
    counts += [f"To call: {to_call:,}"] if to_call else []
    subject = f"Caseboard for {' '.join(reader.name.split())}. "
    subject += ", ".join(counts) or "Nothing needs you"
    return Words(subject, "\n\n".join(filter(None, paragraphs)))


def _happened(did: dict[str, int]) -> str:
    parts = {
        "drafted": f"{plural(did['drafted'], 'packet')} drafted",
        "asked": f"{plural(did['asked'], 'question')} for you",
        "handled": f"{did['handled']:,} handled by a standing permission",
        "failed": f"{did['failed']:,} that it could not work",
    }
    said = ", ".join(words for name, words in parts.items() if did[name])
    return f"The desk worked {plural(did['worked'], 'case')}: {said}."


def _lane(lane: Lane, count: int, rows: QuerySet[Enrollment], at: datetime, chat: bool) -> str:
    shown = list(rows.select_related("household").order_by(*RANK)[:MOST_CARDS])
    asked = Decision.objects.filter(enrollment__in=shown, state=Decision.State.OPEN)
    kinds = dict(asked.exclude(kind="file_packet").values_list("enrollment", "kind"))
    lines = [f"{lane.label} ({count:,})"]
    for row in shown:
        who = initials(row.household) if chat else named(row.household)
        about = KINDS[kinds[row.pk]].title if row.pk in kinds else ""
        facts = [f"{who}, {row.program_name}", about, _due(row.next_kind, row.act_by)]
        lines += [f"- {'. '.join(filter(None, facts))}.", f"  {digest_links.link_to(row.pk, at)}"]
    if count > len(shown):
        lines.append(f"And {count - len(shown):,} more on the board.")
    return "\n".join(lines)


def _due(kind: str, act_by: date | None) -> str:
    if act_by is None:
        return ""
    label = "File" if kind == "file_on_time" else f"{DEADLINE_KINDS[kind]}: act"
    return f"{label} by {spell(act_by)}"
