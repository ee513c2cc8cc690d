"""Turning a text into a household's word, in the light of what we had asked when it was sent."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from cases.ledger import nudges, standing
from cases.messages import asking, consent, not_yet, their_word
from cases.messages.understanding import reading
from cases.messages.understanding.days import Calendar
from cases.messages.understanding.reading import DAY, NO, NOT_YET, THANKS, UNSENT, YES, Statement
from cases.messages.voice import BLANK, Voice, voice_for
from cases.models import AuditEntry, Chase, Household, Message, Nudge, Reply
from cases.models.messages import LADDER, LEFT
from cases.rules import fold, said

ASKED_FOR = timedelta(days=45)
GOOD_FOR = timedelta(days=7)
OUR_PAPER = timedelta(days=2)  # for this long after a photo, "sent it" may mean the photo
_SECOND = timedelta(seconds=1)  # Twilio's clock gives no less
_QUESTIONS = (*LADDER, Message.Purpose.CHECK_IN)
_SHORT = (YES, NO, NOT_YET, UNSENT, DAY)
_UNSENT = dict.fromkeys((NO, NOT_YET, UNSENT), UNSENT)
# Understood, so no text is paused, but only a person can say what comes next.
_FOR_A_PERSON = {
    "about_loading": "We had asked whether their card loaded, and whether a letter came",
    "not_held_yet": "We had asked whether their interview happened",
}
# What a short answer means, after each phrase that asks for one.
_ANSWERS = {
    "have_interviewed": {YES: said.INTERVIEWED, NO: said.MISSED, NOT_YET: "not_held_yet"},
    "have_renewed": {YES: said.SENT, **_UNSENT},
    "have_reported": {YES: said.SENT, **_UNSENT},
    "have_interview_day": {
        **dict.fromkeys((YES, DAY), said.INTERVIEW),
        **dict.fromkeys((NO, NOT_YET), not_yet.UNBOOKED),
    },
    "have_loaded": dict.fromkeys((YES, NO, NOT_YET), "about_loading"),
    "have_heard": {YES: said.LETTER, **dict.fromkeys((NO, NOT_YET), not_yet.UNDECIDED)},
    "then_day": {DAY: said.INTERVIEW},
}
# A request that lists what is owed asks nothing, so a bare no to it may be about the texts.
_TO_A_REQUEST = dict.fromkeys((NOT_YET, UNSENT), UNSENT)
# The thanks that ask nothing new. A second bare no, after we said what is needed, may mean stop.
_LOOKS_PAST = {
    NO: ("then_letter",),
    **dict.fromkeys((NOT_YET, UNSENT), ("then_letter", "we_need", "reply_digit")),
}


@dataclass(frozen=True)
class Hearing:
    said: str = ""  # what it means, if that is certain
    why_not: str = ""  # why that did not count
    in_known_words: bool = True

    @property
    def needs_a_person(self) -> bool:
        return bool(self.why_not) or not self.said


def hear_text(reply: Reply, household: Household, now: datetime) -> Hearing:
    """Call with the household locked."""
    voice = voice_for(household)
    found = reading.read(reply.body, calendar(voice, reply.received_at), household.first_name)
    if not found:
        return Hearing(in_known_words=False)
    if reply.photos:  # a caption. The photo is raised as a paper to check
        is_caption = [x.said for x in found] in ([said.LETTER], [THANKS])
        return Hearing(found[0].said * is_caption)
    if found[0].said == YES and consent.has_stopped(reply.phone):
        return Hearing()  # they may want texts again
    before = _sent_before(reply, household)
    meant = [x for each in found if (x := _in_answer_to(before, each, voice))]
    if len(meant) < len(found):
        return Hearing()
    means = " ".join(x.said for x in meant)
    why_not = next(filter(None, (doubt(reply, household, x, now) for x in meant)), "")
    if why_not or means == THANKS:
        return Hearing(means, why_not)
    if means in _FOR_A_PERSON:
        return Hearing(means, _FOR_A_PERSON[means])
    if means in not_yet.THEN:
        question = _answered(before, found[0], voice)
        is_listed = any(_says(before[0], x, voice) for x in ("ask", "remind", "last", "we_need"))
        return Hearing(means, not_yet.hear(household, means, question, now, is_listed=is_listed))
    for each in meant:
        programs = each.programs or _only_those_asked(before, each, household)
        heard = their_word.hear(
            household, each.said, on=each.on, programs=programs, via="text", now=now
        )
        why_not = why_not or heard.why_not
        if each.said == said.INTERVIEW and heard.cases:
            _lower_cards_for_a_day(household, now)
    asking.after_word(household, meant[-1].said, heard, now)
    return Hearing(means, why_not)


def calendar(voice: Voice, sent_at: datetime) -> Calendar:
    return Calendar(timezone.localdate(sent_at), month_first=voice.wanted == "en")


def _only_those_asked(before: list[Message], found: Statement, household: Household) -> list[str]:
    """Leaves out a program whose question had not left yet, if there is one."""
    chased = Chase.objects.filter(enrollment__household=household, cycle=F("enrollment__cycle"))
    programs = chased.values_list("enrollment__program", flat=True)
    asked = set(programs.filter(messages__in=before))
    return sorted(asked) if found.said == said.SENT and asked != set(programs) else []


def _lower_cards_for_a_day(household: Household, now: datetime) -> None:
    """They had spoken of an interview, and have now said when it is."""
    cases = standing.household_cases(household.pk, now)
    raised = Nudge.objects.filter(pk__in=[x.id for case in cases for x in case.facts.open_nudges])
    nudges.withdraw(raised.filter(replies__said=said.INTERVIEW), household.pk, now)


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
    if found.said in _SHORT:
        question = _answered(before, found, voice)
        asked = [means for phrase, means in _ANSWERS.items() if _says(question, phrase, voice)]
        asked += [_TO_A_REQUEST] * (question.purpose in LADDER)
        meant = next(filter(None, (means.get(found.said) for means in asked)), None)
        return replace(found, said=meant) if meant else None
    if found.said == said.SENT:  # after any other question, "1" or "done" may be about that
        asking_for = (
            x for x in before if x.purpose in _QUESTIONS or _says(x, "reply_digit", voice)
        )
        last = next(asking_for, None)
        return found if last and _says(last, "digit_sent", voice) else None
    return found if any(_says(x, "reply_digit", voice) for x in before) else None


def _answered(before: list[Message], found: Statement, voice: Voice) -> Message:
    """Our last message, or the question before it if they are correcting their answer."""
    passed = _LOOKS_PAST.get(found.said, ())
    for message in before:
        is_thanks = message.purpose == Message.Purpose.THANKS
        if not (is_thanks and any(_says(message, phrase, voice) for phrase in passed)):
            return message
    return before[0]


def _says(message: Message, phrase: str, voice: Voice) -> bool:
    """By the words that left, since a message is written afresh as it leaves."""
    fixed = BLANK.split(voice.phrases.get(phrase, ""))[::2]
    body = voice.as_text(message.body)
    return any(fixed) and all(voice.as_text(part) in body for part in fixed)


def doubt(reply: Reply, household: Household, found: Statement, now: datetime) -> str:
    """Why these words may not be about how things stand now."""
    sent = reply.received_at
    if found.said in (said.HELP, THANKS, *_FOR_A_PERSON):
        return ""
    if now - sent > GOOD_FOR or _is_overtaken(reply, household):
        return "It was sent before the latest news, so it was not counted"
    lately = (sent - OUR_PAPER, sent + _SECOND)
    if found.said == said.SENT and (
        household.replies.filter(photos__gt=0, received_at__range=lately).exists()
        or household.documents.filter(
            added_at__range=lately, added_by=their_word.HOUSEHOLD.name
        ).exists()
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
    questions = ours.filter(
        Q(purpose=Message.Purpose.CHECK_IN) | Q(chases__in=new), sent_at__gt=sent
    )
    answers = household.replies.filter(received_at__gt=reply.received_at)
    recorded = household.ledger.filter(at__gt=sent).exclude(source=fold.DESK)
    letters = AuditEntry.objects.filter(chain__household=household, action__startswith="notice")
    return (
        questions.exists()
        or answers.exclude(said__in=("", THANKS)).exists()
        or any(entry.data.get("via") != "text" for entry in recorded)
        or letters.filter(at__gt=sent).exists()
    )
