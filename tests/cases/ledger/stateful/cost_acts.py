"""Acts on proofs of costs, which must never open or end a question."""

from functools import partial

from cases.ledger import standing
from cases.models import Document
from cases.papers import storing
from cases.papers.holding_back import hold_back
from cases.rules.names import COST_PROOFS


def add_a_receipt(office):
    home = office.a_case().household
    details = storing.Details(office.pick(list(COST_PROOFS)), office.day(-100, 0))
    office.say(home.pk, details.kind, details.dated)
    storing.file_under(home, office.a_file(), details, actor=office.dana, now=office.now)
    standing.reassess([home.pk], office.now, rework=True)


def hold_a_paper_back(office):
    proofs = Document.objects.filter(kind__in=COST_PROOFS, household__isnull=False)
    if not proofs.exists():
        return None
    paper = office.pick(proofs.order_by("pk"))
    held, hold = paper.held_back, partial(hold_back, paper, actor=office.dana, now=office.now)
    office.say(paper.pk, not held)
    hold(not held)
    return lambda: hold(held)
