"""The outbox, and the tray of replies."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from caseboard.pages.access import actor, needs, visible
from caseboard.pages.paging import paged
from cases.ledger import households
from cases.messages import outcomes, replies
from cases.messages.outbox.queue import configured
from cases.models import Household, Message, Reply, Role

SHOWN = {"waiting": ("queued", "sending"), "trouble": ("failed", "unknown")}


@require_GET
@needs(Role.CASEWORKER)
def outbox(request: HttpRequest) -> HttpResponse:
    rows = Message.objects.visible_to(actor(request)).select_related("household").order_by("-pk")
    show = request.GET.get("show", "")
    context = {
        "page": paged(request, rows.filter(state__in=SHOWN[show]) if show in SHOWN else rows, 25),
        "show": show if show in SHOWN else "",
        "demo": settings.CASEBOARD_DEMO,
        "texting": configured("sms"),
        "mailing": configured("email"),
    }
    return render(request, "outreach/outbox.html", context)


@require_GET
@needs(Role.CASEWORKER)
def message(request: HttpRequest, pk: int) -> HttpResponse:
    return render(request, "outreach/message.html", {"sent": visible(request, Message, pk)})


@require_POST
@needs(Role.CASEWORKER)
def hold_back(request: HttpRequest, pk: int) -> HttpResponse:
    outcomes.hold_back(visible(request, Message, pk), actor=actor(request), now=timezone.now())
    messages.success(request, "That message will not be sent.")
    return redirect("outbox")


@require_GET
@needs(Role.CASEWORKER)
def tray(request: HttpRequest) -> HttpResponse:
    who, typed = actor(request), request.GET.get("q", "").strip()
    theirs, texts = Household.objects.visible_to(who), Reply.objects.visible_to(who)
    page = paged(request, texts.filter(in_tray=True).select_related("household"), 25)
    sharing = list(theirs.filter(phone__in=[reply.phone for reply in page if reply.phone]))
    found = list(households.search(theirs, typed).order_by("last_name", "pk")[:6]) if typed else []
    rows = [
        (reply, list(dict.fromkeys([*(x for x in sharing if x.phone == reply.phone), *found])))
        for reply in page
    ]
    landed = texts.filter(in_tray=False).exclude(household=None).select_related("household")
    context = {"page": page, "rows": rows, "typed": typed, "landed": landed.order_by("-pk")[:20]}
    return render(request, "outreach/replies.html", context)


@require_POST
@needs(Role.CASEWORKER)
def sort_reply(request: HttpRequest, pk: int) -> HttpResponse:
    reply, chosen = visible(request, Reply, pk), request.POST.get("household", "")
    if chosen.isdecimal():
        household = visible(request, Household, int(chosen[:18]))
        replies.assign(reply, household, actor=actor(request), now=timezone.now())
        messages.success(request, f"That text is now on {household.name}'s timeline.")
    else:
        replies.dismiss(reply, actor=actor(request), now=timezone.now())
        messages.success(request, "That text is cleared from the tray.")
    return redirect("replies")
