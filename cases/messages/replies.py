"""Texts that come in, by webhook or by polling. Each is taken once, however often it is seen."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from cases.ledger import nudges, standing
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.ledger.entries import Act
from cases.lib.aliases import plain
from cases.lib.languages import language_code
from cases.lib.phones import national
from cases.lib.refusal import Refusal
from cases.lib.values import tidy
from cases.messages import bad_numbers, consent, contacts, hearing, meanings
from cases.messages.outbox import send_errors, texts
from cases.messages.outbox.queue import enqueue
from cases.messages.outbox.texts import Incoming
from cases.messages.voice import voice_of
from cases.models import Enrollment, Household, Message, Nudge, Poll, Reply, Role, Site
from cases.models.households import AT_RISK, RANK

# What Twilio does by itself, if one of these words is the whole text.
TWILIO_ANSWERS = ("help", "info")
TWILIO_BLOCKS = ("stop", "stopall", "unsubscribe", "cancel", "end", "quit", "revoke", "optout")
STRANGER = Actor("Whoever has their number")
LONGEST = 1600  # Twilio's own limit
ON_CARD = 300
OVERLAP = timedelta(hours=1)
FIRST_LOOK = timedelta(days=1)
BEHIND_WEBHOOKS = timedelta(minutes=10)


def take(text: Incoming, now: datetime) -> None:
    body, phone = tidy(text.body.replace("\x00", ""))[:LONGEST], text.phone[:40]
    with transaction.atomic():
        sharing = list(bad_numbers.owners(phone)) if phone else []
        standing.lock(*(household.pk for household in sharing))
        sole = sharing[0] if len(sharing) == 1 else None
        reply, new = Reply.objects.get_or_create(
            sid=text.sid,
            defaults={
                "site": sole.site if sole else _likeliest_site(phone, sharing),
                "household": sole,
                "phone": phone,
                "body": body,
                "received_at": text.at,
                "photos": text.photos,
                "media": list(text.media),
            },
        )
        if not new:
            return
        bad_numbers.in_service(phone)
        if phone and _obey(reply, text, sharing, now) and not text.photos:
            if not sole:
                _forget(reply)
        elif sole:
            _land(reply, sole, now)
        else:
            reply.in_tray = True
            reply.save()


def _likeliest_site(phone: str, sharing: list[Household]) -> Site:
    texted = Message.objects.filter(household__in=sharing, to=phone).last()
    return texted.site if texted else sharing[0].site if sharing else Site.first()


def _obey(reply: Reply, text: Incoming, sharing: list[Household], now: datetime) -> bool:
    """Returns whether the text was a keyword that needs nobody's attention."""
    names, word = [household.first_name for household in sharing], plain(reply.body)
    meant = text.keyword or meanings.meaning(reply.body, names)
    if meant == meanings.WRONG_NUMBER:
        for household in sharing:
            bad_numbers.wrong_number(household, Act(STRANGER.name, now))
            log.record(household, "consent", "Said it is a wrong number", actor=STRANGER, now=now)
    if meant in (meanings.STOP, meanings.WRONG_NUMBER):
        by_keyword = bool(text.keyword) or reply.body.lower() in TWILIO_BLOCKS
        consent.stop(reply.phone, reply.received_at, by_keyword=by_keyword)
        return bool(text.keyword) or meanings.says_only_stop(reply.body)
    # Twilio lifts its own block on YES. At any other time it answers a question.
    if meant == meanings.START or (word == "yes" and consent.sent_keyword(reply.phone)):
        consent.start(reply.phone, reply.received_at, now)
        return True
    if meant == meanings.HELP and not (text.keyword or reply.body.lower() in TWILIO_ANSWERS):
        _answer_help(reply, meanings.HELP_WORDS[word], now)
    return False


def _answer_help(reply: Reply, language: str, now: datetime) -> None:
    site, household = reply.site, reply.household
    voice = voice_of(site.pk, language or language_code(household.language if household else ""))
    lines = [voice.say("help", office=site.name), voice.say("stop")]
    if site.phone:
        lines.insert(1, voice.say("call", phone=national(site.phone)))
    enqueue(
        "sms",
        reply.phone,
        "",
        voice.as_text(" ".join(lines)),
        key=f"help:{consent.digest(reply.phone)}:{timezone.localdate(now)}",
        site=site,
        now=now,
        household=household,
        purpose=Message.Purpose.HELP,
    )


def _land(reply: Reply, household: Household, now: datetime, *, read: bool = False) -> None:
    photos = f"{reply.photos} photo{'s' * (reply.photos > 1)}" if reply.photos else ""
    said = " and ".join(filter(None, [reply.body and f"“{reply.body}”", photos])) or "nothing"
    log.record(household, "reply", f"Texted {said}", actor=consent.HOUSEHOLD, now=now)
    if not consent.barred(household, reply.phone):
        contacts.heard_from(household, "They replied", now)
    # A photo alone is raised as a paper to check, which is all that it needs.
    raised = not reply.body or _hear_or_raise(reply, household, now)
    if read:
        reply.card, reply.for_model = None, False
    reply.household, reply.site, reply.in_tray = household, household.site, not raised
    is_theirs = read or bad_numbers.owners(reply.phone).exists()  # it may say "wrong number"
    reply.fetch_at = now if reply.photos and is_theirs else None
    reply.save()


def _hear_or_raise(reply: Reply, household: Household, now: datetime) -> bool:
    """False if it needs a person, and there is no card to put it on."""
    is_about_texts = bool(meanings.meaning(reply.body, [household.first_name]))
    heard = hearing.Hearing() if is_about_texts else hearing.hear_text(reply, household, now)
    reply.said = heard.said
    if not heard.needs_a_person:
        return True
    raised = show_on_card(reply, household, heard.why_not, now)
    reply.for_model = raised and model_may_read() and not (heard.in_known_words or reply.photos)
    return raised


def model_may_read() -> bool:
    is_hosted = settings.CASEBOARD_MODEL.partition(":")[0] != "local"
    return bool(settings.CASEBOARD_SEND_DOCUMENTS and is_hosted)


def show_on_card(reply: Reply, household: Household, remark: str, now: datetime) -> bool:
    raised = raise_card(household, f"They wrote: “{shortened(reply.body)}” {remark}".strip(), now)
    if raised:
        reply.card = Nudge.objects.filter(enrollment__household=household).latest("pk")
    return raised


def shortened(body: str) -> str:
    return body[:ON_CARD] + "…" * (len(body) > ON_CARD)


def raise_card(household: Household, text: str, now: datetime) -> bool:
    """The household's most urgent one. False if it has no open case."""
    rows = Enrollment.objects.filter(household=household, closed_on=None, lead=None).order_by(*RANK)
    row = rows.filter(lane__in=AT_RISK).first() or rows.first()
    if row:
        nudges.nudge(row, "household_replied", text, now)
    return row is not None


def unread(household: Household, phone: str, now: datetime) -> bool:
    """Whether this number wrote something that might mean stop, and no person has read it."""
    in_tray = Reply.objects.filter(in_tray=True, phone=phone)
    bodies = list(in_tray.values_list("body", flat=True))
    if on_cards := dict(
        household.replies.filter(said="").exclude(card=None).values_list("card", "body")
    ):
        cases = standing.household_cases(household.pk, now)
        bodies += [on_cards.get(x.id, "") for case in cases for x in case.facts.open_nudges]
    return any(body and meanings.meaning(body) != meanings.HELP for body in bodies)


def assign(reply: Reply, household: Household, *, actor: Actor, now: datetime) -> None:
    actor.require(Role.CASEWORKER)
    with transaction.atomic():
        standing.lock(household.pk)
        _out_of_tray(reply)
        log.record(household, "reply", "Took a text from the Inbox", actor=actor, now=now)
        _land(reply, household, now, read=True)


def dismiss(reply: Reply, *, actor: Actor, now: datetime) -> None:
    actor.require(Role.CASEWORKER)
    with transaction.atomic():
        _out_of_tray(reply)
        log.record(reply.household, "reply", "Cleared a text from the Inbox", actor=actor, now=now)
        if not reply.household:
            _forget(reply)


def _out_of_tray(reply: Reply) -> None:
    if not Reply.objects.filter(pk=reply.pk, in_tray=True).update(in_tray=False):
        raise Refusal("Someone has already dealt with that text.")


def _forget(reply: Reply) -> None:
    """Its id stays, so that the next poll does not bring it back."""
    Reply.objects.filter(pk=reply.pk).update(phone="", body="", media=[])


def poll(now: datetime) -> None:
    """With a public address this only catches what came while the server was down."""
    fresh = {"through": now - FIRST_LOOK, "tried_at": now}
    mark, _ = Poll.objects.get_or_create(number=settings.TWILIO_FROM, defaults=fresh)
    if settings.CASEBOARD_URL and now - mark.tried_at < BEHIND_WEBHOOKS:
        return
    try:
        found = texts.replies_since(mark.through - OVERLAP, now)
    except (send_errors.NotSent, send_errors.Unknown) as error:
        mark.problem = str(error)
    else:
        seen = Reply.objects.filter(received_at__gte=mark.through - 2 * OVERLAP)
        known = set(seen.values_list("sid", flat=True)) if found else set()
        for text in found:
            if text.sid not in known:
                take(text, now)
        mark.through, mark.problem = now, ""
    mark.tried_at = now
    mark.save()
