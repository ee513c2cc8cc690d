"""Documents and notices in the admin."""

from dataclasses import fields as dataclass_fields
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from cases.admin.base import NoDeleting, ScopedAdmin, actor
from cases.ledger import edits
from cases.lib.refusal import Refusal
from cases.models import Document, Enrollment, Household, Notice
from cases.office.entry import paper_fields
from cases.office.entry.as_seen import AsSeen
from cases.office.entry.forms import LetterForm
from cases.papers import storing
from cases.papers.files import prepare
from cases.papers.letter_details import NoticeDetails
from cases.papers.limits import MAX_BYTES
from cases.papers.storing import Details
from cases.rules.names import MATTER_LETTERS, NOTICE_KINDS

DETAILS = tuple(field.name for field in dataclass_fields(Details))
NOTICE = ("kind", "dated", "due", "interview_on", "asks")


class DocumentForm(AsSeen, forms.ModelForm[Document]):
    upload = forms.FileField(label="File", required=False, help_text="PDF or photo, up to 25 MB.")
    program = paper_fields.program()
    plain = paper_fields.plain()

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        row = self.instance
        self.initial["program"] = paper_fields.program_shown(row.kind, row.program)

    def clean_program(self) -> str:
        return paper_fields.chosen_program(self)

    def details(self) -> Details:
        return Details(**{key: self.cleaned_data[key] for key in DETAILS})

    def clean(self) -> None:
        super().clean()
        upload = self.cleaned_data.get("upload")
        if bool(upload) == bool(self.instance.pk):
            problem = (
                "A stored file is never replaced: add another." if upload else "Choose a file."
            )
            raise forms.ValidationError({"upload": problem})
        if self.instance.pk and not self.instance.confirmed and self.has_changed():
            raise forms.ValidationError("Check this paper in the Inbox first.")
        try:
            if upload:
                self.content = upload.read(MAX_BYTES + 1)
                prepare(self.content, upload.name)
            if not self.errors:
                self.details().check(timezone.localdate())
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


class NoticeForm(AsSeen, forms.ModelForm[Notice]):
    kind = forms.ChoiceField(choices=NOTICE_KINDS)
    asks = LetterForm.base_fields["asks"]

    def clean(self) -> None:
        super().clean()
        typed = self.cleaned_data
        if self.errors:
            return
        row = typed.get("enrollment") or self.instance.enrollment
        try:
            NoticeDetails(row.program, **{key: typed[key] for key in NOTICE}).check(
                timezone.localdate()
            )
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


def save_paper(request: HttpRequest, form: forms.ModelForm[Any]) -> None:
    row, who, now = form.instance, actor(request), timezone.now()
    if not isinstance(form, DocumentForm):
        row.cycle = row.cycle or row.enrollment.cycle
        edits.save(row, form.changed_data, actor=who, now=now)
    elif not row.pk:
        name = form.cleaned_data["upload"].name
        added, _ = storing.add_document(
            row.household, form.content, name, form.details(), actor=who, now=now
        )
        row.pk = added.pk
    elif form.has_changed():
        storing.correct(row, form.details(), row.withdrawn, actor=who, now=now)


class DocumentInline(NoDeleting, admin.TabularInline[Document, Household]):
    model = Document
    form = DocumentForm
    fields = ("upload", *DETAILS, "withdrawn", "seen")
    extra = 0


class AskingLetters(NoDeleting):
    """An approval, time limit or overpayment is recorded and removed on the household's page."""

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).exclude(kind__in=["approval", *MATTER_LETTERS])


class NoticeInline(AskingLetters, admin.StackedInline[Notice, Enrollment]):
    model = Notice
    form = NoticeForm
    fields = (*NOTICE, "seen")
    extra = 0


class PaperAdmin(NoDeleting, ScopedAdmin):
    ordering = ("-pk",)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return tuple(self.autocomplete_fields) if obj else ()

    def save_model(
        self, request: HttpRequest, obj: Any, form: forms.ModelForm[Any], change: bool
    ) -> None:
        save_paper(request, form)


@admin.register(Document)
class DocumentAdmin(PaperAdmin):
    form = DocumentForm
    fields = ("household", "upload", *DETAILS, "withdrawn", "seen")
    autocomplete_fields = ("household",)
    list_display = ("kind", "household", "dated", "gross", "confirmed", "withdrawn", "added_at")
    list_filter = ("kind", "confirmed", "withdrawn")
    list_select_related = ("household",)
    search_fields = ("household__search_text", "name")


@admin.register(Notice)
class NoticeAdmin(AskingLetters, PaperAdmin):
    form = NoticeForm
    fields = ("enrollment", *NOTICE, "seen")
    autocomplete_fields = ("enrollment",)
    list_display = ("kind", "enrollment", "dated", "due", "confirmed")
    list_filter = ("kind", "enrollment__program")
    list_select_related = ("enrollment__household",)
    search_fields = ("enrollment__household__search_text", "enrollment__case_number")
