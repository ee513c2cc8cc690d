"""Neither touches another household's pages."""

import io
from dataclasses import replace
from zipfile import ZipFile

import pytest
from django.urls import reverse

from cases.ledger.actors import Actor
from cases.ledger.audit import verify
from cases.models import Document, Proposal, Role, User
from cases.office.retention import erasing, exporting
from cases.papers.mailroom import checking, photos, pile, scan_reading
from cases.papers.reading import reader
from tests import cast
from tests.cases.papers.mailroom import post
from tests.cases.papers.reading.papers import pdf, picture_of
from tests.cases.papers.reading.photos import saved
from tests.cases.papers.sharing.files import (
    let_the_worker_finish,
    letter_for,
    mixed,
    nameless,
    shared,
    store,
    stub_for,
    words_in,
)


@pytest.fixture
def dana(db):
    return Actor.of(User.objects.create_user("dana", role=Role.SUPERVISOR))


def exported(row, actor, now):
    out = io.BytesIO()
    exporting.export(row.household, out, actor=actor, now=now)
    with ZipFile(out) as zipped:
        files = {name: zipped.read(name) for name in zipped.namelist()}
    return {k: words_in(v) if k.endswith(".pdf") else v.decode() for k, v in files.items()}


def test_an_export_leaves_out_the_file_and_its_packet_and_says_so(rosa, minh, dana, now):
    store(rosa, mixed())
    Document.objects.update(look="done")
    cast.run_night()
    cast.click(rosa, "filed", dana)
    Document.objects.update(look="due")
    files = exported(rosa, dana, now)
    assert not any("7700112" in text for text in files.values())
    assert files["left-out.txt"].splitlines()[1:] == [
        "Pay stub, 01/05/2027",
        "Packet of 01/08/2027",
    ]
    assert sum(name.endswith(".pdf") for name in files) == 1


def test_so_it_does_with_a_file_that_is_not_cut_yet(rosa, minh, dana, now):
    post.arrive(mixed(), dana, rosa.household)
    assert not any("7700112" in text for text in exported(rosa, dana, now).values())


def test_and_with_a_scan_that_was_set_aside(rosa, minh, dana, now, monkeypatch):
    typed = pdf(stub_for("Rosa Vega")), pdf(letter_for("7700112"))
    by_ocr = [replace(reader.see(page), by_ocr=True) for page in typed]
    monkeypatch.setattr(scan_reading, "see_apart", lambda _: by_ocr)
    pictures = photos.joined([saved(picture_of(page), "JPEG") for page in typed])
    paper = post.arrive(pictures, dana, rosa.household, uncut=True)
    post.read_all()
    checking.set_aside(Proposal.objects.get(pk=paper.pk), actor=dana, now=now)
    assert paper.file.name not in exported(rosa, dana, now)


def test_the_other_copy_stays_shared_once_a_household_is_erased(rosa, minh, dana, now, signed_in):
    hers, _ = store(rosa, nameless()), store(minh, nameless())
    address = reverse("erase_household", args=[minh.household_id])
    assert "Their pages stay in 1 file" in signed_in.get(address).text
    assert "stay in 1 file" in signed_in.post(address, {"code": "HL-009"}, follow=True).text
    store(rosa, nameless())
    let_the_worker_finish()
    assert (shared(), list(verify.file_damage())) == ({hers}, [])


@pytest.mark.parametrize("checked", [False, True])
def test_pages_that_only_the_erased_household_held_go_to_the_pile(rosa, minh, dana, now, checked):
    if checked:
        store(rosa, mixed())
    else:
        post.arrive(mixed(), dana, rosa.household)
    assert erasing.erase(rosa.household, actor=dana, now=now).files == 1
    let_the_worker_finish()
    assert (cast.asked(minh).kind, pile.unchecked(dana).count()) == ("letter_unchecked", 2)


def test_erasure_tells_of_pages_in_another_households_paper(rosa, minh, dana, now):
    stub = store(rosa, mixed())
    assert erasing.erase(minh.household, actor=dana, now=now).files == 1
    assert shared() == {stub}
