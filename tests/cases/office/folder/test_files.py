"""When a file is taken, and what happens to it on the disk."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from datetime import timedelta
from pathlib import Path

import pytest
from django.db import connection
from django.utils import timezone
from PIL import Image

from cases.imports import drafts
from cases.ledger import edits
from cases.ledger.actors import Actor
from cases.models import AuditEntry, Document, DroppedFile, Household, ImportRun, Proposal, Site
from cases.office.folder import copies, disk, looking, sheets, taking
from cases.office.retention import erasing
from tests import samples
from tests.cases.office.folder.dropping import ends, sheet, waiting_runs


def test_a_file_waits_while_it_changes_whatever_its_own_time_says(folder):
    for count in (1, 2, 3):
        folder.put(sheet(count), age=10**7)
        folder.look()
        assert (ends(), folder.says()) == ([], "")
    folder.look(after=5)
    assert ends() == []
    folder.look()
    assert (len(ends()), folder.left()) == (3, [])
    assert [path.read_text() for path in folder.copies()] == [sheet(3)]


def test_a_writer_that_stalled_between_rows_loses_none(folder):
    with folder.put(sheet(1)).open("a") as writer:
        folder.look()
        folder.look()
        writer.write(sheet(1, first=1).split("\n", 1)[1])
    os.utime(folder.copies()[0], (timezone.now().timestamp(),) * 2)
    for _ in range(3):
        folder.look()
    assert (len(ends()), folder.left()) == (2, [])


def test_a_sheet_cut_inside_a_date_is_never_imported(folder):
    whole = sheet(ends="3/31/2027")
    folder.drop(whole[:-3])  # 3/31/20 is a date
    assert (folder.left(), waiting_runs()) == (["caseload.csv"], [])
    folder.look(after=120)
    assert (ends(), "may be cut off" in folder.says()) == ([], True)
    folder.drop(whole)
    assert (ends(), folder.says()) == (["2027-03-31"] * 2, "")


def test_half_a_scan_stays_until_it_is_whole(folder):
    whole = samples.pdf()
    folder.drop(whole[:-200], "post.pdf")
    assert ("damaged" in folder.says(), folder.left()) == (True, ["post.pdf"])
    folder.drop(whole, "post.pdf")
    paper = Document.objects.get()
    assert (paper.household, paper.confirmed, paper.name) == (None, False, "post.pdf")
    assert folder.says() == ""
    folder.drop(whole, "again.pdf")
    assert (Document.objects.count(), folder.left(), len(folder.copies())) == (1, [], 2)


def test_a_poor_photo_and_a_note_go_to_mail_and_tabbed_text_is_a_sheet(folder):
    folder.put(samples.encoded(Image.new("RGB", (90, 90)), "JPEG"), "stub.JPG")
    folder.put("Name\nPlease call me back.\n", "note.txt")
    folder.drop(sheet().replace(",", "\t"), os.fsdecode(b"r\xe9port.txt"))
    assert sorted(Proposal.objects.values_list("photo_fault", flat=True)) == ["", "small"]
    assert (len(ends()), folder.left()) == (2, [])


def test_locks_and_unfinished_copies_wait_and_in_the_end_are_named(folder):
    lock = folder.put("x", "~$caseload.csv")
    for name in (".hidden.csv", "Thumbs.db", "a.csv.part", "b.crdownload", "c.tmp"):
        folder.put(sheet(), name)
    folder.drop(sheet())
    assert (ends(), folder.says()) == ([], "")
    folder.look(after=900)
    named = sorted(line.file.name for line in folder.standing().lines)
    assert named == ["a.csv.part", "b.crdownload", "c.tmp", "caseload.csv"]
    lock.unlink()
    folder.look()
    assert len(ends()) == 2


def test_what_cannot_be_taken_stays_and_is_named_until_it_is_removed(folder, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    (outside / "a.csv").write_text(sheet())
    (folder.path / "link.csv").symlink_to(outside / "a.csv")
    (folder.path / Site.first().name).symlink_to(outside)
    os.mkfifo(folder.path / "pipe.csv")
    os.truncate(folder.put("", "huge.pdf"), 101 * 2**20)
    folder.put(sheet(), "Old/a.csv")
    folder.put("", "empty.csv")
    folder.drop("x", "minutes.docx")
    said = folder.says()
    assert (said.count("a link or a device"), folder.standing().count) == (3, 7)
    assert all(x in said for x in ("100 MB", "not named for a site", "empty", "not a spreadsheet"))
    assert (ends(), len(folder.left())) == ([], 7)
    (folder.path / "minutes.docx").unlink()
    folder.look()
    assert folder.standing().count == 6


@pytest.mark.parametrize(
    ("module", "step"),
    [(taking.log, "record"), (copies, "put_away"), (sheets, "check_all"), (drafts, "confirm")],
)
def test_after_a_crash_at_any_step_each_file_goes_in_once(folder, monkeypatch, module, step):
    def die(*_, **__):
        raise KeyboardInterrupt

    folder.put(samples.pdf(), "post.pdf")
    folder.put(sheet())
    folder.look()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(module, step, die)
        folder.look()
    folder.look(after=300)
    assert (len(ends()), ImportRun.objects.count(), Document.objects.count()) == (2, 1, 1)
    assert (folder.left(), len(folder.copies()), folder.says()) == ([], 2, "")


@pytest.mark.parametrize(("module", "step"), [(taking, "take"), (drafts, "confirm")])
def test_a_file_that_breaks_caseboard_is_given_up_and_named_in_no_log(
    folder, monkeypatch, caplog, module, step
):
    tries = []
    monkeypatch.setattr(module, step, lambda *_, **__: tries.append(1) or 1 / 0)
    folder.put(sheet(), "Vega.csv")
    for _ in range(6):
        folder.look(after=300)
    assert ("Caseboard failed" in folder.says(), len(tries) <= 2) == (True, True)
    assert caplog.messages
    assert "Vega" not in " ".join(caplog.messages)


def test_workers_on_two_machines_take_each_file_once(transactional_db, folder, monkeypatch):
    def work(_):
        try:
            looking.look(timezone.now())
        finally:
            connection.close()

    monkeypatch.setattr(looking, "FileLock", lambda *_, **__: nullcontext())
    folder.put(samples.pdf(), "post.pdf")
    folder.put(sheet())
    folder.look()
    folder.clock.shift(20)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(work, range(2)))
    folder.look()
    assert (len(ends()), ImportRun.objects.count(), Document.objects.count()) == (2, 1, 1)
    assert (folder.left(), folder.says()) == ([], "")


def test_a_folder_that_vanishes_or_is_not_looked_at_is_a_fault(folder):
    assert "not looked" in folder.standing().fault
    folder.look()
    assert folder.standing().fault == ""
    folder.clock.shift(timedelta(hours=1))
    assert "not looked" in folder.standing().fault
    (folder.path / disk.TAKEN).rmdir()  # as when a drive leaves its mount point
    folder.look()
    assert "may not be connected" in folder.standing().fault
    shutil.rmtree(folder.path)
    folder.look()
    assert "not there" in folder.standing().fault
    folder.drop(sheet())
    assert (folder.standing().fault, len(ends())) == ("", 2)


def test_where_nothing_can_be_moved_a_file_is_taken_once_and_that_is_a_fault(folder):
    block = folder.put("", disk.TAKEN)  # no permission stops root, who may run these tests
    folder.drop(sheet())
    folder.look(after=900)
    assert (folder.standing().fault, ImportRun.objects.count()) == (disk.READ_ONLY, 1)
    block.unlink()
    folder.look()
    assert (folder.standing().fault, folder.left(), ImportRun.objects.count()) == ("", [], 1)


def test_it_follows_the_setting_and_never_takes_caseboards_own_files(folder, settings):
    folder.put(sheet())
    for wrong, says in (("watched", "whole path"), (folder.path.parent, "own files")):
        settings.CASEBOARD_WATCH_DIR = str(wrong)
        folder.look()
        assert says in folder.standing().fault
    settings.CASEBOARD_WATCH_DIR, settings.CASEBOARD_DEMO = str(folder.path), True
    folder.drop(sheet())
    assert ends() == []
    settings.CASEBOARD_DEMO = False
    folder.drop(sheet())
    assert len(ends()) == 2


def test_a_copy_goes_after_a_month_on_record_unless_it_waits_or_is_not_ours(folder):
    folder.drop(sheet())
    folder.drop("Name,Next appt\nRosa Vega,1/31/27\n", "odd.csv")
    folder.put("x", f"{disk.TAKEN}/mine.csv")
    folder.look(after=timedelta(days=29))
    assert len(folder.copies()) == 3
    folder.look(after=timedelta(days=2))
    drafts.forget_files(timezone.now() - drafts.KEPT)
    assert [path.name.split()[-1] for path in folder.copies()] == ["odd.csv", "mine.csv"]
    assert (len(waiting_runs()), DroppedFile.objects.get().name) == (1, "odd.csv")
    assert AuditEntry.objects.filter(payload__text__startswith="Deleted a taken file").count() == 1


def test_an_erasure_reaches_every_copy_and_the_board_says_what_it_cost(folder, settings):
    folder.drop(sheet())
    folder.drop(samples.pdf(), "Rosa Vega stub.pdf")
    folder.drop("Name,Next appt\nRosa Vega,1/31/27\n", "odd.csv")
    erasing.erase(Household.objects.get(code="H0"), actor=Actor.operator(), now=timezone.now())
    settings.CASEBOARD_WATCH_DIR = ""
    folder.look()
    assert not any(path.is_file() for path in Path(folder.path).rglob("*"))
    assert "Vega" not in str(list(DroppedFile.objects.values()))
    folder.look(after=timedelta(days=60))
    assert "Export it again" in folder.says()


def test_an_erasure_reaches_the_files_of_a_site_that_the_household_left(folder, outsider):
    folder.drop(sheet(), "Our pantry/caseload.csv")
    folder.drop("Name,Next appt\nRosa Vega,1/31/27\n", "Our pantry/odd.csv")
    home, by = Household.objects.get(code="H0"), {"actor": Actor.operator(), "now": timezone.now()}
    home.site = outsider.site
    edits.save(home, ["site"], **by)
    erasing.erase(home, **by)
    folder.look()
    assert not folder.copies() and not ImportRun.objects.exclude(data=b"").exists()
