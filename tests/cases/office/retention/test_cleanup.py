import json
import os
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.management import call_command
from django.utils import timezone

from caseboard import housekeeping
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.lib import storage
from cases.models import Decision, Document, Filing, Packet
from cases.office.retention import cleanup
from nightdesk.models import Session
from tests import cast

LATER = timedelta(days=31)


@pytest.fixture
def redrafted(now, dana, time_machine):
    """A first packet, replaced by a second that was filed."""
    row = cast.complete(cast.enrol())
    cast.run_night()
    time_machine.shift(60)
    cast.paper(row.household, "pay_stub", days_old=1)
    cast.run_night()
    cast.click(row, "filed", dana)
    return list(Packet.objects.order_by("pk"))


def clean(when, **options):
    return housekeeping.clean_up(actor=Actor.operator(), now=when, **options)


def stray(folder, when, extension="pdf"):
    name, _ = storage.keep(folder, folder.encode(), extension)
    path = Path(storage.default_storage.path(name))
    os.utime(path, (when.timestamp(), when.timestamp()))
    return path


def test_it_removes_the_old_draft_and_keeps_the_filed_one_and_the_evidence(redrafted, now):
    old, filed = redrafted
    parked = cast.enrol("PARKED")
    cast.run_night()
    assert clean(now + timedelta(days=29)) == {}
    assert clean(now + LATER)["superseded drafts"] == 1
    assert list(Packet.objects.all()) == [filed]
    assert not Path(old.file.path).exists()
    assert list(Session.objects.values_list("decision", flat=True)) == [cast.asked(parked).pk]
    assert Document.objects.count() == 3
    call_command("verify")


def test_a_dry_run_counts_the_same_and_removes_nothing(redrafted, time_machine, capsys):
    time_machine.shift(LATER)
    call_command("clean_up", "--dry-run", "--json")
    assert Packet.objects.count() == 2
    assert json.loads(capsys.readouterr().out) == clean(timezone.now()) != {}


def test_it_stops_at_its_budget_and_goes_on_next_time(redrafted, now):
    total = clean(now + LATER, dry_run=True).total()
    runs = [clean(now + LATER, budget=1).total() for _ in range(total + 1)]
    assert runs == [1] * total + [0]


def test_a_draft_filed_after_it_was_chosen_is_kept(redrafted, now, monkeypatch):
    old, _ = redrafted
    monkeypatch.setattr(cleanup.standing, "lock", lambda _: Filing.objects.update(packet=old))
    assert cleanup.clean_up([cleanup.DRAFTS], now + LATER) == {}
    assert Path(old.file.path).exists()


def test_a_draft_that_someone_answered_is_kept(redrafted, now):
    redrafted[0].decisions.update(state=Decision.State.UNDONE)
    assert cleanup.clean_up([cleanup.DRAFTS], now + LATER) == {}


def test_a_file_that_another_row_points_to_stays(redrafted, now):
    old, _ = redrafted
    Document.objects.filter(pk=Document.objects.first().pk).update(file=old.file.name)
    assert clean(now + LATER)["superseded drafts"] == 1
    assert Path(old.file.path).exists()


def test_of_files_with_no_row_only_old_drafts_go(dana, now):
    soon = now + timedelta(hours=1)
    draft, evidence = stray("packets", soon), stray("documents", soon)
    half_written = stray("documents", soon, "pdf.0a1b2c3d.part")
    assert clean(now + timedelta(days=2)) == {}
    assert clean(now + LATER) == {"abandoned drafts": 2}
    assert (draft.exists(), half_written.exists(), evidence.exists()) == (False, False, True)


def test_a_packet_from_before_a_restore_is_not_taken_for_abandoned(dana, now):
    maybe_filed = stray("packets", now + timedelta(hours=1))
    log.record(None, log.RESTORED, "Restored", actor=dana, now=now + timedelta(hours=2))
    assert clean(now + LATER) == {}
    assert maybe_filed.exists()


def test_it_follows_no_link_out_of_the_home(dana, now, settings, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    settings.MEDIA_ROOT.mkdir()
    (settings.MEDIA_ROOT / "packets").symlink_to(outside)
    path = stray("packets", now + timedelta(hours=1))
    assert clean(now + LATER) == {}
    assert path.exists()
