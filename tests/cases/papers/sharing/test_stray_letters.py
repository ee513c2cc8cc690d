"""A letter in another household's stored file."""

from datetime import date

import pytest
from django.urls import reverse

from cases.imports.merging import merge
from cases.models import Notice
from cases.papers import storing
from cases.papers.sharing import splitting
from tests import cast
from tests.cases.papers.reading.papers import pdf
from tests.cases.papers.sharing import files
from tests.cases.papers.sharing.files import RENEWAL, STUB, let_the_worker_finish, mixed, store


@pytest.fixture
def stub(rosa, minh):
    paper = store(rosa, mixed())
    let_the_worker_finish()
    return paper


def test_it_raises_its_case_and_shows_nothing_of_the_holder(stub, minh, signed_in):
    assert cast.asked(minh).kind == "letter_unchecked"
    assert cast.case(minh).verdict.next.legal_date == Notice.objects.get().due == date(2027, 1, 13)
    page = signed_in.get(minh.household.get_absolute_url()).text
    assert "Split its file" in page
    assert not any(x in page for x in ("Vega", stub.name, stub.get_absolute_url()))


def test_it_stays_raised_until_its_piece_is_checked(stub, minh, dana, now):
    splitting.split(stub, actor=dana, now=now)
    assert cast.asked(minh).kind == "letter_unchecked"
    let_the_worker_finish()
    files.confirm(minh, RENEWAL)
    assert [notice.confirmed for notice in Notice.objects.all()] == [True]


def test_it_outlasts_the_holders_paper_until_that_is_all_theirs(stub, minh, dana, now, signed_in):
    storing.correct(stub, STUB, True, actor=dana, now=now)
    let_the_worker_finish()
    assert cast.asked(minh).kind == "letter_unchecked"
    assert reverse("shared_document", args=[stub.pk]) in signed_in.get(reverse("mail")).text
    splitting.all_theirs(stub, actor=dana, now=now)
    assert cast.lane(minh) == "quiet"


def test_it_follows_a_merge(stub, minh, dana, now):
    kept = cast.enrol("HL-030", ends=date(2027, 6, 30))
    merge(kept.household_id, minh.household_id, actor=dana, now=now)
    let_the_worker_finish()
    assert cast.asked(kept).kind == "letter_unchecked"


def test_a_stub_raises_nothing(rosa, minh):
    paper = store(rosa, pdf(files.stub_for("Rosa Vega"), files.stub_for("Minh Nguyen")))
    let_the_worker_finish()
    assert (files.shared(), cast.lane(minh)) == ({paper}, "quiet")
