"""What a person types about a household, its programs, its papers and its letters."""

from collections.abc import Collection
from datetime import date
from typing import Any

from django import forms
from django.db import connection
from django.utils import timezone

from cases.decisions.values import FARTHEST
from cases.imports.identity import marks, name_key
from cases.imports.on_file import DETAILS
from cases.ledger import edits, entries, households, moving, sites
from cases.ledger.doubts import Unsure
from cases.lib import values
from cases.lib.refusal import Refusal
from cases.models import Caseworker, Document, Enrollment, Household, Income, Site
from cases.office.entry import paper_fields
from cases.office.entry.as_seen import AsSeen
from cases.office.entry.by_program import ByProgram
from cases.office.entry.confirming import Confirmable
from cases.office.entry.fields import Day, Money, Parsed, at_site, name_their_sites
from cases.office.entry.paper_fields import (
    A_RESIDENT,
    PAY_AN_AMOUNT,
    WITH_HOURS,
    drop_hidden,
    drop_hidden_of_letter,
    program_shown,
)
from cases.papers.letter_details import NoticeDetails
from cases.papers.letter_subjects import members_of
from cases.papers.storing import Details
from cases.rules.names import (
    COST_PROOFS,
    DOCUMENT_KINDS,
    FREQUENCIES,
    LETTER_KINDS,
    NEEDS,
    PROGRAMS,
)

BLANK = ("", "")
MEDICAID = ("medicaid",)
OF_A_PROGRAM = {
    **dict.fromkeys(("expansion_adult", "work_exemption"), MEDICAID),
    "monthly_benefit": PAY_AN_AMOUNT,
    "lost_status_on": ("snap",),
    "pipp_reverify_on": ("liheap",),
}


def _one_number(text: str) -> str:
    number, has_more = values.split_phone(text)
    if has_more:
        raise Refusal("Give one number here, and put an extension or another number in the notes.")
    return number


class HouseholdForm(AsSeen, Confirmable, forms.ModelForm[Household]):
    code = forms.CharField(
        label="Household id",
        max_length=100,
        required=False,
        help_text="Leave blank to be given one.",
    )
    phone = Parsed(_one_number, widget=forms.TextInput({"type": "tel"}))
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

    def __init__(self, *args: Any, among: Collection[Site] = (), **options: Any) -> None:
        """`among` are the sites that a new household may go to, if there is a choice."""
        super().__init__(*args, **options)
        self.among = among
        if self.instance.site_id and isinstance(
            field := self.fields.get("caseworker"), forms.ModelChoiceField
        ):
            staff = Caseworker.objects.filter(site__in=among or [self.instance.site_id])
            field.queryset = staff.select_related("site")
            if among:
                name_their_sites(field)

    def clean_code(self) -> str:
        code: str = self.cleaned_data["code"] or self.instance.code
        others = Household.objects.filter(site=self._site_id()).exclude(pk=self.instance.pk)
        if others.filter(code=code).exists():
            raise forms.ValidationError("Another household has this id.")
        return code

    def clean_caseworker(self) -> Caseworker | None:
        """A move clears the old site's by itself."""
        worker: Caseworker | None = self.cleaned_data["caseworker"]
        return worker if self.instance.pk else at_site(worker, self._site_id())

    def _site_id(self) -> int | None:
        chosen = self.cleaned_data.get("site")
        return chosen.pk if isinstance(chosen, Site) else self.instance.site_id

    def clean(self) -> None:
        if self.instance.pk and "site" in self.changed_data and connection.in_atomic_block:
            sites.lock(self.instance.site_id, self._site_id() or 0)  # before the household's lock
            self._check_move()
        super().clean()
        typed = self.cleaned_data
        if not any(typed.get(name) for name in ("first_name", "last_name", "code")):
            raise forms.ValidationError("Give a name. One name is enough.")
        if not (self.instance.pk or self.errors or self.asking()["sure"]):
            self._ask_if_on_file()

    def _check_move(self) -> None:
        try:
            moving.check_settled(self.instance)
        except Refusal as refusal:
            self.add_error("site", str(refusal))

    def details(self) -> dict[str, str]:
        return {name: self.cleaned_data.get(name, "") for name in DETAILS}

    def _ask_if_on_file(self) -> None:
        typed, held = (
            self.details(),
            Household.objects.filter(site__in=self.among or [self._site_id()]),
        )
        name, known_by = name_key(typed["first_name"], typed["last_name"]), marks(typed)
        for other in households.search(held, name) if name else ():
            shared = sorted(kind for kind, _ in known_by & marks(vars(other)))
            if name == name_key(other.first_name, other.last_name) and (shared or not known_by):
                same = " and ".join(["name", *shared])
                where = f" at {other.site}" if self.among else ""
                text = (
                    f"{other.name} ({other.code}) is on file already{where}, with the same {same}."
                )
                self.refuse(Unsure(f"{text} This would add a second household."))
                return


class EnrollmentForm(AsSeen, ByProgram, forms.ModelForm[Enrollment]):
    case_number = Parsed(values.parse_identifier)
    starts = Day(label="First covered day")
    ends = Day(label="Last covered day", help_text="Leave blank if unknown: the board will ask.")
    why = forms.ChoiceField(
        label="A later day is",
        required=False,
        help_text="Only a renewal settles open letters.",
        choices=[
            BLANK,
            (edits.CORRECTION, "A correction"),
            (edits.RENEWAL, "A renewal"),
        ],
    )
    monthly_benefit = Money(label="Benefit", help_text="A month's, or for LIHEAP the season's.")
    lost_status_on = Day(
        label="Lost elderly or disabled status on",
        help_text="A 36-month SNAP case owes interim reports from then on.",
    )
    pipp_reverify_on = Day(label="PIPP reverification date")
    closed_on = Day(help_text="Clear it to reopen the case.")

    class Meta:
        model = Enrollment
        fields = (
            *("program", "member", "case_number", "starts", "ends", "why", "monthly_benefit"),
            *(
                "flag",
                "notes",
                "expansion_adult",
                "work_exemption",
                "lost_status_on",
                "pipp_reverify_on",
            ),
            "closed_on",
        )
        widgets = {
            "member": A_RESIDENT,
            "flag": forms.TextInput,
            "notes": forms.Textarea({"rows": 3}),
        }
        help_texts = {"member": "For Medicaid, where each person has a date of their own."}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # A name that is on record is part of the case's title, so it can always be corrected.
        self.only_for(OF_A_PROGRAM | ({} if self.instance.member else {"member": MEDICAID}))

    def clean(self) -> None:
        self.ignore_hidden()
        super().clean()
        typed, row = self.cleaned_data, self.instance
        if (ends := typed.get("ends")) and {"starts", "ends"} & set(self.changed_data):
            self._check_end(ends)
        if (
            "closed_on" in self.changed_data
            and (typed.get("closed_on") or date.min) > timezone.localdate()
        ):
            self.add_error("closed_on", "This has not come yet. A case is closed at once.")
        same = {key: typed.get(key, getattr(row, key)) for key in ("program", "member")}
        if (
            row.household_id
            and row.household.enrollments.filter(**same).exclude(pk=row.pk).exists()
        ):
            field = "member" if "member" in typed else "program"
            whom = " for this person" * (field == "member")
            self.add_error(field, f"The household already has this program{whom}.")

    def _check_end(self, ends: date) -> None:
        typed, row = self.cleaned_data, self.instance
        later = row.ends is not None and ends > row.ends
        if abs(ends - timezone.localdate()) > FARTHEST and ends != row.ends:
            self.add_error("ends", "This is years away. Check the year.")
        elif ends < (typed.get("starts") or ends) and not self._start_follows(ends):
            self.add_error("ends", "This is before the first covered day.")
        elif later and typed.get("seen") and not typed.get("why"):
            self.add_error("why", "Is the new last covered day a correction, or a renewal?")
        elif typed.get("why") == edits.RENEWAL and row.ends and ends < row.ends:
            self.add_error("why", "A renewal ends later than the period before it.")

    def _start_follows(self, ends: date) -> bool:
        """Whether the start on record came with a later end, and will go back with it."""
        if "starts" in self.changed_data or not self.instance.pk:
            return False
        record = entries.record_of(self.instance)
        first = record.entries[0].claims.get("starts") if record.entries else str(date.max)
        return first is None or any(x and x <= str(ends) for x in record.held("starts"))


class IncomeForm(AsSeen, forms.ModelForm[Income]):
    monthly = Money(label="Gross a month", required=True)

    class Meta:
        model = Income
        fields = ("earner", "source", "monthly")
        widgets = {"earner": A_RESIDENT}


class DetailsForm(forms.Form):
    kind = forms.ChoiceField(label="What it is", choices=DOCUMENT_KINDS)
    dated = Day(label="Date on it")
    program = paper_fields.program()
    plain = paper_fields.plain()
    gross = Money(label="Gross pay")
    frequency = forms.ChoiceField(
        label="Paid", choices=[BLANK, *FREQUENCIES.items()], required=False
    )
    hours = paper_fields.hours()
    earner = paper_fields.earner()

    def clean_program(self) -> str:
        return paper_fields.chosen_program(self)

    def details(self) -> Details:
        return Details(
            **{k: v for k, v in self.cleaned_data.items() if k in DetailsForm.base_fields}
        )


class UploadForm(DetailsForm):
    kind = forms.ChoiceField(label="What it is", choices=DOCUMENT_KINDS, required=False)
    file = forms.FileField()

    def clean(self) -> None:
        drop_hidden(self, {"hours": WITH_HOURS}, self.cleaned_data.get("kind"))


class CorrectionForm(AsSeen, DetailsForm):
    held_back = forms.BooleanField(
        label="Hold it back",
        required=False,
        help_text="It stays out of packets, unless the agency asks for it.",
    )
    withdrawn = forms.BooleanField(
        label="Withdraw it", required=False, help_text="It is kept, but counts for nothing."
    )

    def __init__(self, *args: Any, instance: Document | None = None, **options: Any) -> None:
        self.instance = instance or Document()
        super().__init__(*args, **options)
        self.initial["program"] = program_shown(self.instance.kind, self.instance.program)
        if self.instance.kind not in COST_PROOFS:
            del self.fields["held_back"]

    def clean_hours(self) -> object:
        """Only a box that was sent empty clears them."""
        return self.cleaned_data["hours"] if "hours" in self.data else self.instance.hours


class LetterForm(ByProgram, Confirmable):
    program = forms.ChoiceField(choices={"": "Choose", **PROGRAMS})
    kind = forms.ChoiceField(label="Kind of letter", choices=LETTER_KINDS)
    dated = Day(label="Date on the letter", required=True)
    person = paper_fields.person()
    months_used = paper_fields.months_used()
    amount = paper_fields.amount()
    due = Day(label="Due date")
    starts = paper_fields.starts()
    ends = Day(label="Last covered day", help_text="If the letter says when benefits end.")
    benefit = paper_fields.benefit()
    interview_on = Day(label="Interview date")
    case_number = Parsed(values.parse_identifier)
    cases = forms.MultipleChoiceField(
        label="Who it is for", widget=forms.CheckboxSelectMultiple, required=False
    )
    members = forms.CharField(
        label="For someone new",
        required=False,
        max_length=200,
        help_text="A name adds a case.",
    )
    file = forms.FileField(label="Photo or scan", required=False, help_text="Up to 25 MB.")
    asks = forms.MultipleChoiceField(
        label="Proofs that it asks for",
        choices={k: v for k, v in NEEDS.items() if k not in ("notice", "signed_form")},
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def __init__(self, *args: Any, household: Household | None = None, **options: Any) -> None:
        super().__init__(*args, **options)
        if names := members_of(household) if household else []:
            self.fields["cases"].choices = [(name, name) for name in names]  # type: ignore[attr-defined]
        else:
            del self.fields["cases"]
        named = [x.program for x in household.enrollments.all() if x.member] if household else []
        self.only_for({"cases": tuple(sorted({*MEDICAID, *named})), "members": MEDICAID})

    def clean(self) -> None:
        self.ignore_hidden()
        drop_hidden_of_letter(self, self.cleaned_data.get("kind"))

    def details(self) -> NoticeDetails:
        typed = {k: v for k, v in self.cleaned_data.items() if k not in ("file", "sure")}
        names = [*typed.pop("cases", ()), *map(values.tidy, typed.get("members", "").split(","))]
        typed |= {"asks": tuple(typed["asks"]), "members": tuple(filter(None, names))}
        return NoticeDetails(**typed)
