"""Adding and changing a household, its programs and its income."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from caseboard.pages import sites
from caseboard.pages.access import actor, needs, visible
from caseboard.pages.households.addresses import address
from cases.ledger import changes, edits
from cases.lib.refusal import Refusal
from cases.models import Enrollment, Household, Income, Role
from cases.office.entry.forms import EnrollmentForm, HouseholdForm, IncomeForm


def _saved(request: HttpRequest, form: ModelForm[Any]) -> bool:
    if not form.is_bound:
        return False
    with transaction.atomic():
        if not form.is_valid():
            return False
        who, why = actor(request), form.cleaned_data.get("why", "")
        edits.save(form.instance, form.changed_data, actor=who, now=timezone.now(), why=why)
    messages.success(request, "Saved.")
    if "phone" in form.changed_data and form.initial.get("phone") and _no_consent(form.instance):
        messages.warning(request, "Ask whether we may text the new number. The old link is off.")
    return True


def _no_consent(household: Household) -> bool:
    return Household.objects.exclude(phone="").filter(pk=household.pk, text_consent=None).exists()


def _edit(
    request: HttpRequest,
    form_class: type[ModelForm[Any]],
    row: Household | Enrollment | Income,
    title: str,
) -> HttpResponse:
    # Read afresh: a form that fails leaves its half-checked values on the instance.
    household = visible(
        request, Household, row.pk if isinstance(row, Household) else row.household_id
    )
    form = form_class(request.POST if request.method == "POST" else None, instance=row)
    if isinstance(row, Enrollment) and not row.ends:
        del form.fields["why"]
    back = address(household, "details" if isinstance(row, Enrollment) else None)
    if _saved(request, form):
        return redirect(back)
    context = {"household": household, "form": form, "title": title, "back": back}
    return render(request, "households/form.html", context)


def add_household(request: HttpRequest) -> HttpResponse:
    typed = request.POST if request.method == "POST" else None
    new = Household(site=sites.chosen_or_own(request))
    form = HouseholdForm(typed, instance=new, among=sites.offered(request))
    sites.add_field(form, request)
    if _saved(request, form):
        return redirect("add_letter" if "letter" in request.GET else "household", form.instance.pk)
    return render(request, "households/form.html", {"form": form, "title": "Add a household"})


@needs(Role.CASEWORKER)
def edit_household(request: HttpRequest, pk: int) -> HttpResponse:
    return _edit(request, HouseholdForm, visible(request, Household, pk), "Change the household")


@needs(Role.CASEWORKER)
def add_enrollment(request: HttpRequest, pk: int) -> HttpResponse:
    row = Enrollment(household=visible(request, Household, pk))
    return _edit(request, EnrollmentForm, row, "Add a program")


@needs(Role.CASEWORKER)
def edit_enrollment(request: HttpRequest, pk: int) -> HttpResponse:
    row = visible(request, Enrollment, pk)
    return _edit(request, EnrollmentForm, row, f"Change {row.title}")


@needs(Role.CASEWORKER)
def add_income(request: HttpRequest, pk: int) -> HttpResponse:
    return _edit(
        request, IncomeForm, Income(household=visible(request, Household, pk)), "Add income"
    )


@needs(Role.CASEWORKER)
def edit_income(request: HttpRequest, pk: int) -> HttpResponse:
    return _edit(request, IncomeForm, visible(request, Income, pk), "Change income")


@require_POST
@needs(Role.CASEWORKER)
def remove_income(request: HttpRequest, pk: int) -> HttpResponse:
    row = visible(request, Income, pk)
    if request.POST.get("seen", str(row.monthly)) != str(row.monthly):
        raise Refusal(f"Not removed: that income has changed. {changes.latest(row.household)}")
    edits.remove_income(row, actor=actor(request), now=timezone.now())
    return redirect(row.household)
