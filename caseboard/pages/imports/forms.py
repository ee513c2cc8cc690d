"""The forms of the import pages."""

from dataclasses import replace
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from cases.imports.headings import PER_PROGRAM, SLOTS, Meaning
from cases.imports.mappings import Choice
from cases.imports.parsing import lacks_program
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
    "relationship": "Relationship (a row per person)",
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
    "flag": "Flag",
    "notes": "Notes",
}
LABELS = _HOUSEHOLD | _ENROLLMENT | {"enrolled": "Enrolled, yes or no"}
_SLOT = {"program": "its name"} | {kind: LABELS[kind].lower() for kind in PER_PROGRAM}
MEANINGS: list[tuple[str, Any]] = [
    ("", "Not used"),
    ("Household", list(_HOUSEHOLD.items())),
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

    def __init__(self, table: Table, number: int, data: QueryDict | None, spare: bool) -> None:
        # A sheet that names nobody, beside one that does, is most likely a key or a summary.
        initial = {"program": table.program, "skipped": table.skipped or spare}
        super().__init__(data, prefix=f"t{number}", initial=initial, label_suffix="")
        self.table = table
        self.shown = [
            i for i, heading in enumerate(table.headings) if heading or table.samples(i, 1)
        ]
        for index in self.shown:
            self.fields[f"c{index}"] = forms.ChoiceField(
                choices=MEANINGS, initial=str(table.meanings[index]), required=False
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
        return Choice(meanings=meanings, program=data["program"], skipped=data["skipped"])

    def clean(self) -> None:
        if self.errors or self.cleaned_data["skipped"]:
            return
        choice = self.choice()
        meanings = [*map(Meaning.parse, choice["meanings"])]
        chosen = replace(self.table, meanings=meanings, program=choice["program"])
        if not chosen.names_anyone:
            raise forms.ValidationError("Choose the column that holds the household's id or name.")
        if lacks_program(chosen):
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
