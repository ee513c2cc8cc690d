"""Recording an agency's letter. Its dates win over computed ones."""

import uuid
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from cases.ledger import renewals, standing
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.lib.refusal import Refusal
from cases.models import Document, Enrollment, Household, Notice, Renewal, Role
from cases.papers.storing import Details, file_under
from cases.rules.days import spell
from cases.rules.letters import unchecked_news
from cases.rules.names import NEEDS, NOTICE_KINDS, PROGRAMS

LONGEST_WAIT = timedelta(days=400)
LONGEST_GRACE = timedelta(days=180)
LONGEST_COVERAGE = timedelta(days=5 * 365)
# An approval leaves a new end date, and a Notice only if it still asks for proofs.
LETTER_KINDS = {**NOTICE_KINDS, "approval": "Approval"}


@dataclass(frozen=True)
class NoticeDetails:
    program: str
    dated: date
    kind: str = "renewal"
    due: date | None = None
    asks: tuple[str, ...] = ()
    interview_on: date | None = None
    ends: date | None = None
    case_number: str = ""
    members: tuple[str, ...] = ()  # none: those whose coverage ends first

    def check(self, today: date) -> None:
        if self.kind not in LETTER_KINDS:
            raise Refusal(f'The kind "{self.kind}" is not one of {", ".join(LETTER_KINDS)}.')
        if self.program not in PROGRAMS:
            raise Refusal(f'The program "{self.program}" is not one of {", ".join(PROGRAMS)}.')
        if unknown := [need for need in self.asks if need not in NEEDS]:
            raise Refusal(f'A letter cannot ask for "{unknown[0]}". Use {", ".join(NEEDS)}.')
        if self.dated > today + timedelta(days=14):
            raise Refusal(f"The letter's date (dated), {spell(self.dated)}, has not come yet.")
        if self.due and self.due < self.dated:
            raise Refusal(f"The due date, {spell(self.due)}, is before the letter's own date.")
        if any(day and day > self.dated + LONGEST_WAIT for day in (self.due, self.interview_on)):
            raise Refusal(
                "The due or interview date is over a year after the letter. Check the year."
            )
        if self.ends and abs(self.ends - self.dated) > LONGEST_COVERAGE:
            raise Refusal("The last covered day is years from the letter's date. Check the year.")
        # A heating season's last day can be most of a year after the last one's end.
        late = self.due and self.ends and self.due > self.ends + LONGEST_GRACE
        if late and self.kind == "renewal" and self.program != "liheap":
            raise Refusal("The due date is months after the last covered day. Check the year.")
        if self.kind == "approval" and not (self.ends and self.ends > self.dated):
            raise Refusal("An approval needs the new last covered day, after the letter's date.")
        if self.kind == "shutoff" and not (self.due and self.program == "liheap"):
            raise Refusal(
                "A shut-off notice goes under LIHEAP, with the shut-off day as its due date."
            )


def add_notice(
    household: Household,
    details: NoticeDetails,
    *,
    actor: Actor,
    now: datetime,
    document: Document | None = None,
    enrol: bool = False,
    rework: bool = True,
) -> list[Notice]:
    """`document` comes from `store_file`. With `enrol`, a program new to us is added."""
    actor.require(Role.VOLUNTEER)
    today = timezone.localdate(now)
    details.check(today)
    with transaction.atomic():
        standing.lock(household.pk)
        rows = _concerned(household, details, enrol, today)
        if document:
            paper = Details("notice", min(details.dated, today), details.program)
            document, _ = file_under(household, document, paper, actor=actor, now=now)
        letter, notices = uuid.uuid4(), []
        for row in rows:
            moved_end_to = details.ends if details.ends != row.ends else None
            _take_facts(row, details, now)
            if details.kind == "approval":
                text = f"{row.title}: approved through {spell(row.ends or today)}"
                log.record(row, "notice", text, actor=actor, now=now)
                if not details.asks:
                    continue
            notice, new = Notice.objects.get_or_create(
                enrollment=row,
                cycle=row.cycle,
                kind="proofs" if details.kind == "approval" else details.kind,
                dated=details.dated,
                due=details.due,
                asks=sorted(set(details.asks)),
                interview_on=details.interview_on,
                confirmed=True,
                defaults={"letter": letter, "document": document, "moved_end_to": moved_end_to},
            )
            notices.append(notice)
            if new:
                log.record(row, "notice", _describe(notice), actor=actor, now=now, notice=notice.pk)
        standing.reassess([household.pk], now, rework=rework)
    return notices


def raise_unchecked(
    document: Document, program: str, due: date | None, *, actor: Actor, now: datetime
) -> None:
    """A letter that only the reader has seen. The caller locks and reassesses the household.

    With no case in its program, every open one is raised: one too many is better than too few.
    """
    document.notices.filter(confirmed=False).delete()
    rows = Enrollment.objects.filter(household=document.household_id, closed_on=None)
    letter, dated = uuid.uuid4(), min(due or date.max, timezone.localdate(now))
    for row in rows.filter(program=program) or rows:
        row.notices.create(
            cycle=row.cycle, letter=letter, dated=dated, due=due, document=document, confirmed=False
        )
        text = f"{row.title}: a letter {unchecked_news(due)}. Nobody has checked it yet"
        log.record(row, "notice_read", text, actor=actor, now=now, document=document.pk)


def remove_notice(notice: Notice, *, actor: Actor, now: datetime) -> None:
    actor.require(Role.CASEWORKER)
    row = notice.enrollment
    with transaction.atomic():
        standing.lock(row.household_id)
        log.record(row, "notice", f"Removed: {_describe(notice)}", actor=actor, now=now)
        copies = Notice.objects.filter(letter=notice.letter)
        for copy in copies.filter(enrollment__ends=F("moved_end_to")):
            _doubt_end(copy.enrollment)
        copies.delete()
        standing.reassess([row.household_id], now, rework=True)


def _doubt_end(row: Enrollment) -> None:
    """The date that a wrong letter gave may keep the case quiet for a year."""
    doubt = "Its end date came from a letter that was removed. Check the date"
    row.flag = ". ".join(filter(None, [row.flag, doubt]))
    row.ends_replaced, row.ends_told_on = [], None
    row.save(update_fields=["flag", "ends_replaced", "ends_told_on"])


def _concerned(
    household: Household, details: NoticeDetails, enrol: bool, today: date
) -> list[Enrollment]:
    rows = list(household.enrollments.filter(program=details.program).order_by("pk"))
    if enrol:
        known = {row.member.casefold() for row in rows}
        wanted = details.members or (() if rows else ("",))
        rows += [
            household.enrollments.create(program=details.program, member=member, known_since=today)
            for member in wanted
            if member.casefold() not in known
        ]
    if not rows:
        raise Refusal(f"Household {household.code} has no {PROGRAMS[details.program]} enrollment.")
    if details.members:
        by_name = {row.member.casefold(): row for row in rows}
        if missing := [name for name in details.members if name.casefold() not in by_name]:
            raise Refusal(
                f'Household {household.code} has no member "{missing[0]}" in that program.'
            )
        return [by_name[name.casefold()] for name in details.members]
    rows = [row for row in rows if not row.closed_on] or rows
    first = min((row.ends for row in rows if row.ends), default=None)
    if details.ends in {row.ends for row in rows} - {None}:
        first = details.ends
    elif details.kind == "approval" and len({row.ends for row in rows} - {None}) > 1:
        raise Refusal(
            "The members of this household have different end dates. Say who the approval is "
            "for, or press Renewed on that member's card."
        )
    return [row for row in rows if row.ends in (None, first)]


def _take_facts(row: Enrollment, details: NoticeDetails, now: datetime) -> None:
    if details.ends:
        _take_end(row, details, details.ends, now)
    row.case_number = row.case_number or details.case_number
    row.closed_on = None  # a letter about a closed case must not vanish
    row.save()


def _take_end(row: Enrollment, details: NoticeDetails, ends: date, now: datetime) -> None:
    today = timezone.localdate(now)
    renewed_since = row.renewals.filter(
        outcome=Renewal.Outcome.RENEWED, ends__gte=ends, decided_on__gte=details.dated
    )
    if row.ends and ends < row.ends and renewed_since.exists():
        raise Refusal(
            f"This letter is about coverage to {spell(ends)}, and {row.title} has since been "
            f"renewed to {spell(row.ends)}. If that renewal is wrong, undo it or edit the date. "
            'Otherwise keep this letter as an "Other" paper.'
        )
    if row.ends and ends > row.ends and row.ends_told_on and details.dated < row.ends_told_on:
        raise Refusal(
            f"A newer letter, of {spell(row.ends_told_on)}, is on record, and {row.title} ends "
            f"{spell(row.ends)}. If that is wrong, edit the date. Otherwise keep this letter as "
            'an "Other" paper.'
        )
    row.ends_told_on = max(min(details.dated, today), row.ends_told_on or date.min)
    approval = details.dated if details.kind == "approval" else None
    approved = approval and renewals.approves_filing(row, details.dated, ends, today)
    if approved or renewals.is_next_cycle(row.ends, ends, today):
        renewals.roll_over(row, ends, now, "A letter gave a new end date", approved_on=approval)
    else:
        row.correct_end(ends)


def _describe(notice: Notice) -> str:
    text = (
        f"{notice.enrollment.title}: {notice.get_kind_display().lower()} of {spell(notice.dated)}"
    )
    if notice.due:
        text += f", due {spell(notice.due)}"
    if notice.asks:
        text += f", asking for {notice.asked_for}"
    return text
