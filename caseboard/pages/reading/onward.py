"""Which paper comes next, once one is dealt with."""

from datetime import timedelta

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone

from caseboard.pages.access import actor
from cases.models import AuditEntry, Household, Proposal
from cases.papers.mailroom import pile

IN_HAND = timedelta(minutes=10)
_LATEST_ENTRIES = 300


def check_url(request: HttpRequest, pk: int) -> str:
    back = request.GET.get("back")
    query = {"back": back} if back in ("board", "household") else {}
    return reverse("check_document", args=[pk], query=query)


def go(request: HttpRequest, household: Household | None, past: int = 0) -> HttpResponse:
    """The household's next paper. Then back to where she came from, or on through the pile."""
    back, papers = request.GET.get("back"), pile.unchecked(actor(request)).exclude(pk=past)
    theirs = papers.filter(document__household=household) if household else papers.none()
    free = papers.filter(state=Proposal.State.READ).exclude(pk__in=_opened_lately())
    if back == "board":
        return _first_of(request, [free & theirs, theirs]) or redirect("board")
    if back == "household" and household:
        return _first_of(request, [free & theirs, theirs]) or redirect(household)
    read = papers.filter(state=Proposal.State.READ)
    return _first_of(request, [free & theirs, free, read, papers]) or redirect("mail")


def _first_of(request: HttpRequest, tiers: list[QuerySet[Proposal]]) -> HttpResponse | None:
    pk = next(filter(None, (tier.values_list("pk", flat=True).first() for tier in tiers)), None)
    return redirect(check_url(request, pk)) if pk else None


def _opened_lately() -> set[int]:
    """A colleague has such a paper on screen, or she has just passed it over."""
    latest = AuditEntry.objects.order_by("-pk").values("pk")[:_LATEST_ENTRIES]
    looks = AuditEntry.objects.filter(
        pk__in=latest, action="viewed", at__gt=timezone.now() - IN_HAND
    )
    return set(filter(None, looks.values_list("payload__document", flat=True)))
