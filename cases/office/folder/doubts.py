"""Why a sheet needs a person. What someone has already imported in spite of does not."""

from django.db.models import Q
from django.template.defaultfilters import pluralize

from cases.imports import absent, duplicates, endings, mappings, precedents
from cases.imports.parsing import lacks_program
from cases.imports.report import Report
from cases.imports.tables import Table
from cases.models import DroppedFile, ImportRun, Site
from cases.office.folder import series
from cases.office.folder.copies import FOLDER

OVERTAKEN = "A newer sheet has been imported, and this one may put old values back."
FEW_MISSING, FEW_RENEWED = 2, 5  # up to these, no share of a small caseload is many


def about_columns(tables: list[Table], site: Site) -> str:
    read = precedents.read_ones(tables)
    if not read or not all(mappings.is_known(table, site) for table in read):
        return "Its columns had not been seen before."
    if any(lacks_program(table) and not table.only_people for table in read):
        return (
            "Its dates do not say for which program they are. To be asked no more, put the "
            "program in the file's name, or read that column as one program's last covered day."
        )
    if precedents.recall(tables, site).is_laid_out_otherwise(tables):
        return "Its tabs, programs or columns are not as they were last imported."
    return ""


def about_rows(
    row: DroppedFile, run: ImportRun, data: bytes, tables: list[Table], report: Report
) -> str:
    """Asked inside the import's transaction, once its rows are written."""
    before = precedents.recall(tables, run.site)
    if endings.stops_mid_line(data) and (
        not before.stops_mid_line or endings.last_row_is_short(data, run.name)
    ):
        return "It stops in the middle of a line, so it may be cut off. Check its last row."
    if not any(table.rows for table in precedents.read_ones(tables)):
        return "It has headings and no rows."
    return (
        _asked(report)
        or _out_of_turn(row, run, report)
        or _sweeping(run, report, before.missing_from(run.name))
        or _new_warnings(tables, report, before)
        or _twins(run, report)
    )


def _some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{pluralize(count)}"


def _asked(report: Report) -> str:
    if report.errors:
        return f"{_some(report.bad_rows, 'row')} cannot be imported."
    if report.questions:
        return f"{_some(len(report.questions), 'row')} may be someone whom you already have."
    if report.conflicts:
        return f"{_some(len(report.conflicts), 'value')} changed both here and in the file."
    return ""


def _out_of_turn(row: DroppedFile, run: ImportRun, report: Report) -> str:
    if not report.changes:
        return ""
    if series.is_overtaken(row):
        return OVERTAKEN
    earlier = ImportRun.objects.filter(last_entry__gt=0).exclude(pk=run.pk)
    if not run.several_sites:
        earlier = earlier.filter(Q(site=run.site_id) | Q(several_sites=True))
    if (
        earlier.order_by("last_entry").values_list("state", flat=True).last()
        == ImportRun.State.UNDONE
    ):
        return "The last import was undone, and this one may bring the same changes back."
    return ""


def _sweeping(run: ImportRun, report: Report, missing_before: int) -> str:
    homes = absent.from_sheets().filter(Q() if run.several_sites else Q(site=run.site_id))
    held = homes.count() - report.households_created
    if len(report.absent) - missing_before > max(FEW_MISSING, held // 10):
        return f"It leaves out {_some(len(report.absent), 'household')}, so it may be cut off."
    if (settled := report.renewed + report.approved) > max(FEW_RENEWED, held // 10):
        return f"{_some(settled, 'case')} would count as renewed or approved, and leave the board."
    has_cases = report.created or report.updated or report.unchanged
    if report.households_created and not has_cases:
        return "No row names SNAP, Medicaid or LIHEAP, so there would be no dates to watch."
    if report.twins:
        return "It adds households that another site has, so it may be in the wrong folder."
    return ""


def _twins(run: ImportRun, report: Report) -> str:
    """The pages say this after an import. A name alone is too common to stop one for."""
    if not report.households_created:
        return ""
    added = run.ledger.filter(data__added=True, enrollment=None)
    new = set(added.values_list("household", flat=True))
    pairs = [x for x in duplicates.likely(FOLDER) if x.other in new and x.shared != ["name"]]
    if not pairs:
        return ""
    return (
        f"{_some(len(pairs), 'new household')} may be here twice. You can compare them afterwards."
    )


def _new_warnings(tables: list[Table], report: Report, before: precedents.Precedent) -> str:
    if count := len(precedents.warnings_of(tables, report) - set(before.warnings)):
        return f"It has {_some(count, 'new warning')}."
    return ""
