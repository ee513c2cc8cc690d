from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from caseboard.pages import sites
from caseboard.pages.access import actor
from cases.ledger import prepared
from cases.ledger.actors import Actor
from cases.messages import bad_numbers, calls, consent, letters, speakers
from cases.messages.last_check import CAPPED
from cases.models import Household, Message, Poll, Reply, Role, Site
from cases.office.board import Card

DEAF_FOR = timedelta(minutes=30)


def letters_to_mail(request: HttpRequest) -> dict[str, Any]:
    who = actor(request)
    ids = letters.to_write(who, timezone.localdate()) if who.may(Role.CASEWORKER) else []
    batch = ids[: letters.AT_ONCE]
    return {"all": len(ids), "count": len(batch), "ids": ",".join(map(str, batch))}


def _in_tray(who: Actor) -> QuerySet[Reply]:
    return Reply.objects.visible_to(who).filter(in_tray=True)


def _capped(who: Actor) -> QuerySet[Message]:
    return Message.objects.visible_to(who).filter(state="queued", note=CAPPED)


def _waiting_elsewhere(request: HttpRequest) -> list[tuple[Site, list[tuple[str, int]]]]:
    who, offered = actor(request), sites.offered(request)
    stuck = speakers.sites_waiting() if offered and who.may(Role.SUPERVISOR) else []
    others = (site for site in offered if site.pk in stuck and site != who.site)
    return [(site, speakers.waiting(site).most_common()) for site in others]


def for_board(request: HttpRequest) -> dict[str, Any]:
    who, now = actor(request), timezone.now()
    # A household's own message raises its card instead.
    lost = Message.objects.visible_to(who).filter(
        state__in=["failed", "unknown"], household=None, sent_at__gt=now - timedelta(days=1)
    )
    deaf = Poll.objects.filter(number=settings.TWILIO_FROM, through__lt=now - DEAF_FOR)
    unread = speakers.waiting(who.site).most_common() if who.may(Role.SUPERVISOR) else []
    return {
        "languages_waiting": unread,
        "waiting_elsewhere": _waiting_elsewhere(request),
        "letters": letters_to_mail(request),
        "post": {
            "tray": prepared.count(_in_tray, who),
            "capped": prepared.count(_capped, who),
            "lost": lost.count(),
            "deaf": deaf.values_list("problem", flat=True).first(),
        },
    }


def for_cards(request: HttpRequest, cards: list[Card]) -> dict[str, Any]:
    homes = Household.objects.filter(pk__in=[card.row.household_id for card in cards])
    emailed = [
        card.filing.packet_id for card in cards if card.filing and card.filing.how == "email"
    ]
    return {
        "can_call": set(homes.filter(bad_numbers.can_call()).values_list("pk", flat=True)),
        "reaching": calls.reach([card.case for card in cards]),
        "unsent_filings": list(Message.objects.filter(packet__in=emailed, state="queued")),
    }


def for_household(request: HttpRequest, household: Household) -> dict[str, Any]:
    given = consent.given_by(household)
    return {
        "agreed": [
            ("texts", "Texts", household.text_consent),
            ("email", "Email", given.email),
            ("may_name", "Naming the program", given.may_name),
        ],
        "stopped": consent.has_stopped(household.phone),
        "bad_number": bad_numbers.why_bad(household, household.phone),
        "sent_to_them": household.messages.order_by("-pk")[:5],
    }
