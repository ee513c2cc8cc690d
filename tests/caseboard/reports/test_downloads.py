import csv
import io
from collections import Counter
from datetime import date, timedelta

import openpyxl
import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from caseboard.pages.reports import downloads
from cases.imports import merging
from cases.ledger import catching_up
from cases.messages import notes
from cases.models import AuditEntry
from cases.office.reports import workbook
from tests.cases.ledger.lifecycle.steps import filed
from tests.cast import click, enrol

pytestmark = pytest.mark.usefixtures("now", "db")


def command(*words):
    call_command(*words, stdout=(out := io.StringIO()))
    return list(csv.DictReader(io.StringIO(out.getvalue())))


def downloaded(client, path):
    return list(csv.DictReader(io.StringIO(client.get(path).getvalue().decode("utf-8-sig"))))


def cells(rows, names):
    return [[row[name] for name in names.split()] for row in rows]


@pytest.fixture
def worked(dana, outsider):
    click(filed(dana, code="007"), "renewed", dana, ends="2028-01-31")
    click(enrol("=1+1", "medicaid", home={"county": ""}), "filed_themselves", dana)
    click(enrol("Theirs", site=outsider.site), "filed_themselves", outsider)


def test_each_total_is_its_rows_and_text_stays_text(signed_in, worked, monkeypatch):
    monkeypatch.setattr(workbook, "MOST_ROWS", 2)
    book = openpyxl.load_workbook(io.BytesIO(signed_in.get("/reports/activity.xlsx").getvalue()))
    rows = [x for name in ("Rows", "Rows 2") for x in list(book[name].values)[1:]]
    assert [(*x[:3], x[4], x[7]) for x in rows] == [
        ("Recertifications", "SNAP", "The office", "Franklin", "007"),
        ("Renewals approved", "SNAP", "The office", "Franklin", "007"),
        ("Recertifications", "Medicaid", "The household", "(none)", "=1+1"),
    ]
    assert book["Rows 2"]["H2"].data_type == "s"
    assert {x[8].date() for x in rows} == {date(2027, 1, 8)}
    columns = [x.value for x in book["Rows"][1]]
    for name, by in workbook.BREAKDOWNS.items():
        (headings, *lines), n = list(book[name].values)[2:], 2 + len(by)
        totals = {(headings[at], *x[:n]): x[at] for x in lines for at in range(n, len(x)) if x[at]}
        places = [0, *map(columns.index, headings[:n])]
        assert totals == Counter(tuple(x[at] for at in places) for x in rows)
    assert "January 1, 2027" in AuditEntry.objects.get(action="exported").text


def test_the_command_has_every_site_and_the_page_only_hers(signed_in, worked, tmp_path):
    rows = command("export_activity", "--from", "1/8/2027", "--to", "2027-01-08")
    assert cells(rows, "household_id date activity program outcome worker county") == [
        ["007", "2027-01-08", "recertification", "snap", "filed", "Dana", "Franklin"],
        ["007", "2027-01-08", "approval", "snap", "renewed", "Dana", "Franklin"],
        ["'=1+1", "2027-01-08", "recertification", "medicaid", "filed", "Dana", ""],
        ["Theirs", "2027-01-08", "recertification", "snap", "filed", "omar", "Franklin"],
    ]
    assert downloaded(signed_in, "/reports/activity.csv") == rows[:3]
    assert downloaded(signed_in, "/reports/activity.csv?program=medicaid") == rows[2:3]
    assert command("export_activity", "--site", "another pantry") == rows[3:]
    command("export_activity", tmp_path / "funder.xlsx")
    assert openpyxl.load_workbook(tmp_path / "funder.xlsx")["Rows"].max_row == 5


def test_a_wrong_period_is_refused_and_overwrites_nothing(signed_in, tmp_path):
    (kept := tmp_path / "kept.csv").write_text("last quarter")
    for period, said in (
        (["--from", "2027-03-01", "--to", "2027-01-31"], "after it ends"),
        (["--to", "2027-02-30"], "--to"),
    ):
        with pytest.raises(CommandError, match=said):
            command("export_activity", kept, *period)
    reply = signed_in.get("/reports/activity.xlsx?first=2027-03-01&last=2027-01-31")
    assert (reply.status_code, 'value="2027-03-01"' in reply.text) == (400, True)
    assert kept.read_text() == "last quarter"
    assert not AuditEntry.objects.filter(action="exported").exists()


def test_status_has_each_cases_filing_outcome_and_last_contact(signed_in, worked, dana):
    closed, twin = enrol("C"), enrol("C2", "liheap", date(2027, 12, 31))
    click(closed, "moved_away", dana)
    merging.merge(closed.household_id, twin.household_id, actor=dana, now=timezone.now())
    notes.add_note(closed.household, "Rang", reached=True, actor=dana, now=timezone.now())

    rows = command("export_status")
    assert cells(rows, "household_id lane filed filed_by outcome last_contact merged_ids") == [
        ["007", "quiet", "2027-01-08", "office", "renewed", "", ""],
        ["'=1+1", "waiting", "2027-01-08", "household", "pending", "", ""],
        ["C", "quiet", "", "", "", "2027-01-08", "C2"],
        ["C", "closed", "", "", "moved_away", "2027-01-08", "C2"],
        ["Theirs", "waiting", "2027-01-08", "household", "pending", "", ""],
    ]
    assert rows[-1]["site"] == "Another pantry"
    assert downloaded(signed_in, "/reports/status.csv") == rows[:-1]
    assert AuditEntry.objects.filter(action="exported").count() == 2


def test_a_stale_lane_is_never_exported(client, dana, time_machine, monkeypatch):
    assert enrol(program="medicaid", ends=date(2027, 4, 30)).lane == "quiet"
    time_machine.shift(timedelta(100))
    client.force_login(dana.user)
    monkeypatch.setattr(downloads, "MOST_BEHIND", 0)
    assert "still catching up" in client.get("/reports/status.csv").text
    [row] = command("export_status")
    assert (row["lane"], row["next_date"][:7]) == ("not_worked", "2027-04")
    assert not catching_up.behind(timezone.now())
