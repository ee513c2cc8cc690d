"""What must stay in sight when a case moves from one cycle to another."""

from datetime import date, timedelta

from cases.models import Decision, Enrollment, Notice, Renewal
from cases.rules import agency
from cases.rules.facts import Facts, Letter
from cases.rules.letters import unanswered
from cases.rules.obligations import form_filing

# The letters that close a period come within a month of its end.
CLOSING_MAIL = timedelta(days=31)
RECENT = timedelta(days=90)  # as long as a denial can be appealed
SHUTOFF_GRACE = timedelta(days=30)


def forward(row: Enrollment, facts: Facts, today: date, approved_on: date | None) -> None:
    """An approval settles the renewal, but not a shut-off, or anything that nobody has read."""
    shutoffs = agency.unsettled_shutoffs(facts)
    letters = [
        *facts.unchecked,
        *(x for x in shutoffs if x.due and x.due + SHUTOFF_GRACE >= today),
        *_about_the_new_period(facts, today, approved_on),
    ]
    Notice.objects.filter(pk__in=[x.id for x in letters]).update(cycle=row.cycle + 1)
    unread = [x.id for x in facts.open_nudges if x.kind == "household_replied"]
    row.nudges.filter(pk__in=unread).update(cycle=row.cycle + 1)


def _about_the_new_period(facts: Facts, today: date, approved_on: date | None) -> list[Letter]:
    """Letters that were recorded while the record still showed the old period."""
    if approved_on is None:
        if facts.ends is None or form_filing(facts) or facts.last("reapply", "rescue"):
            return []
        approved_on = facts.ends + CLOSING_MAIL
    letters = unanswered(facts, "proofs", "work", "interim")
    if (denial := agency.denial(facts)) and denial.stands:
        letters += facts.confirmed("denial")
    if agency.interview(facts).state != "done":
        letters += facts.confirmed("interview", "missed_interview")
    return [x for x in letters if x.dated > approved_on and x.dated + RECENT >= today]


def back(row: Enrollment, renewal: Renewal) -> None:
    """That renewal was only a wrong date, so what it buried is current again."""
    buried = {"enrollment": row, "cycle": renewal.cycle}
    Notice.objects.filter(**buried).update(cycle=row.cycle)
    answers = Decision.objects.filter(**buried, state=Decision.State.APPLIED)
    answers.exclude(choice="already_renewed").update(cycle=row.cycle)
    row.starts = renewal.starts
    renewal.delete()
