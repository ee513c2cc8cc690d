"""Recording an agency's letter, and removing one."""

import uuid
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime
from typing import Any

from django.db import transaction
from django.utils import timezone

from cases.ledger import casefile, coverage, entries, retracting, standing
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.ledger.casefile import Case
from cases.ledger.entries import Act
from cases.lib.refusal import Refusal
from cases.models import Document, Enrollment, Household, Notice, Role
from cases.papers import matter_letters
from cases.papers.letter_details import NoticeDetails
from cases.papers.letter_effects import take_again, take_end
from cases.papers.letter_subjects import concerned
from cases.papers.storing import Details, file_under, withdraw_unchecked
from cases.rules import fold, periods
from cases.rules.days import spell
from cases.rules.facts import FILING_CHOICES
from cases.rules.letters import unchecked_news


def add_notice(
    household: Household,
    details: NoticeDetails,
    *,
    actor: Actor,
    now: datetime,
    document: Document | None = None,
    enrol: bool = False,
    rework: bool = True,
    ask: bool = False,
    sure: bool = False,
) -> list[Notice]:
    """Returns what asks for something. `document` comes from `store_file`.

    With `enrol`, a program new to us is added. With `ask`, a doubt is put to the person before
    anything is saved, unless they are `sure`. Otherwise it becomes a card.
    """
    actor.require(Role.VOLUNTEER)
    today = timezone.localdate(now)
    details.check(today)
    act = Act(actor.name, now, fold.LETTER, letter=uuid.uuid4())
    with transaction.atomic():
        standing.lock(household.pk)
        rows = concerned(household, details, act, enrol=enrol, ask=ask and not sure)
        if document:
            paper = Details("notice", min(details.dated, today), details.program)
            document, _ = file_under(household, document, paper, actor=actor, now=now)
        notices = []
        for row in rows:
            if details.is_time_limit or details.kind == "overpayment":
                notices += _keep(
                    [matter_letters.row_for(row, details, document, act, ask, sure)], actor, now
                )
                continue
            case = _unless_belied(_reopened(row, act), details, act, actor)
            unproved = _why_unproved(case, details, len(rows) > 1, document, actor, ask)
            found, own = _rows_for(case, details, document, act, bool(unproved))
            said = ""
            if details.kind == "approval" and found[0].pk:
                said = take_again(case, details, own, unproved=unproved, ask=ask, sure=sure)
            elif details.ends:
                said = take_end(
                    case, details, details.ends, own, unproved=unproved, ask=ask, sure=sure
                )
            if said:
                log.record(row, "notice", f"{row.title}: {said}", actor=actor, now=now)
            if details.case_number and not row.case_number:
                entries.state(row, {"case_number": details.case_number}, own)
            notices += _keep(found, actor, now)
        standing.reassess([household.pk], now, rework=rework)
    return notices


def _reopened(row: Enrollment, act: Act) -> Case:
    """A letter about a closed case must not vanish."""
    today = timezone.localdate(act.at)
    if row.closed_on:
        coverage.reopen(casefile.load_one(row.pk, today), act)
    return casefile.load_one(row.pk, today)


def _unless_belied(case: Case, details: NoticeDetails, act: Act, actor: Actor) -> Case:
    """The agency's letter outweighs a renewal that rests on the household's word."""
    if not periods.belies_their_word(case.facts, details.kind, details.dated, details.ends):
        return case
    coverage.take_back_their_word(case, act)
    row = case.enrollment
    text = f"{row.title}: a letter takes back the renewal that rested on the household's word"
    log.record(row, "notice", text, actor=actor, now=act.at)
    return casefile.load_one(row.pk, case.today)


def _why_unproved(
    case: Case,
    details: NoticeDetails,
    several: bool,
    document: Document | None,
    actor: Actor,
    ask: bool,
) -> str:
    facts, unnamed = case.facts, details.kind == "approval" and several and not details.members
    if unnamed and (facts.confirmed("denial") or facts.last("denied", "reapply")):
        if ask:
            name = case.enrollment.member or case.enrollment.household.name
            raise Refusal(f"Say who the approval is for: {name} was denied, or has applied again.")
        return "which names no member"
    trusted = document or actor.may(Role.CASEWORKER)
    return "" if trusted else f"which {actor.name} recorded with no paper"


def _rows_for(
    case: Case, details: NoticeDetails, document: Document | None, act: Act, unproved: bool
) -> tuple[list[Notice], Act]:
    """Unsaved, unless the same letter is on record. Then the act is that letter's too."""
    row, asks = case.enrollment, sorted(set(details.asks))
    says: dict[str, Any] = {"due": details.due, "asks": asks, "interview_on": details.interview_on}
    parts, among = [(details.kind, says)], [*case.notices]
    if details.kind == "approval":
        parts = [("approval", {"moved_end_to": details.ends}), *[("proofs", says)] * bool(asks)]
        if unproved or case.facts.ends == details.ends:  # else it has yet to take effect
            among += row.notices.filter(kind="approval")
    moved = {"moved_end_to": details.ends if details.ends != row.ends else None}
    found = []
    for kind, own in parts:
        same = {"kind": kind, "dated": details.dated, "confirmed": True, **own}
        twin = next((x for x in among if all(getattr(x, k) == v for k, v in same.items())), None)
        act = replace(act, letter=twin.letter) if twin else act
        new = {"cycle": row.cycle, "letter": act.letter, "document": document, **moved, **same}
        found.append(twin or Notice(enrollment=row, **new))
    return found, act


def _keep(found: list[Notice], actor: Actor, now: datetime) -> list[Notice]:
    for notice in (x for x in found if not x.pk):
        notice.save()
        if notice.kind != "approval":
            text = _describe(notice)
            log.record(notice.enrollment, "notice", text, actor=actor, now=now, notice=notice.pk)
    return [notice for notice in found if notice.kind != "approval"]


def raise_unchecked(
    document: Document,
    program: str,
    due: date | None,
    *,
    actor: Actor,
    now: datetime,
    households: Sequence[int] = (),
) -> None:
    """A letter that only the reader has seen. The caller locks and reassesses the household.

    With no case in its program, every open one is raised: one too many is better than too few.
    `households` are those whose case numbers it bears, while no one of them holds it.
    """
    withdraw_unchecked(document, actor=actor, now=now)
    dated = min(due or date.max, timezone.localdate(now))
    for household in households or filter(None, [document.household_id]):
        rows = Enrollment.objects.filter(household=household, closed_on=None)
        says = {"letter": uuid.uuid4(), "dated": dated, "due": due, "confirmed": False}
        for row in rows.filter(program=program) or rows:
            row.notices.create(cycle=row.cycle, document=document, **says)
            text = f"{row.title}: a letter {unchecked_news(due)}. Nobody has checked it yet"
            log.record(row, "notice_read", text, actor=actor, now=now, document=document.pk)


def remove_notice(notice: Notice, *, actor: Actor, now: datetime) -> None:
    """With all that it changed, in every case that it was recorded for."""
    actor.require(Role.CASEWORKER)
    row = notice.enrollment
    with transaction.atomic():
        standing.lock(row.household_id)
        copies = Notice.objects.filter(letter=notice.letter)
        if not (rows := list(Enrollment.objects.filter(pk__in=copies.values("enrollment")))):
            raise Refusal("Someone has already removed that letter.")
        log.record(row, "notice", f"Removed: {_describe(notice)}", actor=actor, now=now)
        for each in rows:
            _remove_from(each, notice.letter, Act(actor.name, now))
        standing.reassess([row.household_id], now, rework=True)


def _remove_from(row: Enrollment, letter: uuid.UUID, act: Act) -> None:
    """A case that only letters spoke of goes with the last of them, unless someone built on it."""
    record = entries.record_of(row)
    made = [entry for entry in record.entries if entry.data.get("added")]
    retracting.letter(row, letter, act)
    if not made or any(entry.source != fold.LETTER for entry in made):
        return
    case = casefile.load_one(row.pk, timezone.localdate(act.at))
    others = [x for x in case.record.entries if x not in made and x.claims]
    answered = any(a.choice in (*FILING_CHOICES, "denied") for a in case.facts.answers)
    unread = any(nudge.from_household for nudge in case.facts.open_nudges)
    if not (others or answered or unread or row.notices.exists()):
        row.delete()


def _describe(notice: Notice) -> str:
    kind = notice.get_kind_display().lower()
    text = f"{notice.enrollment.title}: {kind} of {spell(notice.dated)}"
    text += f" about {notice.person}" if notice.person else ""
    if notice.due:
        text += f", due {spell(notice.due)}"
    if notice.asks:
        text += f", asking for {notice.asked_for}"
    return text
