from datetime import date

import pytest
from django.core.files.storage import default_storage

from cases.imports.merging import merge
from cases.ledger.actors import Actor
from cases.lib import storage
from cases.models import Notice, Scan
from cases.office.retention.erasing import erase
from cases.papers.mailroom import checking, pile, queue, scans
from nightdesk import queueing
from tests import cast
from tests.cases.papers.mailroom import days_post as day
from tests.cases.papers.mailroom import post
from tests.cases.papers.mailroom.days_post import cut, layout, paper_at, press
from tests.cases.papers.mailroom.post import arrive, read_all
from tests.cases.papers.sharing.files import store, words_in


@pytest.fixture
def rows(now, dana):
    return {row.household.last_name: row for row in day.households(date(2027, 6, 30))}


def raised(rows):
    queueing.settle()
    return {family for family, row in rows.items() if cast.lane(row) != "quiet"}


@pytest.mark.parametrize(("act", "number"), [("turn", 2), ("cut", 2), ("drop", 2), ("join", 3)])
def test_a_letters_case_stays_raised_before_and_after_it_is_read_again(rows, dana, act, number):
    scan = cut(dana, day.letter("Vega", of=2), day.rights(), day.letter("Tran"))
    press(scan, act, number, dana)
    assert raised(rows) == {"Vega", "Tran"}
    read_all()
    assert raised(rows) == {"Vega", "Tran"}
    assert Notice.objects.count() == 2


def test_a_case_goes_quiet_only_when_its_letter_has_gone(rows, dana, now):
    scan = cut(dana, day.stub("Okafor"), day.letter("Vega"), day.letter("Tran"))
    for act, number in [("join", 2), ("join", 3), ("drop", 3)]:
        press(scan, act, number, dana)
    press(scan, "cut", 2, dana)
    read_all()
    assert raised(rows) == {"Vega"}
    assert Notice.objects.get().document == paper_at(scan, 2).document
    press(scan, "turn", 2, dana)
    checking.set_aside(paper_at(scan, 2), actor=dana, now=now)
    assert raised(rows) == set()


def test_a_page_dropped_and_kept_while_unread_is_still_cut(rows, dana):
    scans.take_apart(
        arrive(day.scan(day.letter("Vega"), day.letter("Tran"), day.bill("Tran")), dana)
    )
    scan = Scan.objects.get()
    press(scan, "drop", 2, dana)
    press(scan, "keep", 2, dana)
    read_all()
    assert layout(scan) == [[1], [2], [3]]


def test_a_join_that_is_cut_again_leaves_each_page_with_its_household(rows, dana):
    homes = [rows["Vega"].household, rows["Okafor"].household]
    scan = cut(dana, post.stub_page(), day.letter("Okafor"), household=homes[0])
    for act in ("join", "cut"):
        press(scan, act, 2, dana)
        read_all()
    assert [paper_at(scan, n).document.household for n in (1, 2)] == homes


def test_a_copy_that_a_merge_withdrew_is_not_read(rows, dana, now):
    data = day.scan(day.stub("Vega"), day.stub("Vega", "12/05/2026"))
    double = cast.enrol("HL-2", ends=date(2027, 6, 30))
    store(rows["Vega"], data)
    arrive(data, dana, double.household)
    merge(rows["Vega"].household_id, double.household_id, actor=dana, now=now)
    assert not queue.read_next()


@pytest.mark.parametrize("finished", [False, True])
def test_a_dropped_page_is_erased_with_its_household_alone(rows, dana, now, finished):
    scan = cut(dana, day.bill("Vega"), day.bill("Tran"), day.letter("Okafor"))
    for number in (1, 2, 3)[: 2 + finished]:
        press(scan, "drop", number, dana)
    erase(rows["Vega"].household, actor=Actor.operator(), now=now)
    left = " ".join(words_in(default_storage.open(name).read()) for name in storage.names_in_use())
    assert [family for family in rows if family in left] == ["Tran", "Okafor"]
    assert pile.aside(dana).count() == 2 * finished
