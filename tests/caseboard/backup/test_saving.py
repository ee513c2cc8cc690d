import json
import threading
import zipfile
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from caseboard import housekeeping, schema
from caseboard.backup import archive, last_backup, nightly, saving, tables
from cases.ledger.actors import Actor
from cases.lib.refusal import Refusal
from cases.models import Household, Role
from cases.office.retention.erasing import erase
from tests import cast
from tests.s3_server import bucket, keep_files_in, s3_url  # noqa: F401

PASSPHRASE = "four pantry doors ajar"


@pytest.fixture(autouse=True)
def home(settings, tmp_path):
    settings.CASEBOARD_HOME = tmp_path
    return tmp_path


def rows(path, table):
    with zipfile.ZipFile(path) as zipped:
        return zipped.read(f"tables/{table}.jsonl").splitlines()[1:]


def meanwhile(work):
    def run():
        work()
        connection.close()

    thread = threading.Thread(target=run)
    thread.start()
    thread.join(20)
    assert not thread.is_alive(), "the writer had to wait for the backup"


def test_writers_carry_on_and_the_backup_is_of_one_moment(transactional_db, now, home, monkeypatch):
    cast.enrol("FIRST")
    dump = tables.dump

    def dump_then_write(table):
        yield from dump(table)
        if table._meta.model_name in ("household", "enrollment"):
            meanwhile(lambda: cast.enrol(table._meta.model_name))

    monkeypatch.setattr(tables, "dump", dump_then_write)
    saving.write(home / "b.zip", "", now)
    assert Household.objects.count() == 3
    assert len(rows(home / "b.zip", "cases.household")) == 1
    assert len(rows(home / "b.zip", "cases.enrollment")) == 1


def test_it_starts_again_if_a_household_is_erased_under_it(
    transactional_db, now, home, monkeypatch
):
    household = cast.complete(cast.enrol()).household
    add = saving._add_stored

    def erase_first(*arguments):
        if Household.objects.exists():
            erase(household, actor=Actor.operator(), now=now)
        return add(*arguments)

    monkeypatch.setattr(saving, "_add_stored", erase_first)
    assert saving.write(home / "b.zip", "", now) == []
    assert rows(home / "b.zip", "cases.document") == []


def test_a_lost_file_is_named_and_the_rest_is_saved(db, now, home, capsys):
    paper = cast.paper(cast.enrol().household, "pay_stub")
    Path(paper.file.path).unlink()
    call_command("backup", home / "b.zip")
    assert paper.file.name in capsys.readouterr().err
    assert len(rows(home / "b.zip", "cases.document")) == 1


def test_an_encrypted_backup_opens_only_whole_and_with_its_passphrase(db, now, home):
    cast.enrol()
    saving.write(home / "b", PASSPHRASE, now)
    sealed = (home / "b").read_bytes()
    assert b"cases.household" not in sealed
    with archive.opened(home / "b", lambda: PASSPHRASE) as zipped:
        assert b"Vega" in zipped.read("tables/cases.household.jsonl")
    (home / "short").write_bytes(sealed[:-1])
    for name, typed in (("b", "some other words"), ("short", PASSPHRASE)):
        with pytest.raises(Refusal, match="wrong, or the backup is damaged"):
            archive.opened(home / name, lambda typed=typed: typed).__enter__()


def test_what_is_not_a_whole_backup_is_refused_plainly(db, now, home):
    paper = cast.paper(cast.enrol().household, "pay_stub")
    saving.write(home / "b.zip", "", now)
    whole = (home / "b.zip").read_bytes()
    zipfile.ZipFile(home / "other.zip", "w").close()
    flipped = whole.replace(Path(paper.file.path).read_bytes()[:40], b"x" * 40)
    other = (home / "other.zip").read_bytes()
    for data in (b"", b"household_id,ends", whole[: len(whole) // 2], flipped, other):
        (home / "bad").write_bytes(data)
        with pytest.raises(Refusal, match=r"not a Caseboard backup|damaged"):
            archive.opened(home / "bad", str).__enter__()


def test_it_writes_over_a_backup_but_over_nothing_else(db, now, home):
    (home / "caseload.csv").write_text("household_id")
    with pytest.raises(CommandError, match="left alone"):
        call_command("backup", home / "caseload.csv")
    with pytest.raises(CommandError, match="Cannot write"):
        call_command("backup", home / "unplugged" / "b.zip")
    assert last_backup() is None
    call_command("backup", home / "b.zip")
    with pytest.raises(CommandError, match="Did you mean restore"):
        call_command("backup", home / "b.zip")
    cast.enrol()
    call_command("backup", home / "b.zip")
    assert last_backup().date() == now.date()


def test_a_full_disk_leaves_the_last_backup_whole(db, now, home, monkeypatch):
    saving.write(home / "b.zip", "", now)
    before = (home / "b.zip").read_bytes()

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(Refusal, match="No space left"):
        saving.write(home / "b.zip", "", now)
    assert (home / "b.zip").read_bytes() == before
    assert not list(home.glob("*.part"))


def test_what_a_later_version_made_is_refused(db):
    with pytest.raises(Refusal, match="later version"):
        tables.as_of([("cases", "9999_later")])
    with connection.cursor() as cursor:
        cursor.execute("INSERT INTO django_migrations VALUES (9999, 'cases', '9999_later', 0)")
    with pytest.raises(Refusal, match="later version"):
        schema.migrate()


def test_one_backup_a_night_and_only_the_oldest_of_ours_go(db, now, home, settings):
    settings.CASEBOARD_BACKUPS_KEPT = 2
    cast.enrol()
    (home / "backups").mkdir()
    (home / "backups/mine.zip").touch()
    (home / "backups/caseboard-nightly-2027-01-02.zip.0a1b.part").touch()
    made = []
    for hours in (0, 1, 17, 18, 19, 60):  # from 9 am; the night starts at 2
        housekeeping.keep_house(now + timedelta(hours=hours))
        made.append((last_backup() - now) / timedelta(hours=1))
    assert made == [0, 0, 0, 18, 18, 60]
    assert sorted(path.name for path in (home / "backups").iterdir()) == [
        "caseboard-nightly-2027-01-09.zip",
        "caseboard-nightly-2027-01-10.zip",
        "mine.zip",
    ]
    manifest = zipfile.ZipFile(home / "backups/caseboard-nightly-2027-01-10.zip")
    assert json.loads(manifest.read(archive.MANIFEST))["lost_files"] == []


def test_a_failed_nightly_backup_is_on_the_administrators_board(now, home, settings, dana, client):
    dana.user.role, dana.user.all_sites = Role.ADMINISTRATOR, True
    dana.user.save()
    client.force_login(dana.user)
    cast.enrol()
    settings.CASEBOARD_BACKUP_DIR = str(home / "drive")
    housekeeping.keep_house(now)
    assert "The backup failed" in client.get("/").text
    (home / "drive").mkdir()
    housekeeping.keep_house(now + timedelta(minutes=61))
    assert "The backup failed" not in client.get("/").text
    assert len(list((home / "drive").iterdir())) == 1


def test_a_backup_made_under_a_wrong_clock_puts_off_no_other(db, now):
    cast.enrol()
    nightly.back_up(now + timedelta(days=400))
    assert nightly.is_due(now)


def test_files_in_a_bucket_are_backed_up_and_erased(db, now, home, settings, bucket, s3_url):  # noqa: F811
    keep_files_in(settings, bucket.name, s3_url)
    paper = cast.paper(cast.enrol().household, "pay_stub")
    assert saving.write(home / "b.zip", "", now) == []
    assert zipfile.ZipFile(home / "b.zip").read(f"files/{paper.file.name}").startswith(b"%PDF")
    erase(paper.household, actor=Actor.operator(), now=now)
    assert list(bucket.objects.all()) == []
