"""Which answers a case takes though nobody asked for them, and what each would be about."""

from cases.ledger.casefile import Case
from cases.models import Decision
from cases.rules import agency
from cases.rules.kinds import AGENCY_KINDS, KINDS
from cases.rules.letters import unsettled_shutoffs
from cases.rules.matters import change_reports, judging
from cases.rules.obligations import form_filing
from cases.rules.plain_statements import FORM_OWED
from cases.rules.questions import filing_to_reopen
from cases.rules.said import OUTCOMES
from cases.rules.verdict import Verdict

ALWAYS = ("enter_date", "moved_away", "close")
# These are about whatever the card shows, be it the period or a matter.
_OF_THE_CARD = (
    *("resume", "call_back", "filed_themselves", "filed", "never_arrived", "accepted"),
    *("hearing_won", "hearing_lost"),
)
OF_A_CHANGE = ("report_change", "dismiss_change")


def offered(case: Case) -> list[str]:
    """In the order that they are shown."""
    if case.live and case.live.state == Decision.State.ANSWERED:
        return []
    period = _for_the_period(case.with_verdict(case.verdict.period))
    if case.verdict.matter is None:
        return period
    return [*_for_the_matter(case), *(x for x in period if x not in _OF_THE_CARD)]


def _for_the_matter(case: Case) -> list[str]:
    verdict, found = case.verdict, case.verdict.matter
    assert found is not None
    outcomes = KINDS[found.gap.kind].choices if found.filing else ()
    held = verdict.wait is not None and verdict.wait.on != "agency"
    when = {
        **{choice: choice != "keep_waiting" for choice in outcomes},
        **dict.fromkeys(found.choices, held),
        **dict.fromkeys(found.in_menu, True),
        "resume": held,
        "call_back": not (found.filing and verdict.wait),
        "filed_themselves": verdict.obligation is not None,
        "filed": older_packet(case) is not None,
        "never_arrived": found.filing is not None,
    }
    return [choice for choice, possible in when.items() if possible]


def worth_reporting(case: Case) -> Verdict | None:
    """The report that could be made, while none is under way."""
    if (found := change_reports.offered(case.facts, case.today)) is None:
        return None
    period = case.verdict.period
    begun = any(x.matter and x.matter.request and "told" in x.news for x in case.verdict.each)
    if begun or not judging.hears_changes(case.facts, period):
        return None
    return judging.judge(case.facts, found, period, case.today)


def speaking_to(case: Case, choice: str) -> Case:
    """With the verdict that this choice speaks to."""
    verdict = case.verdict
    if choice in OF_A_CHANGE and (report := worth_reporting(case)):
        return case.with_verdict(report)
    own = verdict.question.choices if verdict.question else ()
    if verdict.matter and choice not in (*_for_the_matter(case), *own):
        return case.with_verdict(verdict.period)
    return case


def _for_the_period(case: Case) -> list[str]:
    verdict, wait, first = case.verdict, case.verdict.wait, case.facts.first_application
    shutoff = bool(unsettled_shutoffs(case.facts))
    if case.enrollment.closed_on:
        return ["shutoff_settled"] if shutoff else []
    filed = form_filing(case.facts) is not None
    asks_agency = verdict.question is not None and verdict.question.kind in AGENCY_KINDS
    denial = agency.denial(case.facts)
    denied = denial is not None and denial.stands
    appealed = denial.appealed if denial else agency.appeal_beside(case.facts) is not None
    kind = verdict.question.kind if verdict.question else ""
    interview = "none" if denied else verdict.interview.state
    # An interview belongs to the renewal, not to an interim report or a flag in mid-year.
    renewing = filed or verdict.obligation_key.startswith("form") or interview != "unscheduled"
    when = {
        "ask_about_letter": verdict.coming_up,
        "approved": first,
        "renewed": filed and not first,
        "denied": verdict.at_risk and not denied,
        "request_hearing": denial is not None
        and denial.state == "rescuing"
        and case.today <= denial.deadlines[-1].legal_date,
        "hearing_won": appealed,
        "hearing_lost": appealed,
        "shutoff_settled": shutoff,
        "restored": kind == "restoration_pending",
        "accepted": kind == "report_pending",
        "interview_scheduled": renewing and interview not in ("none", "done"),
        "interview_done": (filed and interview == "unscheduled")
        or interview in ("scheduled", "missed"),
        "interview_missed": (filed and interview == "unscheduled") or interview == "scheduled",
        "renewed_by_word": verdict.word is not None and verdict.word.said in OUTCOMES,
        "not_right": verdict.word is not None,
        "resume": wait is not None and wait.on in ("household", "hold", "check"),
        "call_back": verdict.at_risk and not (asks_agency and wait),
        "already_renewed": not (filed or first),
        "filed_themselves": verdict.obligation is not None or verdict.coming_up,
        "filed": older_packet(case) is not None,
        "never_arrived": filing_to_reopen(case.facts, case.today) is not None,
        "reapply": denied or "date_unknown" in verdict.gap_kinds,
    }
    when |= dict.fromkeys(ALWAYS, True) | {"enter_date": not first}
    return [choice for choice, possible in when.items() if possible]


def older_packet(case: Case) -> Decision | None:
    """A packet that someone may have taken to the agency before the case changed."""
    if case.verdict.obligation is None or (case.live and case.live.packet_id):
        return None
    last = case.last_packet
    if last is None or last.obligation != case.verdict.obligation_key:
        return None
    sent = any(a.id == last.pk and a.holds_nothing for a in case.facts.answers)
    return None if sent else last


def owes_the_form(case: Case) -> bool:
    """A plain statement went in, and the report can still be typed into the agency's portal."""
    gaps = case.verdict.gap_kinds
    busy = case.live is not None and case.live.state == Decision.State.ANSWERED
    return FORM_OWED in gaps and "interim_lapsed" not in gaps and not busy
