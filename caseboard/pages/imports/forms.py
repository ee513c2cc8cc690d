"""The forms of the import pages."""

from dataclasses import replace
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from cases.imports.headings import PER_PROGRAM, SLOTS, Meaning
from cases.imports.mappings import Choice
from cases.imports.parsing import lacks_program
from cases.imports.people import lists
from cases.imports.tables import Table
from cases.lib.aliases import OTHER
from cases.rules.names import PROGRAMS

_HOUSEHOLD = {
    "household_id": "Household id",
    "name": "Whole name",
    "first_name": "First name",
    "last_name": "Last name",
    "phone": "Phone",
    "email": "Email",
    "language": "Language",
    "address": "Street address",
    "address_2": "Apartment",
    "city": "City",
    "state": "State",
    "zip": "ZIP code",
    "place": "City, state and ZIP code",
    "county": "County",
    "household_size": "Household size",
    "size_part": "Adults or children (added up)",
    "monthly_income": "Monthly income",
    "weekly_income": "Weekly income",
    "annual_income": "Yearly income",
    "income_period": "How often income is paid",
    "text_consent": "May we text",
    "caseworker": "Caseworker",
    "household_notes": "Household notes",
    "visited": "Visit date (the latest wins)",
}
_ENROLLMENT = {
    "program": "Program",
    "ends": "Last covered day",
    "ends_year": "Year of the last covered month",
    "ends_estimated": "The date is an estimate",
    "starts": "First covered day",
    "case_number": "Case number",
    "monthly_benefit": "Benefit (a month's; for LIHEAP, a season's)",
    "member": "Covered person",
    "application": "Status (applied, pending or applying)",
    "applied_on": "Date applied",
    "flag": "Flag",
    "notes": "Notes",
    "expansion_adult": "Medicaid expansion adult",
}
_COSTS = {
    "shelter_cost": "Rent or mortgage",
    "utilities": "Utilities paid",
    "dependent_care": "Child or adult care",
    "medical_cost": "Medical costs",
    "child_support_paid": "Child support paid",
}
_PERSON = {
    "relationship": "Relationship",
    "birth_date": "Birth date",
    "disabled": "Disabled",
    "pregnant": "Pregnant",
    "pregnancy_ends": "Baby's due date",
    "own_income": "Their own monthly income",
    "income_source": "Source of income",
    "work_hours": "Work hours a month",
    "student": "Student",
    "tribal_member": "Tribal member",
    "unfit_for_work": "Unfit for work",
    "applying": "Applying for benefits",
}
LABELS = _HOUSEHOLD | _ENROLLMENT | _COSTS | _PERSON
LABELS |= {"enrolled": "Enrolled, yes or no", "listed": "Lives there"}
LABELS |= {"applying_since": "Applying since"}
_SLOT = {"program": "its name"} | {kind: LABELS[kind].lower() for kind in PER_PROGRAM}
MEANINGS: list[tuple[str, Any]] = [
    ("", "Not used"),
    ("Household", list(_HOUSEHOLD.items())),
    ("Costs, a month", list(_COSTS.items())),
    ("The row's person (needs a relationship column)", list(_PERSON.items())),
    ("The row's program", list(_ENROLLMENT.items())),
    *(
        (name, [(f"{program}.{kind}", f"{name}: {LABELS[kind].lower()}") for kind in PER_PROGRAM])
        for program, name in PROGRAMS.items()
    ),
    *(
        (
            f"Program {slot} of several in a row",
            [(f"{slot}.{kind}", f"Program {slot}: {words}") for kind, words in _SLOT.items()],
        )
        for slot in SLOTS
    ),
]
TABLE_PROGRAMS = [("", "Named in a column, or none"), *PROGRAMS.items(), (OTHER, "Another program")]


class UploadForm(forms.Form):
    file = forms.FileField(
        label="Your spreadsheet",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods"}),
        help_text="Excel, OpenDocument, CSV or TSV, of up to 500,000 rows and 100 MB.",
        error_messages={"required": "Choose a file first.", "empty": "That file is empty."},
    )


class Column(NamedTuple):
    heading: str
    samples: list[str]
    field: forms.BoundField


class TableForm(forms.Form):
    """How one table's columns are understood."""

    program = forms.ChoiceField(
        label="Program of these rows", choices=TABLE_PROGRAMS, required=False
    )
    skipped = forms.BooleanField(label="Leave these rows out", required=False)
    only_people = forms.BooleanField(
        label="These rows only add people to households that are here already", required=False
    )

    def __init__(self, table: Table, number: int, data: QueryDict | None, spare: bool) -> None:
        # A sheet that names nobody, beside one that does, is most likely a key or a summary.
        initial = {"program": table.program, "skipped": table.skipped or spare}
        initial["only_people"] = table.only_people
        super().__init__(data, prefix=f"t{number}", initial=initial, label_suffix="")
        self.table = table
        self.shown = [
            i for i, heading in enumerate(table.headings) if heading or table.samples(i, 1)
        ]
        meanings = [*MEANINGS, *[("site", "Site")] * bool(table.sites)]
        for index in self.shown:
            self.fields[f"c{index}"] = forms.ChoiceField(
                choices=meanings, initial=str(table.meanings[index]), required=False
            )

    @property
    def title(self) -> str:
        first = self.table.rows[0].number if self.table.rows else self.table.heading_row
        return (
            f'Sheet "{self.table.sheet}", from row {first}'
            if self.table.sheet
            else f"From row {first}"
        )

    def columns(self) -> list[Column]:
        return [
            Column(self.table.label(i), [*dict.fromkeys(self.table.samples(i))][:3], self[f"c{i}"])
            for i in self.shown
        ]

    def choice(self) -> Choice:
        data = self.cleaned_data
        meanings = [data.get(f"c{index}", "") for index in range(len(self.table.headings))]
        return Choice(
            meanings=meanings,
            program="" if data["only_people"] else data["program"],
            skipped=data["skipped"],
            only_people=data["only_people"],
        )

    def clean(self) -> None:
        if self.errors or self.cleaned_data["skipped"]:
            return
        choice = self.choice()
        meanings = [*map(Meaning.parse, choice["meanings"])]
        chosen = replace(self.table, meanings=meanings, program=choice["program"])
        if choice["only_people"] and lists.lacking(chosen):
            raise forms.ValidationError("Choose the columns of the household's id and the name.")
        if not chosen.names_anyone:
            raise forms.ValidationError("Choose the column that holds the household's id or name.")
        if lacks_program(chosen) and not choice["only_people"]:
            raise forms.ValidationError(
                'The dates do not say for which program they are. Choose it under "Program of '
                'these rows", or choose the column that names it.'
            )


def table_forms(tables: list[Table], data: QueryDict | None) -> list[TableForm]:
    readable = any(table.names_anyone for table in tables)
    return [
        TableForm(table, number, data, spare=readable and not table.names_anyone)
        for number, table in enumerate(tables)
    ]
