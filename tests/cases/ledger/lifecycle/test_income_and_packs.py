from decimal import Decimal

from django.utils import timezone

from cases.ledger import catching_up
from cases.models import ClosedDay, Income, Site
from tests.cases.ledger.lifecycle.steps import advice, day, due, packet_text, shows
from tests.cast import asked, case, click, complete, enrol, paper


def stubs(row, earner, frequency, *amounts):
    apart = {"weekly": 7, "biweekly": 14}[frequency]
    for n, gross in enumerate(amounts):
        details = {"gross": Decimal(gross), "frequency": frequency, "earner": earner}
        paper(row.household, "pay_stub", 1 + n * apart, rework=True, **details)


def test_each_earner_is_proved_and_converted_apart(morning, dana):
    row = enrol()
    for earner, source, monthly in (("Rosa", "wages", 1750), ("Leo", "wages", 1000)):
        Income.objects.create(
            household=row.household, earner=earner, source=source, monthly=monthly
        )
    Income.objects.create(household=row.household, source="other", monthly=200)
    paper(row.household, "signed_form")
    stubs(row, "Rosa", "weekly", "412.75", "398.99", "405.50", "420.80")
    assert shows(row) == "income_missing"
    assert "No recent pay stubs for Leo" in asked(row).question
    stubs(row, "Leo", "biweekly", "1001.99", "986.45")
    assert shows(row) == "income_changed"
    click(row, "use_new_income", dana)
    assert row.household.monthly_income == 1754 + 2134 + 200
    assert "$4,088" in packet_text(row)


def test_being_over_the_limit_is_advice_and_the_packet_is_still_drafted(morning):
    row = complete(enrol(home={"size": 1}))
    morning("2027-01-08")
    assert shows(row) == "file_packet"
    assert "May be over the limit of $1,729 a month for 1" in advice(row)


def test_the_households_state_picks_the_pack(morning):
    rows = [enrol(x, ends=day("2027-03-31"), home={"state": x}) for x in ("OH", "CA", "PR")]
    assert [case(row).facts.pack.name for row in rows] == [
        "Ohio",
        "California",
        "Federal rules only",
    ]
    morning("2027-03-16")
    assert [case(row).verdict.next.act_by.day for row in rows[:2]] == [31, 30]


def change_office(**fields):
    Site.objects.update(**fields)
    catching_up.recheck_site(Site.first(), timezone.now())


def test_an_office_widens_the_window(morning):
    row = enrol(ends=day("2027-02-28"))
    change_office(window_days=35)
    assert shows(row) == "not_worked"


def test_an_office_shortens_the_life_of_a_stub(morning):
    row = complete(enrol())
    change_office(stub_days=2)
    morning("2027-01-08")
    assert shows(row) == "income_stale"


def test_a_day_the_office_is_closed_moves_act_by_but_not_the_law(morning):
    row = enrol()
    ClosedDay.objects.create(site=row.household.site, day=day("2027-01-15"))
    assert due(row) == ("file_on_time", "2027-01-15")
    assert case(row).verdict.next.act_by == day("2027-01-14")


def test_an_unnamed_stub_is_not_added_on_top_of_two_named_earners(morning):
    row = enrol()
    for earner, monthly in (("Ana", 1000), ("Ben", 800)):
        Income.objects.create(household=row.household, earner=earner, monthly=monthly)
    paper(row.household, "signed_form")
    paper(row.household, "pay_stub", gross=1000)
    morning("2027-01-08")
    assert shows(row) == "income_missing"
