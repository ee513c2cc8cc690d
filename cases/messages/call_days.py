"""On which day a call is due. A call takes most of a morning, so none is made before it must be.

`due` says it in SQL, for the board. `plans` says it for a few households, with the day and why.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.expressions import RawSQL
from django.db.models.functions import Coalesce

from cases.ledger import prepared
from cases.ledger.prepared import IDS
from cases.messages import bad_numbers, chases
from cases.models import Chase, Contact, Enrollment
from cases.rules import days
from cases.rules.names import SEASONAL
from cases.rules.pack import Pack
from cases.rules.verdict import Tier

NEAR = timedelta(days=7)  # before the deadline: time for three tries, and for them to act
NEAREST = timedelta(days=3)  # a letter is given NEAR to work, but puts off a call only until this
MOST_TRIES = 3
REST = NEAR + days.DAY  # after speaking to them, so that one call serves one deadline
LONG_REST = timedelta(days=90)  # after the last try, where no deadline ends it
IN_SIGHT = timedelta(days=30)  # a request that could not be met stays listed this long
BY_LETTER = ("shutoff", "proofs_due")  # deadlines that no earlier call can have covered
TRIED = f"No answer to {MOST_TRIES} calls"
WRONG_NUMBER = "wrong_number"
NO_NUMBER = "There is no number to call"


@dataclass(frozen=True)
class Plan:
    on: date | None  # None: there is no number to call, or it has been tried enough
    why: str

    def is_due(self, today: date) -> bool:
        return self.on is not None and self.on <= today


def listed() -> QuerySet[Chase]:
    """Requests that only a person can get to them."""
    return chases.live().exclude(call="").filter(cycle=F("enrollment__cycle"))


def promised(today: date) -> QuerySet[Contact]:
    """Visits, and calls that they asked for and have not had."""
    owed = Contact.objects.filter(current=True, about__gt="")
    return owed.filter(Q(again=True) | Q(on__gte=today - IN_SIGHT))


def letters_to() -> QuerySet[Contact]:
    """A subquery: the letters that were mailed to a chase's household."""
    return Contact.objects.filter(
        household=OuterRef("enrollment__household"), outcome="mailed", undone=False
    )


def due(today: date, among: Collection[int] | RawSQL | None = None) -> Q:
    theirs = Contact.objects.filter(household=OuterRef("enrollment__household"), current=True)
    # A rest holds for the number that was tried, and until something more urgent comes.
    resting = theirs.filter(
        Q(tries=0) | Q(phone=OuterRef("enrollment__household__phone")),
        next_on__gt=today,
        deadline__lte=Coalesce(OuterRef("enrollment__act_by"), Value(date.max)),
    )
    told = resting.filter(on__gte=OuterRef("started_on"))
    retry = theirs.filter(again=True, next_on__lte=today, on__gte=OuterRef("started_on"))
    undated = Q(enrollment__tier=Tier.OWED_NOW) | Q(started_on__lte=today - NEAR)
    near = (
        Q(enrollment__act_by__lte=today + NEAREST)
        | Q(~Exists(letters_to().filter(on__gt=today - NEAR)), enrollment__act_by__lte=today + NEAR)
        | (Q(enrollment__act_by=None) & undated)
        | (Q(enrollment__ends__lt=today) & ~Q(enrollment__program__in=SEASONAL))
    )
    unreached = listed().filter(
        near | Exists(retry),
        ~Exists(resting) | Q(~Exists(told), enrollment__next_kind__in=BY_LETTER),
        bad_numbers.can_call("enrollment__household"),
        enrollment__on_hold=False,
    )
    owed = promised(today).filter(
        Q(outcome__in=(Contact.VISIT, WRONG_NUMBER)) | bad_numbers.can_call("household"),
        again=True,
        next_on__lte=today,
    )
    asked = Enrollment.objects.filter(call_about__gt="")
    if among is not None:
        unreached = unreached.filter(enrollment__household__in=among)
        owed, asked = owed.filter(household__in=among), asked.filter(household__in=among)
    ids = (unreached.order_by().values("enrollment"), owed.order_by().values("enrollment"))
    return Q(pk__in=asked.values("pk").union(*ids, all=True))


def plans(household_ids: Collection[int], today: date) -> dict[int, Plan]:
    """The next call of each household that is owed one, in three queries."""
    latest: defaultdict[int, list[Contact]] = defaultdict(list)
    found = defaultdict(list)
    for household, why, can_call in prepared.rows(_asked_for, ids=household_ids):
        found[household].append(Plan(today, why if can_call else f"{NO_NUMBER}. {why}"))
    for contact in prepared.rows(_made, ids=household_ids):
        latest[contact.household_id].append(contact)
        found[contact.household_id] += _as_promised(contact, contact.can_call, today)
    for chase in prepared.rows(_unreached, ids=household_ids):
        household = chase.enrollment.household_id
        made_to = [x for x in latest[household] if not x.tries or x.phone == chase.phone]
        plan = _to_reach(chase, chase.mailed, made_to, latest[household], today)
        found[household].append(plan if chase.can_call else Plan(None, NO_NUMBER))
    return {
        household: min(each, key=lambda plan: max(plan.on or date.max, today))
        for household, each in found.items()
        if each
    }


def _asked_for() -> QuerySet[Enrollment, Any]:
    rows = Enrollment.objects.filter(household__in=IDS, call_about__gt="")
    asked = rows.annotate(can_call=bad_numbers.can_call("household"))
    return asked.values_list("household", "call_about", "can_call")


def _made() -> QuerySet[Contact, Any]:
    made = Contact.objects.filter(household__in=IDS, current=True)
    return made.annotate(can_call=bad_numbers.can_call("household"))


def _unreached() -> QuerySet[Chase, Any]:
    waiting = listed().filter(enrollment__household__in=IDS)
    return waiting.select_related("enrollment").annotate(
        can_call=bad_numbers.can_call("enrollment__household"),
        phone=F("enrollment__household__phone"),
        mailed=Subquery(letters_to().order_by("-on").values("on")[:1]),
    )


def _as_promised(contact: Contact, can_call: bool, today: date) -> Iterator[Plan]:
    if not contact.about or not (contact.again or contact.on >= today - IN_SIGHT):
        return
    if contact.outcome == Contact.VISIT:
        why = "Their visit is today" if contact.next_on == today else contact.about
        yield Plan(contact.next_on, why)
    elif contact.again and can_call:
        yield Plan(contact.next_on, contact.about)
    elif contact.outcome == WRONG_NUMBER:  # until she writes to them, or says there is no way
        yield Plan(contact.next_on, f"{NO_NUMBER}. {contact.about}")
    else:
        yield Plan(None, f"{TRIED if can_call else NO_NUMBER}. {contact.about}")


def _to_reach(
    chase: Chase, mailed: date | None, made_to: list[Contact], made: list[Contact], today: date
) -> Plan:
    row, why = chase.enrollment, chase.call
    if chase.no_route:
        by_letter = mailed is not None and mailed >= chase.started_on
        why = "No word since our letter" if by_letter else f"No message can go. {why}"
    if row.act_by:
        day = min(max(row.act_by - NEAR, (mailed or date.min) + NEAR), row.act_by - NEAREST)
    else:
        day = today if row.tier == Tier.OWED_NOW else chase.started_on + NEAR
    if row.ends and row.program not in SEASONAL:
        day = min(day, days.day_after(row.ends))
    day = min([day, *(x.next_on for x in made if x.again and x.on >= chase.started_on)])
    rests = [x for x in made_to if covers(x, chase, row)]
    if any(x.tries >= MOST_TRIES and x.next_on > today for x in rests):
        return Plan(None, TRIED)
    if row.on_hold:
        day = max(day, row.follow_up or today, today + days.DAY)
    if any(x.tries and x.on >= chase.started_on for x in made_to):
        why = "The last call was not answered"
    return Plan(max([day, *(x.next_on for x in rests)]), why)


def covers(contact: Contact, chase: Chase, row: Enrollment) -> bool:
    """Whether that call also served for this request."""
    news = row.next_kind in BY_LETTER and contact.on < chase.started_on
    return not news and contact.deadline <= (row.act_by or date.max)


def after_speaking(today: date, deadline: date) -> date:
    return min(today + REST, days.day_after(deadline))


def after_a_try(today: date, tries: int, deadline: date, pack: Pack) -> tuple[date, bool]:
    """The day before which they are left alone, and whether they are called again on it."""
    if deadline == today:
        return today, True  # it stays on the board, since tomorrow is too late
    if tries >= MOST_TRIES:
        return min(today + LONG_REST, days.day_after(deadline)), False
    day = _next_open(_next_open(today, pack), pack)
    eve = days.on_or_before(deadline - days.DAY, pack) if deadline < date.max else deadline
    return min(day, eve if eve > today else deadline), True


def _next_open(day: date, pack: Pack) -> date:
    day += days.DAY
    while not days.is_business_day(day, pack):
        day += days.DAY
    return day
