from dataclasses import replace

import pytest

from cases.lib.page_layout import Page
from cases.papers.reading.cutting import propose
from cases.papers.reading.pdfs import pdf_pages
from tests.cases.papers.reading.papers import lines, pay_stub, pdf

BLANK = None
FILLER = "We looked at what you told us about your household and the income that it has.\n"
RIGHTS = """Alder County Human Services
Office of Hearings, PO Box 12, Alder, OH 43001
Your Right to a State Hearing
If you think that we are wrong, you may ask for a hearing within 90 days.
"""


def letter(name="Rosa Vega", case="4410927", day="March 3, 2027", body=FILLER):
    return f"""Alder County Human Services
Notice date: {day}
Case number: {case}
{name}
12 Elm St
Alder, OH 43001
Dear {name}:
It is time to renew your SNAP benefits, so please read all of this.
{body}"""


def translation(name="Rosa Vega", case="4410927"):
    return f"""Servicios Humanos del Condado de Alder
Fecha del aviso: 3 de marzo de 2027
Número de caso: {case}
{name}
12 Elm St
Alder, OH 43001
Estimada {name}:
Es hora de renovar sus beneficios de SNAP, por lo que usted debe leer la carta.
"""


def form(heading=""):
    return f"""Alder County Human Services
SNAP Renewal Form
{heading}
Who lives with you? ______________
Signature ______________
"""


def stub(name="Rosa Vega", paid="03/05/2027"):
    return f"""Juniper Freight LLC
Earnings Statement
Employee: {name}
Pay date: {paid}
Gross pay 812.00
Net pay 701.10
"""


def footed(text, footer):
    return [*lines(text), (280, 760, footer)]


def faxed(text, number):
    return [(30, 20, "03/09/2027 09:14 FAX 6145550142"), (500, 20, number), *lines(text)]


def cut(*sides):
    drawn = [lines(side) if isinstance(side, str) else side or [] for side in sides]
    return propose([replace(page, blank=not page.words) for page in pdf_pages(pdf(*drawn))])


LONG = letter(body=FILLER * 33)
ENCLOSING = letter(body="Fill in the enclosed renewal form and send it back to us.")
OTHER = letter("Minh Tran", "5520018")
BILL = """Alder Electric Cooperative
Electric Bill
Customer: Rosa Vega
Bill date: 03/01/2027
Usage 512 kWh
Amount due $88.10
"""
LEASE = "Residential Lease Agreement\nTenant: Rosa Vega\nLandlord: Pat Lund\n" + FILLER * 38
ONE_PAPER = {
    "numbered": [footed(letter(), "Page 1 of 2"), footed("Benefit Details", "Page 2 of 2")],
    "numbered in Spanish": [translation(), footed("Detalles", "Página 2")],
    "numbered between dashes": [letter(), footed("Benefit Details", "- 2 -")],
    "a letterhead on every page": [
        footed(letter(), "Page 1 of 2"),
        footed(letter(body="Here is more."), "Page 2 of 2"),
    ],
    "a sentence runs on": [LONG, "and send it to the County Office\nAlder, OH 43001"],
    "its closing": [letter(), "Sincerely,\nA. Worker"],
    "a running header": [letter(), "Case number: 4410927\nMarch 3, 2027\nWhat we counted"],
    "a rights page": [letter(body="Sincerely,\nA. Worker"), RIGHTS],
    "a translation": [letter(), RIGHTS, translation()],
    "its own form": [ENCLOSING, footed(form("Case number: 4410927"), "Page 1 of 1")],
    "an empty form": [ENCLOSING, form()],
    "the back of a bill": [BILL, "Understanding Your Bill\nAlder Electric Cooperative\n" + FILLER],
    "a lease": [LEASE, "7. Pets\n" + FILLER * 38, "Signatures\nTenant: Rosa Vega\nDate: 1/2/2027"],
    "a stub's second page": [footed(stub(), "Page 1 of 2"), footed(stub(), "Page 2 of 2")],
    "a fax": [faxed(LONG, "P.001/002"), faxed(FILLER, "P.002/002")],
}
TWO_PAPERS = {
    "two households": [letter(), OTHER],
    "two letters to one": [letter(), letter(day="March 9, 2027")],
    "two on one day": [LONG, letter(body="Your Medicaid is approved.")],
    "two pay dates": [stub(), stub(paid="03/19/2027")],
    "two earners on one pay day": [stub(), stub("Minh Tran")],
    "a letter and its household's stub": [LONG, stub()],
    "a letter and its household's lease": [ENCLOSING, LEASE + "Signature ________"],
    "a stub and a bill": [stub(), BILL],
    "another's second page": [
        footed(LONG, "Page 1 of 2"),
        footed("Case number: 4410928\n" + FILLER, "Page 2 of 2"),
    ],
    "another's second page, by name": [
        footed(LONG, "Page 1 of 2"),
        footed("Case name: Minh Tran\n" + FILLER, "Page 2 of 2"),
    ],
    "another's translation": [letter(), translation("Minh Tran", "5520018")],
    "another's form": [ENCLOSING, form("Name: Minh Tran")],
    "a second page that was not scanned": [footed(LONG + "See other side", "Page 1 of 2"), BILL],
    "a fax's count": [faxed(stub(), "Page 1 of 2"), faxed(stub(paid="3/19/27"), "Page 2 of 2")],
    "a logo in small letters": [LONG, "sparkgrid\nUsage 512 kWh\nBill date: 03/01/2027"],
    "a dateline": [LONG, "Toledo, March 9, 2027\n" + FILLER],
    "a bare greeting": [letter(), "Mr. Tran,\n" + FILLER],
    "a note": [letter(), "I pay my sister $300 a month for the room.\nMinh"],
    "a card": [LONG, "OHIO\nDRIVER LICENSE\nTRAN MINH\n9 Oak St\nAlder, OH 43001"],
}


@pytest.mark.parametrize("name", ONE_PAPER)
def test_a_papers_pages_stay_together(name):
    count = len(ONE_PAPER[name])
    assert cut(*ONE_PAPER[name], OTHER) == [list(range(1, count + 1)), [count + 1]]


@pytest.mark.parametrize("name", TWO_PAPERS)
def test_two_papers_are_cut_apart(name):
    assert cut(*TWO_PAPERS[name]) == [[1], [2]]


def test_a_letter_may_have_a_blank_back_after_every_page():
    assert cut(LONG, BLANK, FILLER, BLANK, OTHER, BLANK) == [[1, 3], [5]]


def test_in_a_two_sided_scan_a_back_stays_with_its_front():
    back = "Office Hours\nMonday to Friday"
    assert cut(stub(), letter(), back) == [[1], [2], [3]]
    assert cut(stub(), BLANK, letter(), back, BILL, BLANK) == [[1], [3, 4], [5]]


def test_stubs_of_any_layout_are_each_a_paper():
    pages = [replace(pdf_pages(pay_stub(seed)[0])[0], number=seed) for seed in range(1, 13)]
    assert propose(pages) == [[number] for number in range(1, 13)]


def test_with_no_words_it_is_one_paper_less_its_blanks():
    assert propose([Page(1), Page(2, blank=True), Page(3)]) == [[1, 3]]
    assert propose([Page(1, blank=True)]) == []
