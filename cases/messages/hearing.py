"""Turning a text into a household's word, in the light of what we had asked when it was sent."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from cases.messages import asking, their_word
from cases.messages.understanding import reading
from cases.messages.understanding.days import Calendar
from cases.messages.understanding.reading import DAY, NO, THANKS, YES, Statement
from cases.messages.voice import BLANK, Voice, voice_for
from cases.models import AuditEntry, Chase, Household, Message, Reply
from cases.models.messages import LEFT
from cases.rules import fold, said

ASKED_FOR = timedelta(days=45)
GOOD_FOR = timedelta(days=7)
OUR_PAPER = timedelta(days=2)  # for this long after a photo, "sent it" may mean the photo
_SECOND = timedelta(seconds=1)  # Twilio's clock gives no less
# What a bare yes, no or day means, after each phrase that asks for one.
_ANSWERS = {
    "have_interviewed": {YES: said.INTERVIEWED, NO: said.MISSED},
    "have_renewed": {YES: said.SENT},
    "have_reported": {YES: said.SENT},
    "have_interview_day": {DAY: said.INTERVIEW},
    "then_day": {DAY: said.INTERVIEW},
}


@dataclass(frozen=True)
class Hearing:
    understood: bool = False  # its words were, whether or not they counted
    counted: tuple[str, ...] = ()
    why_not: str = ""

    @property
    def needs_a_person(self) -> bool:
        return bool(self.why_not) or not self.counted


def hear_text(reply: Reply, household: Household, now: datetime) -> Hearing:
    """Call with the household locked."""
    found = reading.read(reply.body, calendar_of(reply, household), household.first_name)
    if not found:
        return Hearing()
    if reply.photos:  # a caption. The photo is raised as a paper to check
        is_caption = [x.said for x in found] in ([said.LETTER], [THANKS])
        return Hearing(True, (found[0].said,) * is_caption)
    before, voice = _sent_before(reply, household), voice_for(household)
    meant = [x for each in found if (x := _in_answer_to(before, each, voice))]
    if len(meant) < len(found):
        return Hearing(True)
    if meant[0].said == THANKS:
        return Hearing(True, (THANKS,))
    if why := next(filter(None, (doubt(reply, household, x, now) for x in meant)), ""):
        return Hearing(True, why_not=why)
    counted, why_not = [], ""
    for each in meant:
        heard = their_word.hear(
            household, each.said, on=each.on, programs=each.programs, via="text", now=now
        )
        counted += [each.said] * bool(heard.cases)
        why_not = why_not or heard.why_not
    asking.after_word(household, meant[-1].said, heard, now)
    return Hearing(True, tuple(counted), why_not)


def calendar_of(reply: Reply, household: Household) -> Calendar:
    is_english = voice_for(household).wanted == "en"
    return Calendar(timezone.localdate(reply.received_at), month_first=is_english)


def _sent_before(reply: Reply, household: Household) -> list[Message]:
    """Newest first."""
    span = (reply.received_at - ASKED_FOR, reply.received_at + _SECOND)
    return list(_to_them(household).filter(sent_at__range=span).order_by("-sent_at", "-pk"))


def _to_them(household: Household) -> QuerySet[Message]:
    return household.messages.filter(state__in=LEFT).exclude(purpose=Message.Purpose.FILING)


def _in_answer_to(before: list[Message], found: Statement, voice: Voice) -> Statement | None:
    if not found.needs_question:
        return found
    if not before:
        return None
    if found.said == THANKS:
        return found
    if found.said in (YES, NO, DAY):
        asked = (means for phrase, means in _ANSWERS.items() if _says(before[0], phrase, voice))
        meant = next(filter(None, (means.get(found.said) for means in asked)), None)
        return replace(found, said=meant) if meant else None
    return found if any(_says(x, "reply_digit", voice) for x in before) else None


def _says(message: Message, phrase: str, voice: Voice) -> bool:
    """By the words that left, since a message is written afresh as it leaves."""
    fixed = BLANK.split(voice.phrases.get(phrase, ""))[::2]
    body = voice.as_text(message.body)
    return any(fixed) and all(voice.as_text(part) in body for part in fixed)


def doubt(reply: Reply, household: Household, found: Statement, now: datetime) -> str:
    """Why these words may not be about how things stand now."""
    sent = reply.received_at
    if found.said == said.HELP:
        return ""
    if now - sent > GOOD_FOR or _is_overtaken(reply, household):
        return "It was sent before the latest news, so it was not counted"
    lately = (sent - OUR_PAPER, sent + _SECOND)
    if found.said == said.SENT and (
        household.replies.filter(photos__gt=0, received_at__range=lately).exists()
        or household.documents.filter(added_at__range=lately, proposal__said_kind__gt="").exists()
    ):
        return "They may mean the photo that they sent us"
    day = found.on or timezone.localdate(sent)
    ending = household.enrollments.filter(program="snap", closed_on=None, ends__gte=day)
    if found.said in said.OUTCOMES and ending.filter(ends__lt=timezone.localdate(now)).exists():
        return "That was before the old benefits ended"
    return ""


def _is_overtaken(reply: Reply, household: Household) -> bool:
    """By a new question, a later answer, a letter or anything that a person has recorded."""
    sent = reply.received_at + _SECOND
    ours = _to_them(household)
    old = ours.filter(sent_at__lte=sent, chases__isnull=False).values("chases")
    new = Chase.objects.filter(enrollment__household=household).exclude(pk__in=old)
    questions = ours.filter(Q(purpose=Message.Purpose.CHECK_IN) | Q(chases__in=new), sent_at__gt=sent)
    answers = household.replies.filter(received_at__gt=reply.received_at)
    recorded = household.ledger.filter(at__gt=sent).exclude(source=fold.DESK)
    letters = AuditEntry.objects.filter(chain__household=household, action__startswith="notice")
    return (
        questions.exists()
        or answers.exclude(said__in=("", THANKS)).exists()
        or any(entry.data.get("via") != "text" for entry in recorded)
        or letters.filter(at__gt=sent).exists()
    )
