import io
import zipfile
from datetime import date

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from cases.decisions import undoing
from cases.ledger import entries
from cases.models import Agency, AuditEntry, Filing, RuleCorrection
from nightdesk import queueing
from tests.cases.ledger.lifecycle.steps import letter, shows
from tests.cast import asked, click, complete, enrol, paper, run_night
from tests.family import costs, person
from tests.pages import card_page, fields_of, form_on, forms, words


@pytest.fixture
def row(now, dana):
    row = enrol()
    person(row.household, "Rosa Vega", "1980-06-05", pay={"wages": 1800})
    costs(row.household, shelter_cost=1350, dependent_care=520)
    complete(row)
    run_night()
    return row


def sheet(row):
    return reverse("file_online", args=[row.pk])


def copied(page):
    return [button["data-copy"] for button in forms(page, "[data-copy]")]


def submit(client, row):
    fields = form_on(client.get(sheet(row)), "confirmation")

    def send(number):
        response = client.post(sheet(row), fields | {"confirmation": number}, follow=True)
        queueing.settle()
        return response

    return send


def test_the_answers_are_in_a_portals_order_and_only_that_programs(row, signed_in):
    assert sheet(row) in signed_in.get("/").text
    page = signed_in.get(sheet(row))
    wanted = [
        row.case_number,
        "12 Sample Street",
        "6145550104",
        "06/05/1980",
        "1800",
        "1350",
        "520",
    ]
    assert [x for x in copied(page) if x in wanted] == wanted
    assert 'href="https://ssp.benefits.ohio.gov"' in page.text
    other = enrol(program="liheap", ends=date(2027, 1, 15))
    paper(row.household, "utility_bill")
    run_night()
    assert {"1350", "520"} & {*copied(signed_in.get(sheet(other)))} == {"1350"}


@pytest.mark.parametrize("url", ["https://county.example/snap", "javascript:alert(1)"])
def test_the_offices_portal_wins_if_it_is_a_web_address(row, signed_in, now, url):
    rule = {"state": "OH", "rule": "snap.portal", "value": {"url": url}, "made_at": now}
    RuleCorrection.objects.create(site=row.household.site, applies_from=date(2027, 1, 1), **rule)
    links = [x["href"] for x in forms(signed_in.get(sheet(row)), "a[rel~=noreferrer]")]
    assert links == [url] * url.startswith("https")


def test_the_number_files_it_once_and_a_colleague_is_told_who(row, signed_in, luis):
    other = Client()
    other.force_login(luis.user)
    mine, theirs = submit(signed_in, row), submit(other, row)
    mine("T-100")
    mine("T-100")
    said = words(theirs("T-200"))
    assert "Dana already answered" in said and "You had typed T-200" in said
    assert list(Filing.objects.values_list("how", "confirmation")) == [("online", "T-100")]


def test_a_page_whose_answers_have_changed_is_refused_and_keeps_the_number(row, signed_in):
    send = submit(signed_in, row)
    costs(row.household, liquid_assets=90)
    run_night()
    page = send("T-100")
    assert "has changed" in words(page) and not Filing.objects.exists()
    assert form_on(page, "confirmation")["confirmation"] == ["T-100"]


def test_a_plain_report_says_its_worth_and_is_made_good_in_the_portal(morning, dana, signed_in):
    row = enrol(starts=date(2026, 8, 1), ends=date(2027, 7, 31))
    paper(row.household, "signed_form", plain=True)
    paper(row.household, "pay_stub")
    morning("2027-01-19")
    signed_in.force_login(dana.user)
    assert "must be on the agency's form (JFS 07221)" in words(card_page(signed_in, row))
    click(row, "filed", dana)
    assert shows(row) == "agency_form_owed" and sheet(row) in card_page(signed_in, row).text
    submit(signed_in, row)("")
    assert shows(row) == "waiting"


def test_the_proofs_come_singly_and_zipped_and_each_look_is_audited(row, signed_in):
    links = forms(signed_in.get(sheet(row)), 'a[href*="/online/files/"]')
    whole, *each = (signed_in.get(x["href"]).getvalue() for x in links)
    with zipfile.ZipFile(io.BytesIO(whole)) as zipped:
        assert zipped.namelist() == [
            "01-signed-form-rosa-vega-2027-01-05.pdf",
            "02-pay-stub-rosa-vega-2027-01-05.pdf",
        ]
        assert list(map(zipped.read, zipped.namelist())) == each
    assert AuditEntry.objects.filter(action="viewed").count() == 3


def test_a_proof_that_cannot_fit_is_named_on_the_page_and_in_the_zip(row, signed_in):
    Agency.objects.create(site=row.household.site, program="snap", name="JFS", max_packet_kb=1)
    run_night()
    assert "cannot be made small enough" in words(signed_in.get(sheet(row)))
    whole = signed_in.get(reverse("portal_files", args=[row.pk])).getvalue()
    assert b"Pay stub" in zipfile.ZipFile(io.BytesIO(whole)).read("00-left-out.txt")


def test_a_number_added_later_is_an_entry_for_every_member(now, dana, signed_in):
    ana, ben = (enrol(program="medicaid", member=name) for name in ("Ana", "Ben"))
    letter(ana, members=("Ana", "Ben"), due="2027-01-20")
    complete(ana)
    run_night()
    assert asked(ben) is None
    filed = click(ana, "filed", dana)

    def box(row):
        [form] = forms(signed_in.get(f"/cards/{row.pk}/"), 'form:has([name="number"])')
        how = {"headers": {"HX-Request": "true"}}
        return lambda x: words(
            signed_in.post(form["action"], fields_of(form) | {"number": x}, **how)
        )

    first, stale = box(ben), box(ana)
    first("A1")
    assert "Confirmation A1" in first("A1")
    assert "set the confirmation to A1. You had typed B2" in stale("B2")
    late = box(ana)
    late("A2")
    Filing.objects.update(confirmation="")
    entries.rebuild([ana.household_id])
    assert list(Filing.objects.values_list("confirmation", flat=True)) == ["A2", "A2"]
    assert ana.ledger.filter(kind="numbered").count() == 2
    undoing.undo(filed.pk, actor=dana, now=timezone.now())
    assert "no longer stands" in late("A3")
