"""The Monday to Sunday plan, with the days that hold more than can be done."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta

from django.db.models import Count, QuerySet

from cases.ledger.actors import Actor
from cases.ledger.office_rules import pack_for
from cases.messages import calls
from cases.models import Caseworker, Contact, Enrollment, Lane, Site
from cases.office.planning import agenda, tasks
from cases.office.planning.tasks import Turn
from cases.rules import days, pack
from cases.rules.names import DEADLINE_KINDS

LISTED = 100  # cases shown for one day
EASIEST_FIRST = (Lane.READY, Lane.NEEDS_YOU, Lane.NOT_WORKED, Lane.QUIET)


@dataclass
class Entry:
    row: Enrollment
    on: date
    early: bool = False
    early_on: date | None = None  # an earlier day that has room for it

    @property
    def what(self) -> str:
        if self.row.follow_up and self.row.act_by != self.on:
            return "Follow up"
        if self.row.next_kind == "file_on_time":
            return "Filing due"
        return DEADLINE_KINDS.get(self.row.next_kind, "No deadline left to meet")


@dataclass
class Day:
    on: date
    is_open: bool
    capacity: int
    cases: int = 0
    entries: list[Entry] = field(default_factory=list)
    tasks: list[Turn] = field(default_factory=list)
    visits: list[Contact] = field(default_factory=list)

    @property
    def load(self) -> int:
        return self.cases + sum(not turn.task.done_on for turn in self.tasks)

    @property
    def too_many(self) -> int:
        return max(0, self.load - self.capacity) if self.is_open else 0

    @property
    def unlisted(self) -> int:
        return self.cases - len(self.entries)


def office_rules(site: Site) -> pack.Pack:
    return pack_for(site)


def next_open(day: date, rules: pack.Pack) -> date:
    while not days.is_business_day(day, rules):
        day += days.DAY
    return day


def plan(actor: Actor, worker: Caseworker | None, within: date | None, today: date) -> list[Day]:
    """The week that holds `within`, or by default the office's next open day."""
    rules = office_rules(worker.site if worker else actor.site)
    within = within or next_open(today, rules)
    monday = within - timedelta(within.weekday())
    staff = [worker] if worker else list(Caseworker.objects.visible_to(actor))
    # The week before is worked out too: it is where Monday's extra cases can go.
    span = {
        day: Day(day, days.is_business_day(day, rules), _capacity(staff, day))
        for day in (monday + timedelta(n) for n in range(-7, 7))
    }
    for turn in tasks.turns(tasks.of(actor, worker, today), min(span), max(span), today):
        span[turn.on].tasks.append(turn)
    rows = agenda.caseload(actor, worker, today)
    _add_cases(span, rows, monday, rules, today)
    for visit in calls.visits(rows, monday, max(span)):
        span[visit.next_on].visits.append(visit)
    spare = Counter({x.on: x.capacity - x.load for x in span.values() if x.is_open})
    window = timedelta(rules["desk.window_days"].value)
    for day in (x for x in span.values() if x.on > today):
        _mark_early(day, spare, max(today, day.on - window))
    return [day for day in span.values() if day.on >= monday]


def _capacity(staff: list[Caseworker], day: date) -> int:
    here = [x for x in staff if not (x.away_until and day <= x.away_until)]
    return sum(x.daily_capacity for x in here) if staff else Caseworker().daily_capacity


def _add_cases(
    span: dict[date, Day], rows: QuerySet[Enrollment], monday: date, rules: pack.Pack, today: date
) -> None:
    rows = agenda.with_work_day(rows, today)
    near = rows.filter(work_on__lte=max(span))  # type: ignore[misc]
    counted = near.order_by().values_list("work_on").annotate(Count("pk"))  # type: ignore[misc]
    falling: dict[date, list[date]] = {}
    for work_on, count in counted:
        # A follow-up on a closed day is made when the office next opens.
        if (day := next_open(work_on, rules)) in span:
            span[day].cases += count
            falling.setdefault(day, []).append(work_on)
    for day in (day for day in falling if day >= monday):
        own = rows.filter(work_on__in=falling[day]).select_related("household")  # type: ignore[misc]
        span[day].entries = [Entry(row, day) for row in own[:LISTED]]


def _mark_early(day: Day, spare: Counter[date], earliest: date) -> None:
    """A waiting case cannot be hurried. Of the rest, drafted packets go first."""
    movable = [entry for entry in day.entries if entry.row.lane in EASIEST_FIRST]
    movable.sort(key=lambda entry: EASIEST_FIRST.index(Lane(entry.row.lane)))
    for entry in movable[: day.too_many]:
        room = [other for other, left in spare.items() if left > 0 and earliest <= other < day.on]
        entry.early, entry.early_on = True, max(room, default=None)
        if entry.early_on:
            spare[entry.early_on] -= 1
