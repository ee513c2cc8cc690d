"""Someone is at the counter with a letter: find them, record it, and print what to bring."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from caseboard.pages.access import actor, needs, visible
from caseboard.pages.households import handout
from caseboard.pages.paging import paged
from cases.interview import progress as interviews
from cases.interview import proofs
from cases.ledger import households, standing
from cases.lib.refusal import Refusal
from cases.models import Household, Notice, Role
from cases.office.entry.forms import LetterForm
from cases.packets.translating import language_of
from cases.papers import letters, storing
from cases.papers.limits import MAX_BYTES
from cases.rules.names import NEEDS
from cases.rules.words import say


@require_GET
def find(request: HttpRequest) -> HttpResponse:
    text = request.GET.get("q", "").strip()
    found = households.search(Household.objects.visible_to(actor(request)), text)
    found = found.order_by("last_name", "first_name", "pk").prefetch_related("enrollments")
    page = paged(request, found if text else found.none(), 20)
    return render(request, "households/counter.html", {"q": text, "page": page})


def add_letter(request: HttpRequest, pk: int) -> HttpResponse:
    household = visible(request, Household, pk)
    first = household.enrollments.filter(closed_on=None).order_by("drops_on").first()
    initial = {"program": first.program} if first else {}
    form = LetterForm(
        request.POST or None, request.FILES or None, initial=initial, household=household
    )
    if form.is_valid():
        who, now, upload = actor(request), timezone.now(), form.cleaned_data["file"]
        try:
            scan = upload and storing.store_file(
                upload.read(MAX_BYTES + 1), upload.name, household.site, actor=who, now=now
            )
            letters.add_notice(
                household,
                form.details(),
                actor=who,
                now=now,
                document=scan,
                enrol=True,
                **form.asking(),
            )
        except Refusal as refusal:
            form.refuse(refusal)
        else:
            messages.success(request, "The letter is recorded.")
            return redirect("what_to_bring", pk)
    context = {"household": household, "form": form, "title": "Record a letter"}
    return render(request, "households/form.html", context)


@require_POST
@needs(Role.CASEWORKER)
def remove_letter(request: HttpRequest, pk: int) -> HttpResponse:
    notice = visible(request, Notice, pk)
    household = notice.enrollment.household
    letters.remove_notice(notice, actor=actor(request), now=timezone.now())
    messages.success(request, f"Removed: {notice}.")
    return redirect(household)


@require_GET
def what_to_bring(request: HttpRequest, pk: int) -> HttpResponse:
    household = visible(request, Household, pk)
    cases = standing.household_cases(pk, timezone.now())
    progress = interviews.of(household, timezone.now(), cases)
    parts = handout.parts(proofs.as_answered(cases, progress))
    listed = {label for part in parts for label, _ in part.optional}
    of_changes = [say(NEEDS[need]) for need in proofs.of_changes(progress)]
    context = {
        "household": household,
        "parts": parts,
        "of_changes": [label for label in of_changes if label not in listed],
        "words": handout.fixed_words(household, timezone.localdate()),
        "language": language_of(household.language),
    }
    return render(request, "households/bring.html", context)
