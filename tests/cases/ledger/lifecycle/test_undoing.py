import pytest
from django.utils import timezone

from cases.decisions.undoing import undo
from cases.ledger import edits
from cases.lib.refusal import Refusal
from cases.models import Income
from tests.cases.ledger.lifecycle.steps import letter
from tests.cast import click, complete, enrol


def test_undo_does_not_overwrite_income_that_was_edited_since(morning, dana):
    row = enrol()
    Income.objects.create(household=row.household, monthly=900)
    complete(row)
    morning("2027-01-08")
    taken = click(row, "use_new_income", dana)
    pension = Income(household=row.household, source="benefits", monthly=300)
    edits.save(pension, [], actor=dana, now=timezone.now())
    with pytest.raises(Refusal, match="edited after"):
        undo(taken.pk, actor=dana, now=timezone.now())
    assert row.household.monthly_income == 2100


def test_new_income_on_a_shared_card_is_undone_once(morning, dana):
    ana, _ = (enrol(program="medicaid", member=name) for name in ("Ana", "Ben"))
    Income.objects.create(household=ana.household, monthly=900)
    letter(complete(ana), due="2027-01-20")
    taken = click(ana, "use_new_income", dana)
    undo(taken.pk, actor=dana, now=timezone.now())
    assert ana.household.monthly_income == 900
