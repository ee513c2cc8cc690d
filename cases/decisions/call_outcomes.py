"""What came of a call: the contact, and whatever it decides about the household's cases."""

import hashlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.db import transaction
from django.utils import timezone

from cases.decisions import confirming, menu, undoing
from cases.decisions.answering import Outdated
from cases.ledger import casefile, changes, standing
from cases.ledger.actors import Actor
from cases.ledger.casefile import Case
from cases.ledger.doubts import Unsure
from cases.lib.refusal import Refusal
from cases.messages import calls, contact_undo, contacts, ladder, owed
from cases.messages.calls import Call
from cases.models import Contact, Decision, Household, Role
from cases.models.decisions import GIVEN
from cases.rules.days import spell

SENT, RENEWED, INTERVIEW, VISIT = "sent", "renewed", "interview", Contact.VISIT
OF_CASES = {SENT: "They already sent it", RENEWED: "It was renewed"}
FARTHEST_VISIT = timedelta(days=90)


@dataclass(frozen=True)
class Program:
    """One box to tick: a case, with the members who share its card."""

    id: int
    title: str
    cases: tuple[int, ...]


def programs(cases: Sequence[Case], outcome: str) -> list[Program]:
    """Those of which that outcome could be true."""
    fitting = [case.enrollment for case in cases if _fits(case, outcome)]
    ids = {row.pk for row in fitting}
    found = []
    for row in (x for x in fitting if x.lead_id not in ids):
        others = [x for x in fitting if x.lead_id == row.pk]
        title = ", ".join([row.title, *(x.member for x in others if x.member)])
        found.append(Program(row.pk, title, (row.pk, *(x.pk for x in others))))
    return found


def _fits(case: Case, outcome: str) -> bool:
    offered, period = menu.offered(case), case.verdict.period
    if outcome == SENT:
        return "filed_themselves" in offered
    # Only the agency's own letter overturns a denial.
    may = not {"renewed", "already_renewed"}.isdisjoint(offered)
    return may and case.position.is_renewing and period.denial is None


def version(call: Call) -> str:
    """A page names this, so that nothing is logged about a household that has moved on."""
    seen = (call.household.phone, call.last and call.last.pk, [x.version for x in call.cases])
    return hashlib.sha256(repr(seen).encode()).hexdigest()[:16]


def record(
    household: Household,
    outcome: str,
    *,
    actor: Actor,
    now: datetime,
    cases: Collection[int] | None = None,
    ends: Mapping[int, date] | None = None,
    on: date | None = None,
    agreed: bool = False,
    seen: str | None = None,
    sure: str = "",
) -> Contact:
    """`outcome` is one of `contacts.OUTCOMES`, or sent, renewed, interview or visit.

    `cases` are the ids of the `programs` that it is true of, which may be left out if there is
    only one, and `ends` their new end dates where known. `on` is a visit's day. `seen` is the
    `version` on the person's page. Only a page is asked about an unusual date: `sure` is the
    warning that it has shown.
    """
    if outcome not in (*contacts.OUTCOMES, *OF_CASES, INTERVIEW, VISIT):
        raise Refusal("Choose what happened.")
    decides = outcome in (*OF_CASES, VISIT)
    actor.require(Role.CASEWORKER if decides else Role.VOLUNTEER, at=household.site_id)
    asked = None if seen is None else sure
    with transaction.atomic():
        standing.lock(household.pk)
        call = next(iter(calls.calls_to([household.pk], timezone.localdate(now))), None)
        if call is None:
            raise Refusal("Not saved: that household is no longer on file.")
        _check_current(call, outcome, seen, now)
        chosen = _chosen(call, outcome, cases) if outcome in OF_CASES else []
        if outcome == VISIT:
            _check_visit(call, on, timezone.localdate(now), asked)
        contact = contacts.log_contact(
            household,
            outcome if outcome in contacts.OUTCOMES else "spoke",
            actor=actor,
            now=now,
            agreed=agreed,
            visit=on if outcome == VISIT else None,
        )
        if outcome == VISIT:
            contact.answers.set(_hold_for_visit(contact, actor))
        elif chosen:
            contact.answers.set(_decide(outcome, chosen, ends or {}, actor, now, asked))
            contact.text = f"{OF_CASES[outcome]}: {'; '.join(x.title for x in chosen)}"[:200]
            contact.save(update_fields=["text"])
        ladder.climb_one(household.pk, now)
    return contact


def _check_current(call: Call, outcome: str, seen: str | None, now: datetime) -> None:
    last, today = call.last, timezone.localdate(now)
    lately = f"{last.by}, {changes.moment(last.at)}: {last.text}." if last else ""
    if seen is None:
        # A button that names no version was drawn for a call that was due.
        done = last and last.on == today and not (call.plan and call.plan.is_due(today))
        if done and outcome in contacts.UNANSWERED:
            raise Outdated(f"Not saved: today's call is already logged. {lately}")
    elif seen != version(call):
        news = lately if last and last.on == today else changes.latest(call.household)
        raise Outdated(f"Not saved: this has changed since you opened it. {news}".strip())


def _chosen(call: Call, outcome: str, ticked: Collection[int] | None) -> list[Program]:
    offered = programs(call.cases, outcome)
    if not offered or set(ticked or ()) - {x.id for x in offered}:
        raise Outdated(f"Not saved: “{OF_CASES[outcome]}” is not a choice for that case now.")
    if not ticked and len(offered) > 1:
        raise Refusal("Not saved. Tick which programs.")
    return [x for x in offered if not ticked or x.id in ticked]


def _check_visit(call: Call, day: date | None, today: date, sure: str | None) -> None:
    if day is None or day <= today:
        raise Refusal("Not saved. Choose a day after today for the visit.")
    if day > today + FARTHEST_VISIT:
        raise Refusal(f"Not saved. {spell(day)} is months away: check the month and the year.")
    due = contacts.deadline(list(call.cases))
    if due and day > due and sure is not None:
        warning = f"{spell(day)} is after their deadline, {spell(due)}."
        if sure != warning:
            raise Unsure(warning)


def _hold_for_visit(visit: Contact, actor: Actor) -> Iterator[Decision]:
    until = {"until": visit.next_on.isoformat()}
    for case in standing.household_cases(visit.household_id, visit.at):
        row = case.enrollment
        if owed.needs(case) and not row.lead_id and "call_back" in menu.offered(case):
            yield menu.act(row.pk, "book_visit", until, actor=actor, now=visit.at)


def _decide(
    outcome: str,
    chosen: list[Program],
    ends: Mapping[int, date],
    actor: Actor,
    now: datetime,
    sure: str | None,
) -> Iterator[Decision]:
    for program, pk in ((x, pk) for x in chosen for pk in x.cases):
        case = casefile.load_one(pk, timezone.localdate(now))
        if pk != program.id and not _fits(case, outcome):
            continue  # the answer on their shared card was theirs too
        if outcome == SENT:
            yield menu.act(pk, "filed_themselves", actor=actor, now=now)
        else:
            seen = None if sure is None else case.version
            yield confirming.renewed_by_their_account(
                pk, ends.get(program.id), actor=actor, now=now, seen=seen, sure=sure or ""
            )


def undo(contact_id: int, *, actor: Actor, now: datetime) -> Contact:
    """The contact, with all that it decided."""
    actor.require(Role.VOLUNTEER)
    visible = Contact.objects.visible_to(actor).filter(pk=contact_id)
    with transaction.atomic():
        standing.lock(*visible.values_list("household", flat=True))
        if (contact := visible.first()) is None:
            raise Refusal(f"There is no contact {contact_id}.")
        contact_undo.check(contact)
        for answer in contact.answers.filter(state__in=GIVEN).order_by("-pk"):
            undoing.undo(answer.pk, actor=actor, now=now)
        contact_undo.take_back(contact, actor, now)
    return contact
