"""Where a case stands, as the agency or the household tells it."""

from dataclasses import dataclass
from datetime import date

from tests.benchmarks.year import assumptions as a
from tests.benchmarks.year.world.steps import FORMS, Step

NEWS_DAYS = 100


@dataclass(frozen=True)
class Account:
    benefit: object
    state: str  # nothing, owed, help, sent, interview, missed, renewed or closed
    step: Step | None = None  # that it is about
    ends: date | None = None  # of the period now running, if the teller knows it


def by_the_agency(benefit, today):
    if benefit.closed:
        return Account(benefit, "closed")
    if step := min(benefit.open_steps(today), key=lambda x: x.due, default=None):
        state = {"interview": "interview", "missed_interview": "missed"}.get(step.kind, "owed")
        return Account(benefit, state, step, benefit.ends)
    done = [x for x in benefit.steps if x.done and x.kind != "time_limit"]
    last = max(done, key=lambda x: x.done, default=None)
    if last and (last.kind != "interim" or (today - last.done).days < NEWS_DAYS):
        return Account(benefit, "sent", last, benefit.ends)
    lately = benefit.approvals and (today - benefit.approvals[-1].dated).days < NEWS_DAYS
    return Account(benefit, "renewed" if lately else "nothing", None, benefit.ends)


def by_the_household(benefit, today):
    """They know only what they did and the letters that came, and are not always truthful."""
    home, truth = benefit.home, by_the_agency(benefit, today)
    step, approval = truth.step, benefit.approvals[-1] if benefit.approvals else None
    if truth.state == "renewed":
        if approval.in_hand(today):
            return truth
        if benefit.program == "snap" and today > approval.starts:
            return Account(benefit, "renewed")  # the card was loaded
        return Account(benefit, "nothing" if benefit.program == "medicaid" else "sent")
    if step is None or step.done:
        return Account(benefit, truth.state, step)
    if step.kind not in FORMS and not step.letter.in_hand(today) and truth.state != "missed":
        return Account(benefit, "nothing" if step.kind == "time_limit" else "sent")
    if truth.state != "owed":
        return Account(benefit, truth.state, step)
    if not step.brought and today <= step.stops and step.dice.chance(a.UNTRUE, "untrue"):
        return Account(benefit, "sent", step)
    return Account(benefit, "help" if home.needs_help(step, today) else "owed", step)
