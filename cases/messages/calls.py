"""Who has been reached, who is to be called, and what to say."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from django.db import transaction
from django.db.models import Case as If
from django.db.models import Exists, F, Min, OuterRef, Q, QuerySet, When
from django.db.models.expressions import RawSQL
from django.utils import timezone
from django.utils.text import Truncator

from cases.ledger import casefile, nudges, standing
from cases.ledger.actors import Actor
from cases.ledger.casefile import Case
from cases.lib.languages import language_name
from cases.messages import bad_numbers, call_days, chases, composing, contacts
from cases.messages.call_days import Plan
from cases.messages.outbox.daytime import next_daytime
from cases.messages.owed import Owed, owed_on
from cases.messages.voice import voice_for, voice_of
from cases.models import Chase, Contact, Enrollment, Household, Message
from cases.models.households import AT_RISK, RANK

LONGEST_WHY = 120


@dataclass(frozen=True)
class Reach:
    chase: Chase
    waiting: Message | None
    leaves_at: datetime | None

    @property
    def tag(self) -> str:
        return reach_tag(self.chase.reached, self.chase.news, self.chase.call)


@dataclass(frozen=True)
class Call:
    household: Household
    chase: Chase | None
    owed: Owed
    script: list[str]
    in_english: list[str]  # beside a script in another language
    cases: Sequence[Case] = ()
    plan: Plan | None = None  # None: no call is owed
    last: Contact | None = None
    can_call: bool = True

    @property
    def language(self) -> str:
        wanted = self.owed.voice.wanted
        return "" if wanted == "en" else language_name(wanted)

    @property
    def due(self) -> date | None:
        return min(filter(None, [self.owed.due, *self.owed.interviews]), default=None)


def reach_tag(reached: bool, news: str, call: str) -> str:
    """A letter is on its way too, though a call is still to follow it."""
    on_its_way = news and (not call or news == contacts.OUTCOMES["mailed"].done)
    return "Reached" if reached else "Not confirmed" if on_its_way else "Not reached yet"


def reach(cases: Sequence[Case]) -> list[Reach]:
    """For each of these cases that is being asked for something, in two queries."""
    by_id = {case.enrollment.pk: case for case in cases}
    going = {
        chase.enrollment_id: chase
        for chase in chases.live().filter(enrollment__in=by_id)
        if chases.wanted(chase, by_id[chase.enrollment_id])
    }
    links = Message.chases.through.objects.filter(
        chase__in=going.values(), message__state__in=["queued", "sending"]
    )
    waiting = {link.chase_id: link.message for link in links.select_related("message")}
    found = []
    for pk, chase in going.items():
        message, household = waiting.get(chase.pk), by_id[pk].enrollment.household
        message = None if chase.no_route else message  # it will be dropped
        leaves = next_daytime(household, message.due_at) if message and message.due_at else None
        found.append(Reach(chase, message, leaves))
    return found


def is_due(today: date, among: Collection[int] | RawSQL | None = None) -> Q:
    """For a filter on Enrollment: its household is to be called about it today.

    `among` saves looking beyond those households.
    """
    return call_days.due(today, among)


def why_due(household_ids: Collection[int], today: date) -> dict[int, str]:
    """A sentence for each of these households that is to be called today."""
    found = call_days.plans(household_ids, today).items()
    return {pk: sentence(plan.why) for pk, plan in found if plan.is_due(today)}


def visits(rows: QuerySet[Enrollment], first: date, last: date) -> QuerySet[Contact]:
    """Those booked between two days, about any of these cases."""
    booked = Contact.objects.filter(current=True, about__gt="", outcome=Contact.VISIT)
    theirs = rows.filter(household=OuterRef("household"))
    return booked.filter(Exists(theirs), next_on__range=(first, last)).select_related("household")


def sentence(why: str) -> str:
    short = Truncator(why).chars(LONGEST_WHY)
    return short if short.endswith((".", "…", "”")) else f"{short}."


def ask_for_call(household: Household, why: str, now: datetime) -> None:
    """They want a call, so one is due today. Asking twice makes one."""
    with transaction.atomic():
        standing.lock(household.pk)
        rows = household.enrollments.filter(lead=None).order_by(*RANK)
        if rows.filter(call_about=why).exists():
            return
        running = rows.filter(closed_on=None)
        if row := running.filter(lane__in=AT_RISK).first() or running.first() or rows.first():
            nudges.nudge(row, "call_household", why, now, from_household=True)
        else:
            today = timezone.localdate(now)
            new = {"site": household.site, "caseworker": household.caseworker}
            days = {"planned_on": today, "first_on": today}
            household.tasks.get_or_create(title=sentence(why), done_on=None, defaults=new | days)


def is_in_hand(chase: Chase, row: Enrollment, today: date) -> bool:
    """They were called lately, or will be: the ladder need not ask for one more call."""
    ahead = Q(next_on__gt=today) | Q(next_on=today, outcome=Contact.VISIT)
    lately = Contact.objects.filter(ahead, household=row.household_id, current=True)
    return any(call_days.covers(contact, chase, row) for contact in lately)


def to_call(actor: Actor) -> QuerySet[Chase]:
    return Chase.objects.visible_to(actor) & call_days.listed()


def households_to_call(actor: Actor, today: date | None = None) -> QuerySet[Enrollment, int]:
    """Their ids: today's calls first, and then by the nearest deadline."""
    today = today or timezone.localdate()
    ids = Enrollment.objects.filter(call_about__gt="").values("pk")
    for waiting in (call_days.listed(), call_days.promised(today)):
        ids = ids.union(waiting.order_by().values("enrollment"), all=True)
    rows = Enrollment.objects.visible_to(actor).filter(pk__in=ids).values("household")
    grouped = rows.annotate(later=Min(If(When(is_due(today), 0), default=1)), due=Min("act_by"))
    ordered = grouped.order_by("later", F("due").asc(nulls_last=True), "household")
    return ordered.values_list("household", flat=True)


def call_sheet(household_ids: Sequence[int], today: date) -> list[Call]:
    """Those of these households that are owed a call."""
    return [call for call in calls_to(household_ids, today) if call.plan]


def calls_to(household_ids: Sequence[int], today: date) -> list[Call]:
    """All that a call to each of these households would cover, whether or not one is owed."""
    cases = defaultdict(list)
    rows = Enrollment.objects.filter(household__in=household_ids).order_by("pk")
    for case in casefile.load(rows, today):
        cases[case.enrollment.household_id].append(case)
    listed = call_days.listed().filter(enrollment__household__in=household_ids)
    reasons = {x.enrollment.household_id: x for x in listed.select_related("enrollment")}
    plans = call_days.plans(household_ids, today)
    made = Contact.objects.filter(household__in=household_ids, undone=False)
    last = {contact.household_id: contact for contact in made}
    homes = Household.objects.select_related("site").annotate(can_call=bad_numbers.can_call())
    found, sheet = homes.in_bulk(household_ids), []
    for home in (found[pk] for pk in household_ids if pk in found):
        own, english = cases[home.pk], []
        owed = owed_on(own, voice_for(home))
        if owed.language != "en":
            english = composing.script(home, owed_on(own, voice_of(home.site_id, "en")))
        rest = (own, plans.get(home.pk), last.get(home.pk), home.can_call)
        script = composing.script(home, owed)
        sheet.append(Call(home, reasons.get(home.pk), owed, script, english, *rest))
    return sheet
