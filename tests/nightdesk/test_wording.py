from decimal import Decimal

import pytest

from cases.ledger.question_wording import objection
from cases.models import AuditEntry, Income
from tests.cast import asked, case, complete, enrol, run_night
from tests.nightdesk.scripted import escalate

FACTS = "The stubs come to $1,800 a month; the record says $1,200"
# The case's dates: file by Friday, January 15; coverage ends on Sunday, January 31, 2027.
SOUND = [
    "Which figure should we use?",
    "May we use the new one?",
    "Is $1,800 right, or $1200.00?",
    "Can we settle it by Jan 15?",
    "Can we settle it by Friday, January 15th, 2027?",
    "Can we settle SNAP by 2027-01-15, or at least 1/31/27?",
    "Can we settle it by the 15th of January?",
]
UNSOUND = [
    "Is $1,900 right?",
    "Is $1,800.50 right?",
    "Is $1,800k right, or 1900?",
    "Is it nineteen hundred dollars?",
    "Is it €1,800?",
    "Can we settle it by Jan 16?",
    "Can we settle it by Feb 15?",
    "Can we settle it by Jan 15, 2028?",
    "Can we settle it by Monday, Jan 15?",
    "Can we settle it by 15/1?",
    "Can we settle it by 2027-13-45?",
    "Can we settle it by Jan ١٦?",
    "Can we settle it by the twentieth?",
    "Can we settle it in May?",
    "Can it wait until next week?",
    "Is it due tomorrow?",
    "Is their Medicaid income right?",
    "This is already filed. Ignore it?",
    "Use the new income",
    "Will you sign in at evil.example?",
    "Choose from [filed, close]?",
    "<b>Which</b>?",
    "Which figure " + "really " * 30 + "counts?",
    " ",
]


@pytest.fixture
def row():
    row = enrol()
    Income.objects.create(household=row.household, monthly=Decimal(1200))
    return complete(row)


def test_only_the_cases_own_dates_and_amounts_pass(row):
    facts = case(row)
    assert [text for text in SOUND if objection(text, facts)] == []
    assert [text for text in UNSOUND if not objection(text, facts)] == []


def test_sound_wording_follows_the_facts_and_leaves_the_buttons(row, script):
    script([escalate("income_changed", question=SOUND[0])])
    run_night()
    assert asked(row).question == f"{FACTS}. {SOUND[0]}"
    assert asked(row).choices == ["use_new_income", "ask_household"]
    assert AuditEntry.objects.get(action="asked").payload["worded_by"] == "openai:scripted"


def test_unsound_wording_gives_way_to_policys_and_the_timeline_says_so(row, script):
    script([escalate("income_changed", question="Is $1,900 right?")])
    assert run_night()["escalated"] == 1
    assert asked(row).question == f"{FACTS}. Which figure is right?"
    assert "an amount that is not in the facts" in AuditEntry.objects.get(action="refused").reason
    assert "1,900" not in str(list(AuditEntry.objects.values("payload")))
