"""Doing one job: apply the case's answer if there is one, then work it if it needs work."""

import logging

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from cases.decisions.applying import apply
from cases.ledger import casefile, standing
from cases.ledger.audit import log
from cases.ledger.casefile import Case
from cases.lib.refusal import Refusal
from cases.models import Decision, Enrollment, Lane
from cases.papers.sharing import looking
from cases.rules.kinds import CHOICES
from nightdesk import giving_way, leases, nights
from nightdesk.models import Job, Session
from nightdesk.visit import DESK, Failed, Visit

MOST_ATTEMPTS = 3  # a case that kills its worker this often is parked
MOST_ROUNDS = 10  # facts that keep changing under the agent; the sweep takes it up again
PASSING = (leases.LeaseLost, OperationalError, InterfaceError)
logger = logging.getLogger(__name__)


def work(job_id: int) -> None:
    """Safe to call twice, or in two processes at once: only one claim wins."""
    giving_way.give_way()
    job = leases.claim(job_id, timezone.now())
    if job is None:
        return
    try:
        with leases.kept_alive(job):
            _see_through(job)
    except leases.LeaseLost:
        return
    if job.night_id:
        nights.finish_if_done(job.night_id, timezone.now())


def _see_through(job: Job) -> None:
    """A fault in one case is that case's alone. A lost database is left for the next claim."""
    try:
        for _ in range(MOST_ROUNDS):
            _step(job)
            if job.finished_at or _finish(job):
                return
    except PASSING:
        raise
    except Exception as error:
        leases.check(job)  # an erased household takes its job with it
        logger.exception("Job %s failed", job.pk)
        unforeseen = f"The desk met a fault ({type(error).__name__})"
        _give_up(job, str(error) if isinstance(error, Refusal) else unforeseen)


def _give_up(job: Job, why: str) -> None:
    """Parks the case, so that it is neither tried for ever nor left looking as if it waits."""
    now = timezone.now()
    with transaction.atomic():
        standing.lock(job.enrollment.household_id)
        leases.check(job, outcome="failed")
        answered = job.enrollment.decisions.filter(state=Decision.State.ANSWERED)
        if decision := answered.first():
            why = f"The answer “{CHOICES[decision.choice].label}” was not saved. {why}"
            answered.update(state=Decision.State.SUPERSEDED)
        try:
            with transaction.atomic():
                Visit(job, casefile.load_one(job.enrollment_id, timezone.localdate())).fail(why)
        except PASSING:
            raise
        except Exception:
            # Not even the rules can read it. It stays in sight, and the next night tries again.
            rows = Enrollment.objects.filter(pk=job.enrollment_id)
            rows.update(lane=Lane.NOT_WORKED, work_due=False)
            log.record(job.enrollment, "failed", why, actor=DESK, now=now, night=job.night_id)
        leases.check(job, state=Job.State.DONE, finished_at=now)


def _step(job: Job) -> None:
    case = casefile.load_one(job.enrollment_id, timezone.localdate())
    row, live = case.enrollment, case.live
    job.enrollment = row
    if live and live.state == Decision.State.ANSWERED:
        _apply(Visit(job, case), live)
    elif row.lane != Lane.NOT_WORKED or row.lead_id or not _is_stored(case):
        standing.reassess([row.household_id], timezone.now(), rework=True)
    elif job.attempts > MOST_ATTEMPTS:
        Visit(job, case).fail("The desk was stopped again and again while on this case")
    elif not looking.look_at_proofs(case, timezone.now()):  # else the next round loads it again
        _run(Visit(job, case))


def _is_stored(case: Case) -> bool:
    return case.verdict.at_risk and standing.is_current(case)


def _run(visit: Visit) -> None:
    from nightdesk.agent import running  # Strands is slow to import: only where an agent runs

    try:
        parked = running.run(visit)
    except Failed as failure:
        visit.fail(str(failure))
    else:
        giving_way.give_way()
        visit.park(parked)


def _apply(visit: Visit, decision: Decision) -> None:
    note = ""
    if session := Session.objects.filter(decision=decision).first():
        from nightdesk.agent import running

        try:
            if visit.job.attempts <= MOST_ATTEMPTS:
                running.resume(visit, session)
        except Failed:
            logger.warning("Session %s could not be resumed", session.pk)
        note = "The parked session could not be resumed, so the answer was applied without it."
    # Does nothing if the resumed tool has applied it already.
    with transaction.atomic():
        standing.lock(visit.case.enrollment.household_id)
        leases.check(visit.job)
        apply(decision.pk, timezone.now(), note)
        visit.write_notes()


def _finish(job: Job) -> bool:
    """Under the household's lock, so that work asked for meanwhile is never left behind."""
    with transaction.atomic():
        standing.lock(job.enrollment.household_id)
        row = (
            Enrollment.objects.filter(pk=job.enrollment_id).values("lane", "lead", "work_due").get()
        )
        if row["work_due"] or (row["lane"] == Lane.NOT_WORKED and not row["lead"]):
            return False
        leases.check(job, state=Job.State.DONE, finished_at=timezone.now())
    return True
