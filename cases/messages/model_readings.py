"""A hosted model's reading of a text. Whatever it is, the card stays up and texts stay paused."""

from datetime import datetime

from django.db import transaction

from cases.ledger import nudges, standing
from cases.ledger.actors import CASEBOARD
from cases.ledger.audit import log
from cases.messages import hearing, replies, their_word
from cases.messages.understanding import reading
from cases.messages.understanding.reading import Statement
from cases.messages.voice import voice_for
from cases.models import Household, Nudge, Reply
from cases.rules import said as words


def claim(now: datetime) -> Reply | None:
    """The next text to send. It is sent at most once: a lost reading loses only a suggestion."""
    for reply in Reply.objects.filter(for_model=True).select_related("household"):
        with transaction.atomic():
            mine = Reply.objects.filter(pk=reply.pk, for_model=True).update(for_model=False)
            if mine and replies.model_may_read() and (home := _if_unread(reply.pk, now)):
                text = "Sent a text's words to the hosted model, to be read"
                log.record(home, "reply_sent", text, actor=CASEBOARD, now=now)
                return reply
    return None


@transaction.atomic
def record(reply: Reply, said: str, now: datetime) -> None:
    household = _if_unread(reply.pk, now)
    if household is None:
        return
    calendar = hearing.calendar(voice_for(household), reply.received_at)
    on = reading.day_in(reply.body, calendar) if said == words.INTERVIEW else None
    found = Statement(said, on, reading.programs_in(reply.body))
    # A request needs no more than the card, and a word can be set aside.
    if said in words.CONFIRMED_AS and not hearing.doubt(reply, household, found, now):
        their_word.hear(
            household,
            said,
            on=on,
            programs=found.programs,
            via=words.BY_MODEL,
            quoted=replies.shortened(reply.body),
            now=now,
        )
    marked = f"A model reads this as: {words.SAYS[said]}. It can be wrong"
    log.record(household, "reply_read", f"“{reply.body}” {marked}", actor=CASEBOARD, now=now)
    nudges.withdraw(Nudge.objects.filter(replies=reply), household.pk, now)
    replies.show_on_card(reply, household, marked, now)
    reply.save(update_fields=["card"])


def failed(reply: Reply, why: str, now: datetime) -> None:
    household = Household.objects.filter(replies=reply).first()
    log.record(household, "reply_read", f"No model read the text. {why}", actor=CASEBOARD, now=now)


def _if_unread(reply_id: int, now: datetime) -> Household | None:
    """Its household, locked, unless a person has dealt with the text meanwhile."""
    household = Household.objects.filter(replies=reply_id).first()
    if household is None:
        return None
    standing.lock(household.pk)
    cases = standing.household_cases(household.pk, now)
    cards = [x.id for case in cases for x in case.facts.open_nudges]
    return household if household.replies.filter(pk=reply_id, card__in=cards).exists() else None
