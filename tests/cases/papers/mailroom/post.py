"""Made-up mail, and the steps that take it through the mailroom."""

from django.utils import timezone

from cases.models import Proposal
from cases.papers.mailroom import queue, scan_reading
from cases.papers.mailroom.receiving import receive
from tests.cases.papers.reading.papers import lines, pdf

LETTER = """Alder County Human Services
Notice date: January 4, 2027
{to}

It is time to renew your SNAP benefits

{body}
"""
RETURN = "Return the renewal form by January 13, 2027."


def letter(body=RETURN, to="Case number: 4410927"):
    return pdf(lines(LETTER.format(to=to, body=body)), size=11, invariant=True)


def stub_page(paid="01/05/2027", gross="1,800.00"):
    return lines(
        f"Juniper Freight LLC\nEarnings Statement\nPay date: {paid}\nPay frequency: Monthly\n"
        f"Gross pay: ${gross}\nFederal income tax: $120.00\nNet pay: $1,500.00"
    )


def stub(**values):
    return pdf(stub_page(**values), invariant=True)


def arrive(data, actor, household=None, name="paper.pdf", **options):
    return receive(
        data, name, site=actor.site, household=household, actor=actor, now=timezone.now(), **options
    )


def read(data, actor, household=None, name="paper.pdf", assistant=None, **options):
    document = arrive(data, actor, household, name, **options)
    assert queue.read_next(assistant)
    return Proposal.objects.get(pk=document.pk)


def read_all():
    while queue.read_next():
        pass


def read_in_this_process(monkeypatch):
    """Saves starting Python for each paper, and loading OCR for a PDF that lacks a value."""
    from cases.papers.reading import reader

    monkeypatch.setattr(reader, "ocr_installed", lambda: False)
    monkeypatch.setattr(queue, "read_apart", lambda data, *how: reader.read(data, "A", None, *how))
    monkeypatch.setattr(scan_reading, "see_apart", lambda files: list(map(reader.see, files)))
