"""A supervisor exports or erases one household."""

import tempfile

from django import forms
from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from caseboard.pages.access import actor, needs, visible
from cases.models import Household, Role
from cases.models.households import AT_RISK
from cases.office.retention import erasing, exporting, shared_files


class EraseForm(forms.Form):
    code = forms.CharField(label="Type the household's id to confirm")


@needs(Role.SUPERVISOR)
@require_POST
def export(request: HttpRequest, pk: int) -> FileResponse:
    household = visible(request, Household, pk)
    out = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    exporting.export(household, out, actor=actor(request), now=timezone.now())
    out.seek(0)
    name = f"household-{slugify(household.code) or pk}.zip"
    return FileResponse(out, as_attachment=True, filename=name)


@needs(Role.SUPERVISOR)
def erase(request: HttpRequest, pk: int) -> HttpResponse:
    household = visible(request, Household, pk)
    form = EraseForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if form.cleaned_data["code"].casefold() == household.code.casefold():
            remains = erasing.erase(household, actor=actor(request), now=timezone.now())
            messages.success(request, "Erased. Take the household out of your spreadsheet too.")
            if remains.in_words:
                messages.warning(request, " ".join(remains.in_words))
            return redirect("board")
        form.add_error("code", f"Nothing was erased. This household's id is {household.code}.")
    at_risk = household.enrollments.filter(lane__in=AT_RISK)
    remains = shared_files.remains(
        household, shared_files.before_erasing(household, timezone.now())
    )
    context = {"household": household, "form": form, "at_risk": at_risk, "remains": remains}
    return render(request, "privacy/erase.html", context)
