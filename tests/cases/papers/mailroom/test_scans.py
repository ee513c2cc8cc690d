import io
import subprocess
import zipfile
from datetime import date
from decimal import Decimal

import pytest
from pypdf import PdfReader

from cases.ledger.actors import Actor
from cases.lib import storage
from cases.lib.refusal import Refusal
from cases.models import Document, Notice, Proposal, Role, Scan, ScanPage, Site, User
from cases.office.retention.erasing import erase
from cases.office.retention.exporting import export
from cases.papers.letter_details import NoticeDetails
from cases.papers.mailroom import checking, page_acts, pile, queue, scan_progress, scan_reading
from cases.papers.mailroom.arranging import PagesChanged
from cases.papers.mailroom.receiving import Rejected
from cases.papers.reading import reader
from cases.papers.storing import Details
from tests.cases.papers.mailroom import days_post as day
from tests.cases.papers.mailroom.days_post import BLANK, cut, layout, paper_at, press
from tests.cases.papers.mailroom.post import arrive, read_all

STUB = Details("pay_stub", date(2027, 1, 5), gross=Decimal(1800), frequency="monthly")
LETTER = NoticeDetails("snap", date(2027, 1, 4), due=date(2027, 1, 15))


@pytest.fixture
def homes(now, dana):
    return {row.household.last_name: row.household for row in day.households()}


def text_of(data):
    return " ".join(page.extract_text() for page in PdfReader(io.BytesIO(data)).pages)


def stored():
    storage_ = storage.default_storage
    return {
        f"{top}/{folder}/{name}"
        for top in filter(storage_.exists, ("documents", "scans"))
        for folder in storage_.listdir(top)[0]
        for name in storage_.listdir(f"{top}/{folder}")[1]
    }


def test_each_paper_is_its_own_pages_read_by_itself_and_matched(homes, dana):
    scan = cut(dana)
    assert layout(scan) == [[1, 2], [3], [5], [7], [9], [11]]
    papers = list(Proposal.objects.order_by("pk"))
    owners = ["Vega", "Tran", "Okafor", "Vega", "Tran", "Okafor"]
    assert [x.matches[0][0] for x in papers] == [homes[name].pk for name in owners]
    for paper, name in zip(papers, owners, strict=True):
        text = text_of(paper.document.file.read())
        assert {family for family in homes if family in text} == {name}
    assert [x.due for x in papers if x.due] == [date(2027, 1, 15), date(2027, 1, 20)]
    assert Notice.objects.filter(confirmed=False).count() == 2
    assert stored() == set(storage.names_in_use())


def test_a_letter_and_two_stubs_from_one_household_stay_theirs(homes, dana):
    pages = day.letter("Vega"), day.stub("Vega"), day.stub("Vega", "12/05/2026")
    cut(dana, *pages, household=homes["Vega"])
    assert [x.proposal.kind for x in homes["Vega"].documents.all()] == ["notice", *["pay_stub"] * 2]


def test_another_households_page_leaves_the_file_that_it_was_added_to(homes, dana):
    cut(dana, day.stub("Vega"), day.stub("Tran"), day.letter("Okafor"), household=homes["Vega"])
    found = [x.household for x in Document.objects.all()]
    assert found == [homes["Vega"], None, homes["Okafor"]]


def test_one_paper_keeps_its_file_as_it_came(homes, dana):
    pages = day.letter("Vega", of=2), day.rights()
    cut(dana, *pages)
    assert Document.objects.get().file.read() == day.scan(*pages)
    assert not scan_progress.worth_showing(dana)


def test_what_a_person_calls_one_paper_is_not_cut(homes, dana):
    assert layout(cut(dana, day.stub("Vega"), day.bill("Vega"), uncut=True)) == [[1, 2]]


def test_the_same_scan_again_is_refused(homes, dana):
    cut(dana)
    with pytest.raises(Rejected, match="already"):
        arrive(day.whole_post(), dana)


def test_a_long_scan_shows_progress_gives_way_and_leaves_no_page_unread(homes, dana):
    stubs = [day.stub("Vega", f"{1 + n // 28:02}/{1 + n % 28:02}/2026") for n in range(33)]
    arrive(day.scan(*stubs, day.letter("Tran")), dana)
    queue.read_next()
    assert [(x.read, x.length) for x in scan_progress.worth_showing(dana)] == [(25, 34)]
    photo = arrive(day.scan(day.letter("Okafor")), dana)
    queue.read_next()
    assert not Proposal.objects.get(pk=photo.pk).pending
    read_all()
    assert pile.unchecked(dana).filter(kind="pay_stub").count() == 33
    assert homes["Tran"].enrollments.get().notices.get().due == date(2027, 1, 15)


def test_a_page_that_crashes_the_reader_does_not_stop_the_rest(homes, dana, monkeypatch):
    def see(files):
        if any("Okafor" in text_of(file) for file in files):
            raise subprocess.CalledProcessError(-11, "reader")
        return list(map(reader.see, files))

    monkeypatch.setattr(scan_reading, "see_apart", see)
    scan = cut(dana, day.stub("Vega"), day.bill("Okafor"), day.letter("Tran"))
    assert paper_at(scan, 3).due == date(2027, 1, 15)
    assert not scan.pages.filter(document=None)


def test_join_cut_turn_drop_and_keep(homes, dana):
    scan = cut(dana, day.letter("Vega", of=2), day.rights(), day.stub("Vega"), BLANK)
    steps = [
        ("join", 3, [[1, 2, 3]]),
        ("drop", 2, [[1, 3]]),
        ("keep", 2, [[1, 2, 3]]),
        ("drop", 3, [[1, 2]]),
        ("keep", 3, [[1, 2, 3]]),
        ("cut", 2, [[1], [2, 3]]),
        ("keep", 4, [[1], [2, 3], [4]]),
        ("drop", 2, [[1], [3], [4]]),
        ("turn", 4, [[1], [3], [4]]),
    ]
    for act, number, expected in steps:
        press(scan, act, number, dana)
        read_all()
        assert layout(scan) == expected
        assert [x.pages for x in Document.objects.all()] == list(map(len, expected))
        assert Notice.objects.get().due == date(2027, 1, 15)
    assert PdfReader(paper_at(scan, 4).document.file).pages[0].rotation == 90
    assert paper_at(scan, 3).kind == "pay_stub"
    assert stored() == set(storage.names_in_use())


def test_a_cut_made_while_it_is_read_stands_and_the_rest_is_still_cut(homes, dana):
    pages = day.letter("Vega", of=2), day.rights(), day.stub("Tran"), day.bill("Okafor")
    checking.scans.take_apart(arrive(day.scan(*pages), dana))
    press(Scan.objects.get(), "cut", 2, dana)
    read_all()
    assert layout(Scan.objects.get()) == [[1], [2], [3], [4]]


def test_a_click_from_a_stale_page_changes_nothing(homes, dana, now):
    scan = cut(dana)
    seen = day.spots(scan)
    press(scan, "turn", 3, dana)
    checking.confirm(paper_at(scan, 7), homes["Vega"], STUB, actor=dana, now=now)
    for act, number in [("turn", 3), ("join", 5), ("drop", 7), ("join", 9)]:
        with pytest.raises(PagesChanged):
            page_acts.do(scan, act, number, seen[number].offers[act], actor=dana, now=now)
    page_acts.do(scan, "cut", 2, seen[2].offers["cut"], actor=dana, now=now)
    assert layout(scan) == [[1], [2], [3], [5], [9], [11]]


def test_a_paper_that_was_cut_since_she_opened_it_is_not_confirmed(homes, dana, now):
    scan = cut(dana)
    opened = Proposal.objects.select_related("document").get(pk=paper_at(scan, 1).pk)
    press(scan, "cut", 2, dana)
    with pytest.raises(PagesChanged):
        checking.confirm(opened, homes["Vega"], LETTER, actor=dana, now=now)


def test_a_reading_of_the_old_pages_is_not_recorded(homes, dana, now):
    scan = cut(dana)
    checking.read_again(paper_at(scan, 1), actor=dana, now=now)
    slow = queue.claim(now)
    press(scan, "drop", 1, dana)
    assert queue.claim(now).pk == slow.pk
    queue.record(slow, slow.reading, now)
    assert Proposal.objects.get(pk=slow.pk).pending


def test_a_volunteer_drops_only_blank_pages_and_another_site_nothing(homes, dana):
    scan = cut(dana)
    val = Actor.of(User.objects.create_user("val", role=Role.VOLUNTEER))
    press(scan, "keep", 4, val)
    press(scan, "drop", 4, val)
    with pytest.raises(Refusal, match="ask a caseworker"):
        press(scan, "drop", 3, val)
    elsewhere = User.objects.create_user("eve", site=Site.objects.create(name="North"))
    with pytest.raises(Refusal, match="another site"):
        press(scan, "turn", 3, Actor.of(elsewhere))


def test_the_scan_is_kept_until_every_page_is_placed(homes, dana, now):
    scan = cut(dana, day.stub("Vega"), BLANK, day.bill("Tran"), day.letter("Okafor"))
    checking.confirm(paper_at(scan, 1), homes["Vega"], STUB, actor=dana, now=now)
    press(scan, "drop", 3, dana)
    assert [page.number for page in ScanPage.objects.all()] == [3, 4]
    checking.confirm(paper_at(scan, 4), homes["Okafor"], LETTER, actor=dana, now=now)
    assert not Scan.objects.exists()
    assert stored() == set(storage.names_in_use())
    dropped = pile.aside(dana).get()
    assert (dropped.closed_by, dropped.document.pages) == (dana.name, 1)
    checking.read_again(dropped, actor=dana, now=now)
    read_all()
    assert pile.unchecked(dana).get().kind == "utility_bill"


def test_an_export_and_an_erasure_touch_only_that_households_pages(homes, dana, now):
    scan, operator, out = cut(dana), Actor.operator(), io.BytesIO()
    checking.confirm(paper_at(scan, 7), homes["Vega"], STUB, actor=dana, now=now)
    export(homes["Vega"], out, actor=operator, now=now)
    with zipfile.ZipFile(out) as zipped:
        files = [zipped.read(name) for name in zipped.namelist()]
    told = " ".join(text_of(x) if x.startswith(b"%PDF") else x.decode() for x in files)
    assert {family for family in homes if family in told} == {"Vega"}
    erase(homes["Vega"], actor=operator, now=now)
    assert layout(scan) == [[3], [5], [9], [11]]
    left = " ".join(text_of(storage.default_storage.open(name).read()) for name in stored())
    assert {family for family in homes if family in left} == {"Tran", "Okafor"}
