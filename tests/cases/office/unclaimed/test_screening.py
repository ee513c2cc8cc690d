from datetime import date
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from cases.ledger import catching_up
from cases.lib.refusal import Refusal
from cases.models import Enrollment, Household, Renewal, Tip
from cases.office.unclaimed import dismissing, screening
from nightdesk import tasks
from tests.cast import case, click, enrol, lane
from tests.family import costs, person


def senior(code="HL-009", benefit=220):
    """Without her medical costs the budget gives $220, and with them $306."""
    row = enrol(code, ends=date(2027, 9, 30), home={"size": 1}, monthly_benefit=Decimal(benefit))
    person(row.household, "Rosa Vega", "1952-03-14", pay={"social_security": 1045})
    costs(row.household, shelter_cost=190, utilities="heating")
    return row


def tips(**which):
    screening.screen_due(timezone.now())
    return {tip.key: tip.monthly for tip in Tip.objects.filter(**{"dismissed": False} | which)}


def test_an_unasked_cost_becomes_an_unclaimed_deduction_once_it_is_known(db, now):
    row = senior()
    before = case(row).verdict.fingerprint
    assert list(tips(kind="unasked")) == ["unasked:medical"]
    costs(row.household, medical_cost=240)
    assert tips(monthly__gt=0, kind__in=["unasked", "underpaid"]) == {"underpaid:medical": 86}
    assert (lane(row), case(row).verdict.fingerprint) == ("quiet", before)


def test_the_list_is_ranked_by_dollars_and_keeps_to_its_site(dana, outsider, now):
    for code, benefit in (("A", 220), ("B", 100), ("C", 180)):
        costs(senior(code, benefit).household, medical_cost=240)
    tips()
    underpaid = screening.listed(dana).filter(kind="underpaid")
    assert [(x.household.code, x.monthly) for x in underpaid] == [("B", 206), ("C", 126), ("A", 86)]
    assert not screening.listed(outsider).exists()


def test_a_dismissal_holds_through_edits_and_for_a_year(dana, now, morning):
    home, key = senior().household, "may_qualify:liheap"
    for _ in range(2):
        dismissing.dismiss(home, key, actor=dana, now=now)
    costs(home, medical_cost=240)
    assert key not in tips() and key in tips(dismissed=True)
    dismissing.dismiss(home, key, actor=dana, now=now, back=True)
    assert key in tips()
    dismissing.dismiss(home, key, actor=dana, now=now)
    morning("2028-01-09")
    assert key in tips()


def test_advice_that_has_changed_or_gone_is_not_dismissed(dana, now):
    home = senior().household
    with pytest.raises(Refusal, match="It now says"):
        dismissing.dismiss(home, "unasked:medical", seen="Other words", actor=dana, now=now)
    with pytest.raises(Refusal, match="no longer applies"):
        dismissing.dismiss(home, "underpaid:medical", actor=dana, now=now)


def test_a_new_baby_brings_back_advice_dismissed_for_the_others(dana, now):
    home = enrol().household
    person(home, "Rosa Vega", "1995-03-14", pay={"wages": 900})
    person(home, "Ben Vega", "2019-03-14")
    [key] = tips(key__contains="medicaid")
    dismissing.dismiss(home, key, actor=dana, now=now)
    person(home, "Cal Vega", "2027-01-02")
    [key] = tips(key__contains="medicaid")
    assert Tip.objects.get(key=key).text.startswith("Rosa, Ben, Cal")


def test_a_birthday_or_a_setting_screens_a_household_again(dana, now, morning):
    home = enrol(ends=date(2027, 9, 30)).household
    person(home, "Ben Vega", "2022-01-20")
    assert tips(key__contains="wic")
    catching_up.recheck_site(home.site, now)
    assert screening.due(now).exists() and tips(key__contains="wic")
    morning("2027-01-20")
    assert not tips(key__contains="wic")


def test_a_household_that_moved_away_has_no_advice(dana, now):
    click(senior(), "moved_away", dana)
    assert tips() == {}


def test_the_worker_screens_in_the_same_few_queries_however_many_are_due(db, now, monkeypatch):
    monkeypatch.setattr(tasks, "close_old_connections", lambda: None)
    counts = []
    for codes in ("A", "BCD"):
        for code in codes:
            senior(code)
        with CaptureQueriesContext(connection) as queries:
            tasks.catch_up()
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert not Household.objects.filter(tips=None).exists()


def test_a_program_just_denied_is_not_suggested_for_six_months(dana, now, morning):
    row = senior()
    Renewal.objects.create(enrollment=row, cycle=0, outcome="denied", decided_on=now.date())
    Enrollment.objects.update(closed_on=now.date())
    assert "may_qualify:snap" not in tips()
    morning("2027-08-02")
    assert "may_qualify:snap" in tips()
