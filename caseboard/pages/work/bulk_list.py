"""The office's list of what to ask and report, where nothing has a deadline."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.utils import timezone

from caseboard.pages.access import actor, needs
from caseboard.pages.budget.unclaimed import IN_A_REQUEST
from caseboard.pages.paging import paged
from cases.decisions import menu
from cases.ledger import casefile
from cases.ledger.offers import OF_A_CHANGE
from cases.lib import unwritable
from cases.lib.refusal import Refusal
from cases.models import Enrollment, Errand, Household, Role
from cases.office import errands
from cases.office.unclaimed import screening

PER_PAGE = 50


def table(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _settle(request)
    who, now = actor(request), timezone.now()
    households = Household.objects.visible_to(who)
    with unwritable.if_possible():
        screening.screen_due(now, households, IN_A_REQUEST)
    found = errands.listed(who)
    counts = dict(found.order_by().values_list("kind").annotate(Count("pk")))
    shown = request.GET.get("show", "")
    shown = (
        shown
        if shown in Errand.Kind.values
        else next((x for x in Errand.Kind.values if x in counts), "")
    )
    page = paged(request, found.filter(kind=shown), PER_PAGE)
    rows = Enrollment.objects.filter(pk__in=[x.enrollment_id for x in page if x.enrollment_id])
    versions = {x.enrollment.pk: x.version for x in casefile.load(rows, timezone.localdate(now))}
    context = {
        "page": page,
        "lines": [(x, versions.get(x.enrollment_id)) for x in page],
        "shown": shown,
        "tabs": [(key, label, counts.get(key, 0)) for key, label in Errand.Kind.choices],
        "to_settle": shown in errands.CHANGES and who.may(Role.CASEWORKER),
        "behind": screening.due(now, households).count(),
    }
    return render(request, "work/errands.html", context)


@needs(Role.CASEWORKER)
def _settle(request: HttpRequest) -> HttpResponse:
    choice, done = request.POST.get("choice", ""), 0
    if choice not in OF_A_CHANGE:
        raise Refusal("That is not a choice here. Reload the page.")
    for ticked in request.POST.getlist("case")[:PER_PAGE]:
        pk, _, seen = ticked.partition(":")
        try:
            menu.act(
                int(pk) if pk.isdecimal() else 0,
                choice,
                actor=actor(request),
                now=timezone.now(),
                seen=seen,
            )
            done += 1
        except Refusal as refusal:
            messages.warning(request, str(refusal))
    if choice == "report_change" and done:
        messages.success(
            request, f"{done} report{pluralize(done, ' is,s are')} being drafted, for the board."
        )
    elif done:
        messages.success(request, f"Dismissed {done}. A further change brings one back.")
    elif not request.POST.get("case"):
        messages.warning(request, "Tick at least one.")
    return redirect(request.get_full_path())
