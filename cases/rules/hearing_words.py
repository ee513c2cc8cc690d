"""What every request for a hearing says, whichever decision it is about."""

from datetime import date

from cases.rules.words import say

TITLE = say("Request for a hearing")


def paragraphs(about: str, reason: str, *, keep_benefits: bool) -> list[str]:
    why = say("I disagree with it because:\n{reason}", reason=reason)
    words: list[str] = [
        say("I ask for a hearing about {about}.", about=about),
        why if reason.strip() else say("I disagree with it."),
        say("Please let me see the records that it rests on."),
    ]
    if keep_benefits:
        words.append(
            say(
                "Please continue my benefits, unchanged, until the hearing is decided. I "
                "understand that I may have to repay them if I lose."
            )
        )
    return words


def about_a_notice(program: str, dated: date, reason: str, *, keep_benefits: bool) -> list[str]:
    about = say("the notice dated {day:long} on my {program} case", day=dated, program=program)
    words = paragraphs(about, reason, keep_benefits=keep_benefits)
    if not keep_benefits:
        words.append(
            say("I am not asking for my benefits to continue while I wait for the decision.")
        )
    return words
