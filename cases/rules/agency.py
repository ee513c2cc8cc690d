"""The agency's side of a renewal: the interview, its decision, a denial, and a hearing."""

from dataclasses import dataclass, replace
from datetime import date

from cases.rules import obligations
from cases.rules.days import spell
from cases.rules.deadlines import Deadline, deadline, hearing_deadlines
from cases.rules.facts import FILING_CHOICES, Answer, Facts, Letter
from cases.rules.letters import is_answered, printed, unsettled_shutoffs
from cases.rules.obligations import Obligation
from cases.rules.obligations import decision_due as decision_due


@dataclass(frozen=True)
class Interview:
    state: str  # none (the program has no interview), unscheduled, scheduled, missed or done
    due: Deadline | None = None


@dataclass(frozen=True)
class Denial:
    mailed: date
    reason: str
    deadlines: tuple[Deadline, ...]  # to keep benefits, and to appeal at all
    state: str  # open, rescuing, appealing, appealed, won or lost
    cure: Deadline | None = None  # until when finishing what was owed undoes it

    @property
    def keep_by(self) -> date:
        """The last day to appeal and keep benefits. An applicant has none to keep."""
        return self.deadlines[0].legal_date if len(self.deadlines) > 1 else date.min

    @property
    def stands(self) -> bool:
        return self.state not in ("rescuing", "won")

    @property
    def appealed(self) -> bool:
        return self.state == "appealed"

    @property
    def hearing(self) -> Obligation | None:
        """Asked for, and not yet filed."""
        if self.state != "appealing":
            return None
        key = f"hearing:{self.mailed}"
        return Obligation(key, "hearing request", self.deadlines, asked_for=True)


def interview(facts: Facts) -> Interview:
    """The latest news wins: a letter that no answer had seen, or else the last answer."""
    news = ("interview_scheduled", "interview_done", "interview_missed")
    answer = next((a for a in reversed(facts.attempt) if a.choice in news), None)
    letters = [
        letter
        for letter in facts.confirmed("renewal", "proofs", "interview", "missed_interview")
        if (letter.interview_on or "interview" in letter.kind)
        and (answer is None or letter.id not in answer.letters)
        # An appointment letter that is handed in after the interview is old news.
        and not (answer and letter.kind != "missed_interview" and _before(letter, answer))
    ]
    if letters:
        letter = letters[-1]
        day = letter.interview_on or letter.due
        source = f"The letter of {spell(letter.dated)}"
        due = deadline("interview", day, source, facts.pack) if day else None
        # The interview date on such a letter may be the one that was missed, or a new one.
        if letter.kind == "missed_interview" and (letter.interview_on or date.min) <= letter.dated:
            return Interview("missed", next(iter(printed(facts, "interview", letter)), None))
        return Interview("scheduled" if due else "unscheduled", due)
    if answer and (day := answer.day("interview_on")):
        return Interview("scheduled", deadline("interview", day, "The appointment", facts.pack))
    if answer:
        return Interview(answer.choice.removeprefix("interview_"))
    held = facts.pack.find(f"{facts.program}.interview_days")
    return Interview("unscheduled" if held else "none")


def is_theirs(facts: Facts) -> bool:
    """A renewal that the household filed, so that we may never hear of its interview."""
    filing = obligations.form_filing(facts)
    own = filing is not None and filing.choice == "filed_themselves"
    lettered = facts.confirmed("interview", "missed_interview")
    return own and bool(obligations.closing_deadlines(facts)) and not lettered


def _before(letter: Letter, answer: Answer) -> bool:
    return letter.interview_on is not None and letter.interview_on < answer.on


def pending_shutoff(facts: Facts) -> list[Deadline]:
    """Applying does not stop a shut-off: its date stands until someone says that it is settled."""
    applied = [letter for letter in unsettled_shutoffs(facts) if is_answered(facts, letter)]
    return sorted((d for x in applied for d in printed(facts, "shutoff", x)), key=_act_by)


def _act_by(due: Deadline) -> date:
    return due.act_by


def denial(facts: Facts) -> Denial | None:
    """The latest one, even if it has since been set aside."""
    answer = next((a for a in reversed(facts.attempt) if a.choice == "denied"), None)
    letters = [x for x in facts.confirmed("denial") if not answer or x.id not in answer.letters]
    since = [a for a in facts.attempt if answer is None or a.id > answer.id]
    if letters:
        mailed = letters[-1].dated
        # A lone letter may be handed in after its own appeal. A second denial is news.
        lone = all(x.dated == mailed for x in facts.confirmed("denial"))
        since = [a for a in since if letters[-1].id in a.letters or (lone and a.on >= mailed)]
    elif answer:
        mailed = answer.day("mailed") or answer.on
    else:
        return None
    reason = answer.values.get("reason", "") if answer else ""
    found = tuple(hearing_deadlines(mailed, facts.pack, facts.program))
    found = found[-1:] if facts.first_application else found
    state = next(filter(None, map(_state_after, reversed(since))), "open")
    return Denial(mailed, reason, found, state, _cure(facts, mailed))


def appeal_beside(facts: Facts) -> Denial | None:
    """An appeal that still waits for its hearing, though the household has applied again."""
    again = facts.last("reapply")
    if again is None or any(a.choice in ("hearing_won", "hearing_lost") for a in facts.attempt):
        return None
    then = facts.without(*(a.id for a in facts.attempt))
    found = denial(replace(then, letters=tuple(x for x in facts.letters if x.id in again.letters)))
    return found if found and found.appealed else None


def _state_after(answer: Answer) -> str:
    if answer.choice in FILING_CHOICES and answer.obligation.startswith("hearing"):
        return "appealed"
    if answer.choice == "rescue" and answer.kind == "denied_fixable":
        return "rescuing"
    states = {"request_hearing": "appealing", "hearing_won": "won", "hearing_lost": "lost"}
    return states.get(answer.choice, "")


def _cure(facts: Facts, mailed: date) -> Deadline | None:
    """A case closed over a missing form, report, proof or interview needs no appeal."""
    window = facts.pack["desk.window_days"].value
    dates = [
        due
        for owed in obligations.owed(facts, mailed)
        if owed.opens(window) <= mailed
        for due in owed.deadlines
    ]
    if interview(facts).state == "missed":
        dates += obligations.closing_deadlines(facts)
    return min((due for due in dates if due.kind == "last_chance"), key=_act_by, default=None)
