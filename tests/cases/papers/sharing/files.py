"""Files that hold several households' papers, stored whole."""

from datetime import date
from decimal import Decimal

from django.utils import timezone

from cases.ledger import edits
from cases.ledger.actors import Actor
from cases.models import Document, Proposal, Site
from cases.papers.letter_details import NoticeDetails
from cases.papers.letters import add_notice
from cases.papers.mailroom import checking, queue
from cases.papers.reading.pdfs import pdf_pages
from cases.papers.sharing.tending import tend
from cases.papers.storing import Details, add_document, store_file
from nightdesk import queueing
from tests.cases.papers.mailroom.post import LETTER, RETURN
from tests.cases.papers.reading.papers import lines, pdf

STUB = Details("pay_stub", date(2027, 1, 5), gross=Decimal(1800), frequency="monthly")
RENEWAL = NoticeDetails("snap", date(2027, 1, 4), due=date(2027, 1, 13))


def stub_for(name, paid="01/05/2027"):
    return lines(
        f"Juniper Freight LLC\nEarnings Statement\nEmployee: {name}\nPay date: {paid}\n"
        "Pay frequency: Monthly\nGross pay: $1,800.00\nFederal income tax: $120.00\n"
        "Net pay: $1,500.00"
    )


def letter_for(number):
    return lines(LETTER.format(to=f"Case number: {number}", body=RETURN))


def mixed(number="7700112"):
    """Rosa's stub, then Minh's letter."""
    return pdf(stub_for("Rosa Vega"), letter_for(number), invariant=True)


def nameless():
    return pdf(stub_for(""), stub_for("", "12/05/2026"), invariant=True)


def store(row, data, details=STUB):
    return add_document(
        row.household, data, "post.pdf", details, actor=Actor.operator(), now=timezone.now()
    )[0]


def store_letter(row, data, details=RENEWAL):
    who, now = Actor.operator(), timezone.now()
    scan = store_file(data, "post.pdf", row.household.site, actor=who, now=now)
    add_notice(row.household, details, actor=who, now=now, document=scan)
    return scan


def piece(kind):
    return Proposal.objects.filter(kind=kind, state=Proposal.State.READ).earliest("pk")


def confirm(row, details):
    kind = "notice" if isinstance(details, NoticeDetails) else details.kind
    checking.confirm(
        piece(kind), row.household, details, actor=Actor.operator(), now=timezone.now()
    )
    queueing.settle()


def move(row):
    row.household.site = Site.objects.create(name="North")
    edits.save(row.household, ["site"], actor=Actor.operator(), now=timezone.now())


def shared():
    return set(Document.objects.filter(shared=True, withdrawn=False))


def let_the_worker_finish():
    while queue.read_next() or tend(timezone.now()):
        pass
    queueing.settle()


def words_in(data):
    return " ".join(word.text for page in pdf_pages(data) for word in page.words)
