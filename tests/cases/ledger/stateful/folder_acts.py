"""The office's sheet comes through the watched folder, whole or cut off."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from django.test import override_settings

from cases.imports import drafts, mappings, undo
from cases.imports.parsing import read_tables
from cases.models import DroppedFile, ImportRun, WatchedFolder
from cases.office.folder import disk, looking, sheets, standing
from tests.cases.ledger.stateful import acts


def _waiting():
    return ImportRun.objects.filter(state="draft", dropped__isnull=False).order_by("pk")


def drop_the_sheet(office):
    row = office.pick(office.sheet)
    row["ends"], row["starts"] = office.another_end(row["ends"]), ""
    text = office.sheet_as_csv() + "\n"
    if office.maybe(0.8):  # as after a first import on the page
        mappings.remember(read_tables(text.encode(), "caseload.csv"), office.dana.site)
    is_cut = office.maybe(0.2)
    office.say("drop", text.splitlines()[1:], "cut off" * is_cut)
    before, others_wait = undo.last_import(office.dana.site), _waiting().exists()
    with TemporaryDirectory() as folder, override_settings(CASEBOARD_WATCH_DIR=folder):
        (file := Path(folder, "caseload.csv")).write_text(text[:-2] if is_cut else text)
        os.utime(file, (office.now.timestamp(),) * 2)
        for seconds in (1, 20, 130):
            office.clock.shift(seconds)
            looking.look(office.now)
        assert [path.name for path in Path(folder).iterdir()] == [disk.TAKEN]
        said = standing.as_seen_by(office.dana, office.now, 99)
    WatchedFolder.objects.all().delete()
    assert {line.file.run_id for line in said.lines} >= {run.pk for run in _waiting()}
    assert DroppedFile.objects.latest("pk").state not in ("arriving", "stuck", "checking")
    imported = undo.last_import(office.dana.site) != before
    return imported and not others_wait and (lambda: acts.undo_import(office))


def answer_what_waits(office):
    if _waiting().exists():
        run, who = office.pick(_waiting()), office.someone()
        if office.maybe(0.7):
            drafts.confirm(run, skip_bad_rows=True, actor=who, now=office.now)
        else:
            drafts.discard(run, actor=who)
        sheets.check_all(office.now)
