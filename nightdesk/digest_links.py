"""The signed, expiring link from a morning message to one card."""

from datetime import datetime, timedelta

from django.conf import settings
from django.core.signing import BadSignature, Signer

from cases.lib.refusal import Refusal

LASTS = timedelta(days=4)  # Friday's message still works after a long weekend
LOOPBACK = "http://127.0.0.1:8000"


def _signer() -> Signer:
    return Signer(salt="nightdesk.card-link", sep=".")


def address(path: str) -> str:
    return (settings.CASEBOARD_URL or LOOPBACK) + path


def link_to(enrollment_id: int, now: datetime) -> str:
    token = _signer().sign(f"{enrollment_id}-{int((now + LASTS).timestamp())}")
    return address(f"/go/{token}/")


def enrollment_of(token: str, now: datetime) -> int:
    try:
        enrollment_id, expires = map(int, _signer().unsign(token).split("-"))
    except BadSignature:
        raise Refusal(
            "Part of the link is missing or changed. Find the card on the board."
        ) from None
    if now.timestamp() > expires:
        raise Refusal(f"A link lasts {LASTS.days} days. Find the card on the board.")
    return enrollment_id
