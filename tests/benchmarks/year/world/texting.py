"""What a household answers to a text."""

from dataclasses import dataclass
from datetime import date

from tests.benchmarks.year import assumptions as a
from tests.benchmarks.year.world import accounts

DIGITS = {"sent": "1", "help": "2", "letter": "3", "interview": "4", "loaded": "5"}
WORDS = {
    "en": {
        "sent": ("I already sent it in", "did it online last week", "Yes I mailed it"),
        "help": ("I need help", "can someone help me with this", "I don't know how to do it"),
        "letter": ("I got a letter", "the letter came yesterday"),
        "interview": ("My interview is on {day}", "interview {day}"),
        "loaded": ("My card was loaded", "got my food stamps this month"),
        "renewed": ("It was renewed", "they approved me"),
        "missed": ("I missed my interview", "they never called for the interview"),
        "unclear": ("ok", "what is this about", "maybe next week", "thank you"),
    },
    "es": {
        "sent": ("Ya lo mandé", "ya lo hice en linea"),
        "help": ("Necesito ayuda", "no sé cómo hacerlo"),
        "letter": ("Recibí una carta", "me llegó la carta"),
        "interview": ("Mi entrevista es el {day}",),
        "loaded": ("Ya cargaron mi tarjeta",),
        "renewed": ("Ya me lo renovaron", "me aprobaron"),
        "missed": ("Perdí la entrevista",),
        "unclear": ("ok", "de qué se trata", "gracias"),
    },
}


@dataclass(frozen=True)
class Answer:
    body: str = ""
    tap: str = ""  # on their page, instead
    on: date | None = None
    means: accounts.Account | None = None  # to a person who reads it


def read(home, number, programs, today, *, link, answered):
    """`answered` holds what they have said already, which they do not say again."""
    dice = home.dice.about("text", today)
    if number != home.phone(today):
        return Answer("Wrong number") if dice.chance(a.STRANGER_SAYS_SO, "stranger") else None
    if not home.is_reminded("text", today, link):
        return None
    home.is_asked_for_letters(today)
    if not dice.chance(home.habits.replies, "replies"):
        return None
    if dice.chance(a.STOPS, "stops"):
        return Answer("STOP")
    words = WORDS.get(home.language, WORDS["en"])
    if dice.chance(a.UNCLEAR, "unclear"):
        return Answer(dice.pick(words["unclear"], "words"))
    told = [accounts.by_the_household(x, today) for x in home.benefits if x.program in programs]
    if not (account := min(told, key=lambda x: x.step.due if x.step else date.max, default=None)):
        return None
    said = _meaning(account, today)
    if (
        not said
        or (key := (account.benefit, account.benefit.period, account.step, said)) in answered
    ):
        return None
    answered.add(key)
    on = account.step.due if said == "interview" else None
    day = f"{on:%B} {on.day}" if on and home.language != "es" else on and f"{on.day}/{on.month}"
    if said not in DIGITS or dice.chance(a.IN_WORDS, "in words"):
        return Answer(dice.pick(words[said], "words").format(day=day), means=account)
    if link and home.uses_page:
        return Answer(tap=said, on=on, means=account)
    return Answer(f"4 {on.month}/{on.day}" if on else DIGITS[said], means=account)


def _meaning(account, today):
    benefit, step = account.benefit, account.step
    if account.state == "owed":
        return "letter" if step.letter and step.letter.in_hand(today) else ""
    if account.state == "renewed" and benefit.program == "snap" and today > benefit.starts:
        return "loaded"
    return "" if account.state in ("nothing", "closed") else account.state
