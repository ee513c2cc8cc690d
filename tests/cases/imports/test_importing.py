import csv
import io
import json
from datetime import date, timedelta

import pytest
from django.core.management import CommandError, call_command

from cases.decisions import menu
from cases.imports import undo
from cases.ledger import edits
from cases.ledger.audit.verify import chain_damage
from cases.lib.refusal import Refusal
from cases.messages import consent
from cases.messages.outbox.queue import enqueue
from cases.models import AuditEntry, Enrollment, Household, ImportRun, Lane, Renewal, Role
from cases.papers.letter_details import NoticeDetails
from cases.papers.letters import add_notice
from tests.cases.imports.files import CASELOADS, exported, load
from tests.cast import click, lane

pytestmark = pytest.mark.usefixtures("db", "now")
EXPECTED = json.loads((CASELOADS / "expected.json").read_text(encoding="utf-8"))
ROSA = "id,name,phone,program,ends,flag\n7,Rosa Vega,6145550101,snap,{},{}"


def command(*args):
    call_command(
        "import_caseload", *map(str, args), stdout=(out := io.StringIO()), stderr=io.StringIO()
    )
    return out.getvalue()


def in_order(rows, columns):
    return sorted([row[column] for column in columns] for row in rows)


@pytest.mark.parametrize("name", [name for name in EXPECTED if "refused" not in EXPECTED[name]])
def test_each_example_gives_its_result_and_a_second_import_changes_nothing(name):
    command(CASELOADS / name)
    wanted = EXPECTED[name].get("rows") or list(
        csv.DictReader(io.StringIO((CASELOADS / name).read_text(encoding="utf-8")))
    )
    first, entries = exported(), AuditEntry.objects.count()
    assert in_order(first, wanted[0]) == in_order(wanted, wanted[0])
    again = json.loads(command(CASELOADS / name, "--json"))
    assert (again["created"], again["updated"], again["errors"]) == (0, 0, [])
    assert (exported(), AuditEntry.objects.count()) == (first, entries)


@pytest.mark.parametrize("name", [name for name in EXPECTED if "refused" in EXPECTED[name]])
def test_a_refused_example_names_the_value_and_row_and_stores_nothing(name):
    value = EXPECTED[name]["refused"]
    lines = (CASELOADS / name).read_text(encoding="utf-8").splitlines()
    row = next(number for number, line in enumerate(lines, 1) if value in line)
    with pytest.raises(CommandError, match=f"(?i)row {row}") as refused:
        command(CASELOADS / name)
    assert value in str(refused.value)
    assert not Household.objects.exists()


@pytest.mark.parametrize(
    ("written", "estimated"),
    [("1/31/27", False), ("Jan 2027", True), ("2027-01", True), ("202701", True)],
)
def test_two_digit_years_and_bare_months(written, estimated):
    load(ROSA.format(written, ""))
    row = Enrollment.objects.get()
    assert (row.ends, row.ends_estimated) == (date(2027, 1, 31), estimated)


def test_a_byte_order_mark_hides_no_column():
    load("\ufeff" + ROSA.format("1/31/27", ""))
    assert Household.objects.get().code == "7"


def test_zeros_are_kept_and_a_ruined_number_is_reported():
    report = load("id,name,zip,program,case #\n00417,Rosa Vega,04101,snap,1.23457E+11")
    (row,) = exported()
    assert (row["household_id"], row["zip"], row["case_number"]) == ("00417", "04101", "")
    assert "1.23457E+11" in report.warnings[0].message


@pytest.mark.parametrize(
    "data",
    ["id,name\n1,Rosa Vega\n2,Rosa Vega", "name,address\nRosa Vega,1 Elm St\nRosa Vega,9 Oak St"],
)
def test_two_households_with_one_name_stay_two(data):
    load(data), load(data)
    assert Household.objects.count() == 2


def test_blank_cells_erase_nothing():
    load(ROSA.format("1/31/27", "Shut-off notice"))
    before = exported()
    report = load("id,name,phone,program,ends,flag\n7,,,snap,,")
    assert (exported(), report.unchanged) == (before, 1)


def test_an_old_spreadsheet_does_not_undo_a_renewal(dana, now):
    load(ROSA.format("1/31/27", ""))
    menu.act(
        Enrollment.objects.get().pk, "already_renewed", {"ends": "1/31/28"}, actor=dana, now=now
    )
    report = load(ROSA.format("1/31/27", ""))
    assert Enrollment.objects.get().ends == date(2028, 1, 31)
    assert "period that is over" in report.warnings[0].message


@pytest.mark.parametrize("how", ["letter", "edit", "answer", "letter, then closed"])
def test_an_old_spreadsheet_does_not_undo_a_corrected_date(dana, now, how):
    load(sheet := ROSA.format("9/30/27", ""))
    row, ends = Enrollment.objects.get(), date(2027, 1, 31)
    if how == "edit":
        row.ends = ends
        edits.save(row, ["ends"], actor=dana, now=now)
    elif how == "answer":
        click(row, "enter_date", dana, ends=str(ends))
    else:
        ending = NoticeDetails("snap", now.date(), "denial", ends=ends)
        add_notice(row.household, ending, actor=dana, now=now)
    if "closed" in how:
        click(row, "close", dana)
    before = lane(row)
    report = load(sheet)
    row.refresh_from_db()
    assert (row.ends, row.lane, report.updated) == (ends, before, 0)
    assert before != "quiet" and "was corrected" in report.warnings[0].message
    assert not Renewal.objects.filter(outcome="renewed").exists()


def test_a_preview_says_which_cases_will_count_as_renewed():
    load(ROSA.format("1/31/27", ""))
    report = load(ROSA.format("1/31/28", ""), dry_run=True)
    assert (report.renewed, [change.renews for change in report.changes]) == (1, [True])


def test_an_old_spreadsheet_does_not_undo_a_stop(now):
    data = "id,phone,ok to text\n7,6145550101,yes"
    load(data)
    consent.stop("+16145550101", now)
    assert "not to text" in load(data).warnings[0].message
    assert Household.objects.get().text_consent is False


def test_another_programs_recertification_is_not_snaps():
    load("Name,SNAP,CSFP Recertification Date\nRosa Vega,yes,9/30/27")
    row = Enrollment.objects.get()
    assert (row.ends, row.lane == Lane.QUIET) == (None, False)


def test_a_dry_run_and_a_file_with_a_bad_row_write_nothing_unless_it_is_skipped():
    data = ROSA.format("1/31/27", "") + "\n8,Minh Tran,,snap,2/30/27,"
    assert load(data, dry_run=True, skip_bad_rows=True).created == 1
    assert not load(data).written
    assert not (Household.objects.exists() or ImportRun.objects.exists())
    assert load(data, skip_bad_rows=True).written
    assert Household.objects.get().code == "7"


def test_each_site_has_its_own_ids(dana, outsider):
    load(ROSA.format("1/31/27", ""), dana)
    load("id,name\n7,Minh Tran", outsider)
    assert [row["first_name"] for row in exported(dana)] == ["Rosa"]
    assert [row["first_name"] for row in exported(outsider)] == ["Minh"]


def test_the_commands_take_a_site(outsider, tmp_path):
    command(CASELOADS / "no-ids.csv", "--site", "another pantry")
    call_command("export_caseload", tmp_path / "out.csv", "--site", "Another pantry")
    assert (exported(), "Darnell" in (tmp_path / "out.csv").read_text("utf-8")) == ([], True)
    with pytest.raises(CommandError, match="Another pantry"):
        command(CASELOADS / "no-ids.csv", "--site", "Nowhere")


def test_a_volunteer_cannot_import(dana):
    dana.user.role = Role.VOLUNTEER
    with pytest.raises(Refusal, match="caseworker"):
        load(ROSA.format("1/31/27", ""), dana)


def test_undo_puts_back_what_was_changed_renewed_and_added(dana, now):
    load("id,name,income,program,starts,ends\n7,Rosa Vega,900,snap,2/1/26,1/31/27", dana)
    before = exported()
    load(
        "id,name,income,caseworker,program,ends\n7,Rosa Vega,1200,Luis,snap,1/31/28\n"
        "7,Rosa Vega,1200,Luis,ma,\n8,Minh Tran,,,snap,1/31/27",
        dana,
    )
    assert Renewal.objects.exists()
    undo.undo_import(ImportRun.objects.latest("pk"), actor=dana, now=now)
    assert (exported(), Renewal.objects.exists(), [*chain_damage()]) == (before, False, [])
    assert Enrollment.objects.get().lane != Lane.QUIET
    with pytest.raises(Refusal, match="only once"):
        undo.undo_import(ImportRun.objects.latest("pk"), actor=dana, now=now)


def test_a_night_does_not_stand_in_the_way_of_undo(dana, now):
    load(ROSA.format("1/31/27", ""), dana)
    call_command("night", stdout=io.StringIO())
    assert Enrollment.objects.get().lane == Lane.NEEDS_YOU
    undo.undo_import(ImportRun.objects.latest("pk"), actor=dana, now=now)
    assert (Household.objects.exists(), [*chain_damage()]) == (False, [])
    gone = AuditEntry.objects.exclude(chain="office").exclude(action="erased")
    assert {entry.text for entry in gone} == {"Erased"}


def test_another_site_cannot_undo_an_import(dana, outsider, now):
    load(ROSA.format("1/31/27", ""), dana)
    with pytest.raises(Refusal, match="another site"):
        undo.undo_import(ImportRun.objects.latest("pk"), actor=outsider, now=now)


def test_an_import_is_not_undone_once_a_message_has_left(dana, now):
    load(ROSA.format("1/31/27", ""), dana)
    rosa, later = Household.objects.get(), now + timedelta(hours=1)
    enqueue("sms", rosa.phone, "", "Hello", key="hello", site=rosa.site, now=later, household=rosa)
    rosa.messages.update(state="sent")
    assert "message has gone" in undo.why_not(ImportRun.objects.latest("pk"))


def test_an_import_that_someone_built_on_is_not_undone(dana, luis, now):
    load(ROSA.format("1/31/27", ""), dana)
    menu.act(Enrollment.objects.get().pk, "filed_themselves", actor=luis, now=now)
    with pytest.raises(Refusal, match="Luis has worked on Rosa Vega"):
        undo.undo_import(ImportRun.objects.latest("pk"), actor=dana, now=now)
