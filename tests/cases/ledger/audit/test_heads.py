"""What someone who can write to the database, and knows how the chains work, still cannot hide."""

from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction

from cases.ledger.actors import Actor
from cases.ledger.audit import heads, log
from cases.ledger.audit.verify import chain_damage
from cases.models import AuditEntry, Chain
from tests import cast


@pytest.fixture
def write(db, now, django_capture_on_commit_callbacks):
    household = cast.enrol().household

    def write(*texts):
        with django_capture_on_commit_callbacks(execute=True):
            for text in texts:
                log.record(household, "note", text, actor=Actor.operator(), now=now)

    write("one", "two", "three")
    return write


def drop_last_entry():
    AuditEntry.objects.latest("pk").delete()
    last = AuditEntry.objects.latest("pk")
    Chain.objects.filter(pk=last.chain_id).update(length=last.number, head=last.hash)


def test_a_removed_last_entry_is_caught(write):
    assert list(chain_damage()) == []
    drop_last_entry()
    with pytest.raises(CommandError, match="entry 3, recorded outside the database, was removed"):
        call_command("verify")


def test_a_removed_chain_is_caught(write):
    AuditEntry.objects.all().delete()
    Chain.objects.all().delete()
    assert len(list(chain_damage())) == 1


def test_later_entries_and_compaction_do_not_cover_a_removal(write, now):
    drop_last_entry()
    write("another three", "four")
    heads.compact(now + timedelta(days=3))
    assert sorted(head.number for head in heads.kept()) == [3, 4]
    assert "entry 3" in next(chain_damage())


def test_compaction_keeps_one_head_a_chain_and_leaves_todays_file(write, now):
    heads.compact(now)
    assert [head.number for head in heads.kept()] == [1, 2, 3]
    heads.compact(now + timedelta(days=3))
    assert [head.number for head in heads.kept()] == [3]


def test_a_transaction_that_rolls_back_leaves_no_head(transactional_db, now):
    with pytest.raises(ZeroDivisionError), transaction.atomic():
        log.record(None, "note", "never", actor=Actor.operator(), now=now)
        raise ZeroDivisionError
    assert list(heads.kept()) == []


def test_a_line_cut_by_a_power_failure_is_no_damage(write, tmp_path):
    (path,) = (tmp_path / "audit-heads").glob("*.log")
    path.write_bytes(path.read_bytes()[:-9] + b"\0\0")
    assert list(chain_damage()) == []


@pytest.mark.parametrize("written", [5, 12, 40])
def test_a_line_cut_by_a_full_disk_does_not_run_into_the_next(write, tmp_path, written):
    (path,) = (tmp_path / "audit-heads").glob("*.log")
    whole = path.read_bytes()
    path.write_bytes(whole[: whole.rindex(b"household") + written])
    write("four")
    assert list(chain_damage()) == []
    drop_last_entry()
    assert "entry 4" in " ".join(chain_damage())


def test_a_backup_kept_elsewhere_catches_one_who_also_removes_the_heads(write, tmp_path):
    call_command("backup", tmp_path / "b.zip")
    AuditEntry.objects.filter(chain=log.OFFICE).delete()
    Chain.objects.filter(pk=log.OFFICE).delete()
    drop_last_entry()
    for path in (tmp_path / "audit-heads").glob("*.log"):
        path.unlink()
    call_command("verify")
    with pytest.raises(CommandError, match="entry 3, recorded in the backup"):
        call_command("verify", against=tmp_path / "b.zip")
