"""Whether an earlier answer already covers today's question, and when the case comes back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from cases.rules import agency, applications, days, obligations, reports
from cases.rules.deadlines import Deadline
from cases.rules.facts import FILING_CHOICES, Answer, Facts
from cases.rules.kinds import AGENCY_KINDS, CHOICES, PROOF_KINDS, REPORT_KINDS
from cases.rules.letters import unanswered
from cases.rules.question import Question

NO_LOSS = ("agency_decision", "interview")  # dates that pass with nothing lost
_NO_INTERVIEW = "interview_unscheduled"


@dataclass(frozen=True)
class Wait:
    on: str  # household, agency, hold, check or word
    since: date
    until: date
    text: str
    looked: date | None = None  # when a person last had the case in hand, if not `since`


def follow_up(
    facts: Facts, since: date, deadlines: Sequence[Deadline], wanted: date | None = None
) -> date:
    """A week on, or the business day before the next deadline if sooner; never before tomorrow."""
    day = wanted or since + timedelta(facts.pack["desk.follow_up_days"].value)
    ahead = [d for d in deadlines if d.legal_date >= since and d.kind != "agency_decision"]
    return max(min([day, *(eve(facts, due) for due in ahead)]), since + days.DAY)


def eve(facts: Facts, due: Deadline) -> date:
    return days.on_or_before(due.act_by - days.DAY, facts.pack)


def before_any_loss(
    facts: Facts, wait: Wait, kind: str, deadlines: Sequence[Deadline], stops: Sequence[date]
) -> Wait:
    """No wait outlasts a loss: it ends before each act-by day, and after benefits stop."""
    closing = obligations.closing_deadlines(facts)
    losses = [d for d in (*deadlines, *closing) if d.kind not in NO_LOSS]
    stopped = [*stops, *(d.legal_date for d in closing[:1])]
    if wait.on == "agency" and _loses_nothing(facts, kind):
        # Unless nobody here saw it go in: then it returns while it can still be sent.
        last = obligations.last_to_file(facts) if agency.is_theirs(facts) else None
        losses, stopped = [last] if last else [], []
    returns = [*(eve(facts, due) for due in losses), *(day + days.DAY for day in stopped)]
    looked = wait.looked or wait.since
    return replace(wait, until=min([wait.until, *(day for day in returns if day > looked)]))


def _loses_nothing(facts: Facts, kind: str) -> bool:
    """A timely filing with nothing else open, or Medicaid, which goes on until it is decided."""
    filing = obligations.form_filing(facts)
    only_decision = kind == "agency_silent" or (kind == _NO_INTERVIEW and agency.is_theirs(facts))
    if not only_decision or filing is None or facts.ends is None:
        return False
    goes_on = facts.pack.find(f"{facts.program}.continues") and filing.on <= facts.ends
    return bool(goes_on or obligations.is_on_time(facts, filing.on))


def covering(
    facts: Facts, kind: str, obligation: str, evidence: str, deadlines: Sequence[Deadline]
) -> Wait | None:
    letters = {letter.id for letter in facts.letters if letter.confirmed}
    for answer in reversed(facts.attempt):
        choice = CHOICES[answer.choice]
        if choice.ends_waiting:
            break
        if answer.choice in FILING_CHOICES:
            # Filed to hold the date: the household still owes what was outstanding.
            asked_since = unanswered(facts, "renewal", "proofs", "work")
            promised = kind in PROOF_KINDS and kind in answer.gaps
            if obligation == f"proofs:{answer.id}" and promised and not asked_since:
                until = follow_up(facts, answer.on, deadlines)
                text = "Filed, with proofs to follow"
                return Wait("household", answer.on, until, text, answer.recorded)
            break
        if choice.waits_on == "agency" and kind in (*AGENCY_KINDS, "interview_missed"):
            break  # later news about the agency ends an earlier wait on the same question
        same_case = answer.obligation == obligation and letters <= set(answer.letters)
        if kind in PROOF_KINDS and _signed_at_the_last(facts, answer, deadlines):
            break
        held_again = kind == "file_packet" and "hold_over" in answer.gaps
        if same_case and (kind in answer.gaps or held_again) and _still_stands(answer, evidence):
            until = follow_up(facts, answer.on, deadlines, answer.day("until"))
            visit = answer.day("until") if answer.choice == "book_visit" else None
            text = f"{choice.done} for {days.spell(visit)}" if visit else choice.done
            return Wait(choice.waits_on, answer.on, until, text)
    return None


def returned(question: Question, wait: Wait) -> Question:
    if wait.on in ("agency", "check", "word"):
        return question
    earlier = f"{wait.text} on {days.spell(wait.since)}"
    if question.kind == "file_packet":
        return Question("hold_over", f"{earlier}. Everything needed to file is here")
    return replace(question, reason=f"{question.reason}. {earlier}")


def _signed_at_the_last(facts: Facts, answer: Answer, deadlines: Sequence[Deadline]) -> bool:
    """Filing without the proofs was no choice then, and the wait has no eve left to end on."""
    losses = (d for d in deadlines if d.kind not in NO_LOSS and d.legal_date >= answer.on)
    return "signature_missing" in answer.gaps and any(eve(facts, d) <= answer.on for d in losses)


def _still_stands(answer: Answer, evidence: str) -> bool:
    waits_on = CHOICES[answer.choice].waits_on
    return waits_on == "household" or (waits_on == "hold" and answer.evidence == evidence)


def on_agency(
    facts: Facts,
    kind: str,
    deadlines: Sequence[Deadline],
    interview: Deadline | None,
    today: date = date.min,
) -> Wait | None:
    if kind not in AGENCY_KINDS or kind == "interview_held":
        return None
    news = [a for a in facts.attempt if CHOICES[a.choice].waits_on == "agency"]
    if kind == "interview_ahead" and interview:
        return _for_interview(facts, interview.legal_date, news)
    if not news:
        return None
    last = news[-1]
    # A filing recorded today for an earlier date is followed up from today.
    since = last.recorded
    wanted = _next_word(facts, kind, since)
    if last.choice not in FILING_CHOICES:
        # Someone who has just looked, with a deadline upon them, need not look again tomorrow.
        deadlines = [d for d in deadlines if eve(facts, d) > since or d.kind == "shutoff"]
    done = {"hearing_pending": "Appealed", "shutoff_pending": "Applied for crisis help"}
    text = done.get(kind, CHOICES[last.choice].done)
    if kind in REPORT_KINDS:
        report = reports.pending(facts, today)[0]
        text = f"Filed the {report.title}" + " late" * report.late
        if report.settles_itself or (not report.late and since < report.quiet_on):
            return Wait("agency", report.filing.on, report.quiet_on, text, since)
    until = follow_up(facts, since, () if _loses_nothing(facts, kind) else deadlines, wanted)
    return Wait("agency", last.on, until, text, since)


def _for_interview(facts: Facts, day: date, news: list[Answer]) -> Wait:
    letters = [x.dated for x in facts.letters if day in (x.interview_on, x.due)]
    looked = max([*letters, *(a.recorded for a in news)], default=facts.known_since)
    # A date far off may have the wrong year.
    again = looked + timedelta(facts.pack["desk.hearing_follow_up_days"].value)
    until = day + days.DAY if day <= again else again
    return Wait("agency", day, until, f"Interview on {days.spell(day)}", looked)


def _next_word(facts: Facts, kind: str, since: date) -> date | None:
    """With nothing more owed, there is nothing to ask until the agency's own date has passed."""
    if kind == "hearing_pending":
        # A request that went astray loses the benefits meanwhile, so it is looked into once.
        just_filed = facts.attempt[-1].choice in FILING_CHOICES
        month = timedelta(facts.pack["desk.hearing_follow_up_days"].value)
        return None if just_filed else since + month
    fast = applications.expedited_due(facts, obligations.form_filing(facts))
    due = fast or agency.decision_due(facts)
    if due is None or due.legal_date < since or kind not in ("agency_silent", _NO_INTERVIEW):
        return None
    week, decided = timedelta(facts.pack["desk.follow_up_days"].value), due.legal_date + days.DAY
    if agency.is_theirs(facts) and _loses_nothing(facts, kind):
        return due.legal_date + week  # the household hears first, and is given time to say so
    if kind == "agency_silent" or agency.is_theirs(facts):
        return decided
    rule = facts.pack.find(f"{facts.program}.interview_days")
    if not (rule and facts.ends and obligations.closing_deadlines(facts)):
        return None
    # Once, when the agency should have held it. After that, only before a loss.
    held_by = facts.ends - timedelta(rule.value)
    return max(held_by, since + week) if since < held_by else decided
