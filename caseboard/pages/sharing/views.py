"""One paper that two households share, and the two things to do about it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from caseboard.pages.access import actor, needs, visible
from caseboard.pages.households.addresses import address
from cases.models import Document, Household, Role
from cases.models.papers import SharedFile
from cases.papers.sharing import marking, splitting


def _to_its_place(document: Document) -> HttpResponse:
    return redirect(address(document.household, "papers") if document.household else "mail")


@require_GET
def paper(request: HttpRequest, pk: int) -> HttpResponse:
    document = visible(request, Document, pk)
    if document.being_split:
        messages.warning(request, "That paper is being split. Check its pages below.")
        return redirect("mail")
    if document not in marking.copies(document.sha256):
        return _to_its_place(document)
    homes = Household.objects.visible_to(actor(request))
    others = homes.filter(pk__in=marking.others_in(document)).order_by("pk")
    context = {
        "document": document,
        "household": document.household,
        "others": others,
        "was_split": SharedFile.objects.filter(
            sha256=document.sha256, state=SharedFile.State.SPLIT
        ).exists(),
        "may_decide": actor(request).may(Role.CASEWORKER),
    }
    return render(request, "reading/shared_paper.html", context)


@require_POST
@needs(Role.CASEWORKER)
def split(request: HttpRequest, pk: int) -> HttpResponse:
    splitting.split(visible(request, Document, pk), actor=actor(request), now=timezone.now())
    messages.success(request, "It is being cut. Check each piece below.")
    return redirect("mail")


@require_POST
@needs(Role.CASEWORKER)
def all_theirs(request: HttpRequest, pk: int) -> HttpResponse:
    document = visible(request, Document, pk)
    splitting.all_theirs(document, actor=actor(request), now=timezone.now())
    messages.success(request, f"Recorded. It counts again: {document}.")
    return _to_its_place(document)
