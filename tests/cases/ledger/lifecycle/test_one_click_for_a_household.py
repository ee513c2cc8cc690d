import pytest
from django.utils import timezone

from cases.decisions.answering import Outdated
from cases.decisions.together import answer_household
from cases.decisions.undoing import undo, undo_click
from cases.lib.refusal import Refusal
from cases.models import Chase, Decision, Filing
from nightdesk import queueing
from tests.cases.ledger.lifecycle.steps import day, letter, shows
from tests.cast import asked, enrol, run_night

pytestmark = pytest.mark.usefixtures("watched")


@pytest.fixture
def both(morning):
    rows = [enrol(), enrol(program="liheap", ends=day("2027-01-14"))]
    run_night()
    assert [shows(row) for row in rows] == ["signature_missing"] * 2
    return rows


def press(ids, choice, actor):
    given = answer_household(ids, choice, actor=actor, now=timezone.now())
    queueing.settle()
    return given


def test_one_click_answers_each_and_is_undone_whole_or_singly(both, dana):
    first, _ = press([asked(row).pk for row in both], "filed_themselves", dana)
    assert Filing.objects.count() == 2
    undo_click(first.pk, actor=dana, now=timezone.now())
    assert [shows(row) for row in both] == ["signature_missing"] * 2
    _, second = press([asked(row).pk for row in both], "filed_themselves", dana)
    undo(second.pk, actor=dana, now=timezone.now())
    assert Filing.objects.count() == 1


def test_the_household_is_asked_once(both, dana):
    _, second = press([asked(row).pk for row in both], "ask_household", dana)
    assert [shows(row) for row in both] == ["waiting"] * 2
    assert Chase.objects.count() == 2
    undo_click(second.pk, actor=dana, now=timezone.now())
    assert not Chase.objects.exists()
    assert [shows(row) for row in both] == ["signature_missing"] * 2


def test_nothing_is_saved_if_one_has_changed_or_is_anothers(both, dana):
    ids, other = [asked(row).pk for row in both], enrol("HL-005")
    run_night()
    with pytest.raises(Refusal, match="not one household's"):
        press([*ids, asked(other).pk], "sign_at_next_visit", dana)
    letter(both[1], due="2027-01-12")
    with pytest.raises(Outdated, match="has changed"):
        press(ids, "sign_at_next_visit", dana)
    assert not Decision.objects.exclude(choice="").exists()
