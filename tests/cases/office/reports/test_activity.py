"""The rows behind a funder's totals, each worked by hand from what the office did."""

from datetime import date, timedelta

import pytest
from django.utils import timezone

from cases.decisions.undoing import undo
from cases.imports import merging
from cases.imports.undo import last_import, undo_import
from cases.ledger import edits
from cases.ledger.actors import CASEBOARD
from cases.models import Caseworker, Enrollment, Household, Notice
from cases.office.reports import activity, outcomes
from cases.office.reports.tables import Scope
from cases.papers.letters import remove_notice
from tests.cases.imports.files import load
from tests.cases.ledger.lifecycle.steps import filed, letter
from tests.cast import click, complete, enrol, paper, run_night

pytestmark = pytest.mark.usefixtures("now", "db")
JANUARY = (date(2027, 1, 1), date(2027, 1, 31))


def listed(fields="activity filed_by worker", actor=CASEBOARD, **which):
    rows = activity.rows(actor, **which)
    return [" ".join(str(getattr(x, name)) for name in fields.split()).strip() for x in rows]


def edit(row, **values):
    home = Household.objects.get(pk=row.household_id)
    for name, value in values.items():
        setattr(home, name, value)
    edits.save(home, values, actor=CASEBOARD, now=timezone.now())


def test_an_approval_goes_with_whoever_filed_and_a_sheets_word_is_apart(dana, luis):
    sheet = "Id,Name,Caseworker,SNAP ends\n" + "".join(f"{n},Ana N{n},Mei,{{0}}\n" for n in "123")
    load(sheet.format("1/31/27"))
    ours, theirs, _ = Enrollment.objects.order_by("household__code")
    complete(ours)
    run_night()
    click(ours, "filed", dana)
    click(theirs, "filed_themselves", luis)
    filings = listed("id activity filed_by worker")
    for _ in range(2):
        load(sheet.format("1/31/28"))

    assert listed("household_id activity filed_by worker") == [
        "1 recertification office Dana",
        "1 approval office Dana",
        "2 recertification household Mei",
        "2 approval household Mei",
        "3 approval spreadsheet Mei",
    ]
    undo_import(last_import(dana.site), actor=dana, now=timezone.now())
    assert listed("id activity filed_by worker") == filings


def test_what_was_undone_or_never_arrived_leaves_no_row(dana, luis):
    row = complete(enrol())
    run_night()
    undo(click(row, "filed", dana).pk, actor=dana, now=timezone.now())
    assert listed() == []
    click(row, "filed_themselves", dana)
    click(row, "never_arrived", dana)
    assert listed() == []
    click(row, "filed", luis)
    letter(row, "denial")
    remove_notice(Notice.objects.get(), actor=dana, now=timezone.now())
    assert listed() == ["recertification office Luis"]


def test_a_form_counts_once_and_the_offices_resending_is_listed_apart(dana, time_machine):
    row = enrol()
    click(row, "filed_themselves", dana)
    for _ in range(2):
        time_machine.shift(timedelta(1))
        letter(complete(row))
        run_night()
        click(row, "filed", dana)
    click(row, "renewed", dana, ends="2028-01-31")

    assert listed("activity filed_by") == [
        "recertification household",
        "sent_again office",
        "approval office",
    ]
    assert outcomes.filed(Scope(dana, *JANUARY)).headline == "1 of 1 on time"


def test_a_denial_counts_once_however_it_is_told_until_they_try_again(dana, time_machine):
    row = filed(dana)
    click(row, "denied", dana)
    letter(row, "denial", dated="2027-01-06")
    time_machine.shift(timedelta(2))
    click(row, "reapply", dana)
    click(row, "filed_themselves", dana)
    letter(row, "denial")
    time_machine.shift(timedelta(2))
    click(row, "reapply", dana)
    letter(row, "denial")
    click(row, "close", dana)

    assert listed("date activity about filed_by") == [
        "2027-01-08 recertification recertification office",
        "2027-01-08 denial recertification office",
        "2027-01-10 application applied_again household",
        "2027-01-10 denial applied_again household",
        "2027-01-12 denial  unknown",
    ]


def test_a_sheets_application_keeps_its_row_through_its_approval(dana):
    load("Id,Name,SNAP\n1,Rosa Vega,applied 12/21/26\n2,Li Wu,to apply")
    [before] = activity.rows(dana)
    letter(Enrollment.objects.get(household__code="1"), "approval", ends="2027-11-30", by=dana)

    assert next(activity.rows(dana)) == before
    assert listed("date activity about outcome filed_by") == [
        "2026-12-21 application first_application filed spreadsheet",
        "2027-01-08 approval first_application approved spreadsheet",
    ]
    assert listed("activity", since=before.recorded_at + timedelta(microseconds=1)) == ["approval"]


def test_only_the_agencys_form_is_an_interim_report(dana, morning):
    period = {"starts": date(2026, 8, 1), "ends": date(2027, 7, 31)}
    rows = {plain: enrol(f"plain {plain}", **period) for plain in (True, False)}
    morning("2027-01-19")
    for plain, row in rows.items():
        paper(row.household, "signed_form", 0, plain=plain, program="snap")
        paper(row.household, "pay_stub", rework=True)
        run_night()
        click(row, "filed", dana)
    assert listed("household_id activity") == ["plain False interim_report"]
    morning("2027-07-20")
    letter(rows[False], "denial")
    assert listed("activity filed_by") == ["interim_report office", "denial unknown"]


def test_merged_records_count_once_and_stay_with_whoever_had_them(dana):
    mei, omar = (Caseworker.objects.create(site=dana.site, name=x) for x in ("Mei", "Omar"))
    kept, twin = enrol("A", home={"caseworker": mei}), enrol("B", home={"caseworker": omar})
    for row in (kept, twin):
        click(row, "filed_themselves", dana)
        click(row, "renewed", dana, ends="2028-01-31")
    click(enrol("B", "medicaid"), "filed_themselves", dana)
    merging.merge(kept.household_id, twin.household_id, actor=dana, now=timezone.now())

    assert listed("household_id program activity worker") == [
        "A snap recertification Mei",
        "A snap approval Mei",
        "A medicaid recertification Omar",
    ]
    assert outcomes.kept(Scope(dana, *JANUARY)).headline.endswith("in 1 renewal")


def test_past_work_stays_with_the_site_and_caseworker_that_had_it(dana, outsider):
    row = enrol(home={"caseworker": Caseworker.objects.create(site=dana.site, name="Mei")})
    click(row, "filed_themselves", dana)
    edit(row, site=outsider.site, code="NEW-1", county="Licking")
    click(row, "renewed", outsider, ends="2028-01-31")

    fields = "household_id activity worker site county"
    here = [f"HL-004 recertification Mei {dana.site} Franklin"]
    there = ["NEW-1 approval omar Another pantry Licking"]
    assert (listed(fields, dana), listed(fields, outsider)) == (here, there)
    assert (listed(fields), listed(fields, site=dana.site.pk)) == (here + there, here)
    assert listed(actor=outsider, site=dana.site.pk) == []
    assert outcomes.filed(Scope(dana, *JANUARY)).rows
    assert not outcomes.filed(Scope(outsider, *JANUARY)).rows


def test_a_worker_has_one_name_whether_she_or_her_household_filed(dana):
    worker = Caseworker.objects.create(site=dana.site, name="D. O.", user=dana.user)
    click(enrol(home={"caseworker": worker}), "filed_themselves", dana)
    assert listed() == ["recertification household Dana"]


def test_a_county_is_one_however_typed_and_can_be_put_right_later(dana):
    typed = ("Franklin", " franklin  county", "Frankln", "", "", "DeKalb", "DeKalb", "DE KALB Co.")
    rows = [enrol(str(n), home={"county": county}) for n, county in enumerate(typed)]
    for row in rows:
        click(row, "filed_themselves", dana)
    for row in rows[2:4]:
        edit(row, county="FRANKLIN")
    assert listed("county") == [*["Franklin"] * 4, "", *["DeKalb"] * 3]


def test_days_are_the_offices_and_a_period_includes_both_ends(dana, time_machine):
    row = enrol()
    time_machine.shift(timedelta(days=23, hours=14))  # 11 pm on January 31, and February in UTC
    letter(row, "denial")
    assert listed("date", first=JANUARY[1], last=JANUARY[1]) == ["2027-01-31"]
    assert listed(first=date(2027, 2, 1)) == listed(last=date(2027, 1, 30)) == []


def test_more_households_take_no_more_queries(dana, django_assert_max_num_queries):
    load("Id,Name,SNAP\n" + "".join(f"{n},Ana N{n},applied 1/4/27\n" for n in range(40)))
    with django_assert_max_num_queries(20):
        assert len(listed(actor=dana)) == 40
