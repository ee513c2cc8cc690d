"""What a person types about a household, its programs, its papers and its letters."""

from typing import Any

from django import forms

from cases.lib import values
from cases.models import Caseworker, Enrollment, Household, Income
from cases.office.entry.fields import Day, Money, Parsed
from cases.papers.letters import LETTER_KINDS, NoticeDetails
from cases.papers.storing import Details
from cases.rules.names import DOCUMENT_KINDS, FREQUENCIES, NEEDS, PROGRAMS

BLANK = ("", "")


class HouseholdForm(forms.ModelForm[Household]):
    code = forms.CharField(
        label="Household id",
        max_length=100,
        required=False,
        help_text="Leave blank to be given one.",
    )
    phone = Parsed(values.parse_phone, widget=forms.TextInput({"type": "tel"}))
    language = Parsed(values.parse_language, help_text="Such as Spanish, or es.")
    state = Parsed(values.parse_state, help_text="Picks the rules. Blank for the office's state.")
    zip = Parsed(values.parse_zip, label="ZIP")
    size = Parsed(values.parse_size, None, label="People in the household")

    class Meta:
        model = Household
        fields = (
            *("first_name", "last_name", "phone", "email", "language", "address", "city"),
            *("state", "zip", "county", "size", "text_consent", "caseworker", "code", "notes"),
        )
        widgets = {"notes": forms.Textarea({"rows": 3})}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.instance.site_id and isinstance(
            field := self.fields.get("caseworker"), forms.ModelChoiceField
        ):
            field.queryset = Caseworker.objects.filter(site=self.instance.site_id)

    def clean_code(self) -> str:
        code: str = self.cleaned_data["code"] or self.instance.code
        site = self.cleaned_data.get("site") or self.instance.site_id
        others = Household.objects.filter(site=site).exclude(pk=self.instance.pk)
        if others.filter(code=code).exists():
            raise forms.ValidationError("Another household has this id.")
        return code

    def clean(self) -> None:
        super().clean()
        typed = self.cleaned_data
        if not any(typed.get(name) for name in ("first_name", "last_name", "code")):
            raise forms.ValidationError("Give a name. One name is enough.")


class EnrollmentForm(forms.ModelForm[Enrollment]):
    case_number = Parsed(values.parse_identifier)
    starts = Day(label="First covered day")
    ends = Day(label="Last covered day", help_text="Leave blank if unknown: the board will ask.")
    monthly_benefit = Money()
    lost_status_on = Day(
        label="Lost elderly or disabled status on",
        help_text="A 36-month SNAP case owes interim reports from then on.",
    )
    pipp_reverify_on = Day(label="PIPP reverification date")
    closed_on = Day(help_text="Clear it to reopen the case.")

    class Meta:
        model = Enrollment
        fields = (
            *("program", "member", "case_number", "starts", "ends", "monthly_benefit", "flag"),
            *("notes", "expansion_adult", "work_exemption", "lost_status_on", "pipp_reverify_on"),
            "closed_on",
        )
        widgets = {"flag": forms.TextInput, "notes": forms.Textarea({"rows": 3})}
        help_texts = {"member": "For Medicaid, where each person has a date of their own."}

    def clean(self) -> None:
        super().clean()
        typed, row = self.cleaned_data, self.instance
        if typed.get("starts") and typed.get("ends") and typed["ends"] < typed["starts"]:
            self.add_error("ends", "This is before the first covered day.")
        same = {key: typed.get(key, getattr(row, key)) for key in ("program", "member")}
        if (
            row.household_id
            and row.household.enrollments.filter(**same).exclude(pk=row.pk).exists()
        ):
            self.add_error("member", "The household already has this program for this person.")


class IncomeForm(forms.ModelForm[Income]):
    monthly = Money(label="Gross a month", required=True)

    class Meta:
        model = Income
        fields = ("earner", "source", "monthly")


class DetailsForm(forms.Form):
    kind = forms.ChoiceField(label="What it is", choices=DOCUMENT_KINDS)
    dated = Day(label="Date on it")
    program = forms.ChoiceField(choices=[("", "Every program"), *PROGRAMS.items()], required=False)
    gross = Money(label="Gross pay")
    frequency = forms.ChoiceField(
        label="Paid", choices=[BLANK, *FREQUENCIES.items()], required=False
    )
    earner = forms.CharField(max_length=200, required=False)

    def details(self) -> Details:
        return Details(**{name: self.cleaned_data[name] for name in DetailsForm.base_fields})


class UploadForm(DetailsForm):
    kind = forms.ChoiceField(label="What it is", choices=DOCUMENT_KINDS, required=False)
    file = forms.FileField()


class CorrectionForm(DetailsForm):
    withdrawn = forms.BooleanField(
        label="Withdraw it", required=False, help_text="It is kept, but counts for nothing."
    )


class LetterForm(forms.Form):
    program = forms.ChoiceField(choices=PROGRAMS)
    kind = forms.ChoiceField(label="Kind of letter", choices=LETTER_KINDS)
    dated = Day(label="Date on the letter", required=True)
    due = Day(label="Due date")
    ends = Day(label="Last covered day", help_text="If the letter says when benefits end.")
    interview_on = Day(label="Interview date")
    case_number = Parsed(values.parse_identifier)
    members = forms.CharField(
        label="Who it is for",
        required=False,
        max_length=200,
        help_text="Medicaid only: names, with commas between.",
    )
    file = forms.FileField(label="Photo or scan", required=False, help_text="Up to 25 MB.")
    asks = forms.MultipleChoiceField(
        label="Proofs that it asks for",
        choices={k: v for k, v in NEEDS.items() if k not in ("notice", "signed_form")},
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def details(self) -> NoticeDetails:
        typed = {name: value for name, value in self.cleaned_data.items() if name != "file"}
        names = (values.tidy(name) for name in typed["members"].split(","))
        typed |= {"asks": tuple(typed["asks"]), "members": tuple(filter(None, names))}
        return NoticeDetails(**typed)
