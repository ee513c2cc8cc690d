"""Importing a taken sheet, as the import pages would. With any doubt, its draft waits."""

import logging
from datetime import datetime

from django.db.models import F

from cases.imports import drafts, mappings, precedents
from cases.imports.report import Report
from cases.lib import unwritable
from cases.lib.refusal import Refusal
from cases.models import DroppedFile, ImportRun
from cases.office.folder import doubts, series
from cases.office.folder.copies import FOLDER

logger = logging.getLogger(__name__)
State = DroppedFile.State

MOST_TRIES = 2
FAILED = "Caseboard failed or was stopped while importing it, and saved none of it."


def check_all(now: datetime) -> None:
    rows = DroppedFile.objects.filter(run__state=ImportRun.State.DRAFT).order_by("run_id")
    for row in rows:
        own = DroppedFile.objects.filter(pk=row.pk, state=row.state, tries=row.tries)
        if row.state == State.CHECKED:
            if row.reason != doubts.OVERTAKEN and series.is_overtaken(row):
                own.update(reason=doubts.OVERTAKEN)
        elif series.is_behind_another(row):
            own.exclude(state=State.BEHIND).update(state=State.BEHIND)
        elif own.update(state=State.CHECKING, tries=F("tries") + 1):
            reason = _import(row, now) if row.tries < MOST_TRIES else FAILED
            checking = DroppedFile.objects.filter(pk=row.pk, state=State.CHECKING)
            checking.update(state=State.CHECKED, reason=reason)


def _import(row: DroppedFile, now: datetime) -> str:
    """Returns why not."""
    run = ImportRun.objects.filter(dropped=row, state=ImportRun.State.DRAFT).first()
    if run is None:
        return ""
    if run.choices and not row.tries:
        return "Someone began to check it, and has not finished."
    data = bytes(run.data)
    try:
        tables = drafts.tables(run)
        precedents.leave_out_as_before(tables, run.site)
        if doubt := doubts.about_columns(tables, run.site):
            return doubt
        drafts.choose(run, mappings.as_choices(tables), actor=FOLDER)  # so it opens at the preview

        def stop_if_doubtful(report: Report) -> None:
            if doubt := doubts.about_rows(row, run, data, tables, report):
                raise Refusal(doubt)

        drafts.confirm(run, skip_bad_rows=False, actor=FOLDER, now=now, check=stop_if_doubtful)
    except Refusal as refusal:
        return str(refusal)
    except Exception as error:  # it must not look like a quiet night
        logger.exception("A sheet from the watched folder could not be imported")
        return unwritable.cause(error) or FAILED
    return ""
