"""One row of a table as a household and its enrollments."""

import re
from datetime import date, timedelta
from typing import Any

from cases.imports.application_cells import COLUMN, MAY_SAY, RENEWING
from cases.imports.application_rows import ApplicationReader, speaks
from cases.imports.cells import LONGEST, Doubt, read_cell
from cases.imports.columns import IN_A_LIST, INCOME_PERIODS, names_another_program
from cases.imports.cost_cells import read_cost
from cases.imports.date_columns import DATES, DateColumns
from cases.imports.headings import PER_PROGRAM, SLOTS, Meaning
from cases.imports.optional_columns import COSTS, OF_A_PERSON
from cases.imports.people.rows import PersonReader
from cases.imports.records import EnrollmentRecord, HouseholdRecord, Source
from cases.imports.report import Problem, Report
from cases.imports.sheets import Row
from cases.imports.tables import SITE, Table
from cases.lib.aliases import OTHER, answer
from cases.lib.dates import Written, month_end, split_period
from cases.lib.phones import national
from cases.lib.refusal import Refusal
from cases.lib.values import (
    MOST_PEOPLE,
    is_head,
    parse_monthly,
    parse_place,
    split_name,
    split_phone,
)
from cases.rules.names import SEASONAL

_ENROLLMENT = {*PER_PROGRAM, "flag", "ends_estimated", "expansion_adult", "applying_since"}
# No certification runs this long, so such a date is a slip that would keep a case quiet.
_FAR_OFF = timedelta(days=4 * 366)
_NO_PROGRAM = "This row has a date but no program. Add SNAP, Medicaid or LIHEAP."
_NO_DATE = "The case will be on the board, asking for its date."


def is_read(table: Table, meaning: Meaning) -> bool:
    if table.only_people:
        return meaning.field in IN_A_LIST or meaning == SITE
    return bool(meaning.field) and (meaning.field not in OF_A_PERSON or table.lists_people)


class RowReader:
    """Reads the rows of one table. Errors and warnings go to the report."""

    def __init__(self, table: Table, report: Report, today: date) -> None:
        self.table, self.report, self.today = table, report, today
        self.columns = [(i, what) for i, what in enumerate(table.meanings) if is_read(table, what)]
        self.dates = DateColumns(table, report)
        self.people = PersonReader(table, self.dates, report, today) if table.lists_people else None
        self.applications = ApplicationReader(table, self.dates, report, today)
        self.program = "" if Meaning("program") in table.meanings else table.program
        self.period, self.year = self._column("income_period"), self._column("ends_year")
        self.others = [i for i, text in enumerate(table.headings) if names_another_program(text)]
        self.source = Source(table, table.heading_row)
        self.doubts: list[Problem] = []

    def _column(self, kind: str) -> int | None:
        return next((index for index, what in self.columns if what.field == kind), None)

    def read(self, row: Row) -> HouseholdRecord | None:
        """The row's record, or None if it has an error."""
        self.source, self.doubts = Source(self.table, row.number), []
        errors = len(self.report.errors)
        record = self._record(row)
        if len(self.report.errors) > errors:
            return None
        self.report.warnings += self.doubts
        return record

    def _error(self, kind: str, message: str, program: str = "") -> None:
        self.report.errors.append(self.source.problem(kind, message, program))

    def _warn(self, kind: str, message: str, program: str = "") -> None:
        self.doubts.append(self.source.problem(kind, message, program))

    def _at(self, column: int, message: object) -> Problem:
        return Problem(self.source.row, self.table.label(column), str(message), self.table.sheet)

    def _record(self, row: Row) -> HouseholdRecord | None:
        if any(row.cells[len(self.table.headings) :]):
            self._error(
                "", "This row has more cells than there are headings. Look for a stray comma."
            )
            return None
        errors = len(self.report.errors)
        by_program = self._cells(row.cells)
        self._name_slots(by_program)
        if len(self.report.errors) > errors:
            return None
        own = by_program.pop("", {})
        shared = {kind: own.pop(kind) for kind in _ENROLLMENT if kind in own}
        listed = own.pop("program", (self.program,) if self.program else ())
        if OTHER in listed and not self.program:
            text = row.cells[self.table.meanings.index(Meaning("program"))]
            self._warn("program", f'"{text}" names a program that Caseboard does not track.')
        visited = own.pop("visited", None)
        relationship, site = own.pop("relationship", ""), own.pop("site", "")
        record = HouseholdRecord(
            self.source, own.pop("household_id", ""), _household(own), visited and visited.day
        )
        record.site = site
        if self.people:
            person = self.people.take(record, relationship, shared.get("member", ""), self.doubts)
            record.people = (person,) if person.name else ()
        if self.table.only_people:
            return self._of_a_list(record)
        if not record.code and not record.name:
            self._error("last_name", "This row has no household id and no name. Add one.")
        # Beside ticks alone, a visit's or an untracked program's date looks just like ours.
        if not listed and (visited or any(answer(row.cells[i]) == "yes" for i in self.others)):
            listed = (OTHER,) if any(map(_holds, by_program.values())) else ()
        record.enrollments = self._enrollments(listed, by_program, shared)
        if record.code and relationship and not is_head(relationship):
            record.as_relative()
        if not record.enrollments:
            self._without_program(record, shared, untracked=OTHER in listed)
        return record

    def _of_a_list(self, record: HouseholdRecord) -> HouseholdRecord:
        if not record.code:
            self._error("household_id", "This person is in no household. Add its id.")
        if not record.people:
            self._error("first_name", "This row names nobody. One name is enough.")
        record.values = {}
        return record

    def _cells(self, cells: list[str]) -> dict[str, dict[str, Any]]:
        """The row's values, under the program that their heading names, or under ""."""
        found: dict[str, dict[str, Any]] = {}
        for column, (kind, program) in self.columns:
            if not (text := cells[column]):
                continue
            if kind in MAY_SAY and self.applications.take(
                self.source.row, column, text, found.setdefault(program, {}), self.doubts
            ):
                continue
            try:
                value = self._value(column, kind, program, cells)
                if kind == "ends" and (start := split_period(text)[0]):
                    found.setdefault(program, {})["starts"] = self.dates.read(column, start)[0]
            except Refusal as refusal:
                self.report.errors.append(self._at(column, refusal))
                continue
            except Doubt as doubt:
                self.doubts.append(self._at(column, doubt))
                if program:
                    found.setdefault(program, {}).setdefault("enrolled", True)
                continue
            if value is None:
                continue
            kind = "monthly_income" if kind in INCOME_PERIODS else kind
            kept = found.setdefault(program, {})
            if kind == "size_part":
                kept["household_size"] = min(kept.get("household_size", 0) + value, MOST_PEOPLE)
                continue
            if kind == "phone" and kept.get(kind, value) == value and split_phone(text)[1]:
                message = (
                    f'Of "{text}", only {national(value)} is kept. An extension or a second '
                    "number can go in the notes."
                )
                self.doubts.append(self._at(column, message))
            if kept.setdefault(kind, value) == value or kind == "monthly_income":
                continue
            if kind in ("notes", "flag"):
                kept[kind] += f"\n{value}"
            elif kind == "phone":
                self.doubts.append(
                    self._at(column, "A household has one phone; this was left out.")
                )
            else:
                message = f'Two columns hold this, and "{text}" differs from the other. Keep one.'
                self.report.errors.append(self._at(column, message))
        return found

    def _value(self, column: int, kind: str, program: str, cells: list[str]) -> Any:
        text = cells[column]
        if kind in DATES:
            if kind == "ends" and self.year is not None and re.fullmatch(r"[A-Za-z]+|\d\d?", text):
                text = text if answer(text) and not text.isdigit() else f"{text}-{cells[self.year]}"
            return self._date(
                column, kind, program, split_period(text)[1] if kind == "ends" else text
            )
        if kind in COSTS:
            return read_cost(kind, text, self.table.headings[column])
        if self.people and kind in OF_A_PERSON:
            value, warning = self.people.value(column, kind, text)
            self.doubts += [self._at(column, warning)] if warning else []
            return value
        if kind in INCOME_PERIODS:
            if answer(text) in ("nothing", "unknown"):
                return read_cell("monthly_benefit", text)
            period = cells[self.period] if self.period is not None else ""
            return parse_monthly(text, period or INCOME_PERIODS[kind])
        if kind == "enrolled":
            if answer(text) in ("yes", "no", "nothing"):
                return answer(text) == "yes"
            raise Doubt(f'"{text}" is not yes or no, so it is taken as enrolled.')
        # Any text in "flag" is a reason, but "Flagged?" takes no for an answer.
        if kind == "flag" and self.table.headings[column] != "flag":
            return None if answer(text) in ("no", "nothing") else read_cell(kind, text)
        return None if kind in ("income_period", "ends_year") else read_cell(kind, text)

    def _date(self, column: int, kind: str, program: str, text: str) -> Written | None:
        if said := answer(text):
            if kind != "ends" or (program and said in ("no", "nothing")):
                return None
            raise Doubt(f'"{text}" is not a date. {_NO_DATE}')
        written, warning = self.dates.read(column, text)
        if warning:
            self.doubts.append(self._at(column, warning))
        return written

    def _name_slots(self, by_program: dict[str, dict[str, Any]]) -> None:
        """Moves the values under "Program 2" to the program that it names."""
        for slot in SLOTS:
            own = by_program.pop(slot, {})
            named = own.pop("program", ())
            if OTHER in named:
                self._warn("program", "This is a program that Caseboard does not track.", slot)
            elif not named and "ends" in own:
                self._error("ends", _NO_PROGRAM, slot)
            for program in sorted(set(named) - {OTHER}):
                if by_program.setdefault(program, own).get("ends") != own.get("ends"):
                    self._error("program", "This program is listed twice, with two dates.", slot)
                by_program[program] = {**by_program[program], "enrolled": True}

    def _enrollments(
        self, listed: tuple[str, ...], by_program: dict[str, dict[str, Any]], shared: dict[str, Any]
    ) -> list[EnrollmentRecord]:
        programs: dict[str, dict[str, Any]]
        programs = {program: {} for program in listed if program != OTHER} | {
            program: own for program, own in by_program.items() if program in listed or _holds(own)
        }
        undated = [name for name, own in programs.items() if "ends" not in own]
        # One date beside several programs may belong to any one of them.
        unsure = "ends" in shared and len(undated) + (OTHER in listed) > 1 and bool(undated)
        if unsure:
            self._warn("ends", "This date may be another program's, so it is an estimate.")
        if len(programs) > 1 and shared.pop("monthly_benefit", None) is not None:
            self._warn("monthly_benefit", "One amount is given for several programs; left out.")
        if (expansion := shared.pop("expansion_adult", None)) and "medicaid" not in programs:
            self._warn("expansion_adult", "This row has no Medicaid case, so this is left out.")
        elif expansion is not None and "medicaid" in programs:
            programs["medicaid"]["expansion_adult"] = expansion
        return [
            self._enrollment(program, _both(shared, own), unsure and program in undated)
            for program, own in programs.items()
        ]

    def _enrollment(self, program: str, found: dict[str, Any], unsure: bool) -> EnrollmentRecord:
        if found.pop("enrolled", True) is False and not speaks(found):
            self._warn("enrolled", "This says no, but the row has a date. It is kept.", program)
        self._settle_benefit(program, found)
        unsure |= found.pop("ends_estimated", False) and "ends" in found
        record = EnrollmentRecord(self.source, program, found.pop("member", ""), found, unsure)
        if starts := found.get("starts"):
            found["starts"] = starts.day.replace(day=1) if starts.month_only else starts.day
        if ends := found.get("ends"):
            found["ends"] = record.written_ends = day = ends.day
            record.estimated |= ends.month_only or ends.hedged
            if program == "snap" and day != month_end(day):
                found["ends"] = day - timedelta(days=1) if day.day == 1 else month_end(day)
                record.estimated = True
                self._warn(
                    "ends",
                    f"SNAP ends on a month's last day, so {_us(day)} is taken as "
                    f"{_us(found['ends'])}, an estimate.",
                    program,
                )
            if day > self.today + _FAR_OFF:
                self._warn("ends", f"{_us(day)} is more than four years off. Check it.", program)
            if starts and found["starts"] > found["ends"]:
                message = f"It starts on {_us(found['starts'])}, after it ends on {_us(day)}."
                self._error("starts", f"{message} Correct one of them.", program)
        self.applications.settle(record, self.doubts)
        return record

    def _settle_benefit(self, program: str, found: dict[str, Any]) -> None:
        if (benefit := found.pop("monthly_benefit", None)) is None:
            return
        if program in SEASONAL:
            found["monthly_benefit"] = benefit.written
            if benefit.recurs:
                message = "LIHEAP is paid once a season, so this is taken as the season's amount."
                self._warn("monthly_benefit", message, program)
        elif benefit.monthly is None:
            self._warn("monthly_benefit", "Only LIHEAP is paid by the season; left out.", program)
        else:
            found["monthly_benefit"] = benefit.monthly

    def _without_program(
        self, record: HouseholdRecord, shared: dict[str, Any], untracked: bool
    ) -> None:
        if notes := shared.pop("notes", None):
            record.values.setdefault("notes", notes)
        if untracked:
            return
        if "ends" in shared:
            self._error("ends", _NO_PROGRAM)
        if not speaks(shared):  # "Active" may well be said of the household
            shared.pop(COLUMN, None)
        for kind in shared.keys() - {"ends", "applying_since"}:
            self._warn(kind, "This belongs to a program and the row names none, so it is left out.")


def _holds(own: dict[str, Any]) -> bool:
    """Whether the cells under a program's name show that the household has it."""
    if "ends" in own or speaks(own):
        return True
    shown = any(map(own.get, ("case_number", "starts", "monthly_benefit", "applied_on")))
    return bool(own.get("enrolled", shown))


def _both(shared: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """A program's own cells stand over the row's, but a row's "renewal pending" is of them all."""
    renewing = shared.get(COLUMN, set()) & {RENEWING}
    return shared | own | ({COLUMN: renewing} if renewing else {})


def _household(own: dict[str, Any]) -> dict[str, Any]:
    if name := own.pop("name", None):
        for kind, part in zip(("first_name", "last_name"), split_name(name), strict=True):
            if part:
                own.setdefault(kind, part)
    if place := own.pop("place", None):
        own |= parse_place(place) | own
    if own.get("household_size") == 0:
        del own["household_size"]
    if unit := own.pop("address_2", None):
        unit = f"#{unit}" if re.fullmatch(r"\d+\w?|\w\d*", unit) else unit
        own["address"] = f"{own.get('address', '')} {unit}".strip()[: LONGEST["address"]]
    if notes := own.pop("household_notes", None):
        own["notes"] = notes
    return own


def _us(day: date) -> str:
    return f"{day.month}/{day.day}/{day.year}"
