"""Standing permissions, and answering like cards together."""

from django.contrib import messages
from django.db.models import Count, F
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from caseboard.pages import cards, sites
from caseboard.pages.access import actor, needs, visible
from caseboard.pages.paging import paged
from caseboard.pages.permissions.forms import PermissionForm
from cases.decisions import automatic, permissions, together
from cases.decisions.answering import Outdated
from cases.ledger import catching_up
from cases.lib.refusal import Refusal
from cases.messages import switch
from cases.messages.outbox.queue import configured
from cases.models import Decision, Permission, Role, Site
from cases.rules.kinds import CHOICES, KINDS


def _back(request: HttpRequest, site: Site) -> HttpResponse:
    return redirect(reverse("permissions", query=sites.query(request, site)))


@require_http_methods(["GET", "POST"])
@needs(Role.CASEWORKER)
def permission_list(request: HttpRequest) -> HttpResponse:
    who, site = actor(request), sites.chosen_or_own(request)
    form = PermissionForm(site, request.POST if request.method == "POST" else None)
    if form.is_valid():
        scope, kind = form.cleaned_data["household"] or site, form.cleaned_data["kind"]
        given = permissions.grant(scope, kind, permissions.ROUTINE, actor=who, now=timezone.now())
        messages.success(request, f"Saved. {given}.")
        return _back(request, site)
    rows = (
        Permission.objects.visible_to(who)
        .exclude(kind=Permission.EVERY)
        .select_related("household", "site", "user")
        .annotate(uses=Count("decisions"))
        .order_by(F("revoked_at").desc(nulls_first=True), "-pk")
    )
    page = paged(request, rows, 50)
    listed = [(permission, permissions.in_force(permission)) for permission in page]
    context = {
        "page": page,
        "listed": listed,
        "too_close": permissions.TOO_CLOSE,
        "form": form,
        "automatic": next(iter(switch.in_force(site.pk)), None),
        "site": site,
        "may_choose": who.may(Role.SUPERVISOR),
        "can_write": configured("sms") or configured("email"),
    }
    return render(request, "permissions/list.html", context)


@require_POST
@needs(Role.SUPERVISOR)
def choose_automatic(request: HttpRequest) -> HttpResponse:
    who, now, choice = actor(request), timezone.now(), request.POST.get("choice")
    offered, site = request.POST.get("from") == "board", sites.chosen_or_own(request)
    if choice == "on":
        count = automatic.turn_on(site, actor=who, now=now)
        answered = f" It answered {count} open question{'s' * (count > 1)}." if count else ""
        messages.success(request, f"Automatic asking is on.{answered}")
    elif choice != "off":
        raise Refusal("Choose whether automatic asking is on or off.")
    elif offered and automatic.is_on(site):
        messages.warning(request, "It was turned on meanwhile. You can turn it off here.")
        return _back(request, site)
    else:
        automatic.turn_off(site, actor=who, now=now)
        messages.success(request, "Automatic asking is off. Change that in Standing permissions.")
    return redirect("board") if offered else _back(request, site)


@require_POST
@needs(Role.CASEWORKER)
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    visible(request, Permission, pk)
    permission = permissions.revoke(pk, actor=actor(request), now=timezone.now())
    messages.success(request, f"Revoked. The desk will ask you again about: {permission.when}.")
    return redirect("permissions")


@require_POST
@needs(Role.CASEWORKER)
def always(request: HttpRequest, pk: int) -> HttpResponse:
    row = visible(request, Decision, pk).enrollment_id
    whole_office = request.POST.get("scope") == "office"
    try:
        permissions.answer_always(
            pk,
            permissions.ROUTINE,
            whole_office=whole_office,
            actor=actor(request),
            now=timezone.now(),
        )
    except Outdated as outdated:
        return cards.swap(request, row, problem=str(outdated))
    whom = "the whole office" if whole_office else "this household"
    return cards.swap(request, row, said=f"Saved. From now on the desk will do this for {whom}.")


@require_http_methods(["GET", "POST"])
@needs(Role.CASEWORKER)
def answer_together(request: HttpRequest, kind: str = "") -> HttpResponse:
    if kind and not together.choices(kind):
        raise Http404
    if request.method == "POST":
        return _answer_ticked(request, kind)
    catching_up.catch_up_briefly(timezone.now())
    groups = together.groups(actor(request))
    kind = kind or next(iter(groups), "")
    context = {
        "kind": kind,
        "title": KINDS[kind].title if kind else "",
        "groups": [(name, KINDS[name].title, count) for name, count in groups.items()],
        "page": paged(request, together.like(kind, actor(request)), together.MOST),
        "choices": [(name, CHOICES[name].label) for name in together.choices(kind)],
    }
    return render(request, "permissions/together.html", context)


def _answer_ticked(request: HttpRequest, kind: str) -> HttpResponse:
    ids = [int(x) for x in request.POST.getlist("decision") if x.isdecimal() and len(x) < 19]
    choice = request.POST.get("choice", "")
    try:
        result = together.answer_all(ids, kind, choice, actor=actor(request), now=timezone.now())
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(request.path)
    if count := result.answered:
        messages.success(request, f"{CHOICES[choice].done}: {count} card{'s' * (count > 1)}.")
    if result.changed:
        names = "; ".join(str(decision.enrollment) for decision in result.changed)
        messages.warning(request, f"Left alone, as already answered or changed: {names}.")
    return redirect("together" if together.groups(actor(request)) else "board")
