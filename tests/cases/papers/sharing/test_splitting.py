"""Split it, or it is all theirs."""

from dataclasses import replace
from datetime import date

import pytest
from django.core.files.storage import default_storage
from django.urls import reverse

from cases.ledger.audit import verify
from cases.lib.refusal import Refusal
from cases.messages import owed
from cases.models import AuditEntry, Document, Notice, Proposal
from cases.papers import storing
from cases.papers.mailroom import checking, pile
from cases.papers.sharing import splitting
from tests import cast
from tests.cases.papers.reading.papers import pdf
from tests.cases.papers.sharing.files import (
    STUB,
    let_the_worker_finish,
    letter_for,
    mixed,
    nameless,
    shared,
    store,
    store_letter,
    stub_for,
    words_in,
)


def test_each_paper_takes_its_own_pages_and_nothing_is_typed_again(rosa, minh, dana, signed_in):
    stub, letter = store(rosa, mixed(), replace(STUB, earner="Rosa")), store_letter(minh, mixed())
    signed_in.post(reverse("split_document", args=[stub.pk]))
    assert signed_in.get(letter.get_absolute_url()).status_code == 400
    assert owed.needs(cast.case(rosa)) == []
    assert "split already" in signed_in.post(reverse("split_document", args=[letter.pk])).text
    let_the_worker_finish()
    assert (shared(), list(pile.unchecked(dana))) == (set(), [])
    hers, his = (words_in(signed_in.get(x.get_absolute_url()).getvalue()) for x in (stub, letter))
    assert "Rosa" in hers and "7700112" not in hers and "7700112" in his and "Rosa" not in his
    assert Document.objects.get(pk=stub.pk).earner == "Rosa"
    assert [(x.document, x.confirmed) for x in Notice.objects.all()] == [(letter, True)]
    assert "7700112" not in words_in(cast.asked(rosa).packet.file.read())
    assert not default_storage.exists(stub.file.name)
    assert [*verify.chain_damage(), *verify.file_damage()] == []


def test_a_letter_that_nobody_had_checked_raises_its_case(rosa, minh, dana, now):
    splitting.split(store(rosa, mixed()), actor=dana, now=now)
    let_the_worker_finish()
    assert (cast.asked(rosa).kind, cast.asked(minh).kind) == ("file_packet", "letter_unchecked")


def test_a_piece_that_is_not_plain_is_checked_by_hand(rosa, minh, dana, now):
    data = pdf(stub_for("Rosa Vega", "01/06/2027"), letter_for("7700112"))
    old = store(rosa, data)
    splitting.split(old, actor=dana, now=now)
    let_the_worker_finish()
    assert (cast.asked(rosa).kind, owed.needs(cast.case(rosa))) == ("paper_shared", [])
    stub, letter = (Proposal.objects.get(kind=kind) for kind in ("pay_stub", "notice"))
    details = replace(STUB, dated=date(2027, 1, 6))
    checking.confirm(stub, rosa.household, details, actor=dana, now=now)
    checking.set_aside(letter, actor=dana, now=now)
    let_the_worker_finish()
    assert stub.pk in cast.asked(rosa).packet.documents
    with pytest.raises(Refusal, match="stays withdrawn"):
        storing.correct(old, STUB, False, actor=dana, now=now)


@pytest.mark.parametrize("filed", [False, True])
def test_only_a_filed_packet_still_opens(rosa, minh, dana, now, signed_in, filed):
    stub = store(rosa, mixed())
    Document.objects.update(look="done")
    cast.run_night()
    packet = cast.asked(rosa).packet
    if filed:
        cast.click(rosa, "filed", dana)
    store_letter(minh, mixed())
    splitting.split(stub, actor=dana, now=now)
    let_the_worker_finish()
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
    assert "To split" not in client.get(reverse("mail")).text
