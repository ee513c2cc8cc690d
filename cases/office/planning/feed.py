"""The calendar feed. It ends up on someone else's servers, so it names no household."""

import hashlib
import secrets
from collections import defaultdict
from datetime import date, datetime, timedelta

import icalendar
from django.db.models import Count
from django.utils import timezone

from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.models import CalendarFeed, Caseworker, Role
from cases.office.planning import agenda, tasks
from cases.rules.names import DEADLINE_KINDS, PROGRAMS

AHEAD = timedelta(days=90)


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def start(worker: Caseworker | None, *, actor: Actor, now: datetime) -> str:
    """Returns the new token. Any earlier address of this person's stops working."""
    actor.require(Role.CASEWORKER, at=worker.site_id if worker else None)
    token = secrets.token_urlsafe(24)
    values = {"caseworker": worker, "token_hash": _hash(token)}
    CalendarFeed.objects.update_or_create(user=actor.user, defaults=values)
    log.record(None, "settings", "Made a calendar address", actor=actor, now=now)
    return token


def stop(*, actor: Actor, now: datetime) -> None:
    if CalendarFeed.objects.filter(user=actor.user).delete()[0]:
        log.record(None, "settings", "Turned a calendar address off", actor=actor, now=now)


def find(token: str) -> CalendarFeed | None:
    feed = CalendarFeed.objects.filter(token_hash=_hash(token)).first()
    return feed if feed and Actor.of(feed.user).may(Role.CASEWORKER) else None


def calendar(feed: CalendarFeed, plan_url: str, now: datetime) -> bytes:
    actor, today = Actor.of(feed.user), timezone.localdate(now)
    result = icalendar.Calendar()
    result.add("prodid", "-//Caseboard//Plan//EN")
    result.add("version", "2.0")
    result.add("x-wr-calname", "Caseboard")

    def add(key: str, day: date, title: str, details: str = "") -> None:
        event = icalendar.Event()
        event.add("uid", f"{key}-{day}-{feed.pk}@caseboard")
        event.add("dtstamp", now)
        event.add("dtstart", day)
        event.add("dtend", day + timedelta(1))
        event.add("transp", "TRANSPARENT")
        event.add("summary", title)
        event.add("description", f"{details}\n{plan_url}&week={day}".strip())
        result.add_component(event)

    for day, kinds in _due(actor, feed.caseworker, today).items():
        total = sum(kinds.values())
        lines = "\n".join(f"{what}: {count}" for what, count in kinds.items())
        add("cases", day, f"{total} {'case' if total == 1 else 'cases'} due", lines)
    own = tasks.of(actor, feed.caseworker, today).filter(done_on=None)
    for turn in tasks.turns(own, today, today + AHEAD, today):
        title = "A task for a household" if turn.task.household_id else turn.task.title
        add(f"task{turn.task.pk}", turn.on, title)
    return bytes(result.to_ical())


def _due(actor: Actor, worker: Caseworker | None, today: date) -> dict[date, dict[str, int]]:
    rows = agenda.caseload(actor, worker, today).filter(act_by__range=(today, today + AHEAD))
    keys = ("act_by", "program", "next_kind")
    found: dict[date, dict[str, int]] = defaultdict(dict)
    for day, program, kind, count in rows.order_by(*keys).values_list(*keys).annotate(Count("pk")):
        found[day][f"{PROGRAMS[program]}, {DEADLINE_KINDS[kind].lower()}"] = count
    return found
