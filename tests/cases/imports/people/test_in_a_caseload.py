"""A caseload with a row for each person, and a total beside people's own incomes."""

import pytest
from django.urls import reverse

from cases.imports import drafts, undo
from cases.imports.merging import merge
from cases.ledger import edits, roster
from cases.ledger import people as ledger
from cases.models import Entry, Household, Income, Person
from tests.cases.imports.files import exported, load, load_people, people
from tests.pages import form_on, forms, words

pytestmark = pytest.mark.usefixtures("db", "now")


def sheet(rosa="", leo="", born="5/6/15", income="Income"):
    return (
        f"Household ID,Name,Relationship,DOB,Disabled?,{income},Program,Renewal\n"
        f"1,Leo Cruz,Son,{born},N,{leo},Medicaid,3/31/27\n"
        f"1,Rosa Vega,Self,3/14/65,Y,{rosa},Medicaid,1/31/27\n"
        f"1,Leo Cruz,Son,{born},N,{leo},SNAP,1/31/27\n"
        f"1,Rosa Vega,Self,3/14/65,Y,{rosa},SNAP,1/31/27\n"
    )


def incomes():
    return sorted((row.earner, int(row.monthly)) for row in Income.objects.all())


def test_its_people_are_recorded_once_and_undone(dana, now):
    load("id,name\n1,Rosa Vega")
    report = load(sheet())
    assert (report.created, report.people_created, report.warnings) == (3, 2, [])
    assert people() == ["1,Rosa,Vega,1965-03-14,self,yes", "1,Leo,Cruz,2015-05-06,child,no"]
    written, again = Entry.objects.count(), load(sheet())
    assert (again.unchanged, again.people_unchanged, Entry.objects.count()) == (3, 2, written)
    undo.undo_import(undo.last_import(dana.site), actor=dana, now=now)
    assert (people(), exported()[0]["household_size"]) == ([], "")


@pytest.mark.parametrize(
    ("cells", "stored"),
    [
        ({"rosa": 900, "leo": 900}, [("", 900)]),
        ({"rosa": 900}, [("", 900)]),
        ({"rosa": 900, "leo": 200}, [("Leo Cruz", 200), ("Rosa Vega", 900)]),
        ({"rosa": 900, "leo": 200, "income": "Household income"}, [("", 900)]),
        ({"rosa": 9, "leo": 9, "income": "Individual income"}, [("Leo Cruz", 9), ("Rosa Vega", 9)]),
    ],
)
def test_an_income_is_a_persons_only_where_that_is_plain(cells, stored):
    load(sheet(**cells))
    assert incomes() == stored


@pytest.mark.parametrize("born", ["5/6/2031", "2015", "adult", "1/1/1900"])
def test_a_bad_birth_date_is_left_out_and_the_deadlines_go_in(born):
    report = load(sheet(born=born))
    assert (report.created, report.warnings[0].row, report.warnings[0].column) == (3, 2, "DOB")
    assert people()[1] == "1,Leo,Cruz,,child,no"


def test_with_no_relationship_a_birth_date_is_nobodys():
    [warning] = load("id,name,DOB,SNAP due\n1,Rosa Vega,3/14/65,1/31/27").warnings
    assert (warning.message, people()) == ('The column "DOB" is not used.', [])


def test_a_sons_case_in_his_fathers_name_is_his_own():
    load("id,name,relation,born,MA due\n1,Al Poe,head,1/2/60,1/31/27\n1,Al Poe,son,1/2/12,3/31/27")
    residents = roster.of(Household.objects.get()).residents
    assert [[x.ends.month for x in each.cases] for each in residents] == [[1], [3]]


def test_an_old_sheet_adds_nobody_after_a_merge(dana, now):
    both = sheet() + "2,Rosa Vega,Self,3/14/65,Y,,,\n2,Mia Vega,Daughter,1/2/20,N,,,\n"
    load(both)
    merge(*Household.objects.order_by("code").values_list("pk", flat=True), actor=dana, now=now)
    merged, report = people(), load(both)
    assert (len(merged), people(), report.people_unchanged) == (3, merged, 3)


def test_a_changed_total_does_not_wipe_out_who_earns_what():
    load("id,name,income\n1,Rosa Vega,900")
    load_people("id,name,source,income\n1,Rosa Vega,wages,700\n1,Leo,ssi,300")
    named = [("Leo", 300), ("Rosa Vega", 700)]
    assert (load("id,name,income\n1,Rosa Vega,900").warnings, incomes()) == ([], named)
    [conflict] = load("id,name,income\n1,Rosa Vega,1200").conflicts
    assert ("own incomes" in conflict.problem.message, incomes()) == (True, named)
    load("id,name,income\n1,Rosa Vega,1200", overwrite=True)
    assert incomes() == [("", 200), *named]
    [warning] = load("id,name,income\n1,Rosa Vega,500", overwrite=True).warnings
    assert ("replaces them all" in warning.message, incomes()) == (True, [("", 500)])


def test_a_total_that_a_person_typed_stands_and_a_respelling_leaves_it(dana, now):
    load("id,name\n1,Rosa Vega")
    for earner, monthly in (("", 900), ("Leo Cruz", 100)):
        row = Income(household=Household.objects.get(), earner=earner, monthly=monthly)
        edits.save(row, [], actor=dana, now=now)
    [conflict] = load_people("id,name,dob,income\n1,Leo Cruz,5/6/05,\n1,Rosa,,200").conflicts
    assert (conflict.ours, conflict.theirs) == (1000, 300)
    load_people("id,name,dob\n1,Leon Cruz,5/6/05")
    assert incomes() == [("", 900), ("Leon Cruz", 100)]


def preview(client, actor, now, text):
    run = drafts.upload(text.encode(), "a.csv", actor=actor, now=now)
    url = reverse("import_columns", args=[run.pk])
    page = client.post(url, form_on(client.get(url), "t0-c0"), follow=True)
    return page, reverse("import_confirm", args=[run.pk])


def test_the_preview_shows_both_birth_dates_and_takes_the_one_ticked(signed_in, dana, now):
    load(sheet())
    leo = Person.objects.get(first_name="Leo")
    change = ledger.Change(leo.key, {"birth_date": leo.birth_date.replace(day=7)})
    ledger.save(leo.household, [change], actor=dana, now=now)
    page, confirm = preview(signed_in, dana, now, sheet(born="5/8/15"))
    assert "Leo Cruz: Birth date May 7, 2015 by Dana Use May 8, 2015" in words(page)
    signed_in.post(confirm, {"take": forms(page, "input[name=take]")[0]["value"]})
    assert people()[1] == "1,Leo,Cruz,2015-05-08,child,no"


def test_the_export_is_filled_in_and_goes_back_through_the_pages(signed_in, dana, now):
    load("id,name\n1,Rosa Vega")
    assert reverse("export_people") in signed_in.get(reverse("import_start")).text
    text = b"".join(signed_in.get(reverse("export_people")).streaming_content).decode()
    page, _ = preview(signed_in, dana, now, f"{text}1,Leo,Cruz,,son\n2,Al,Poe")
    assert "goes in whole" in words(page)
    page, confirm = preview(signed_in, dana, now, f"{text}1,Leo,Cruz,,son")
    assert "New people 1" in words(signed_in.post(confirm, follow=True))
    assert (Household.objects.get().name, people()) == ("Rosa Vega", ["1,Leo,Cruz,,child"])
