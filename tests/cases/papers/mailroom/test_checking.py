from datetime import date, timedelta
from decimal import Decimal

import pytest
from django.core.files.storage import default_storage
from PIL import Image
from pypdf import PdfReader

from cases.ledger.audit.verify import chain_damage, file_damage
from cases.lib.readings import PageText, Reading
from cases.lib.refusal import Refusal
from cases.models import Document, Notice, Proposal
from cases.papers.letter_details import NoticeDetails
from cases.papers.mailroom import checking, pile, queue
from cases.papers.mailroom.receiving import Rejected
from cases.papers.storing import Details, correct
from nightdesk import queueing
from tests.cases.papers.mailroom.post import arrive, letter, read, stub, stub_page
from tests.cases.papers.reading.papers import pdf, picture_of
from tests.cases.papers.reading.photos import saved
from tests.cast import enrol, lane, paper, run_night
from tests.samples import edited

STUB = Details("pay_stub", date(2027, 1, 5), gross=Decimal(1800), frequency="monthly")
NOTICE = NoticeDetails("snap", date(2027, 1, 4), due=date(2027, 1, 14))


def test_a_confirmed_stub_takes_its_case_to_a_packet_at_once(now, dana):
    row = enrol()
    paper(row.household, "signed_form")
    run_night()
    checking.confirm(read(stub(), dana), row.household, STUB, actor=dana, now=now)
    queueing.settle()
    assert (lane(row), pile.unchecked(dana).count()) == ("ready", 0)
    assert Proposal.objects.get().result is None


def test_the_corrected_date_replaces_the_one_that_was_read(rosa, dana, now):
    checking.confirm(read(letter(), dana), rosa.household, NOTICE, actor=dana, now=now)
    rosa.refresh_from_db()
    assert (rosa.act_by, Notice.objects.get().confirmed) == (date(2027, 1, 14), True)


def test_giving_a_letter_to_another_household_lowers_the_first(rosa, minh, dana, now):
    checking.confirm(read(letter(), dana), minh.household, NOTICE, actor=dana, now=now)
    assert (lane(rosa), lane(minh)) == ("quiet", "not_worked")
    assert list(chain_damage()) == []


def test_an_approval_begins_the_next_cycle(now, dana):
    row = enrol()
    approval = NoticeDetails("snap", date(2027, 1, 4), "approval", ends=date(2028, 1, 31))
    checking.confirm(read(letter(), dana), row.household, approval, actor=dana, now=now)
    assert (lane(row), row.renewals.get().next_ends) == ("quiet", date(2028, 1, 31))


def test_the_second_of_two_people_is_told_who_was_first(rosa, dana, luis, now):
    proposal = read(stub(), dana)
    checking.confirm(proposal, rosa.household, STUB, actor=dana, now=now)
    with pytest.raises(checking.AlreadyChecked, match="Dana"):
        checking.set_aside(proposal, actor=luis, now=now)


def test_an_outsider_can_neither_take_a_paper_nor_plant_one(rosa, dana, outsider, now):
    theirs = enrol("X-1", site=outsider.site).household
    for proposal, household in [
        (read(stub(), dana), theirs),
        (read(stub(), outsider), rosa.household),
    ]:
        with pytest.raises(Refusal):
            checking.confirm(proposal, household, STUB, actor=outsider, now=now)
    assert not Document.objects.filter(confirmed=True).exists()


def test_a_refused_confirmation_leaves_the_case_raised(rosa, dana, now):
    details = NoticeDetails("snap", date(2027, 1, 4), due=date(2026, 1, 14))
    with pytest.raises(Refusal, match="before"):
        checking.confirm(read(letter(), dana), rosa.household, details, actor=dana, now=now)
    assert (lane(rosa), pile.unchecked(dana).count()) == ("needs_you", 1)


def test_each_stub_in_one_file_is_offered_in_turn(rosa, dana, now):
    proposal = read(pdf(stub_page(), stub_page("12/05/2026", "1,750.00")), dana, uncut=True)
    second = checking.confirm(proposal, rosa.household, STUB, actor=dana, now=now, another=True)
    values = second.proposal.reading.values
    assert (second.confirmed, values["gross"].value) == (False, "1750.00")
    assert values["gross"].places[0].page == 2


def test_a_paper_set_aside_counts_for_nothing_until_it_is_put_back(rosa, dana, now):
    proposal = read(letter(), dana)
    checking.set_aside(proposal, actor=dana, now=now)
    assert (lane(rosa), pile.unchecked(dana).count()) == ("quiet", 0)
    checking.read_again(proposal, actor=dana, now=now)
    queue.read_next()
    assert (lane(rosa), pile.unchecked(dana).count()) == ("needs_you", 1)


def test_editing_is_no_way_round_checking(rosa, dana, now):
    with pytest.raises(Refusal, match="Nobody has checked"):
        correct(read(stub(), dana, rosa.household).document, STUB, False, actor=dana, now=now)


def test_only_papers_of_no_household_are_deleted_a_month_after_being_set_aside(rosa, dana, now):
    stray, own = read(stub(), dana), read(letter(), dana)
    for proposal in (stray, own):
        checking.set_aside(proposal, actor=dana, now=now)
    name = stray.document.file.name
    checking.empty_tray(now + timedelta(29))
    assert Document.objects.count() == 2
    checking.empty_tray(now + timedelta(31))
    assert (Document.objects.get().pk, default_storage.exists(name)) == (own.pk, False)


def test_a_sideways_photo_is_kept_upright_and_still_known_if_sent_again(
    rosa, dana, now, django_capture_on_commit_callbacks
):
    sideways = saved(picture_of(stub()).rotate(90, expand=True), "JPEG")
    name = arrive(sideways, dana).file.name
    queue.record(queue.claim(now), Reading(pages=[PageText(1, True, "", [], 1.3)]), now)
    with django_capture_on_commit_callbacks(execute=True):
        checking.confirm(Proposal.objects.get(), rosa.household, STUB, actor=dana, now=now)
    with Document.objects.get().file.open() as file:
        photo = Image.open(file).convert("L")
    assert photo.crop((0, 0, 600, 400)).getextrema()[0] < 80 and photo.height > photo.width
    assert (list(file_damage()), default_storage.exists(name)) == ([], False)
    with pytest.raises(Rejected, match="already"):
        arrive(sideways, dana)


def test_a_sideways_scan_is_kept_upright_for_each_paper_in_it(rosa, dana, now):
    proposal = read(edited(stub(), lambda writer: writer.pages[0].rotate(90)), dana)
    second = checking.confirm(proposal, rosa.household, STUB, actor=dana, now=now, another=True)
    assert {document.sha256 for document in Document.objects.all()} == {second.sha256}
    assert (PdfReader(second.file).pages[0].rotation, second.proposal.reading.turns) == (0, [0])
