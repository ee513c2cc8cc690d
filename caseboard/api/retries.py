"""A write that is sent again with its Idempotency-Key gets the first reply, and is not redone."""

import hashlib
import time
from collections.abc import Callable
from datetime import datetime, timedelta

from django.core.files.uploadedfile import UploadedFile
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.utils.crypto import salted_hmac

from caseboard.api import patience
from caseboard.api.errors import Failure
from cases.ledger.actors import Actor
from cases.models import ApiReply, Household

HEADER = "Idempotency-Key"
KEPT = timedelta(days=1)
ABANDONED = timedelta(minutes=5)  # its server stopped. No write does harm if it is then redone
PATIENCE = 10  # seconds, for the first request to end
GONE = 410


def once(
    request: HttpRequest, actor: Actor, act: Callable[[], HttpResponseBase]
) -> HttpResponseBase:
    if not (given := request.headers.get(HEADER)):
        return act()
    key, digest, until = _hashed(given), _digest(request, actor), time.monotonic() + PATIENCE
    while (claim := _claim(actor, key, digest)) is None:
        if first := ApiReply.objects.filter(user=actor.user, key=key).first():
            if first.request != digest:
                raise Failure(422, f"That {HEADER} was used for another request. Use a new one.")
            if first.status:
                return _replay(first)
        if time.monotonic() > until:
            raise Failure(409, f"The first request with that {HEADER} has not ended.", wait=5)
        time.sleep(0.1)
    response = None
    try:
        response = act()
    finally:
        with patience.if_possible():
            if isinstance(response, HttpResponse) and response.status_code < 300:
                claim.filter(status=None).update(status=response.status_code, body=response.text)
            else:  # nothing was saved, so it may be sent again
                claim.delete()
    return response


def _hashed(text: str) -> str:
    return salted_hmac("api retry", ascii(text), algorithm="sha256").hexdigest()


def _digest(request: HttpRequest, actor: Actor) -> str:
    """With their powers, so that nobody is shown again what they may no longer see."""
    assert actor.user is not None
    sent: object
    if request.content_type == "multipart/form-data":  # whose boundary differs each time
        uploads = (upload for _, each in request.FILES.lists() for upload in each)
        sent = sorted(request.POST.lists()), [_sha256(upload) for upload in uploads]
    else:
        sent = hashlib.sha256(request.body).hexdigest()
    powers = (actor.user.role, actor.user.site_id, actor.all_sites)
    return _hashed(repr((request.method, request.get_full_path(), sent, powers)))


def _sha256(upload: "UploadedFile[bytes]") -> str:
    digest = hashlib.sha256()
    for chunk in upload.chunks():
        digest.update(chunk)
    upload.seek(0)
    return digest.hexdigest()


def _claim(actor: Actor, key: str, digest: str) -> QuerySet[ApiReply] | None:
    now = timezone.now()
    claim = {"request": digest, "at": now, "status": None, "body": ""}
    row, is_first = ApiReply.objects.get_or_create(user=actor.user, key=key, defaults=claim)
    is_over = row.at < now - (KEPT if row.status else ABANDONED)
    if is_first or (is_over and ApiReply.objects.filter(pk=row.pk, at=row.at).update(**claim)):
        return ApiReply.objects.filter(pk=row.pk, at=now)
    return None


def _replay(first: ApiReply) -> HttpResponse:
    if first.status == GONE:
        raise Failure(GONE, "That key was used. Its reply went when a household was erased.")
    headers = {"Idempotent-Replayed": "true"}
    return HttpResponse(first.body, "application/json", first.status, headers=headers)


def forget(household: Household) -> None:
    """Any reply to someone who has seen it may name it, by any id. The keys stay used."""
    left = household.merged_codes.values("left_site")
    theirs = Q(user__site=household.site_id) | Q(user__site__in=left)
    every = Q(user__all_sites=True) | Q(user__is_superuser=True)
    ApiReply.objects.filter(theirs | every).update(status=GONE, body="")


def forget_old(now: datetime) -> None:
    ApiReply.objects.filter(at__lt=now - KEPT).delete()
