"""Which stored papers are shared, and that they stay out of all that leaves the office."""

import io
from dataclasses import replace
from datetime import date
from zipfile import ZipFile

import pytest
from django.core.files.storage import default_storage
from django.urls import reverse

from cases.imports.merging import merge
from cases.lib.pdf import pages as pdf_files
from cases.lib.refusal import Refusal
from cases.messages import owed
from cases.models import Document, Packet
from cases.papers import storing
from cases.papers.mailroom import checking, photos, scan_reading
from cases.papers.reading import reader
from cases.papers.sharing import looking
from cases.papers.sharing.tending import tend
from tests import cast
from tests.cases.papers.mailroom import post
from tests.cases.papers.reading.papers import lines, pdf, picture_of
from tests.cases.papers.reading.photos import saved
from tests.cases.papers.sharing.files import (
    STUB,
    let_the_worker_finish,
    letter_for,
    mixed,
    move,
    nameless,
    shared,
    store,
    store_letter,
    stub_for,
)
from tests.pages import card_page


def test_one_file_in_two_households_is_shared_while_both_hold_it(rosa, minh, dana, now):
    hers = store(rosa, nameless())
    cast.run_night()
    draft = cast.asked(rosa).packet
    his = store(minh, nameless())
    assert shared() == {hers, his}
    assert cast.asked(rosa).kind == "paper_shared"
    storing.correct(his, STUB, True, actor=dana, now=now)
    let_the_worker_finish()
    assert shared() == set()
    assert cast.asked(rosa).packet.documents == draft.documents


def test_a_withdrawn_copy_that_was_another_paper_is_still_in_the_file(rosa, minh, dana, now):
    december = replace(STUB, dated=date(2026, 12, 5))
    hers, his = store(rosa, nameless()), store(minh, nameless(), december)
    storing.correct(his, december, True, actor=dana, now=now)
    assert shared() == {hers}


def test_a_move_does_not_hide_the_other_households_page(rosa, minh):
    stub = store(rosa, mixed())
    move(rosa)
    let_the_worker_finish()
    assert shared() == {stub}


def test_with_no_worker_a_typed_scan_is_not_confirmed_whole(rosa, minh, dana, now):
    whole = post.arrive(mixed(), dana)
    with pytest.raises(Refusal, match="Cut the paper"):
        checking.confirm(whole.proposal, rosa.household, STUB, actor=dana, now=now)


def test_a_shared_stub_is_not_hidden_by_another_earners_like_it(rosa, minh):
    store(rosa, mixed(), replace(STUB, earner="Rosa"))
    cast.paper(rosa.household, "pay_stub", earner="Luis")  # the same day and pay
    cast.run_night()
    assert cast.asked(rosa).kind == "paper_shared"


def test_one_page_or_one_households_two_papers_are_never_shared(rosa, minh):
    for row in (rosa, minh):
        store(row, post.stub())
    store(rosa, nameless())
    store(rosa, nameless(), replace(STUB, dated=date(2026, 12, 5)))
    let_the_worker_finish()
    assert (Document.objects.count(), shared()) == (5, set())


def test_the_night_looks_before_it_drafts_and_nobody_is_asked(rosa, minh, signed_in):
    stub = store(rosa, mixed())
    cast.run_night()
    assert (cast.asked(rosa).kind, Packet.objects.count()) == ("paper_shared", 0)
    assert owed.needs(cast.case(rosa)) == []
    board = signed_in.get(reverse("board")).text
    assert "cannot go in the packet" in board and "1 stored file to split" in board
    link = reverse("shared_document", args=[stub.pk])
    for page in (reverse("board"), reverse("mail"), rosa.household.get_absolute_url()):
        assert link in signed_in.get(page).text
    assert "Minh Nguyễn" in signed_in.get(link).text


def test_a_letters_deadline_stands(rosa, minh):
    store(rosa, mixed())
    letter = store_letter(minh, mixed())
    assert letter in shared()
    assert cast.case(minh).verdict.next.legal_date == date(2027, 1, 13)


def test_a_proof_that_nothing_rests_on_is_left_out_of_the_packet(rosa, minh, signed_in):
    store(rosa, post.stub())
    rent = store(rosa, mixed(), storing.Details("shelter_cost", date(2027, 1, 2)))
    cast.run_night()
    assert rent.pk not in cast.asked(rosa).packet.documents
    assert reverse("shared_document", args=[rent.pk]) in card_page(signed_in, rosa).text


@pytest.fixture
def drafted_unseen(rosa, minh):
    """As an earlier release left it."""
    stub = store(rosa, mixed())
    Document.objects.update(look="done")
    cast.run_night()
    Document.objects.update(look="due")
    return stub, cast.asked(rosa).packet


@pytest.mark.parametrize("way", ["packet", "all_packets", "portal_file", "portal_files"])
def test_a_packet_that_was_drafted_with_it_does_not_leave(rosa, drafted_unseen, signed_in, way):
    stub, packet = drafted_unseen
    args = {"packet": [packet.pk], "portal_file": [rosa.pk, stub.pk, 1], "portal_files": [rosa.pk]}
    sent = signed_in.get(reverse(way, args=args.get(way, [])))
    if way == "portal_files":
        names = ZipFile(io.BytesIO(sent.getvalue())).namelist()
        assert "00-left-out.txt" in names and not any("stub" in name for name in names)
    else:
        assert not sent.streaming
    assert cast.asked(rosa).kind == "paper_shared"


def test_a_file_that_was_missing_is_looked_at_once_it_is_back(rosa, minh, now):
    stub = store(rosa, mixed())
    default_storage.delete(stub.file.name)
    assert [tend(now), tend(now)] == [True, False]
    store(rosa, mixed())
    cast.run_night()
    assert shared() == {stub}


def test_scans_are_looked_at_a_few_pages_at_a_time_and_due_cases_first(
    rosa, minh, now, monkeypatch
):
    def scan(*pages):
        """With what OCR would give for each page."""
        data = photos.joined([saved(picture_of(pdf(page)), "JPEG") for page in pages])
        words.update(zip(pdf_files.split(data), map(reader.see, map(pdf, pages)), strict=True))
        return data

    words = {}
    monkeypatch.setattr(looking, "ocr_installed", lambda: True)
    monkeypatch.setattr(scan_reading, "see_apart", lambda files: [words[files[0]]])
    his = store(minh, scan(stub_for("Minh Nguyen"), letter_for("4410927")))
    hers = store(rosa, scan(stub_for("Rosa Vega"), letter_for("7700112")))
    found = [shared() for _ in iter(lambda: tend(now), False)]
    assert found == [set(), set(), {hers}, {hers}, {hers}, {hers, his}]


def test_what_was_read_and_checked_in_the_pile_is_not_looked_at_again(rosa, minh, dana, now):
    terms = "The rent is due on the first day of each month, and is paid to the office."
    lease = pdf(*(lines(f"Tenant: Rosa Vega\n{terms}\nPage {n} of 2") for n in (1, 2)))
    proposal = post.read(lease, dana, rosa.household)
    checking.confirm(proposal, rosa.household, storing.Details(), actor=dana, now=now)
    assert list(Document.objects.filter(confirmed=True, pages=2).values_list("look")) == [("done",)]


@pytest.mark.parametrize("both_hold_it", [False, True])
def test_two_households_that_are_merged_share_nothing(rosa, minh, dana, now, both_hold_it):
    store(rosa, mixed())
    if both_hold_it:
        store_letter(minh, mixed())
    let_the_worker_finish()
    assert shared()
    merge(minh.household_id, rosa.household_id, actor=dana, now=now)
    assert not Document.objects.filter(shared=True).exists()
