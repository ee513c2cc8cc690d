"""The outbox, and saying whose a text is."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from caseboard.pages.access import actor, needs, visible
from caseboard.pages.paging import paged
from caseboard.pages.reading import mail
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
    """The Inbox, at the address where `page` counts pages of texts."""
    return mail.inbox(request, papers_key="papers", texts_key="page")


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
        messages.success(request, "That text is cleared.")
    return redirect("mail")
