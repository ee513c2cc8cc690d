"""“Is this still right?”, asked at the counter or on a call."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone, translation
from django.views.decorators.http import require_GET

from caseboard.pages.access import actor, visible
from caseboard.pages.agency_forms.downloads import download
from caseboard.pages.interview import reviewing
from cases.interview import progress as interviews
from cases.messages.portal import signing
from cases.messages.voice import voice_for
from cases.models import Household
from cases.office.interview import screens
from cases.packets.agency_forms import prefill

_FAULTS = {
    "name": "Not signed. They must type their full name.",
    "agree": "Not signed. They must press the button that says they agree.",
    "changed": "Not saved: the answers or the record have just changed. Read them over again.",
}
_ENDED = {"signed": "Signed.", "answered": "The answers are saved."}


@require_GET
def resume(request: HttpRequest, pk: int) -> HttpResponse:
    return _onward(request, visible(request, Household, pk))


def _onward(request: HttpRequest, household: Household) -> HttpResponse:
    progress = interviews.of(household, timezone.now())
    if not progress.cases:
        text = "No form is due now. To correct the record, use People and costs."
        messages.warning(request, text)
        return redirect(household)
    if progress.to_answer:
        return redirect("interview_topic", household.pk, progress.to_answer[0])
    return redirect("interview_review", household.pk)


def topic(request: HttpRequest, pk: int, topic: str) -> HttpResponse:
    household = visible(request, Household, pk)
    if (form := screens.take(household, topic, request.POST or None, timezone.now())) is None:
        return _onward(request, household)
    return render(request, "interview/topic.html", {"household": household, "form": form})


def review(request: HttpRequest, pk: int) -> HttpResponse:
    household, now = visible(request, Household, pk), timezone.now()
    outcome = reviewing.end(household, "", request.POST, actor(request), now)
    progress = interviews.of(household, now)
    if outcome in reviewing.ENDED:
        waits = " The changes wait on the card, to be accepted." * bool(progress.changes)
        messages.success(request, _ENDED[outcome] + waits)
        return redirect("what_to_bring", pk)
    if not progress.cases:
        return _onward(request, household)
    language = voice_for(household).of_forms
    with translation.override(language):
        shown = reviewing.last_page(progress, "", request.POST)
    context = {"household": household, "fault": _FAULTS.get(outcome), "their_language": language}
    shown["sections"] = progress.scope.sections(progress.said)  # these are for her to read back
    return render(request, "interview/review.html", context | shown)


@require_GET
def form_pdf(request: HttpRequest, pk: int, program: str) -> HttpResponse:
    """With the answers that are not finished yet."""
    household, now = visible(request, Household, pk), timezone.now()
    progress = interviews.of(household, now)
    if (case := signing.case_of(progress.cases, program)) is None:
        raise Http404
    data = prefill.hand_out(case, "form", actor=actor(request), now=now, said=progress.said)
    return download(data, f"{program}-form.pdf")
