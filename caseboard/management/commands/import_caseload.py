from argparse import ArgumentParser
from typing import Any

from caseboard.management.importing import ImportCommand
from cases.imports.tables import Table
from cases.lib.values import parse_program


class Command(ImportCommand):
    help = "Add and update households and enrollments from a CSV, TSV, XLSX, XLS or ODS file."
    if_refused = "Correct these rows, or add --skip-bad-rows to import the others."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--skip-bad-rows", action="store_true", help="Import the good rows.")
        parser.add_argument("--program", help="The program of a file that names none.")

    def tables(self, options: dict[str, Any]) -> list[Table]:
        tables = super().tables(options)
        if options["program"]:
            for table in tables:
                table.program = table.program or parse_program(options["program"])
        return tables
