"""Acts on files that two households share, which no packet may hold."""

from functools import cache, partial

import pytest

from cases.ledger import standing
from cases.models import Decision, Document, Household
from cases.models.papers import being_split, in_pile
from cases.papers import storing
from cases.papers.mailroom import checking
from cases.papers.sharing import splitting
from cases.rules.names import COST_PROOFS
from tests.cases.papers.mailroom import post
from tests.cases.papers.sharing import files

_nameless = cache(files.nameless)


def add_a_file_of_two_papers(office):
    """To one household or to each, or with a page that bears another's number."""
    homes = list(Household.objects.order_by("pk"))
    number = office.a_case().case_number
    data = files.mixed(number) if number and office.maybe() else _nameless()
    for home in homes if office.maybe() else [office.pick(homes)]:
        kind = office.pick(["pay_stub", "signed_form", *COST_PROOFS])
        details = storing.Details(kind, office.day(-20, 0))
        office.say(home.pk, kind, details.dated)
        paper = storing.store_file(data, "post.pdf", home.site, actor=office.dana, now=office.now)
        storing.file_under(home, paper, details, actor=office.dana, now=office.now)
        standing.reassess([home.pk], office.now, rework=True)
    for _ in range(office.chance.randrange(3)):
        office.pick([split_a_paper, say_it_is_all_theirs, read_and_look])(office)


def split_a_paper(office):
    _on_a_raised_paper(office, splitting.split)
    if office.maybe():
        read_and_look(office)
        _confirm_a_piece(office)


def _confirm_a_piece(office):
    """As the paper that it was cut from, or as nearly that."""
    for paper in Document.objects.filter(being_split(), shared=True)[:1]:
        piece = office.pick(list(in_pile(paper.sha256))).proposal
        details = storing.Details(paper.kind, paper.dated if office.maybe() else office.today)
        confirm = partial(checking.confirm, piece, paper.household, details, actor=office.dana)
        office.say(paper.pk, piece.pk, details.dated)
        office.now_or_later(lambda confirm=confirm: confirm(now=office.now) and None)


def say_it_is_all_theirs(office):
    _on_a_raised_paper(office, splitting.all_theirs)


def _on_a_raised_paper(office, act):
    if papers := list(splitting.raised(office.dana)):
        paper, who = office.pick(papers), office.someone()
        office.say(paper.pk)
        office.now_or_later(lambda: act(paper, actor=who, now=office.now) and None)


def read_and_look(office):
    with pytest.MonkeyPatch.context() as patch:
        post.read_in_this_process(patch)
        files.let_the_worker_finish()


def check_no_ready_packet_is_mixed():
    shared = set(Document.objects.filter(shared=True).values_list("pk", flat=True))
    for decision in Decision.objects.filter(state=Decision.State.OPEN).exclude(packet=None):
        assert decision.packet.others is None and shared.isdisjoint(decision.packet.documents)
