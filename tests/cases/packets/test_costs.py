"""Proofs of costs, the cover's people and budget, and what the card says of them."""

from datetime import date
from decimal import Decimal

import pytest
from django.utils import timezone

from cases.ledger import people
from cases.lib.refusal import Refusal
from cases.models import Document
from cases.papers import letters
from cases.papers.holding_back import hold_back
from cases.papers.letter_details import NoticeDetails
from cases.rules.facts import Earning
from nightdesk import queueing
from tests import cast
from tests.cases.packets import family
from tests.pages import card_page, form_on, words

pytestmark = pytest.mark.usefixtures("db", "now")


def receipts(row, *kinds, **details):
    return [cast.paper(row.household, kind, **details).pk for kind in kinds]


def test_every_current_receipt_goes_in_behind_the_people_costs_and_budget():
    row = family.enrol()
    held = receipts(row, "shelter_cost", "child_care_cost", "utility_bill")
    held += receipts(row, "utility_bill", days_old=20)
    packet = family.drafted(row)
    assert set(held) <= set(packet.documents)
    front = " ".join(family.pages(packet)[:2])
    # 3000 - 600 - 229 - 520 = 1651, less the capped 769 is 882. 1023 - 265 = 758.
    for part in (
        "Utility bill Pages 7–8",
        "Mateo Vega Child. Born 09/14/2023",
        "$1,350",
        "SNAP budget: an estimate",
        "Net income $882",
        "Estimated benefit $758",
    ):
        assert part in front
    assert "to follow" not in front


def test_the_budget_starts_from_the_stubs_in_the_packet():
    row = family.enrol()
    row.household.documents.filter(gross=1800).update(gross=1900)
    assert "Gross income $3,100" in family.pages(family.drafted(row))[1]


def test_the_budget_ignores_stubs_that_the_packet_does_not_hold(dana, now):
    row = family.enrol()
    row.household.documents.filter(gross=1800).update(gross=1900)
    letter = NoticeDetails("snap", date(2027, 1, 7), asks=("identity",))
    letters.add_notice(row.household, letter, actor=dana, now=now)
    receipts(row, "identity")
    assert "Gross income $3,000" in " ".join(family.pages(family.drafted(row))[:2])


def test_a_medicaid_cover_has_the_people_and_nothing_of_snap():
    row = family.enrol("medicaid", ends=date(2027, 1, 15))
    rent = receipts(row, "shelter_cost")
    packet = family.drafted(row)
    cover = family.pages(packet)[0]
    assert "Mateo Vega" in cover
    assert not any(part in cover for part in ("$1,350", "budget", "Optional"))
    assert rent[0] not in packet.documents


def test_an_application_that_looks_ineligible_carries_no_budget(dana):
    row = family.enrol(ends=None, applying_since=date(2027, 1, 8))
    people.save(
        row.household,
        [people.Change("ana", incomes=[Earning(Decimal(9000), source="pension")])],
        actor=dana,
        now=timezone.now(),
    )
    front = " ".join(family.pages(family.drafted(row))[:2])
    assert "$1,350" in front
    assert "budget" not in front


def test_a_missing_proof_is_asked_for_with_its_worth_and_holds_nothing_up(signed_in):
    row = family.enrol()
    receipts(row, "shelter_cost", "utility_bill")
    cover = family.pages(family.drafted(row))[0]
    assert (cast.lane(row), cast.case(row).verdict.gaps) == ("ready", ())
    assert "Proof of child care costs Optional, to follow" in cover
    assert "Still to come" not in cover
    assert "proof of child care costs (about $156 a month)" in words(card_page(signed_in, row))
    sheet = words(signed_in.get(f"/households/{row.household_id}/bring/"))
    assert "Proof of child care costs Worth about $156 a month" in sheet
    assert "The agency decides" in sheet


def test_a_receipt_or_a_change_to_people_or_costs_redrafts_a_ready_packet():
    row = family.enrol()
    seen = {family.drafted(row).sha256}
    for change in (
        lambda: receipts(row, "child_support_paid", rework=True),
        lambda: family.save(row, dependent_care=Decimal(530)),
        lambda: family.save(row, [people.Change("ana", {"birth_date": date(2018, 5, 2)})]),
    ):
        change()
        seen.add(family.drafted(row).sha256)
    assert len(seen) == 4
    assert family.card(row).packet_notes.not_on_record == ["proof of child support paid"]


@pytest.mark.parametrize(("signed", "choice"), [(False, "sign_at_next_visit"), (True, "hold")])
def test_a_receipt_ends_no_wait(dana, signed, choice):
    row = family.enrol(signed=signed)
    cast.run_night()
    cast.click(row, choice, dana)
    receipts(row, "shelter_cost", rework=True)
    queueing.settle()
    assert (cast.lane(row), cast.asked(row)) == ("waiting", None)


def test_a_receipt_does_not_ask_an_open_question_again():
    row = family.enrol(signed=False)
    cast.run_night()
    asked = cast.asked(row)
    receipts(row, "shelter_cost", rework=True)
    assert cast.asked(row) == asked


def test_a_receipt_held_back_on_its_page_stays_out_until_a_letter_asks(signed_in, dana, now):
    row = family.enrol()
    [rent] = receipts(row, "shelter_cost")
    assert rent in family.drafted(row).documents
    url = f"/documents/{rent}/correct/"
    signed_in.post(url, form_on(signed_in.get(url), "held_back") | {"held_back": "on"})
    packet = family.drafted(row)
    assert rent not in packet.documents
    assert "Proof of rent" not in family.pages(packet)[0]
    letter = NoticeDetails("snap", date(2027, 1, 7), "proofs", asks=("shelter_cost",))
    letters.add_notice(row.household, letter, actor=dana, now=now)
    assert rent in family.drafted(row).documents


def test_only_a_proof_of_a_cost_can_be_held_back(signed_in, dana, now):
    stub = cast.paper(cast.enrol().household, "pay_stub")
    assert "Hold it back" not in signed_in.get(f"/documents/{stub.pk}/correct/").text
    with pytest.raises(Refusal):
        hold_back(stub, True, actor=dana, now=now)


def test_the_card_says_why_each_paper_was_left_out(dana, now, django_assert_num_queries):
    row = family.enrol()
    held, undated, unchecked = receipts(row, "shelter_cost", "utility_bill", "child_care_cost")
    hold_back(Document.objects.get(pk=held), True, actor=dana, now=now)
    Document.objects.filter(pk=undated).update(dated=None)
    Document.objects.filter(pk=unchecked).update(confirmed=False)
    receipts(row, "medical_cost", "identity", "notice")
    receipts(row, "signed_form", program="medicaid")
    for days_old in (35, 60, 90):
        receipts(row, "pay_stub", days_old=days_old, earner="Rosa Vega")
    cast.run_night()
    card = family.card(row)
    with django_assert_num_queries(0):
        notes = card.packet_notes
        found = [(x.latest.kind, x.count, x.why) for x in notes.left_out]
        assert len(notes.to_ask_for) == 2
    assert found == [
        ("shelter_cost", 1, "held back, unless the agency asks"),
        ("utility_bill", 1, "no date on it"),
        ("child_care_cost", 1, "not checked yet"),
        ("medical_cost", 1, "counts only for someone 60 or older, or disabled"),
        ("identity", 1, "not needed for this SNAP filing"),
        ("pay_stub", 1, "newer ones are in"),
        ("pay_stub", 2, "over 45 days old"),
    ]


def test_a_receipt_that_comes_after_filing_is_to_be_sent_on(dana, signed_in):
    row = family.enrol()
    receipts(row, "shelter_cost")
    cast.run_night()
    cast.click(row, "filed", dana)
    receipts(row, "child_care_cost")
    card = words(signed_in.get(f"/cards/{row.pk}/"))
    assert "so send it on: Proof of child care costs, 01/05/2027 ." in card
    assert "Worth asking for: utility bill" in card


@pytest.mark.parametrize(
    ("stub", "lacks"),
    [({"frequency": ""}, "how often it is paid"), ({"gross": None}, "its gross amount")],
)
def test_a_stub_that_gives_no_monthly_figure_is_warned_of(signed_in, dana, now, stub, lacks):
    row = cast.enrol()
    people.save(row.household, [], family.COSTS, actor=dana, now=now, total=Decimal(1500))
    receipts(row, "signed_form")
    [paper] = receipts(row, "pay_stub", **stub)
    packet = family.drafted(row)
    [warning] = packet.warnings
    assert f"lacks {lacks}, so the $1,500 a month on record is not proved" in warning
    front = " ".join(family.pages(packet)[:2])
    assert "not proved by these papers $1,500" in front
    assert "budget" not in front
    page = card_page(signed_in, row)
    assert words(page).count(warning) == 1
    assert f"/documents/{paper}/correct/" in page.text


@pytest.mark.parametrize(
    ("kind", "details", "plain"),
    [
        ("signed_form", {"plain": True}, True),
        ("signed_form", {"plain": False}, False),
        ("representative_designation", {}, True),
    ],
)
def test_a_packet_knows_whether_what_is_signed_is_the_agencys_form(kind, details, plain):
    row = cast.enrol()
    receipts(row, "pay_stub")
    receipts(row, kind, **details)
    assert family.drafted(row).plain is plain
