"""A sheet claims only what changed in it."""

import pytest
from django.urls import reverse
from django.utils import timezone

from cases.imports import drafts, mappings
from cases.imports.merging import merge
from cases.ledger import edits
from cases.models import Enrollment, Household, Income
from tests.cases.imports.files import exported, load
from tests.cast import click, complete, run_night
from tests.pages import forms, words

pytestmark = pytest.mark.usefixtures("db", "now")
HEAD = "id,name,phone,address,household size,income,program,ends,flag\n"


def row(
    code=7, phone="6145550101", address="1 Elm St", size=3, income=900, ends="1/31/27", flag=""
):
    return f"{code},Rosa Vega,{phone},{address},{size},{income},snap,{ends},{flag}\n"


def values(*columns):
    [only] = exported()
    return tuple(only[column] for column in columns)


def move_and_have_a_baby(actor):
    home = Household.objects.get()
    home.address, home.size = "9 Oak St", 4
    edits.save(home, ["address", "size"], actor=actor, now=timezone.now())
    return home


@pytest.mark.parametrize("more", ["", ",notes"], ids=["same headings", "other headings"])
def test_a_new_job_a_baby_and_a_move_stand(dana, now, more):
    load(HEAD + row())
    job = Income(household=move_and_have_a_baby(dana), earner="Ana", source="wages", monthly=400)
    edits.save(job, [], actor=dana, now=now)
    report = load(HEAD.replace("\n", f"{more}\n") + row())
    assert values("address", "household_size", "monthly_income") == ("9 Oak St", "4", "1300.00")
    assert (report.updated, len(report.conflicts)) == (0, 3 if more else 0)


def test_the_income_from_the_stubs_stands(dana):
    load(HEAD + row())
    case = complete(Enrollment.objects.get())
    run_night()
    click(case, "use_new_income", dana)
    assert (load(HEAD + row()).warnings, values("monthly_income")) == ([], ("1800.00",))


def test_when_both_changed_a_command_keeps_ours_and_warns(dana):
    load(HEAD + row())
    move_and_have_a_baby(dana)
    [warning] = load(HEAD + row(address="5 Ash St", phone="6145550199")).warnings
    assert "5 Ash St" in warning.message and "9 Oak St" in warning.message
    assert values("address", "phone") == ("9 Oak St", "+16145550199")


def test_once_the_sheet_agrees_its_next_change_is_taken(dana):
    load(HEAD + row())
    move_and_have_a_baby(dana)
    load(HEAD + row(address="9 Oak St"))
    assert (load(HEAD + row(address="5 Ash St")).warnings, values("address")) == ([], ("5 Ash St",))


def test_overwrite_lets_every_cell_claim(dana):
    load(HEAD + row())
    move_and_have_a_baby(dana)
    click(Enrollment.objects.get(), "already_renewed", dana, ends="2028-01-31")
    load(HEAD + row(), overwrite=True)
    assert values("address", "household_size", "ends") == ("1 Elm St", "3", "2027-01-31")


def test_a_new_flag_is_raised_though_the_last_was_reviewed(dana):
    load(HEAD + row(flag="Moving"))
    run_night()
    click(Enrollment.objects.get(), "reviewed", dana)
    load(HEAD + row(flag="Evicted"))
    assert values("flag") == ("Evicted",)


def test_the_preview_shows_both_and_takes_the_one_ticked(signed_in, dana, now):
    load(HEAD + row())
    move_and_have_a_baby(dana)
    run = drafts.upload(
        (HEAD + row(address="5 Ash St", size=5)).encode(), "a.csv", actor=dana, now=now
    )
    meanings = [str(meaning) for meaning in drafts.tables(run)[0].meanings]
    drafts.choose(run, [mappings.Choice(meanings=meanings, program="", skipped=False)], actor=dana)
    page = signed_in.get(reverse("import_preview", args=[run.pk]))
    assert "9 Oak St by Dana Use 5 Ash St" in words(page)
    [tick] = forms(page, 'label:-soup-contains("5 Ash St") input')
    signed_in.post(reverse("import_confirm", args=[run.pk]), {"take": tick["value"]})
    assert values("address", "household_size") == ("5 Ash St", "4")


@pytest.mark.parametrize("with_the_kept_row", [False, True])
def test_new_details_under_a_merged_id_update_the_one_kept(dana, now, with_the_kept_row):
    twin = {"code": 8, "phone": "6145550102", "address": "2 Elm St"}
    load(HEAD + row() + row(**twin))
    merge(*Household.objects.order_by("code").values_list("pk", flat=True), actor=dana, now=now)
    kept = HEAD + row() * with_the_kept_row
    load(kept + row(**twin))
    assert values("phone", "address") == ("+16145550101", "1 Elm St")
    for _ in range(2):
        load(kept + row(8, "6145550177", "7 Fir St", ends="2/28/27"))
        assert values("phone", "address", "ends") == ("+16145550177", "7 Fir St", "2027-02-28")


def test_under_new_headings_a_merged_row_claims_only_what_it_never_held(dana, now):
    load(HEAD + row() + row(8, "6145550102", "2 Elm St"))
    merge(*Household.objects.order_by("code").values_list("pk", flat=True), actor=dana, now=now)
    load("id,phone,address\n8,6145550102,7 Fir St")
    assert values("phone", "address") == ("+16145550101", "7 Fir St")
