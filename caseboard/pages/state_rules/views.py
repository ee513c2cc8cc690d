"""The state's rules as this office follows them, and correcting one."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from caseboard.pages.access import actor, needs, visible
from caseboard.pages.state_rules.forms import CorrectionForm
from cases.models import Role, Site
from cases.office.state_rules import correcting, listing
from cases.office.state_rules.topics import Faults
from cases.rules import pack
from cases.rules.names import PROGRAMS


def _site(request: HttpRequest) -> Site:
    asked = request.GET.get("site", "")
    picked = asked.isdecimal() and len(asked) < 19
    return visible(request, Site, int(asked)) if picked else actor(request).site


def _page(site: Site, state: str) -> str:
    return f"{reverse('state_rules')}?state={state}&site={site.pk}"


def _name(state: str) -> str:
    return state if state not in pack.packed_states() else pack.load(state).name


@require_GET
@needs(Role.SUPERVISOR)
def state_rules(request: HttpRequest) -> HttpResponse:
    site, today = _site(request), timezone.localdate()
    states, asked = listing.states_of(site), request.GET.get("state", "").upper()
    state = asked if asked in pack.STATES else states[0]
    context = {
        "site": site,
        "sites": list(Site.objects.visible_to(actor(request)).order_by("name")),
        "state": state,
        "name": _name(state),
        "states": list(dict.fromkeys([*states, state])),
        "warning": pack.load(state).warning(today),
        "sections": listing.sections(site, state, today),
    }
    return render(request, "state_rules/list.html", context)


@require_http_methods(["GET", "POST"])
@needs(Role.SUPERVISOR)
def correct(request: HttpRequest, state: str, rule: str) -> HttpResponse:
    site, today = _site(request), timezone.localdate()
    row = listing.correctable(site, state, rule, today)
    if row is None:
        raise Http404
    form = CorrectionForm(row, request.POST if request.method == "POST" else None)
    if form.is_valid():
        typed = form.cleaned_data
        try:
            correcting.correct(
                *(site, state, rule, typed, typed["applies_from"], typed["note"]),
                actor=actor(request),
                now=timezone.now(),
                seen=typed["seen"],
            )
        except Faults as faults:
            form.show(faults)
        except correcting.Outdated as outdated:
            form.data = {**request.POST.dict(), "seen": row.version}
            form.add_error(None, str(outdated))
        else:
            messages.success(request, "Corrected. The office's cases are being checked again.")
            return redirect(_page(site, state))
    context = {
        "row": row,
        "form": form,
        "name": _name(state),
        "program": PROGRAMS.get(rule.partition(".")[0], ""),
        "source": row.rule and row.rule.cite(today),
        "back": _page(site, state),
    }
    return render(request, "state_rules/correct.html", context)


@require_POST
@needs(Role.SUPERVISOR)
def take_back(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        gone = correcting.take_back(pk, actor=actor(request), now=timezone.now())
    except correcting.Outdated as outdated:
        messages.error(request, str(outdated))
        return redirect("state_rules")
    messages.success(request, "Taken back. The office's cases are being checked again.")
    return redirect(_page(gone.site, gone.state))
