"""A call that the board has asked for, and logging it."""

from django.utils import timezone

from cases.decisions import call_outcomes
from cases.messages import calls
from nightdesk import queueing
from tests.benchmarks.year.board import news
from tests.benchmarks.year.board.clicks import CALLS
from tests.benchmarks.year.world import phoning
from tests.benchmarks.year.world.steps import FORMS

NOTED = {call_outcomes.RENEWED: "renewed", call_outcomes.SENT: "filed_themselves"}


def call(office, household, why, today):
    home = office.home_of[household.code]
    [sheet] = calls.calls_to([household.pk], today)
    about = [x for x in sheet.cases if x.verdict.at_risk or x.verdict.coming_up]

    def log(outcome, **details):
        office.clicks.count("opening Call", about, CALLS)
        office.clicks.count(f"call: {outcome}", about, CALLS)
        now = timezone.now()
        call_outcomes.record(household, outcome, actor=office.actor, now=now, **details)
        for case in (x for x in sheet.cases if x.enrollment.pk in details.get("cases", ())):
            office.clicks.note(case, NOTED[outcome])
        queueing.settle()

    if not sheet.can_call:
        office.post_letter(home, today)
        log("mailed")
        return
    outcome, told = phoning.ring(home, household.phone, today)
    office.time.spend("call", f"household: {why}")
    office.rang[outcome] += 1
    if outcome != "spoke":
        log(outcome)
        return
    if agreed := office.texting and household.text_consent is None and home.would_agree:
        office.clicks.count("call: agreed to texts", about, CALLS)
    rows = {office.rows[account.benefit].pk: account for account in told}
    outcomes = list(_outcomes(sheet.cases, rows))
    for step in (x.step for x in told if x.state == "help" and x.step.kind in FORMS):
        office.interview(step, today)
        outcomes = outcomes or [(call_outcomes.INTERVIEW, {})]
    for outcome, details in outcomes or [("spoke", {})]:
        log(outcome, agreed=agreed, **details)
        agreed = False
    for account in told:
        news.record(office, office.rows[account.benefit], account, sure=False)


def _outcomes(cases, told):
    by_id = {case.enrollment.pk: case for case in cases}

    def offered(outcome):
        return [(x.id, told[x.id], by_id[x.id]) for x in call_outcomes.programs(cases, outcome)]

    renewed = {
        pk: account.ends
        for pk, account, case in offered(call_outcomes.RENEWED)
        if account.state == "renewed" and account.benefit.ends > case.enrollment.ends
    }
    if renewed:
        known = {pk: ends for pk, ends in renewed.items() if ends}
        yield call_outcomes.RENEWED, {"cases": list(renewed), "ends": known}
    if sent := [pk for pk, *both in offered(call_outcomes.SENT) if news.means_it_went_in(*both)]:
        yield call_outcomes.SENT, {"cases": sent}
