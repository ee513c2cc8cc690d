"""The interview's last page, which is the same on a phone and at the counter."""

from datetime import datetime
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext

from cases.interview.progress import Progress
from cases.ledger.actors import Actor
from cases.messages.portal import signing
from cases.messages.portal.signer import Offer
from cases.models import Household
from cases.packets.agency_forms import prefill
from cases.packets.form_heading import members, renewing_together
from cases.packets.plain_forms import request_words
from cases.rules.answers import Answers

ENDED = ("signed", "answered")


def end(household: Household, program: str, posted: QueryDict, actor: Actor, now: datetime) -> str:
    """One of ENDED, or why it did not end. Blank if nothing was sent."""
    try:
        if "answers" in posted:
            signing.send_unsigned(household, posted.get("answers", ""), now, actor=actor)
            return "answered"
        if "seen" in posted and "agree" in posted:
            name, seen = posted.get("name", ""), posted.get("seen", "")
            read = posted.get("read", "")
            signing.sign(household, program, name, seen, now, actor=actor, read=read)
            return "signed"
    except signing.NotSigned as refusal:
        return refusal.code
    return "agree" if "seen" in posted else ""


def last_page(progress: Progress, program: str, posted: QueryDict) -> dict[str, Any]:
    offered = signing.offers(progress, program)
    return {
        "sections": progress.scope.sections(progress.said),
        "answers": progress.digest,
        "forms": [_about(offer, progress.said) for offer in offered],
        "signs": [x.case.facts.program_name for x in offered if x.allowed],
        "intent": gettext(signing.INTENT),
        "seen": signing.shown(offered),
        "name": posted.get("name", "")[: signing.LONGEST_NAME],
    }


def _about(offer: Offer, said: Answers) -> dict[str, Any]:
    """What a form says besides the answers, for a phone that opens no PDF."""
    case, called = offer.case, offer.case.facts.program_name
    plain = [] if offer.form.agency_form else request_words(called, prefill.purpose(case))[1:]
    return {
        "offer": offer,
        "program_name": called,
        "members": members(case, renewing_together(case, said)),
        "plain": plain,
        "kilobytes": len(offer.form.data) // 1000 + 1,
    }
