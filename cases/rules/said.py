"""What a household can say about where its case stands. It is their word, and proves nothing."""

from dataclasses import dataclass
from datetime import date

from cases.rules.days import spell

SENT, HELP, LETTER, INTERVIEW, LOADED = "sent", "help", "letter", "interview", "loaded"
RENEWED, INTERVIEWED, MISSED = "renewed", "interviewed", "missed"

DIGITS = {"1": SENT, "2": HELP, "3": LETTER, "4": INTERVIEW, "5": LOADED}
OUTCOMES = (LOADED, RENEWED)
OF_THE_INTERVIEW = (INTERVIEW, INTERVIEWED, MISSED)
SAYS = {
    SENT: "they sent it",
    HELP: "they need help",
    LETTER: "a letter came",
    INTERVIEW: "they have an interview",
    LOADED: "their card was loaded",
    RENEWED: "it was renewed",
    INTERVIEWED: "the interview was held",
    MISSED: "they missed the interview",
}
# The answer that confirming each one gives. The other two are requests.
CONFIRMED_AS = {
    SENT: "filed_themselves",
    INTERVIEW: "interview_scheduled",
    INTERVIEWED: "interview_done",
    MISSED: "interview_missed",
    LOADED: "renewed_by_word",
    RENEWED: "renewed_by_word",
}
BY_MODEL = "model"
WAYS = {"text": "by text", "page": "on their page", BY_MODEL: "by text"}


@dataclass(frozen=True)
class Word:
    """With how the case stood when it was said, so that later news can be told from earlier."""

    id: int
    said: str
    day: date
    on: date | None = None  # the interview's date, as they gave it
    via: str = "text"
    obligation: str = ""  # the key of the one that was open
    ends: date | None = None
    letters: tuple[int, ...] = ()
    answers: tuple[int, ...] = ()
    quoted: str = ""  # their own words, if it is a model's reading of them

    @property
    def text(self) -> str:
        when = f" on {spell(self.on)}" if self.on else ""
        if self.via == BY_MODEL:
            return f"A model reads “{self.quoted}” as: {SAYS[self.said]}{when}"
        return f"They say {SAYS[self.said]}{when}"

    @property
    def cited(self) -> str:
        return f"{self.text} ({WAYS[self.via]}, {spell(self.day)})"

    @property
    def choice(self) -> str:
        return CONFIRMED_AS.get(self.said, "")
