"""Ending a cycle: approval rolls into the next one, and anything else closes the case."""

from datetime import date, datetime, timedelta

from django.utils import timezone

from cases.ledger import carrying, casefile
from cases.ledger.actors import CASEBOARD
from cases.ledger.audit import log
from cases.models import Decision, Document, Enrollment, Filing, Renewal
from cases.rules import days
from cases.rules.deadlines import interim_reports, renewal_deadlines
from cases.rules.facts import Facts
from cases.rules.kinds import CHOICES
from cases.rules.obligations import form_filing

# The shortest certification is four months, so a smaller move only corrects the date.
NEW_CYCLE = timedelta(days=100)


def is_next_cycle(old_ends: date | None, new_ends: date | None, today: date) -> bool:
    """Whether a later end date, from a spreadsheet or an edit, means that it was renewed."""
    if old_ends is None or new_ends is None:
        return False
    return new_ends - old_ends >= NEW_CYCLE and old_ends - today < NEW_CYCLE


def approves_filing(row: Enrollment, dated: date, ends: date, today: date) -> bool:
    """Whether an approval of that date decides a form that is in, however near its new end."""
    facts = casefile.load_one(row.pk, today).facts
    filing = form_filing(facts)
    if filing is None or dated < filing.on:
        return False
    return row.ends is None or ends > row.ends or facts.last("reapply") is not None


def roll_over(
    row: Enrollment,
    ends: date,
    now: datetime,
    reason: str = "",
    *,
    answer: int | None = None,
    approved_on: date | None = None,
) -> Renewal:
    """Saves the row. The caller holds the household's lock, audits and reassesses.

    `answer` is the decision that is being applied, if that is what renews the case.
    """
    today = timezone.localdate(now)
    facts = casefile.load_one(row.pk, today).facts
    _set_aside_unapplied(row, answer, now)
    renewal = _finish(row, Renewal.Outcome.RENEWED, reason, now, ends)
    carrying.forward(row, facts, today, approved_on)
    forms = Document.objects.filter(household=row.household_id, kind="signed_form")
    row.spent_forms = list(forms.values_list("pk", flat=True))
    row.starts = _next_start(facts, ends, today)
    if row.ends and ends < row.ends:
        row.correct_end(ends)
    row.ends, row.ends_estimated, row.closed_on, row.lost_status_on = ends, False, None, None
    row.cycle += 1
    row.save()
    return renewal


def correct(row: Enrollment, ends: date | None, today: date) -> None:
    """A person's word that the end date is wrong, though nothing was renewed. Does not save."""
    unproved = row.renewals.filter(
        cycle=row.cycle - 1,
        outcome=Renewal.Outcome.RENEWED,
        filed_on=None,
        decided_on__gte=today - NEW_CYCLE,
    )
    if ends and (mistake := unproved.filter(ends__gt=ends - NEW_CYCLE).first()):
        carrying.back(row, mistake)
    elif ends and row.starts and is_next_cycle(row.ends, ends, today):
        facts = casefile.load_one(row.pk, today).facts
        # Last year's start beside this year's end would hide a SNAP interim report.
        if not interim_reports(row.program, row.starts, ends, facts.pack, row.lost_status_on):
            row.starts = _next_start(facts, ends, today)
    row.correct_end(ends)


def _set_aside_unapplied(row: Enrollment, answer: int | None, now: datetime) -> None:
    """The desk never sees a finished cycle, so an answer left there would block every later one."""
    for decision in row.decisions.filter(state=Decision.State.ANSWERED).exclude(pk=answer or 0):
        decision.state = Decision.State.SUPERSEDED
        decision.save(update_fields=["state"])
        label = CHOICES[decision.choice].label
        text = f"{row.title}: “{label}” was not applied, because the case was renewed first"
        log.record(row, "refused", text, actor=CASEBOARD, now=now, decision=decision.pk)


def _next_start(facts: Facts, ends: date, today: date) -> date | None:
    """It decides whether an interim report is owed, and in which month."""
    filing = form_filing(facts)
    if fresh := facts.last("reapply"):
        return filing.on if filing else fresh.on
    if facts.ends is None or facts.ends >= ends:
        return None
    starts = facts.ends + days.DAY
    if starts < today and days.months_spanned(starts, ends) > 12:
        # After a break in coverage, the new certification runs from about now.
        starts = max(starts, min(days.in_month(ends, -11, 1), today))
    return starts


def close(row: Enrollment, outcome: str, reason: str, now: datetime) -> Renewal:
    """Saves the row. The caller holds the household's lock, audits and reassesses."""
    renewal = _finish(row, outcome, reason, now, None)
    row.closed_on = renewal.decided_on
    row.save()
    return renewal


def is_on_time(facts: Facts, filed_on: date) -> bool | None:
    """By the letter's date if it gave one, else the rule's. None when there is no end date."""
    if facts.ends is None:
        return None
    printed = [x.due for x in facts.confirmed("renewal") if x.due and not x.asks]
    computed = renewal_deadlines(facts.program, facts.ends, facts.pack)[0].legal_date
    return not facts.last("reapply") and filed_on <= (printed[-1] if printed else computed)


def _finish(
    row: Enrollment, outcome: str, reason: str, now: datetime, next_ends: date | None
) -> Renewal:
    today = timezone.localdate(now)
    Decision.objects.filter(enrollment=row, state=Decision.State.OPEN).update(
        state=Decision.State.SUPERSEDED
    )
    forms = Filing.objects.filter(enrollment=row, cycle=row.cycle, obligation__startswith="form")
    filing = forms.first()
    on_time = (
        is_on_time(casefile.load_one(row.pk, today).facts, filing.filed_on) if filing else None
    )
    # A case that was closed and reopened ends its cycle only once.
    Renewal.objects.filter(enrollment=row, cycle=row.cycle).delete()
    return Renewal.objects.create(
        enrollment=row,
        cycle=row.cycle,
        starts=row.starts,
        ends=row.ends,
        outcome=outcome,
        reason=reason,
        decided_on=today,
        filed_on=filing.filed_on if filing else None,
        on_time=on_time,
        next_ends=next_ends,
        monthly_benefit=row.monthly_benefit,
    )
