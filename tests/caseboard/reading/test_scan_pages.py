import io

import pytest
from django.urls import reverse
from PIL import Image, ImageChops

from cases.models import Document, Proposal, Scan
from cases.papers import limits
from cases.papers.mailroom import checking, scans
from cases.papers.reading.reader import page_image
from tests.cases.papers.mailroom import days_post as day
from tests.cases.papers.mailroom import post
from tests.cases.papers.mailroom.days_post import BLANK, layout, paper_at, press


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    post.read_in_this_process(monkeypatch)


@pytest.fixture
def scan(now, dana):
    day.households()
    post.arrive(day.scan(BLANK, day.letter("Vega"), BLANK, day.stub("Tran"), BLANK), dana)
    post.read_all()
    return Scan.objects.get()


def check_url(paper):
    return reverse("check_document", args=[paper.pk])


def test_a_click_works_without_scripts_and_a_second_is_refused(signed_in, scan):
    click = {"act": f"join:4:{day.spots(scan)[4].offers['join']}"}
    assert "1 paper." in signed_in.post(scan.get_absolute_url(), click).text
    for again in (click, {"act": "cut:" + "9" * 30}, {}):
        assert "changed or checked since" in signed_in.post(scan.get_absolute_url(), again).text
    assert layout(scan) == [[2, 4]]


def test_each_left_out_page_is_shown_with_one_paper(signed_in, scan):
    shown = [signed_in.get(check_url(paper_at(scan, n))).context["left_out"] for n in (2, 4)]
    assert [[page.number for page in pages] for pages in shown] == [[1, 3], [5]]


def test_a_paper_recut_by_a_colleague_is_neither_confirmed_nor_set_aside(signed_in, scan, dana):
    paper = paper_at(scan, 2)
    page = signed_in.get(check_url(paper)).context
    typed = {name: value for name, value in page["form"].initial.items() if value}
    typed |= {"household": page["household"].pk, "seen": paper.document.sha256}
    press(scan, "turn", 2, dana)
    post.read_all()
    assert "pages have been changed" in signed_in.post(check_url(paper), typed, follow=True).text
    assert signed_in.post(reverse("set_aside", args=[paper.pk]), typed).status_code == 400
    assert Proposal.objects.get(pk=paper.pk).state == "read"


def test_two_households_letters_joined_ask_to_be_cut(signed_in, now, dana):
    day.households()
    scan = day.cut(dana, day.letter("Vega"), day.letter("Tran"))
    press(scan, "join", 2, dana)
    post.read_all()
    assert "Cut it into their papers" in signed_in.get(check_url(paper_at(scan, 1))).text


def test_a_letter_without_the_date_it_is_sent_for_says_so(signed_in, rosa, dana):
    paper = post.read(post.letter("Return the renewal form soon."), dana)
    assert "None was read" in signed_in.get(check_url(paper)).text


def test_skip_leads_to_the_next_paper_and_leaves_this_one(signed_in, scan):
    first, second = paper_at(scan, 2), paper_at(scan, 4)
    assert signed_in.get(f"{check_url(first)}?skip").url == check_url(second)
    assert layout(scan) == [[2], [4]]


def test_a_turned_page_is_shown_as_its_paper_has_it(signed_in, scan, dana):
    press(scan, "turn", 4, dana)
    paper = paper_at(scan, 4)
    shown = signed_in.get(reverse("document_page", args=[paper.pk, 1])).content
    one, other = (
        Image.open(io.BytesIO(x)).reduce(16)
        for x in (shown, page_image(paper.document.file.read(), 1, 0))
    )
    assert one.width > one.height
    assert ImageChops.difference(one, other).convert("L").getextrema()[1] < 40


def test_a_paper_read_before_scans_were_cut_is_cut_on_request(signed_in, now, dana, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(scans, "take_apart", lambda document: None)
        paper = post.read(day.scan(day.stub("Vega"), day.bill("Tran")), dana)
    answer = signed_in.post(reverse("cut_document", args=[paper.pk]), follow=True)
    assert "Read 0 of 2 pages" in answer.text
    post.read_all()
    assert layout(Scan.objects.get()) == [[1], [2]]


def test_a_finished_scan_says_so(signed_in, scan, dana, now):
    for number in (2, 4):
        checking.set_aside(paper_at(scan, number), actor=dana, now=now)
    assert "has been placed" in signed_in.get(scan.get_absolute_url(), follow=True).text


def test_mail_takes_more_than_one_paper_may_hold_but_not_as_one_paper(signed_in, rosa):
    def add(sides):
        file = io.BytesIO(day.scan(*[BLANK] * sides))
        file.name = "post.pdf"
        return signed_in.post(reverse("mail"), {"files": file}, follow=True).text

    assert "more than 200 pages" in add(limits.MAX_SCAN_PAGES + 1)
    assert "Added 1 file" in add(limits.MAX_PAGES + 1)
    typed = {"kind": "other", "household": rosa.household_id}
    assert "Cut it first" in signed_in.post(check_url(Document.objects.get()), typed).text
