from datetime import date

import pytest
from django.utils import timezone

from cases.lib.refusal import Refusal
from cases.models import Caseworker, Task
from cases.office import board
from cases.office.planning import cover
from nightdesk import digest_readers
from tests.cast import enrol


def test_a_colleague_has_the_cards_and_the_digest_until_the_last_day(signed_in, staff, luis):
    hers, his = staff
    soon = enrol("SOON", "medicaid", date(2027, 1, 29), home={"caseworker": hers})
    enrol("LATER", ends=date(2027, 2, 28), home={"caseworker": hers})
    day = date(2027, 1, 20)
    Task.objects.create(site=hers.site, caseworker=hers, title="Fax", planned_on=day, first_on=day)
    away = {"do": "away", "until": "2027-01-29", "cover": his.pk}
    handed = signed_in.post(f"/plan/caseworkers/{hers.pk}/", away, follow=True)
    assert [card.row for card in handed.context["cards"]] == [soon]
    assert "Fax" in handed.text
    for today, covering in ((date(2027, 1, 29), True), (date(2027, 1, 30), False)):
        assert (soon in board.enrollments(luis, caseworker=his.pk, today=today)) is covering
        [reader] = [x for x in digest_readers.by_chat(his.site, today) if x.name == "Luis"]
        assert (soon in reader.enrollments) is covering
    signed_in.force_login(luis.user)
    assert "You cover for Dana until Fri Jan 29" in signed_in.get("/").text
    signed_in.post(f"/plan/caseworkers/{hers.pk}/", {"do": "back"})
    assert "You cover" not in signed_in.get("/").text


def test_cover_passes_on_when_the_cover_goes_away_too(staff, dana):
    hers, his = staff
    third = Caseworker.objects.create(site=hers.site, name="Mei")
    when = {"actor": dana, "now": timezone.now()}
    cover.go_away(hers, date(2027, 1, 29), his, **when)
    cover.go_away(his, date(2027, 1, 15), third, **when)
    assert set(third.covers.all()) == {hers, his}
    hers.refresh_from_db()
    with pytest.raises(Refusal, match="Dana is away too"):
        cover.go_away(third, date(2027, 1, 15), hers, **when)


def test_a_day_that_has_passed_is_refused(signed_in, staff):
    away = {"do": "away", "until": "2027-01-07", "cover": staff[1].pk}
    assert "from today" in signed_in.post(f"/plan/caseworkers/{staff[0].pk}/", away).text


def test_a_caseworker_sets_how_much_fits_in_a_day(signed_in, staff):
    signed_in.post(f"/plan/caseworkers/{staff[0].pk}/", {"do": "capacity", "cases_a_day": 9})
    assert signed_in.get("/plan/").context["days"][0].capacity == 9
