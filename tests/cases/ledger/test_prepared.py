"""SQL that is kept for the day. Its rows never are."""

from datetime import date, timedelta

import pytest
from django.utils import timezone

from cases.ledger import prepared
from cases.ledger.actors import Actor
from cases.ledger.prepared import IDS
from cases.messages import calls
from cases.models import Enrollment, Household
from cases.office.morning import Morning
from tests.cast import enrol

pytestmark = pytest.mark.usefixtures("db", "now")


def theirs(actor):
    return Enrollment.objects.visible_to(actor).select_related("household").order_by("pk")


def ended():
    return Enrollment.objects.filter(ends__lt=timezone.localdate())


def among(code):
    return Household.objects.filter(pk__in=IDS).exclude(code=code).values_list("code", flat=True)


def with_a_result():
    return Enrollment.objects.filter(household=Household.objects.first())


def test_one_site_never_gets_anothers_rows(dana, outsider):
    ours, other = enrol("ours"), enrol("other", site=outsider.site)
    for _ in range(2):
        assert prepared.rows(theirs, dana) == [ours]
        assert prepared.rows(theirs, outsider) == [other]
        assert prepared.count(theirs, Actor.operator()) == 2


def test_someone_who_is_moved_sees_only_the_new_site(dana, outsider):
    ours, other = enrol("ours"), enrol("other", site=outsider.site)
    dana.user.all_sites = True
    assert prepared.rows(theirs, dana) == [ours, other]
    dana.user.all_sites, dana.user.site = False, outsider.site
    assert prepared.rows(theirs, Actor.of(dana.user)) == [other]


def test_rows_are_read_afresh_and_whole(dana, django_assert_num_queries):
    row = enrol()
    prepared.rows(theirs, dana)[0].household.code = "changed in memory"
    Enrollment.objects.update(case_number="new")
    with django_assert_num_queries(1):
        [found] = prepared.rows(theirs, dana)
        assert (found.case_number, found.household.code) == ("new", "HL-004")
    assert (found.ends, found.face, found.monthly_benefit) == (row.ends, row.face, 412)


def test_the_sql_does_not_outlast_the_day(time_machine):
    enrol(ends=timezone.localdate())
    assert prepared.count(ended) == 0
    time_machine.shift(timedelta(days=1))
    assert prepared.count(ended) == 1


def test_ids_come_with_each_call_and_text_stays_text():
    first, second, odd = (enrol(code).household_id for code in ("a", "b", "{ids} %s"))
    assert prepared.rows(among, "{ids} %s", ids=[first, odd]) == ["a"]
    assert prepared.rows(among, "{ids} %s", ids=[second]) == ["b"]
    assert prepared.first(among, "{ids} %s") is None
    with pytest.raises(ValueError):
        prepared.rows(among, "a", ids=["1"])


def test_what_could_go_stale_is_refused(dana):
    for given in (dana.site, timezone.now(), [1]):
        with pytest.raises(TypeError, match="cannot be kept"):
            prepared.rows(among, given)
    with pytest.raises(TypeError, match="result would be kept"):
        prepared.rows(with_a_result)
    with pytest.raises(AttributeError):
        prepared.rows(lambda actor: Household.objects.filter(code=actor.name), dana)


def test_quiet_is_counted_for_each_site_and_leaves_out_who_is_to_be_called(dana, outsider):
    far = date(2027, 11, 30)
    quiet, called = enrol("quiet", ends=far), enrol("called", ends=far)
    enrol("quiet", "medicaid", far)
    enrol("other", ends=far, site=outsider.site)
    calls.ask_for_call(called.household, "They asked", timezone.now())
    mornings = [Morning(x, timezone.localdate()) for x in (dana, outsider, Actor.operator())]
    assert [morning.counts()["quiet"] for morning in mornings] == [1, 1, 2]
    assert [each.household for each in mornings[0].lane("quiet")] == [quiet.household_id]
