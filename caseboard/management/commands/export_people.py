from caseboard.management.commands import export_caseload
from cases.imports.people.exporting import export_file


class Command(export_caseload.Command):
    help = "Write everyone who is known by name, as CSV or, for FILE.xlsx, as XLSX."

    export = staticmethod(export_file)
