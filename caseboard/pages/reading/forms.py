"""What a person confirms: the reader's values, laid out to be corrected."""

from datetime import date
from typing import Any

from django import forms

from cases.lib.readings import Reading
from cases.models import Household, Proposal
from cases.office.entry import paper_fields
from cases.office.entry.confirming import Confirmable
from cases.office.entry.fields import Day, Money
from cases.office.entry.paper_fields import NOT_CHOSEN, SIGNED, WITH_HOURS, drop_hidden
from cases.papers.letter_details import NoticeDetails
from cases.papers.letter_subjects import members_of
from cases.papers.mailroom.pile import AMOUNT, DATED, first_value
from cases.papers.mailroom.queue import program_of
from cases.papers.storing import Details
from cases.rules.names import COST_PROOFS, DOCUMENT_KINDS, FREQUENCIES, LETTER_KINDS, NEEDS

# Each field, with the reader's keys that can fill it.
READ_FROM = {
    "program": ("program",),
    "dated": DATED,
    "person": ("person",),
    "months_used": ("months_used",),
    "amount": ("amount",),
    "due": ("due_date",),
    "interview_on": ("interview_date",),
    "starts": ("coverage_starts",),
    "ends": ("coverage_ends",),
    "benefit": ("benefit",),
    "asks": ("likely_proofs", "proofs"),
    "gross": AMOUNT,
    "frequency": ("frequency",),
    "hours": ("hours",),
}
INCOME = ("pay_stub", "benefit_letter")
COSTS = tuple(COST_PROOFS)
# The kinds that a field is for; reading.css hides it for the rest.
ONLY_FOR = {
    **dict.fromkeys(("letter", "due", "interview_on", "ends", "asks", "members"), ("notice",)),
    **dict.fromkeys(("person", "months_used", "amount", "starts", "benefit"), ("notice",)),
    "program": ("notice", *SIGNED),
    "plain": ("signed_form",),
    "gross": INCOME + COSTS,
    "frequency": INCOME,
    "hours": WITH_HOURS,
    "earner": (*INCOME, "work_hours", "exemption"),
}
# A letter asks for income, not for one way of proving it.
_NOT_ASKED_FOR = (*INCOME, "no_income_statement", "notice", "representative_designation")
_PROOFS = {key: label for key, label in NEEDS.items() if key not in _NOT_ASKED_FOR}


def read_from(reading: Reading) -> dict[str, tuple[str, ...]]:
    """Only the fields of its kind: a bill's due date is no deadline, and a claim is not pay."""
    return {
        name: keys
        for name, keys in READ_FROM.items()
        if name not in ONLY_FOR or reading.kind in ONLY_FOR[name]
    }


def _choice(label: str, names: dict[str, str], blank: str) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices={"": blank, **names}, required=False)


class CheckForm(Confirmable):
    kind = _choice("What it is", DOCUMENT_KINDS, "Choose")
    letter = _choice("Kind of letter", LETTER_KINDS, "Choose")
    program = paper_fields.program()
    plain = paper_fields.plain()
    dated = Day(label="Date on it")
    person = paper_fields.person()
    months_used = paper_fields.months_used()
    amount = paper_fields.amount()
    due = Day(label="Due date")
    interview_on = Day(label="Interview")
    starts = paper_fields.starts()
    ends = Day(label="Last covered day")
    benefit = paper_fields.benefit()
    gross = Money(label="Amount, before deductions")
    frequency = _choice("Paid", FREQUENCIES, "Not known")
    hours = paper_fields.hours()
    earner = paper_fields.earner()
    asks = forms.MultipleChoiceField(
        label="It asks for", widget=forms.CheckboxSelectMultiple, required=False
    )
    members = forms.MultipleChoiceField(
        label="It is about",
        help_text="Leave these clear for whoever's coverage ends first.",
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    another = forms.BooleanField(
        label="It holds another paper or program, to check next", required=False
    )
    overruled = forms.BooleanField(
        label="I have looked into the warning, and this paper is right", required=False
    )

    def __init__(
        self, data: Any, proposal: Proposal, household: Household | None, grave: bool
    ) -> None:
        reading, said = proposal.reading, proposal.said_kind
        proofs = reading.values.get("likely_proofs") or reading.values.get("proofs")
        initial: dict[str, Any] = {
            name: first_value(reading, keys) for name, keys in read_from(reading).items()
        }
        initial |= {
            "kind": said if said and reading.kind in (None, "other") else reading.kind,
            "letter": reading.notice_kind,
            "program": program_of(reading) or NOT_CHOSEN,
            "asks": proofs.value if proofs else [],
            "another": bool(reading.further) or reading.needs_several_checks,
        }
        super().__init__(data, initial=initial, label_suffix="")
        if reading.notice_kind == "approval":
            self.order_fields(["kind", "letter", "program", "dated", "starts", "ends", "benefit"])
        self.household, self.grave, self.case_numbers = household, grave, reading.case_numbers
        several = household and household.enrollments.exclude(member="").exists()
        self.member_names = members_of(household) if household and several else []
        self.fields["members"].choices = [(name, name) for name in self.member_names]  # type: ignore[attr-defined]
        # What is ticked comes first, so that none of it is confirmed unseen below the fold.
        asked = proofs.value if proofs else []
        self.fields["asks"].choices = sorted(_PROOFS.items(), key=lambda x: x[0] not in asked)  # type: ignore[attr-defined]
        period = [first_value(reading, (key,)) for key in ("period_start", "period_end")]
        if all(period):
            start, end = (date.fromisoformat(str(day)) for day in period)
            self.fields["frequency"].help_text = f"For {start:%b} {start.day} to {end:%b} {end.day}"

    def clean_program(self) -> str:
        return paper_fields.chosen_program(self)

    def clean(self) -> dict[str, Any]:
        values, kind = self.cleaned_data, self.cleaned_data.get("kind")
        drop_hidden(self, ONLY_FOR, kind)
        paper_fields.drop_hidden_of_letter(self, values.get("letter"))
        needed = {"kind": "Choose what it is."}
        if kind in ("notice", "utility_bill", *INCOME) or values.get("hours") is not None:
            needed["dated"] = "Type the date on the paper. For a stub, that is the pay date."
        if kind == "notice":
            needed |= {"letter": "Choose the kind of letter.", "program": "Choose the program."}
        if self.grave:
            needed["overruled"] = "Tick this, or discard the paper."
        for name, message in needed.items():
            if not values.get(name) and name not in self.errors:
                self.add_error(name, message)
        if self.household is None:
            self.add_error(None, "Choose whose paper it is.")
        return values

    def details(self) -> Details | NoticeDetails:
        values = self.cleaned_data
        if values["kind"] != "notice":
            return Details(
                kind=values["kind"],
                dated=values["dated"],
                program=values.get("program", ""),
                gross=values.get("gross"),
                frequency=values.get("frequency", ""),
                earner=values.get("earner", ""),
                hours=values.get("hours"),
                plain=values.get("plain"),
            )
        only_number = len(self.case_numbers) == 1 and not self.grave
        return NoticeDetails(
            program=values["program"],
            dated=values["dated"],
            kind=values["letter"],
            due=values["due"],
            asks=tuple(values["asks"]),
            interview_on=values["interview_on"],
            ends=values["ends"],
            case_number=self.case_numbers[0] if only_number else "",
            members=tuple(values.get("members", ())),
            person=values.get("person", ""),
            months_used=values.get("months_used"),
            amount=values.get("amount"),
            starts=values.get("starts"),
            benefit=values.get("benefit"),
        )
