"""What the commands that import a spreadsheet share."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils import timezone
from rich.console import Console
from rich.progress import Progress

from caseboard.management.base import CaseboardCommand, read_file
from cases.imports import importing, mappings
from cases.imports.limits import MOST_BYTES
from cases.imports.report import Problem, Report
from cases.imports.spreadsheets import bad_rows_file, save
from cases.imports.tables import Table
from cases.lib.refusal import Refusal

SHOWN = 40


class ImportCommand(CaseboardCommand):
    only_people = False
    if_refused = "Correct these rows, and import the file again."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", type=Path)
        add("--dry-run", action="store_true", help="Report what would change, and write nothing.")
        add("--overwrite", action="store_true", help="Every filled cell replaces what is stored.")
        add("--bad-rows", type=Path, metavar="FILE", help="Save bad rows and reasons as XLSX.")
        add(
            "--column",
            action="append",
            default=[],
            metavar="HEADING=MEANING",
            help='Correct a column, as in "Ref=household_id". No meaning leaves it out.',
        )
        add(
            "--site",
            help="For a file with no site column: a name or number. The first if left out.",
        )
        add("--json", action="store_true", help="Print the result as JSON.")

    def run(self, **options: Any) -> None:
        skip = options.get("skip_bad_rows", False)
        try:
            self.site = importing.site_named(options["site"], self.actor)
            tables = self.tables(options)
            report = self._import(tables, skip, options)
        except Refusal as refusal:
            if options["json"]:
                self.print_json(Report(errors=[Problem(None, "", str(refusal))]).as_json())
            raise
        if options["bad_rows"] and report.errors:
            save(options["bad_rows"], bad_rows_file(tables, report.errors))
        if options["json"]:
            self.print_json(report.as_json())
        if report.errors and not skip:
            raise Refusal(
                f"Nothing was imported from {options['file'].name}.\n{_listed(report.errors)}\n"
                f"{self.if_refused}"
            )
        for title, problems in (("Warnings", report.warnings), ("Skipped", report.errors)):
            if problems:
                self.stderr.write(f"{title}:\n{_listed(problems)}", style_func=str)
        if not options["json"]:
            self.stdout.write(_summary(report))

    def tables(self, options: dict[str, Any]) -> list[Table]:
        path = options["file"]
        data = read_file(path, MOST_BYTES)
        tables = importing.understood(data, path.name, self.site, self.only_people)
        for correction in options["column"]:
            heading, _, meaning = correction.rpartition("=")
            mappings.correct(tables, heading, meaning)
        return tables

    def _import(self, tables: list[Table], skip: bool, options: dict[str, Any]) -> Report:
        console, now = Console(stderr=True), timezone.now()
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task("Reading rows", total=None)
            return importing.import_tables(
                tables,
                importing.new_run(options["file"].name, self.actor, now, self.site),
                actor=self.actor,
                now=now,
                dry_run=options["dry_run"],
                skip_bad_rows=skip,
                overwrite=options["overwrite"],
                progress=lambda stage, done, total: bar.update(
                    task, description=stage, completed=done, total=total
                ),
            )


def _listed(problems: list[Problem]) -> str:
    lines = [f"  {problem}" for problem in problems[:SHOWN]]
    if len(problems) > SHOWN:
        lines.append(f"  And {len(problems) - SHOWN:,} more; --json lists them all.")
    return "\n".join(lines)


def _summary(report: Report) -> str:
    cases = [
        f"Enrollments: {report.created:,} created, {report.updated:,} updated, "
        f"{report.unchanged:,} unchanged.",
        f"Households: {report.households_created:,} created, "
        f"{report.households_updated:,} updated.",
    ]
    lines = [] if report.only_people else cases
    if "people_created" in report.counts():
        lines.append(
            f"People: {report.people_created:,} created, {report.people_updated:,} updated, "
            f"{report.people_unchanged:,} unchanged."
        )
    if report.sites:
        each = ", ".join(f"{count:,} at {name}" for name, count in report.sites.items())
        lines.append(f"Households in the file: {each}.")
    if report.renewed:
        lines.append(f"Counted as renewed, for a much later date: {report.renewed:,}.")
    if report.applications:
        lines.append(f"New applications: {report.applications:,}.")
    if report.approved:
        lines.append(f"Applications counted as approved, for an end date: {report.approved:,}.")
    if report.to_confirm:
        lines.append(f"Cards that ask whether a case was renewed: {report.to_confirm:,}.")
    if report.conflicts:
        lines.append(f"Changed here too, and kept: {len(report.conflicts):,}. See --overwrite.")
    if report.past_dates:
        lines.append(f"Dates already past: {report.past_dates:,}. The board lists them.")
    if not report.written:
        lines.append("This was a dry run: nothing was written.")
    return "\n".join(lines)
