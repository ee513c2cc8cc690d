from dataclasses import replace

import pytest
from django.utils import timezone

from cases.ledger.actors import Actor
from cases.ledger.office_rules import pack_for, packs_for
from cases.lib.refusal import Refusal
from cases.models import AuditEntry, ClosedDay, Role, RuleCorrection, Site, User
from cases.office.state_rules import correcting, listing
from cases.office.state_rules.topics import Faults
from cases.rules import pack
from tests.cases.ledger.lifecycle.steps import card, day, due, packet_text, shows
from tests.cast import complete, enrol

HEATING = "snap.utility_heating"


@pytest.fixture
def sue(now, db):
    return Actor.of(User.objects.create_user("sue", role=Role.SUPERVISOR))


def correct(actor, key=HEATING, since="2026-10-01", seen=None, note="The county's memo", **typed):
    given = (actor.site, "PA", key, typed or {"value": "880"}, day(since), note)
    return correcting.correct(*given, actor=actor, now=timezone.now(), seen=seen)


def shown(actor, key=HEATING):
    return listing.rows(actor.site, "PA", timezone.localdate())[key]


def test_a_correction_holds_from_its_date_at_its_own_site_and_state_and_is_audited(sue, outsider):
    assert shown(sue).stale
    correct(sue)
    rules = pack_for(sue.site, "PA")
    assert [rules.find(HEATING, day(x)).value for x in ("2026-09-30", "2026-10-01")] == [857, 880]
    assert (shown(sue).whose, shown(sue).stale) == ("Your office's", False)
    assert rules[HEATING].is_stale(day("2027-10-01"))
    assert (shown(outsider).value, pack_for(sue.site)[HEATING].value) == (857, 766)
    entry = AuditEntry.objects.get(action="rule_corrected")
    assert (entry.actor, entry.payload["reason"]) == ("sue", "The county's memo")
    assert entry.text.endswith("$880. It was: $857")


def test_a_new_due_day_moves_the_sites_cases_and_taking_it_back_moves_them_again(morning, sue):
    row = enrol(starts=day("2026-09-01"), ends=day("2027-08-31"), home={"state": "PA"})
    made = correct(sue, "snap.interim", "2027-01-08", month="5", day="15")
    assert (shows(row), due(row)) == ("not_worked", ("interim_report", "2027-01-15"))
    correcting.take_back(made.pk, actor=sue, now=timezone.now())
    assert (shows(row), due(row)) == ("quiet", ("interim_report", "2027-02-01"))
    assert AuditEntry.objects.filter(action="rule_restored").count() == 1
    with pytest.raises(correcting.Outdated):
        correcting.take_back(made.pk, actor=sue, now=timezone.now())


@pytest.mark.parametrize(
    ("starts", "ends", "months"),
    [("2026-08-01", "2027-07-31", ["4"]), ("2026-09-01", "2027-08-31", ["4", "7"])],
)
def test_a_new_month_takes_no_report_off_the_board(morning, sue, starts, ends, months):
    """Into a month that is gone, or away from one that ended with the report unmade."""
    row = enrol(starts=day(starts), ends=day(ends), home={"state": "PA"})
    for month, today in zip(months, ["2027-01-08", "2027-03-01"], strict=False):
        morning(today)
        before = shows(row), due(row)
        correct(sue, "snap.interim", today, month=month, day="1")
        assert (shows(row), due(row)) == before
    assert shows(row) != "quiet"


def test_a_corrected_name_and_portal_reach_the_card_and_a_packet_already_drafted(morning, sue):
    row = complete(enrol(home={"state": "PA"}))
    morning("2027-01-08")
    correct(sue, "snap.name", value="Keystone Food")
    correct(sue, "snap.portal", url="https://new.example.gov")
    morning("2027-01-09")
    assert card(row).row.title == "Keystone Food"
    assert "new.example.gov" in packet_text(row)


def test_hers_stands_over_a_later_packs_value_and_the_page_says_that_it_changed(sue, monkeypatch):
    correct(sue)
    assert not shown(sue).pack_changed
    old = pack.load("PA")
    newer = replace(old[HEATING], value=901, since=day("2026-12-01"), until=day("2027-09-30"))
    upgraded = replace(old, rules={**old.rules, HEATING: (old[HEATING], newer)})
    monkeypatch.setattr(pack, "load", lambda state: upgraded)
    assert (shown(sue).value, shown(sue).pack_changed, shown(sue).pack_lines) == (
        880,
        True,
        ["$901"],
    )


def test_an_earlier_date_replaces_the_correction_in_force_and_not_one_to_come(sue):
    correct(sue, since="2027-01-08")
    correct(sue, since="2027-10-01", value="900")
    correct(sue, value="870")
    assert [x.value for x in RuleCorrection.objects.all()] == [870, 900]
    assert shown(sue).value == 870


def test_a_stale_page_saves_nothing(sue):
    seen = shown(sue).version
    correct(sue, seen=seen)
    with pytest.raises(correcting.Outdated, match=r"sue's.*now says: \$880"):
        correct(sue, seen=seen, value="870")
    assert shown(sue).value == 880


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({"since": "2062-10-01"}, "applies_from"),
        ({"since": "2016-10-01"}, "applies_from"),
        ({"key": "snap.name", "since": "2027-02-01", "value": "Food"}, "applies_from"),
        ({"note": ""}, "note"),
        ({"note": "x" * 301}, "note"),
    ],
)
def test_it_needs_a_likely_date_and_a_note(sue, given, field):
    with pytest.raises(Faults) as refused:
        correct(sue, **given)
    assert list(refused.value.by_field) == [field]
    assert not RuleCorrection.objects.exists()


def test_only_that_sites_supervisor_may_and_only_what_states_decide(sue, dana, outsider):
    made = correct(sue)
    User.objects.filter(username="omar").update(role=Role.SUPERVISOR)
    omar, now = Actor.of(User.objects.get(username="omar")), timezone.now()
    for refused in (
        lambda: correct(dana),
        lambda: correct(sue, "snap.file_day", value="28"),
        lambda: correcting.correct(
            sue.site, "PA", HEATING, {}, now.date(), "", actor=omar, now=now
        ),
        lambda: correcting.take_back(made.pk, actor=omar, now=now),
    ):
        with pytest.raises(Refusal):
            refused()
    assert list(RuleCorrection.objects.all()) == [made]


def test_many_sites_and_states_cost_one_query(sue, outsider, django_assert_num_queries):
    correct(sue)
    ClosedDay.objects.create(site=sue.site, day=day("2027-01-15"))
    wanted = [(site, state) for site in Site.objects.all() for state in ("PA", "")]
    with django_assert_num_queries(1):
        found = packs_for(wanted)
    assert found[sue.site.pk, ""] is found[sue.site.pk, "OH"]
    assert found[sue.site.pk, "PA"].closed_days == {day("2027-01-15")}
    assert found[outsider.site.pk, "PA"].closed_days == frozenset()
