"""The caseworker's controls for a household's link."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from caseboard.pages.access import actor, needs, visible
from caseboard.pages.households.addresses import address
from cases.lib.refusal import Refusal
from cases.messages.portal import links
from cases.models import Household, Role


@require_POST
@needs(Role.CASEWORKER)
def make_link(request: HttpRequest, pk: int) -> HttpResponse:
    household = visible(request, Household, pk)
    if not links.link_for(household, timezone.now(), actor(request)):
        raise Refusal("A household's page needs a public address. Give one in Settings first.")
    return redirect(f"{address(household, 'messages')}#their-page")


@require_POST
@needs(Role.CASEWORKER)
def revoke_link(request: HttpRequest, pk: int) -> HttpResponse:
    household = visible(request, Household, pk)
    links.revoke(household, actor=actor(request), now=timezone.now())
    messages.success(request, "The link no longer works. The next message carries a new one.")
    return redirect(address(household, "messages"))
