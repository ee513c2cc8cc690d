"""The morning's post: a scan comes, its pages are rearranged, and its papers are checked."""

from decimal import Decimal
from functools import partial

from cases.models import Document, Proposal, Scan
from cases.papers.letter_details import NoticeDetails
from cases.papers.mailroom import checking, page_acts, pile
from cases.papers.storing import Details
from tests.cases.ledger.stateful.sharing_acts import read_and_look
from tests.cases.papers.mailroom import days_post, post


def _each_paper_is_its_own_pages():
    for scan in Scan.objects.all():
        for pages in days_post.layout(scan):
            assert days_post.paper_at(scan, pages[0]).document.pages == len(pages)
    unchecked = Document.objects.filter(proposal__state=Proposal.State.READ, withdrawn=False)
    assert not unchecked.filter(scan_pages=None).exists()


def scan_comes(office):
    letter = days_post.letter("Vega", f"{office.day(2, 30):%B %d, %Y}", of=2)
    pages = letter, days_post.rights(), days_post.stub("Vega"), days_post.BLANK
    post.arrive(days_post.scan(*pages), office.dana, office.a_case().household)
    read_and_look(office)
    for _ in range(office.chance.randrange(4)):
        office.pick([rearrange, rearrange, check_a_paper])(office)


def rearrange(office):
    if not (scan := Scan.objects.last()):
        return
    number, spot = office.pick(days_post.spots(scan).items())
    act, seen = office.pick(spot.offers.items())
    office.say(act, number)
    press = partial(page_acts.do, scan, act, number, seen, actor=office.someone())
    office.now_or_later(lambda: press(now=office.now) and None)
    if office.maybe(0.8):
        read_and_look(office)
    _each_paper_is_its_own_pages()


def check_a_paper(office):
    if not (papers := pile.unchecked(office.dana).filter(state=Proposal.State.READ)):
        return
    paper, home = office.pick(papers), office.a_case().household
    details = Details("pay_stub", office.day(-9, 0), gross=Decimal(900), frequency="monthly")
    if paper.kind == "notice":
        details = NoticeDetails("snap", office.today, due=office.day(2, 30))
    aside = partial(checking.set_aside, paper)
    press = aside if office.maybe(0.2) else partial(checking.confirm, paper, home, details)
    office.say(press.func.__name__, paper.document.name)
    office.now_or_later(lambda: press(actor=office.dana, now=office.now) and None)
    _each_paper_is_its_own_pages()
