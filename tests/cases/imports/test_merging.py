from datetime import date

import pytest
from django.apps import apps

from cases.decisions import menu
from cases.imports import duplicates
from cases.imports.merging import merge
from cases.ledger.audit.verify import chain_damage
from cases.lib.refusal import Refusal
from cases.messages import consent
from cases.models import AuditEntry, Document, Enrollment, Household, Lane, Notice
from tests.cases.imports.files import exported, load
from tests.cast import case, click, enrol, run_night

pytestmark = pytest.mark.usefixtures("db", "now")
HEAD = "id,name,phone,address,zip,income,text ok,program,ends,case #\n"


def two(first, second):
    load(f"{HEAD}1,Rosa Vega,{first}\n2,Rosa Vega,{second}")
    return list(Household.objects.order_by("code"))


def paper(household, now, sha256="a", kind="pay_stub"):
    return Document.objects.create(
        site=household.site, household=household, sha256=sha256, kind=kind, added_at=now
    )


@pytest.mark.parametrize(
    ("second", "shared"),
    [
        ('"VEGA, ROSA",6145550101,,,,,,,', ["name", "phone"]),
        ("Rosa Vega,6145550199,9 Oak St,,,,,,", ["name"]),
        ("Rossa Bega,,12 Elm Street,,,,,,", ["address"]),
        ("Luis Cruz,,,,,,ma,,0555", ["case number"]),
        ("Minh Tran,6145550101,12 Elm St,,,,,,", None),
    ],
)
def test_likely_duplicates_are_shown_with_what_they_share(dana, second, shared):
    load(f"{HEAD}1,Rosa Vega,6145550101,12 Elm St,,,,snap,,555\n2,{second}")
    assert [pair.shared for pair in duplicates.likely(dana)] == ([shared] if shared else [])
    assert Household.objects.count() == 2


def test_a_pair_marked_as_two_households_is_not_shown_again(dana):
    one, other = two(",,,,,,,", ",,,,,,,")
    duplicates.keep_apart(other, one, actor=dana)
    assert duplicates.likely(dana) == []


def test_a_merge_fills_blanks_keeps_every_case_and_does_not_add_up_income(dana, now):
    kept, other = two(
        ",12 Elm St,,900,,snap,1/31/27,", "6145550102,9 Oak St,43215,950,y,ma,3/31/27,"
    )
    merge(kept.pk, other.pk, actor=dana, now=now)
    columns = ("household_id", "phone", "text_consent", "address", "zip", "monthly_income")
    assert [[row[c] for c in (*columns, "program")] for row in exported()] == [
        ["1", "+16145550102", "yes", "12 Elm St", "", "900.00", program]
        for program in ("medicaid", "snap")
    ]
    timeline = AuditEntry.objects.filter(chain__household=kept)
    assert [entry.action for entry in timeline.order_by("pk")] == ["imported", "imported", "merged"]
    assert "9 Oak St 43215; monthly income 950.00" in timeline.latest("pk").reason
    assert [*chain_damage()] == []


@pytest.mark.parametrize(
    ("ours", "theirs", "agreed"),
    [
        ("6145550101,,,,y", "6145550101,,,,n", False),
        ("6145550101,,,,", "6145550102,,,,y", None),
        ("6145550101,,,,", "6145550101,,,,y", True),
        (",,,,y", "6145550102,,,,", None),
    ],
)
def test_consent_stays_with_its_phone_and_a_no_wins(dana, now, ours, theirs, agreed):
    kept, other = two(f"{ours},,,", f"{theirs},,,")
    assert merge(kept.pk, other.pk, actor=dana, now=now).text_consent is agreed


def test_a_no_to_email_on_either_record_stands(dana, now):
    kept, other = two(",,,,,,,", ",,,,,,,")
    consent.record(kept, email=True, actor=dana, now=now)
    consent.record(other, email=False, actor=dana, now=now)
    assert not consent.may_email(merge(kept.pk, other.pk, actor=dana, now=now))


def test_an_earlier_date_on_the_other_record_keeps_the_case_in_sight(dana, now):
    kept, other = two(",,,,,snap,9/30/27,", ",,,,,snap,1/31/27,555")
    merge(kept.pk, other.pk, actor=dana, now=now)
    row = Enrollment.objects.get()
    assert (row.ends, row.case_number, "Jan" in row.flag) == (date(2027, 9, 30), "555", True)
    assert row.lane != Lane.QUIET


def test_a_filing_on_either_record_still_counts(dana, now):
    kept, other = two(",,,,,snap,1/31/27,", ",,,,,snap,1/31/27,")
    menu.act(other.enrollments.get().pk, "filed_themselves", actor=dana, now=now)
    merge(kept.pk, other.pk, actor=dana, now=now)
    row = Enrollment.objects.get()
    assert (row.lane, row.filings.get().cycle) == (Lane.WAITING, row.cycle)


def test_a_record_with_another_date_brings_its_filing_and_letter_but_no_used_form(dana, now):
    kept, other = two(",,,,,snap,1/31/27,", ",,,,,snap,12/31/26,")
    stale = other.enrollments.get()
    menu.act(stale.pk, "filed_themselves", actor=dana, now=now)
    form = paper(other, now, kind="signed_form")
    Enrollment.objects.filter(pk=stale.pk).update(spent_forms=[form.pk])
    Notice.objects.create(enrollment=stale, cycle=1, dated=date(2027, 1, 4))
    merge(kept.pk, other.pk, actor=dana, now=now)
    row = Enrollment.objects.get()
    facts = case(row).facts
    assert (len(facts.filings), len(facts.letters), row.lane != Lane.QUIET) == (1, 1, True)
    assert row.spent_forms == [form.pk]


def test_an_open_case_stands_over_a_closed_one(dana, now):
    kept, other = two(",,,,,snap,6/30/26,", ",,,,,snap,1/31/27,")
    menu.act(kept.enrollments.get().pk, "close", actor=dana, now=now)
    merge(kept.pk, other.pk, actor=dana, now=now)
    row = kept.enrollments.get()
    assert (row.ends, row.closed_on, row.renewals.count()) == (date(2027, 1, 31), None, 1)


def test_one_pay_stub_on_both_records_counts_once(dana, now):
    kept, other = two(",,,,,,,", ",,,,,,,")
    paper(kept, now), paper(other, now), paper(other, now, "b")
    merge(kept.pk, other.pk, actor=dana, now=now)
    assert [row.withdrawn for row in kept.documents.all()] == [False, True, False]


def test_the_old_file_does_not_bring_the_duplicate_back(dana, now):
    rows = (",,,,,snap,1/31/27,", "6145550102,,,,,ma,3/31/27,")
    kept, other = two(*rows)
    merge(kept.pk, other.pk, actor=dana, now=now)
    before = exported()
    assert (two(*rows), exported()) == ([kept], before)


def test_another_sites_household_cannot_be_merged_or_seen(outsider, now):
    kept, other = two(",,,,,,,", ",,,,,,,")
    with pytest.raises(Refusal, match="no longer on file"):
        merge(kept.pk, other.pk, actor=outsider, now=now)
    assert duplicates.likely(outsider) == []


def pointing_at(*targets):
    return [
        field
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.concrete_fields
        if field.related_model in targets and model is not Enrollment
    ]


def any_row(model, now, **given):
    """A row with its required fields filled in, whatever they are."""
    for field in model._meta.concrete_fields:
        if field.name in given or field.null or field.has_default() or field.auto_created:
            continue
        if field.is_relation:
            parent = field.related_model
            given[field.name] = parent.objects.first() or any_row(parent, now)
        else:
            kinds = {"DateTime": now, "Date": now.date(), "Char": "x", "Text": "x", "File": "x"}
            given[field.name] = kinds.get(field.get_internal_type().removesuffix("Field"), 0)
    return model.objects.bulk_create([model(**given)])[0]


@pytest.mark.parametrize("field", pointing_at(Household, Enrollment), ids=str)
def test_a_row_of_every_related_table_is_carried_over(field, dana, now, monkeypatch):
    # The rows are nonsense to the rules, which are not under test here.
    monkeypatch.setattr("cases.ledger.standing.reassess", lambda *args, **options: None)
    kept, other = two(",,,,,snap,9/30/27,", ",,,,,snap,9/30/27,")
    source, target = (
        home if field.related_model is Household else home.enrollments.get()
        for home in (other, kept)
    )
    row = any_row(field.model, now, **{field.name: source})
    merge(kept.pk, other.pk, actor=dana, now=now)
    pk = target.pk if field.primary_key else row.pk
    assert field.model.objects.filter(pk=pk, **{field.name: target}).exists()


@pytest.mark.parametrize(
    ("program", "ours", "theirs"),
    [
        (
            "liheap",
            {"pipp_reverify_on": date(2027, 11, 15)},
            {"pipp_reverify_on": date(2027, 1, 15)},
        ),
        ("snap", {"starts": date(2026, 6, 1)}, {"known_since": date(2026, 6, 1)}),
    ],
)
def test_the_earlier_of_two_dates_stands(dana, now, program, ours, theirs):
    ends = date(2027, 5, 31)
    kept, other = enrol("A", program, ends, **ours), enrol("B", program, ends, **theirs)
    merge(kept.household_id, other.household_id, actor=dana, now=now)
    assert Enrollment.objects.get().lane != Lane.QUIET


def test_an_answer_after_a_merge_comes_after_both_records_own(dana, now):
    kept = enrol("A", ends=date(2026, 10, 31))
    run_night()
    other = enrol("B")
    click(other, "close", dana)
    merge(kept.household_id, other.household_id, actor=dana, now=now)
    run_night()
    assert click(kept, "reapply", dana) == case(kept).last_answer
