"""Split it, or it is all theirs."""

from dataclasses import replace
from datetime import date, timedelta

import pytest
from django.core.files.storage import default_storage
from django.urls import reverse
from django.utils import timezone

from cases.ledger import edits
from cases.ledger.actors import Actor
from cases.ledger.audit import verify
from cases.messages import owed
from cases.models import AuditEntry, Document, Notice, Proposal
from cases.papers.mailroom import checking, pile
from cases.papers.sharing import splitting
from tests import cast
from tests.cases.papers.sharing.files import (
    RENEWAL,
    STUB,
    confirm,
    let_the_worker_finish,
    mixed,
    move,
    nameless,
    piece,
    shared,
    store,
    store_letter,
    words_in,
)


def split(paper):
    splitting.split(paper, actor=Actor.operator(), now=timezone.now())
    let_the_worker_finish()


def words_of(paper):
    paper.refresh_from_db()
    return words_in(paper.file.read())


def test_a_confirmed_piece_takes_the_files_place(
    rosa, minh, dana, signed_in, django_capture_on_commit_callbacks
):
    stub, letter = store(rosa, mixed(), replace(STUB, earner="Rosa")), store_letter(minh, mixed())
    whole = stub.file.name
    signed_in.post(reverse("split_document", args=[stub.pk]))
    assert "split already" in signed_in.post(reverse("split_document", args=[letter.pk])).text
    let_the_worker_finish()
    assert (owed.needs(cast.case(rosa)), list(splitting.raised(dana))) == ([], [])
    confirm(rosa, replace(STUB, hours=80))
    assert shared() == {letter}
    with django_capture_on_commit_callbacks(execute=True):
        confirm(minh, RENEWAL)
    assert (shared(), list(pile.unchecked(dana))) == (set(), [])
    hers, his = words_of(stub), words_of(letter)
    assert "Rosa" in hers and "7700112" not in hers and "7700112" in his and "Rosa" not in his
    assert (stub.earner, stub.hours, Document.objects.count()) == ("Rosa", 80, 3)
    assert [(x.document, x.confirmed) for x in Notice.objects.all()] == [(letter, True)]
    assert "7700112" not in words_in(cast.asked(rosa).packet.file.read())
    assert not default_storage.exists(whole)
    assert [*verify.chain_damage(), *verify.file_damage()] == []


def test_a_letter_that_is_settled_does_not_come_back(rosa, minh, dana, now):
    letter = store_letter(minh, mixed())
    minh.ends = date(2028, 6, 30)
    edits.save(minh, ["ends"], actor=dana, now=now, why=edits.RENEWAL)
    split(letter)
    confirm(minh, RENEWAL)
    assert (Notice.objects.get().document, cast.lane(minh)) == (letter, "quiet")
    assert "Rosa" not in words_of(letter)


def test_a_letter_that_nobody_recorded_is_not_taken_for_one_that_was(rosa, minh):
    letter = store_letter(minh, mixed(), replace(RENEWAL, due=date(2027, 1, 29)))
    split(letter)
    assert cast.asked(minh).kind == "letter_unchecked"
    confirm(minh, RENEWAL)
    assert (Notice.objects.count(), "Rosa" in words_of(letter)) == (2, True)


def test_a_paper_gives_way_to_its_piece_if_that_has_other_values(rosa, minh, dana, now):
    old = store(rosa, mixed())
    split(old)
    new = piece("pay_stub")
    confirm(rosa, replace(STUB, dated=date(2027, 1, 6)))
    checking.set_aside(piece("notice"), actor=dana, now=now)
    let_the_worker_finish()
    assert new.pk in cast.asked(rosa).packet.documents
    assert ("7700112" in words_of(old), old.withdrawn, cast.lane(minh)) == (False, True, "quiet")


def test_a_paper_whose_piece_is_set_aside_keeps_its_file(rosa, minh, dana, now):
    stub = store(rosa, mixed())
    copy = splitting.split(stub, actor=dana, now=now)
    checking.set_aside(Proposal.objects.get(pk=copy.pk), actor=dana, now=now)
    let_the_worker_finish()
    checking.empty_tray(now + timedelta(31))
    assert ("Rosa" in words_of(stub), list(splitting.raised(dana))) == (True, [stub])
    assert cast.asked(minh).kind == "letter_unchecked"


def test_so_does_one_whose_household_moves_meanwhile(rosa, minh, dana, now):
    stub = store(rosa, mixed())
    splitting.split(stub, actor=dana, now=now)
    move(rosa)
    let_the_worker_finish()
    assert ("Rosa" in words_of(stub), list(splitting.raised(Actor.operator()))) == (True, [stub])


def test_a_split_file_that_is_added_again_is_known_to_be_shared(rosa, minh):
    december = replace(STUB, dated=date(2026, 12, 5))
    store(minh, nameless(), december)
    split(store(rosa, nameless()))
    confirm(rosa, STUB)
    confirm(minh, december)
    assert shared() == set()
    again = store(rosa, nameless())
    assert shared() == {again}


@pytest.mark.parametrize("filed", [False, True])
def test_only_a_filed_packet_still_opens(rosa, minh, dana, now, signed_in, filed):
    stub = store(rosa, mixed())
    Document.objects.update(look="done")
    cast.run_night()
    packet = cast.asked(rosa).packet
    if filed:
        cast.click(rosa, "filed", dana)
    store_letter(minh, mixed())
    split(stub)
    confirm(rosa, STUB)
    confirm(minh, RENEWAL)
    assert shared() == set()
    assert signed_in.get(packet.get_absolute_url()).streaming == filed


def test_all_theirs_holds_until_another_household_has_the_file(rosa, minh, signed_in):
    hers, his = store(rosa, nameless()), store(minh, nameless())
    for _ in range(2):
        signed_in.post(reverse("all_theirs", args=[hers.pk]))
    let_the_worker_finish()
    assert (shared(), cast.asked(rosa).kind) == ({his}, "file_packet")
    assert sum("every page" in entry.text for entry in AuditEntry.objects.all()) == 1
    store(cast.enrol("HL-030"), nameless())
    assert hers in shared()


def test_another_site_can_do_neither(rosa, minh, outsider, client):
    hers, _ = store(rosa, nameless()), store(minh, nameless())
    client.force_login(outsider.user)
    for name in ("split_document", "all_theirs"):
        assert client.post(reverse(name, args=[hers.pk])).status_code == 404
    assert "Files to split" not in client.get(reverse("mail")).text
