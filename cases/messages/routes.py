"""How a message can reach a household: by text, by email, or only through a person."""

from collections.abc import Iterable
from dataclasses import dataclass

from cases.lib.languages import language_name
from cases.messages import consent
from cases.messages.outbox.queue import configured
from cases.messages.voice import Voice, offered
from cases.models import Chase, Household, Message
from cases.models.messages import LEFT

MOST_TEXTS = 5


@dataclass(frozen=True)
class Route:
    channel: str = ""
    to: str = ""
    why_not: str = ""


def route(household: Household, voice: Voice, chases: Iterable[Chase]) -> Route:
    if not voice.understood:
        name = language_name(voice.wanted)
        why = "is not turned on" if offered(voice.wanted) else "Caseboard cannot write"
        return Route(why_not=f"They speak {name}, which {why}. Call in {name}")
    no_text = why_no_text(household, household.phone)
    if not no_text and any(texts_sent(chase) >= MOST_TEXTS for chase in chases):
        no_text = f"They have had {MOST_TEXTS} texts about this renewal"
    if not no_text:
        return Route("sms", household.phone)
    if configured("email") and household.email:
        if consent.may_email(household):
            return Route("email", household.email)
        return Route(why_not=f"{no_text}, and they have not agreed to email")
    return Route(why_not=no_text)


def why_no_text(household: Household, phone: str) -> str:
    if not phone:
        return "There is no phone number"
    if not configured("sms"):
        return "Texting is not set up"
    if why := consent.barred(household, phone):
        return why
    if household.text_consent is None:
        return "No consent to texts is recorded"
    return "" if household.text_consent else "They said no to texts"


def texts_sent(chase: Chase) -> int:
    """For this renewal. An interim report is counted apart, so it never uses up the renewal's."""
    same = Chase.objects.filter(
        enrollment=chase.enrollment_id, cycle=chase.cycle, round=chase.round
    )
    theirs = Message.objects.filter(chases__in=same).values_list(
        "pk", "channel", "state", "sent_at"
    )
    gone = (*LEFT, Message.State.SHOWN)
    return len(
        {pk for pk, channel, state, at in theirs if channel == "sms" and state in gone and at}
    )
