"""Which sheets go in by themselves, and in what order."""

import pytest
from django.utils import timezone

from cases.imports import drafts, mappings, undo
from cases.ledger import edits
from cases.models import Enrollment, Household, ImportRun
from tests.caseboard.api.calling import Caller
from tests.cases.imports.files import CASELOADS, exported, load, workbook
from tests.cases.office.folder.dropping import HEADINGS, accept, ends, sheet, waiting_runs

BAD_ROW = "H6,Jo,Moss,snap,2027-02-30\n"
TWINS = "household_id,last_name,phone,program\n" + "".join(
    f"{code},Ng,6145550101,snap\n" for code in ("X1", "X2")
)


def choose(run, actor, change):
    tables = drafts.tables(run)
    change(tables)
    drafts.choose(run, mappings.as_choices(tables), actor=actor)
    accept(run, actor)


def test_strange_columns_wait_once_and_then_use_their_mapping(folder, dana):
    odd = "Name,Next appt,Shoe size\nRosa Vega,1/31/27,7\nTotal: 1,,\n"
    folder.drop(odd)
    assert (folder.says(), ends()) == ("Its columns had not been seen before.", [])
    choose(*waiting_runs(), dana, lambda x: mappings.correct(x, "Next appt", "snap.ends"))
    folder.drop(odd.replace("Total: 1", "Minh Tran,2/28/27,9\nTotal: 2"))
    assert (folder.says(), ends()) == ("", ["2027-01-31", "2027-02-28"])
    assert undo.last_import(dana.site).by == "Watched folder"


@pytest.mark.parametrize("name", ["crm-report.csv", "no-ids.csv", "wide-with-title.xlsx"])
def test_a_sheet_that_was_imported_on_the_page_needs_nobody_again(folder, dana, name):
    data = (CASELOADS / name).read_bytes()
    accept(drafts.upload(data, name, actor=dana, now=timezone.now()), dana)
    before = exported()
    folder.drop(data, name)
    folder.look(after=120)
    assert (folder.says(), ImportRun.objects.filter(state="done").count()) == ("", 2)
    assert exported() == before


def test_a_tab_that_was_left_out_stays_out_and_a_new_one_waits(folder, dana):
    def book(day, *more):
        tabs = {"Open": ["Rosa Vega", day], "Closed": ["Ida Bell", day]} | dict(more)
        return workbook(**{name: [["Name", "SNAP ends"], row] for name, row in tabs.items()})

    folder.drop(book("2027-03-31"), "crm.xlsx")
    choose(*waiting_runs(), dana, lambda tables: setattr(tables[1], "skipped", True))
    folder.drop(book("2027-04-30"), "crm.xlsx")
    assert (folder.says(), ends()) == ("", ["2027-04-30"])
    folder.drop(book("2027-04-30", ("Moved", ["Lee Park", "2027-04-30"])), "crm.xlsx")
    assert "not as they were last imported" in folder.says()


def test_a_program_that_a_person_chose_is_not_guessed_the_next_time(folder, dana):
    folder.drop("Name,Renewal date\nRosa Vega,3/31/27\n")
    choose(*waiting_runs(), dana, lambda tables: setattr(tables[0], "program", "snap"))
    folder.drop("Name,Renewal date\nRosa Vega,9/30/27\n")
    assert ("for which program" in folder.says(), ends()) == (True, ["2027-03-31"])


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (sheet(6, "2027-04-30") + BAD_ROW, "1 row cannot be imported"),
        (TWINS, "may be here twice"),
        (sheet(6).replace("H0,Rosa,Vega", "H0,Ted,Vega"), "someone whom you already have"),
        (sheet(6).replace("2027-03-31", "04/05/2027").replace("04/", "24/", 1), "new warning"),
        (sheet(3, "2027-04-30"), "leaves out 3 households"),
        (sheet(6, "2028-03-31"), "6 cases would count as renewed"),
        (HEADINGS, "no rows"),
        ("household_id,last_name\nH9,Ng\n", "no dates to watch"),
    ],
    ids=lambda each: each[-20:],
)
def test_anything_doubtful_waits_and_changes_nothing(folder, data, says):
    load(sheet(6))
    before = exported()
    folder.drop(data)
    assert says in folder.says()
    assert (exported(), len(waiting_runs())) == (before, 1)


def test_a_cell_that_changed_on_both_sides_waits(folder, dana):
    folder.drop(sheet())
    row = Enrollment.objects.earliest("pk")
    row.ends = row.ends.replace(day=15)
    edits.save(row, ["ends"], actor=dana, now=timezone.now())
    folder.drop(sheet(ends="2027-04-30"))
    assert "changed both here and in the file" in folder.says()


def test_what_a_person_let_through_is_not_asked_again_of_that_household(folder, dana):
    load(sheet(7))
    folder.drop(sheet(3).replace("2027-03-31", "unknown", 1).rstrip())
    folder.look(after=120)
    accept(*waiting_runs(), dana)
    _, first, *others = sheet(3, "2027-04-30").splitlines()
    rows = [*others, first.replace("2027-04-30", "unknown")]
    for text, says in (
        ("\n".join(rows), ""),
        ("\n".join(rows).replace("2027-04-30", "unknown", 1), "It has 1 new warning."),
        ("\n".join(rows).removesuffix(",unknown"), "may be cut off"),
    ):
        folder.drop(HEADINGS + text)
        folder.look(after=120)
        assert says in folder.says() if says else not folder.says()
        for run in waiting_runs():
            drafts.discard(run, actor=dana)


def test_one_name_every_night_and_the_same_file_twice(folder):
    for day in ("2027-03-31", "2027-03-31", "2027-04-30"):
        folder.drop(sheet(ends=day))
    assert (ends(), ImportRun.objects.count()) == (["2027-04-30"] * 2, 2)
    assert (folder.says(), len(folder.copies())) == ("", 3)


@pytest.mark.parametrize(("day", "age"), [("2027-03-31", 0), ("2027-05-31", 86400)])
def test_an_old_export_does_not_put_old_values_back(folder, day, age):
    folder.drop(sheet())
    folder.drop(sheet(ends="2027-04-30"))
    folder.drop(sheet(ends=day), "old.csv", age)
    assert ("A newer sheet" in folder.says(), ends()) == (True, ["2027-04-30"] * 2)


def test_two_that_come_together_go_in_by_their_age(folder):
    folder.put(sheet(ends="2027-04-30"), "a.csv")
    folder.drop(sheet(), "b.csv", age=3600)
    assert (ends(), folder.says()) == (["2027-04-30"] * 2, "")


def test_an_undone_import_does_not_come_back_by_itself(folder, dana):
    folder.drop(sheet())
    folder.drop(sheet(3))
    undo.undo_import(undo.last_import(dana.site), actor=dana, now=timezone.now())
    folder.drop(sheet(3))
    assert ("was undone" in folder.says(), Household.objects.count()) == (True, 2)


def test_a_newer_sheet_replaces_one_that_waits_only_if_it_names_everyone(folder, dana):
    folder.drop(sheet(1) + BAD_ROW, "monday.csv")
    folder.drop(sheet(2) + BAD_ROW, "tuesday.csv")
    folder.drop(sheet(1, first=2), "wednesday.csv")
    assert [run.name for run in waiting_runs()] == ["tuesday.csv", "wednesday.csv"]
    assert (ends(), "An earlier sheet" in folder.says()) == ([], True)
    accept(waiting_runs()[0], dana)
    folder.look()
    assert (len(ends()), folder.says()) == (3, "")


def test_one_that_waited_behind_does_not_undo_what_was_imported_by_hand(folder, dana):
    folder.drop(sheet(1) + BAD_ROW, "monday.csv")
    folder.drop(sheet(1), "tuesday.csv")
    load(sheet(1, "2027-04-30"), dana)
    drafts.discard(waiting_runs()[0], actor=dana)
    folder.look()
    assert ("A newer sheet" in folder.says(), ends()) == (True, ["2027-04-30"])


def test_one_that_was_passed_over_says_so(folder, dana):
    folder.drop(sheet(1) + BAD_ROW, "monday.csv")
    folder.drop(sheet(1, "2027-04-30"), "tuesday.csv")
    accept(waiting_runs()[1], dana)
    folder.look()
    assert "A newer sheet" in folder.says()


def test_a_year_that_may_be_mistyped_waits(folder):
    folder.drop(sheet(1))
    folder.drop(sheet(1, ends="2029-03-31"))
    assert (folder.says(), ends()) == ("It has 1 new warning.", ["2027-03-31"])


def test_households_from_the_web_api_neither_hold_a_sheet_nor_hide_that_it_is_cut_off(folder, dana):
    folder.drop(sheet(7))
    items = [{"household_id": n, "last_name": f"Ng {n}"} for n in range(50)]
    assert not Caller(dana.user).post("batch/households", {"items": items}).json()["refused"]
    folder.drop(sheet(6))
    assert folder.says() == ""
    folder.drop(sheet(2))
    assert "It leaves out 5 households" in folder.says()
