"""Households and enrollments. Every edit goes through the services, and so reranks its case."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from cases.admin.base import NoDeleting, ScopedAdmin, Scoping, VisibleChoices, actor
from cases.admin.papers import DocumentInline, NoticeInline, save_paper
from cases.admin.residents import PersonInline
from cases.ledger import edits, households, people
from cases.models import Document, Enrollment, Household, Income, Notice, Person
from cases.models.households import COSTS
from cases.office.entry.forms import EnrollmentForm, HouseholdForm, IncomeForm
from cases.office.entry.person_fields import cost_fields


class ShowsLane:
    @admin.display(description="lane", ordering="lane")
    def shown_lane(self, row: Enrollment) -> str:
        return row.get_lane_display()


class CaseAdmin(NoDeleting, ScopedAdmin):
    def save_model(
        self, request: HttpRequest, obj: Any, form: forms.ModelForm[Any], change: bool
    ) -> None:
        if form.has_changed() or not change:
            who, why = actor(request), form.cleaned_data.get("why", "")
            edits.save(obj, form.changed_data, actor=who, now=timezone.now(), why=why)

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        formset.save(commit=False)
        if formset.model is Person:
            people.save(form.instance, formset.changes(), actor=actor(request), now=timezone.now())
            return
        for row in formset.deleted_objects:
            edits.remove_income(row, actor=actor(request), now=timezone.now())
        for inline in formset.saved_forms:
            if formset.model in (Document, Notice):
                save_paper(request, inline)
            else:
                self.save_model(request, inline.instance, inline, change)


class InlineEnrollmentForm(EnrollmentForm):
    lost_status_on = pipp_reverify_on = closed_on = None  # type: ignore[assignment]


class EnrollmentInline(ShowsLane, NoDeleting, admin.TabularInline[Enrollment, Household]):
    model = Enrollment
    form = InlineEnrollmentForm
    fields = (
        *("program", "member", "case_number", "starts", "ends", "why", "monthly_benefit"),
        *("shown_lane", "seen"),
    )
    readonly_fields = ("shown_lane",)
    extra = 0
    show_change_link = True


class IncomeInline(Scoping, admin.TabularInline[Income, Household]):
    model = Income
    form = IncomeForm
    fields = (*IncomeForm.Meta.fields, "seen")
    extra = 0


class HouseholdWithCosts(HouseholdForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields |= cost_fields()


@admin.register(Household)
class HouseholdAdmin(CaseAdmin):
    form = HouseholdWithCosts
    fields = ("site", *HouseholdForm.Meta.fields, *COSTS, "seen", "sure")
    inlines = (EnrollmentInline, PersonInline, IncomeInline, DocumentInline)
    list_display = ("code", "last_name", "first_name", "phone", "county", "caseworker")
    list_filter = (("site", VisibleChoices), ("caseworker", VisibleChoices), "enrollments__program")
    list_select_related = ("caseworker",)
    search_fields = ("search_text",)
    search_help_text = "Name, id, phone or case number"
    ordering = ("site", "code")
    change_list_template = "admin/caseload_list.html"

    def get_inlines(self, request: HttpRequest, obj: Any) -> list[Any]:
        """A script may post this page without its people and costs, which then stay as they are."""
        has_people = not request.POST or "people-TOTAL_FORMS" in request.POST
        return [x for x in self.inlines if has_people or x is not PersonInline]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        unsent = set(COSTS).difference(request.POST) if request.POST else set()
        return [name for name in self.fields if name not in unsent]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Household], search_term: str
    ) -> tuple[QuerySet[Household], bool]:
        return households.search(queryset, search_term), False


@admin.register(Enrollment)
class EnrollmentAdmin(ShowsLane, CaseAdmin):
    form = EnrollmentForm
    fields = ("household", *EnrollmentForm.Meta.fields, "shown_lane", "act_by", "seen")
    autocomplete_fields = ("household",)
    inlines = (NoticeInline,)
    list_display = ("household", "program", "member", "case_number", "ends", "shown_lane", "act_by")
    list_filter = ("lane", "program", ("household__caseworker", VisibleChoices))
    list_select_related = ("household",)
    search_fields = ("household__search_text", "case_number", "member")
    ordering = ("tier", "act_by", "pk")
    change_list_template = "admin/caseload_list.html"

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("shown_lane", "act_by", *(("household",) if obj else ()))
