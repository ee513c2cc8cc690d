"""The office's list of money left on the table."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from caseboard.pages.access import actor, needs, visible
from caseboard.pages.households.addresses import address
from caseboard.pages.paging import paged
from cases.lib import unwritable
from cases.models import Household, Role, Tip
from cases.office.unclaimed import dismissing, screening

IN_A_REQUEST = 300  # households: all of a small pantry's
PER_PAGE = 50
DISMISSED = "dismissed"


@require_GET
def table(request: HttpRequest) -> HttpResponse:
    who, now, shown = actor(request), timezone.now(), request.GET.get("show", "")
    households = Household.objects.visible_to(who)
    with unwritable.if_possible():
        screening.screen_due(now, households, IN_A_REQUEST)
    tips = screening.listed(who, dismissed=shown == DISMISSED)
    context = {
        "page": paged(request, tips.filter(kind=shown) if shown in Tip.Kind else tips, PER_PAGE),
        "shown": shown,
        "tabs": [("", "All"), *Tip.Kind.choices, (DISMISSED, "Dismissed")],
        "may_decide": who.may(Role.CASEWORKER),
        "behind": screening.due(now, households).count(),
    }
    return render(request, "budget/unclaimed.html", context)


@require_POST
@needs(Role.CASEWORKER)
def dismiss(request: HttpRequest, pk: int) -> HttpResponse:
    household, sent = visible(request, Household, pk), request.POST
    key, back, seen = sent.get("key", ""), "back" in sent, sent.get("seen")
    dismissing.dismiss(
        household, key, back=back, seen=seen, actor=actor(request), now=timezone.now()
    )
    done = "It is back on the list." if back else "Dismissed for a year."
    messages.success(request, f"{household.name}: {done}")
    if "list" in sent:
        return redirect(reverse("unclaimed", query=QueryDict(sent["list"])))
    return redirect(address(household, "estimate"))
