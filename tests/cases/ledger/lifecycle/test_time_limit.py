from datetime import date

import pytest
from django.utils import timezone

from cases.decisions import undoing
from cases.ledger import watchdog, work_records
from cases.ledger.actors import Actor
from cases.lib.refusal import Refusal
from cases.models import Enrollment, Notice
from cases.papers.letter_details import NoticeDetails
from cases.papers.letters import add_notice, remove_notice
from cases.rules.verdict import Tier
from cases.rules.work.medicaid import exemption
from tests.cases.ledger.lifecycle.steps import card, day, due, packet_text, shows
from tests.cast import asked, case, click, enrol, paper
from tests.family import listed, person
from tests.pages import words


@pytest.fixture
def row(morning):
    found = enrol(ends=day("2027-11-30"), home={"size": 2})
    person(found.household, "Rosa Vega", "1968-05-02")
    person(found.household, "Luis Vega", "1957-03-09", relationship="spouse")
    yield found
    assert not watchdog.findings(Enrollment.objects.all(), timezone.localdate())


def letter(row, kind="time_limit", **says):
    details = NoticeDetails("snap", timezone.localdate(), kind, **says)
    add_notice(row.household, details, actor=Actor.operator(), now=timezone.now())


def record(row, **what):
    key = listed(row.household).named("Rosa Vega").person.key
    work_records.save(row.household, key, actor=Actor.operator(), now=timezone.now(), **what)


def log(row, month, hours):
    record(row, hours={date.fromisoformat(f"{month}-01"): hours})


@pytest.mark.parametrize("kind", ["time_limit", "work"])
def test_the_letter_is_one_persons_and_never_moves_the_households_end(row, dana, kind):
    letter(row, kind, ends=day("2027-01-31"))
    assert shows(row) == "time_limit"
    assert "Rosa Vega" in asked(row).question and "the others keep theirs" in asked(row).question
    click(row, "share_lost", dana)
    assert (shows(row), row.ends, row.closed_on) == ("quiet", day("2027-11-30"), None)


def test_an_exemption_request_has_its_reason_and_proof_and_is_followed(row, dana, morning):
    letter(row, months_used=1)
    assert shows(row) == "time_limit"
    click(row, "exempt", dana, reason="Has a physical or mental condition that limits work")
    assert shows(row) == "proof_missing"
    paper(row.household, "exemption", earner="Luis Vega", rework=True)
    assert shows(row) == "proof_missing"
    proof = paper(row.household, "exemption", earner="Rosa Vega", rework=True)
    assert shows(row) == "file_packet"
    assert "Rosa Vega has a physical or mental condition" in packet_text(row)
    assert asked(row).packet.documents == [proof.pk]
    click(row, "filed", dana)
    assert shows(row) == "waiting"
    morning("2027-01-20")
    assert shows(row) == "request_pending"
    click(row, "accepted", dana)
    assert shows(row) == "quiet"


def test_a_request_filed_ahead_of_its_proof_still_owes_it(row, dana, morning):
    letter(row)
    shows(row)
    click(row, "exempt", dana, reason="treatment")
    click(row, "file_now", dana)
    click(row, "filed", dana)
    morning("2027-01-15")
    assert shows(row) == "proof_missing"
    paper(row.household, "exemption", rework=True)
    assert shows(row) == "file_packet"
    click(row, "filed", dana)
    assert case(row).verdict.wait.on == "agency"


def test_a_refused_exemption_lets_the_months_count_and_can_be_appealed(row, dana):
    letter(row, months_used=1)
    shows(row)
    click(row, "exempt", dana, reason="pregnant")
    click(row, "filed", dana)
    click(row, "refused", dana)
    assert shows(row) == "time_limit"
    assert "refused the exemption request" in asked(row).question
    click(row, "appeal", dana)
    assert "I ask for a hearing" in packet_text(row)


def test_undoing_an_exemption_takes_it_off_the_person_too(row, dana):
    letter(row)
    shows(row)
    answer = click(row, "exempt", dana, reason="student")
    assert listed(row.household).named("Rosa Vega").person.student
    undoing.undo(answer.pk, actor=dana, now=timezone.now())
    assert not listed(row.household).named("Rosa Vega").person.student
    assert shows(row) == "time_limit"


def test_the_first_month_is_on_the_board_the_third_is_urgent_and_work_regains(row, dana, morning):
    log(row, "2027-01", 40)
    assert shows(row) == "quiet"  # the month is not over
    morning("2027-02-01")
    assert (shows(row), case(row).verdict.tier) == ("time_limit", Tier.HOUSEHOLD)
    click(row, "counts", dana)
    morning("2027-04-05")
    assert shows(row) == "quiet"  # February and March are unknown
    log(row, "2027-02", 0)
    log(row, "2027-03", 79)
    assert (shows(row), case(row).verdict.tier) == ("time_limit", Tier.OWED_NOW)
    click(row, "share_lost", dana)
    morning("2027-05-20")
    log(row, "2027-05", 80)
    paper(row.household, "work_hours", rework=True)
    assert shows(row) == "file_packet"
    assert "restore Rosa Vega" in packet_text(row)


def test_good_cause_that_is_granted_takes_the_month_off(row, dana, morning):
    morning("2027-02-03")
    log(row, "2027-01", 46)
    shows(row)
    click(row, "good_cause", dana, reason="The car broke down")
    click(row, "file_now", dana)
    text = packet_text(row)
    assert "January 2027" in text and "The car broke down" in text
    click(row, "filed", dana)
    click(row, "accepted", dana)
    log(row, "2027-02", 10)
    morning("2027-03-01")
    assert "1 of 3 months" in asked(row).question


def test_an_exemption_found_by_the_screener_is_sent_if_months_are_counted(row):
    record(row, exemptions=["pregnant"])
    assert shows(row) == "quiet"
    record(row, counted=2)
    assert shows(row) == "file_packet"


def test_a_renewal_does_not_hide_the_letter_and_removing_it_does(row, dana):
    letter(row, due=day("2027-01-22"))
    letter(row, due=day("2027-01-22"))
    shows(row)
    click(row, "already_renewed", dana, ends="2028-05-31")
    assert (shows(row), due(row)) == ("time_limit", ("work_answer", "2027-01-22"))
    remove_notice(Notice.objects.get(), actor=dana, now=timezone.now())
    assert shows(row) == "quiet" and card(row).advice == []


def test_a_page_must_say_whose_letter_it_is_when_it_could_be_eithers(row, dana):
    person(row.household, "Ana Vega", "2000-01-01")
    details = NoticeDetails("snap", timezone.localdate(), "time_limit")
    with pytest.raises(Refusal, match="Rosa Vega or Ana Vega"):
        add_notice(row.household, details, actor=dana, now=timezone.now(), ask=True)


def test_the_last_month_comes_back_before_it_ends(row, dana, morning):
    letter(row, months_used=2)
    shows(row)
    click(row, "counts", dana)
    morning("2027-01-18")
    assert shows(row) == "quiet"
    morning("2027-01-19")
    assert "January is the last" in asked(row).question
    morning("2027-02-02")
    assert "January was the last" in asked(row).question
    log(row, "2027-01", 80)
    assert shows(row) == "quiet"


def test_a_lost_share_stays_on_a_quiet_card_and_is_no_exemption_from_medicaids_rule(row, dana):
    medicaid = enrol(program="medicaid", ends=day("2027-11-30"))
    record(row, exemptions=[])
    assert "gets SNAP" in exemption(case(medicaid).facts, timezone.localdate()).reason
    letter(row, ends=day("2027-01-31"))
    shows(row)
    click(row, "share_lost", dana)
    assert row.face["lost_shares"] == ["Rosa Vega"]
    assert exemption(case(medicaid).facts, timezone.localdate()) is None


@pytest.mark.parametrize(
    ("says", "asks"),
    [
        ({"person": "Rose Vega"}, "nobody on record"),
        ({"dated": day("2026-01-05")}, "over six months ago"),
        ({"ends": day("2028-01-31")}, "Check the year"),
    ],
)
def test_a_page_asks_about_a_slip_in_the_letter(row, dana, says, asks):
    details = NoticeDetails("snap", **{"dated": day("2027-01-05"), "kind": "time_limit"} | says)
    with pytest.raises(Refusal, match=asks):
        add_notice(row.household, details, actor=dana, now=timezone.now(), ask=True)


def test_a_misspelt_name_never_adds_a_person(row, dana):
    letter(row, person="Rose Vega")
    shows(row)
    click(row, "exempt", dana, reason="pregnant")
    assert (shows(row), listed(row.household).size) == ("file_packet", 2)


def test_what_to_bring_says_what_the_time_limit_needs(row, signed_in):
    letter(row, months_used=2)
    text = words(signed_in.get(f"/households/{row.household_id}/bring/"))
    assert "January is the last" in text and "Bring proof of 80 hours" in text
