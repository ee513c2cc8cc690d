"""What the agency's letters ask for, by when, and which of them a filing has answered."""

from datetime import date

from cases.rules import deadlines
from cases.rules.days import spell
from cases.rules.deadlines import Deadline, deadline
from cases.rules.facts import Answer, Facts, Letter

# A filing answers only the letters that are about it: a renewal does not stop a shut-off.
ANSWERED_BY = {
    "renewal": ("form", "proofs"),
    "proofs": ("form", "proofs"),
    "work": ("form", "proofs"),
    "interim": ("interim",),
    "shutoff": ("shutoff",),
}


def is_answered(facts: Facts, letter: Letter) -> bool:
    about = ANSWERED_BY.get(letter.kind, ())
    return any(
        letter.id in x.letters and x.obligation.startswith(about) and _could_answer(x, letter)
        for x in facts.answers
        if x.files
    )


def _could_answer(filing: Answer, letter: Letter) -> bool:
    # A request for proofs is often how we learn that the household filed its own form.
    if filing.choice == "filed_themselves" and letter.kind in ("proofs", "work"):
        return not filing.obligation.startswith("form")
    # Some letters are dated ahead, so only a filing recorded for an earlier day is too early.
    written = min(letter.dated, filing.recorded)
    return not asks(letter) or filing.on >= written


def unanswered(facts: Facts, *kinds: str) -> list[Letter]:
    return [letter for letter in facts.confirmed(*kinds) if not is_answered(facts, letter)]


def unsettled_shutoffs(facts: Facts) -> list[Letter]:
    """“It's settled” is about those that help was applied for, or else about all that were seen."""
    letters = facts.confirmed("shutoff")
    for answer in (a for a in facts.answers if a.choice == "shutoff_settled"):
        then = facts.without(*(a.id for a in facts.answers if a.id > answer.id))
        seen = [x for x in letters if x.id in answer.letters]
        settled = [x for x in seen if is_answered(then, x)] or seen
        letters = [x for x in letters if x not in settled]
    return letters


def printed(facts: Facts, kind: str, letter: Letter) -> list[Deadline]:
    """The letter's own due date, if it has one."""
    source = f"The letter of {spell(letter.dated)}"
    return [deadline(kind, letter.due, source, facts.pack)] if letter.due else []


def unchecked_dates(facts: Facts) -> list[Deadline]:
    """What only the reader has seen stands beside the other dates, and so moves none later."""
    days = sorted({x.due for x in facts.unchecked if x.due})
    return [deadline("letter_unchecked", x, "A letter not yet checked", facts.pack) for x in days]


def unchecked_news(due: date | None) -> str:
    return f"seems to be due {spell(due)}" if due else "has come"


def asks(letter: Letter) -> tuple[str, ...]:
    return letter.asks or {"work": ("work_hours",), "proofs": ("other",)}.get(letter.kind, ())


def proofs_due(facts: Facts, letter: Letter) -> list[Deadline]:
    if not asks(letter):
        return []
    if letter.due:
        return printed(facts, "proofs_due", letter)
    if letter.kind == "work":
        return [deadlines.work_notice_due(letter.dated, facts.pack)]
    window = deadlines.proof_window(facts.program, letter.dated, facts.pack)
    return [window] if window else []
