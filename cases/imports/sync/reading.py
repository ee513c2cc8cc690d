"""What was sent, as the rows of a sheet, so that it is read and checked as one is."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

from cases.decisions.values import FARTHEST
from cases.imports.exporting import as_text
from cases.imports.headings import Meaning
from cases.imports.records import HouseholdRecord, Source
from cases.imports.report import Problem, Report
from cases.imports.rows import RowReader
from cases.imports.sheets import Row
from cases.imports.sync import sent
from cases.imports.sync.sent import Outcome, Remark, Sent
from cases.imports.tables import Table
from cases.lib.values import tidy

# A sheet's ids are mended, as if a spreadsheet had been at them. A program's are kept exactly.
_ANY_ID = "id 1"


class Reader:
    """Each row has a number of its own, by which a problem finds its household and its field."""

    def __init__(self, report: Report, today: date) -> None:
        self.report, self.today = report, today
        self.places: list[tuple[Outcome, str]] = []
        self.homes = self._reader(sent.HOUSEHOLD)
        self.cases = self._reader(sent.ENROLLMENT)
        self.people = self._reader((*sent.PERSON, *sent.INCOME), only_people=True)

    def _reader(self, columns: Sequence[str], only_people: bool = False) -> RowReader:
        table = Table("", 0, ["household_id", *columns], only_people=only_people)
        table.meanings = [*map(Meaning, table.headings)]
        return RowReader(table, self.report, self.today)

    def _rows(
        self, reader: RowReader, rows: Iterable[dict[str, Any]], outcome: Outcome, place: str
    ) -> list[HouseholdRecord]:
        found = []
        for values in rows:
            cells = [tidy(as_text(values.get(name))) for name in reader.table.headings[1:]]
            self.places.append((outcome, place))
            found.append(reader.read(Row(len(self.places) - 1, [_ANY_ID, *cells])))
        return [*filter(None, found)]

    def read(self, item: Sent, outcome: Outcome) -> HouseholdRecord:
        own = self._rows(self.homes, [item.values], outcome, "")
        source = Source(self.homes.table, len(self.places) - 1)
        record = HouseholdRecord(source, item.code, own[0].values if own else {})
        for number, values in enumerate(item.enrollments):
            for row in self._rows(self.cases, [values], outcome, f"enrollments.{number}."):
                self._add_cases(record, row)
        for number, person in enumerate(item.people):
            rows = (person | income for income in person.get("incomes") or [{}])
            for row in self._rows(self.people, rows, outcome, f"people.{number}."):
                record.people += row.people
        return record

    def _add_cases(self, record: HouseholdRecord, row: HouseholdRecord) -> None:
        for case in row.enrollments:
            if any(case.key == other.key for other in record.enrollments):
                message = "This program is listed twice. Name the member if it is two people's."
                self.report.errors.append(case.source.problem("program", message))
            if case.values.get("ends", self.today) > self.today + FARTHEST:
                message = "This is years away. Check the year."
                self.report.errors.append(case.source.problem("ends", message))
            record.enrollments.append(case)

    def hand_out(self) -> None:
        """Moves the report's problems to the outcomes of the households that they are about."""
        for outcome, remark in map(self._placed, self.report.errors):
            outcome.refuse(sent.INVALID, remark.field, remark.message)
        for outcome, remark in map(self._placed, self.report.warnings):
            outcome.warnings += [remark] * (remark not in outcome.warnings)
        self.report.errors, self.report.warnings = [], []

    def _placed(self, problem: Problem) -> tuple[Outcome, Remark]:
        outcome, place = self.places[problem.row or 0]
        message = problem.message.replace("The file says", "You sent")
        return outcome, Remark(f"{place}{problem.column}".rstrip("."), message)
