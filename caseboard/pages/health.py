from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_safe

from nightdesk import stalls

QUESTION, ANSWER = "who", "X-Caseboard"


def answer(question: str) -> str:
    """Only this Caseboard gives it, so it can tell whether an address leads to itself."""
    return salted_hmac("who answers", question, algorithm="sha256").hexdigest()


@login_not_required
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """Says nothing of any household, since it needs no sign-in."""
    try:
        stall = stalls.find(timezone.now())
    except DatabaseError:
        return JsonResponse({"ok": False, "database": False}, status=503)
    health = {"ok": not stall, "database": True, "worker": not stall.queues, "stalled": stall.parts}
    # A proxy that took the board away for a stalled queue would hide the board's own warning.
    status = 503 if stall and "strict" in request.GET else 200
    headers = {ANSWER: answer(request.GET[QUESTION])} if QUESTION in request.GET else {}
    return JsonResponse(health, status=status, headers=headers)
