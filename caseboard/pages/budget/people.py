"""The one screen for a household's people and costs."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from caseboard.pages.access import actor, visible
from caseboard.pages.households.addresses import address
from cases.ledger import standing
from cases.models import Household
from cases.office.entry.people_form import PeopleForm
from cases.rules.money import dollars


def edit(request: HttpRequest, pk: int) -> HttpResponse:
    household = visible(request, Household, pk)
    if request.method != "POST":
        return _page(request, PeopleForm(None, household, actor(request)))
    with transaction.atomic():
        standing.lock(pk)
        household = visible(request, Household, pk)
        before, form = household.monthly_income, PeopleForm(request.POST, household, actor(request))
        if not form.save(timezone.now()):
            return _page(request, form)
    said, after = "Saved.", household.monthly_income
    if before is not None and after is not None and after != before:
        said += f" Their income was {dollars(before)} a month, and is now {dollars(after)}."
    messages.success(request, said)
    return redirect(address(household, request.GET.get("show")))


def _page(request: HttpRequest, form: PeopleForm) -> HttpResponse:
    context = {"household": form.roster.household, "form": form}
    return render(request, "budget/people.html", context)
