"""How far a household's word is believed: what it can be about, what overtakes it, how long for."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from cases.rules import agency, obligations, periods, said, slips, waiting
from cases.rules.days import DAY, spell
from cases.rules.deadlines import Deadline
from cases.rules.facts import FILING_CHOICES, Answer, Facts, Letter
from cases.rules.kinds import AGENCY_KINDS, PROOF_KINDS
from cases.rules.letters import unanswered
from cases.rules.obligations import Obligation
from cases.rules.question import Question
from cases.rules.said import Word
from cases.rules.waiting import Wait

ASKED = "their_word"  # the kind of question that an unconfirmed word becomes
SET_ASIDE = "not_right"
LETTER_DAYS = timedelta(days=3)  # a request for proofs allows ten, from the day it was mailed
FARTHEST_INTERVIEW = timedelta(days=60)

_UNSIGNED = ("signature_missing", "agency_form_owed")
_OWED = (*_UNSIGNED, *PROOF_KINDS, "ex_parte", "dropped", "lapsed", "interim_missed")
_AWAITED = ("interview_held", "interview_ahead", "interview_unscheduled", "agency_silent")
_SPEAKS_TO = {
    said.SENT: _OWED,
    **dict.fromkeys(said.OF_THE_INTERVIEW, (*_AWAITED, "interview_missed")),
    **dict.fromkeys(said.OUTCOMES, (*_OWED, *_AWAITED)),
}
_ABOUT_THE_INTERVIEW = ("interview_scheduled", "interview_done", "interview_missed")
_SETBACKS = ("denied", "never_arrived", "reapply", "rescue")


@dataclass(frozen=True)
class Position:
    """What the rules say of the period, leaving the household's word aside."""

    facts: Facts
    today: date
    owed: Obligation | None
    gaps: Collection[str]

    @property
    def form_due(self) -> Obligation | None:
        """What “sent it” would be about. A household can file weeks before it is at risk."""
        early = obligations.renewal_form(self.facts) if self.is_renewing else None
        return self.owed or early

    @property
    def is_renewing(self) -> bool:
        expected = obligations.letter_day(self.facts)
        begun = self.facts.last("reapply") or obligations.form_filing(self.facts)
        asked = self.owed is not None and self.owed.kind == "form"
        return bool(begun or asked or (expected and expected <= self.today))


def why_not(word: Word, at: Position) -> str:
    """Why it cannot count for this case, or nothing if it can."""
    denial = agency.denial(at.facts)
    if at.facts.closed:
        return "the case is closed"
    if not word.choice:
        return ""
    if denial and (denial.stands or (word.said in said.OUTCOMES and denial.state != "won")):
        return "a denial is open"
    if word.said == said.SENT:
        return _why_not_sent(word, at)
    if word.said in said.OUTCOMES:
        return _why_not_renewed(word, at)
    return _why_no_interview(word, at)


def _why_not_sent(word: Word, at: Position) -> str:
    owed = at.form_due
    if owed is None or owed.kind not in ("form", "interim", "proofs"):
        return "no form is due"
    if owed.last_day and word.day > owed.last_day:
        return "its last chance has passed"
    if owed.signed_from and word.day < owed.signed_from:
        return f"the {owed.title} does not count before {spell(owed.signed_from)}"
    if owed.kind == "proofs":
        ours = obligations.outstanding(at.facts) or set(PROOF_KINDS).isdisjoint(at.gaps)
    elif at.owed:
        ours = set(_UNSIGNED).isdisjoint(at.gaps)
    else:
        ours = any(paper.kind == "signed_form" for paper in at.facts.papers)
    return "the office is filing it, so they may mean a paper for you" if ours else ""


def _why_not_renewed(word: Word, at: Position) -> str:
    facts = at.facts
    if word.said == said.LOADED and facts.program != "snap":
        return "a loaded card says nothing about it"
    if facts.ends is None:
        return "no end date is on record"
    if facts.program == "snap" and word.day <= facts.ends:
        return f"the old benefits run until {spell(facts.ends)}"
    if not at.is_renewing:
        return "no renewal is due"
    if word.said == said.LOADED and facts.estimated_from and not obligations.form_filing(facts):
        return f"{spell(facts.ends)} is only an estimate, so the old benefits may still be running"
    asked = unanswered(facts, "proofs", "work") or (at.owed and at.owed.kind != "form")
    if asked or agency.interview(facts).state == "missed":
        return "the agency still wants something"
    return ""


def _why_no_interview(word: Word, at: Position) -> str:
    state = agency.interview(at.facts).state
    if state in ("none", "done") or (state == "unscheduled" and not at.is_renewing):
        return "no interview is awaited"
    if word.said != said.INTERVIEW:
        return ""
    if word.on is None:
        return "they gave no date"
    if not word.day <= word.on <= word.day + FARTHEST_INTERVIEW:
        return f"{spell(word.on)} is {'past' if word.on < word.day else 'months away'}"
    return ""


def standing(at: Position) -> tuple[Word, ...]:
    """The words that nothing has overtaken, oldest first."""
    words = at.facts.words
    return tuple(
        word
        for place, word in enumerate(words)
        if word.said != said.HELP
        and not any(_replaces(later, word) for later in words[place + 1 :])
        and not _is_overtaken(word, at)
        and not why_not(word, at)
    )


def _replaces(later: Word, word: Word) -> bool:
    if later.said == word.said:
        return True
    if said.LETTER in (later.said, word.said):
        return False
    if later.said in said.OUTCOMES or word.said in said.OUTCOMES:
        return True
    if word.said == said.SENT:
        return later.said == said.HELP
    return later.said in said.OF_THE_INTERVIEW


def _is_overtaken(word: Word, at: Position) -> bool:
    facts = at.facts
    letters = [x for x in facts.letters if x.id not in word.letters]
    answers = {x.choice for x in facts.answers if x.id not in word.answers}
    if word.ends != facts.ends:
        return True
    if word.said == said.LETTER:
        return bool(letters) or "denied" in answers
    letters = [x for x in letters if x.confirmed]
    if not answers.isdisjoint(_SETBACKS):
        return True
    if word.said in said.OF_THE_INTERVIEW:
        lettered = any(x.interview_on or "interview" in x.kind for x in letters)
        return lettered or not answers.isdisjoint(_ABOUT_THE_INTERVIEW)
    if word.said == said.SENT:
        other = at.form_due is None or at.form_due.key != word.obligation
        news = (x for x in letters if x.kind != "interview" and not _is_the_form(x, word))
        return other or any(news) or not answers.isdisjoint(FILING_CHOICES)
    went_on = not answers.isdisjoint((*FILING_CHOICES, "interview_scheduled"))
    return went_on or any(not _is_the_form(x, word) for x in letters)


def _is_the_form(letter: Letter, word: Word) -> bool:
    """The letter that they were answering, handed in afterwards."""
    return letter.kind in ("renewal", "interim") and letter.dated <= word.day


def in_bulk(facts: Facts, words: Sequence[Word], today: date) -> list[Word]:
    """Those that can be confirmed with no look at the case. Anything unread may contradict one."""
    if facts.unchecked or facts.doubts or any(x.from_household for x in facts.open_nudges):
        return []
    return [word for word in words if word.choice and not _odd_date(facts, word, today)]


def _odd_date(facts: Facts, word: Word, today: date) -> str:
    if word.on is None:
        return ""
    return "That day has passed" if word.on < today else slips.in_interview(facts, word.on, today)


def records(facts: Facts, word: Word, today: date) -> str:
    """What confirming it would put on record."""
    if word.said in said.OUTCOMES and (ends := periods.estimated_end(facts, today)):
        return f"Renewed until {spell(ends)} (estimate)"
    if word.said == said.SENT:
        kinds = {"interim": facts.pack.report_name, "proofs": "proofs"}
        return f"They filed the {kinds.get(word.obligation.partition(':')[0], 'form')}"
    if word.on:
        return f"Interview on {spell(word.on)}"
    return "Interview done" if word.said == said.INTERVIEWED else "Interview missed"


def _until(facts: Facts, word: Word, dates: Sequence[Deadline], today: date) -> date:
    """Nobody has looked, so unlike an answer it does not buy even one day at a deadline."""
    if word.said == said.MISSED or _odd_date(facts, word, today):
        return word.day
    closing = obligations.closing_deadlines(facts)
    ahead = [d for d in (*dates, *closing) if d.legal_date >= word.day]
    found = [waiting.eve(facts, d) for d in ahead if d.kind not in waiting.NO_LOSS]
    week = word.day + timedelta(facts.pack["desk.follow_up_days"].value)
    return min([week, *found, *([word.on - DAY] if word.on else [])])


def on_the_card(
    at: Position, words: Sequence[Word], question: Question, dates: Sequence[Deadline]
) -> tuple[Word, Question, Wait] | None:
    """A word takes the place of the question that it answers, or of any wait once it is due."""
    facts, today = at.facts, at.today
    timed = sorted((_until(facts, x, dates, today), x.id, x) for x in words if x.choice)
    for until, _, word in timed:
        due = until <= today and question.kind in (*_OWED, *_AWAITED)
        if due or question.kind in _SPEAKS_TO[word.said]:
            wait = Wait("word", word.day, timed[0][0], word.text)
            return word, _question(facts, word, question, today), wait
    return None


def _question(facts: Facts, word: Word, instead_of: Question, today: date) -> Question:
    reason = word.cited
    choices: tuple[str, ...] = (word.choice, SET_ASIDE)
    if odd := _odd_date(facts, word, today):
        reason += f". {odd}"
    elif word.said in said.OUTCOMES:
        reason += f". It would be recorded as: {records(facts, word, today)}"
    if word.on and word.on < today:
        choices = ("interview_done", "interview_missed", SET_ASIDE)
    return Question(ASKED, reason, instead_of.source, instead=choices)


def shortened(at: Position, words: Sequence[Word], wait: Wait, dates: Sequence[Deadline]) -> Wait:
    """Any other wait ends when a word is due, or soon after a letter that nobody has seen."""
    due = [_until(at.facts, x, dates, at.today) for x in words if x.choice]
    days = [day for day in due if day > at.today]
    for word in (x for x in words if x.said == said.LETTER and wait.on == "agency"):
        if not any(_came_after(answer, word) for answer in at.facts.answers):
            days.append(word.day + LETTER_DAYS)
    return replace(wait, until=min([wait.until, *days]))


def _came_after(answer: Answer, word: Word) -> bool:
    """Confirming an earlier “sent it” is no look at a letter that has come since."""
    earlier = answer.choice == said.CONFIRMED_AS[said.SENT] and answer.on <= word.day
    return answer.id not in word.answers and not earlier


def with_any_letter(question: Question, words: Sequence[Word]) -> Question:
    """A question about the agency says that a letter has come, though we have not seen it."""
    word = next((x for x in words if x.said == said.LETTER), None)
    if word is None or question.kind not in AGENCY_KINDS:
        return question
    return replace(question, reason=f"{question.reason}. {word.cited}")
