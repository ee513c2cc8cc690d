import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from cases.imports import drafts, exporting, undo
from cases.imports.people import exporting as people
from cases.lib.refusal import Refusal
from cases.models import Household, ImportRun, Person, Site
from tests.cases.imports.files import load, load_people
from tests.pages import form_on, words

NEW = "id,name,site\n1,Ada Moss,harbor\n1,Ben Ito, NORTH\n"


def held():
    return sorted(Household.objects.values_list("site__name", "code", "first_name"))


@pytest.mark.parametrize("name", ["North", "Harbor", "=North"])
def test_an_export_of_every_site_imports_back_unchanged(client, director, both, north, name):
    Site.objects.filter(pk=north.pk).update(name=name)
    before, data = held(), client.get("/export/").getvalue()
    assert b"Rosa" in data and b"Minh" in data
    report = load(data, director)
    assert (report.errors, report.warnings, report.unchanged, held()) == ([], [], 2, before)


def test_one_sites_export_goes_back_to_it_whichever_is_chosen(both, tmp_path):
    before, file = held(), tmp_path / "north.csv"
    call_command("export_caseload", file, "--site", "North")
    file.write_text(file.read_text().replace("Franklin", "Knox"))
    call_command("import_caseload", file)
    assert (held(), Household.objects.get(county="Knox")) == (before, both[1])


def test_people_go_to_their_own_sites_household(director, both, now):
    sheet = "household_id,first_name,site\n7,Ana,Harbor\n7,Bao,North\n"
    assert load_people(sheet, director).errors == []
    assert Person.objects.get(first_name="Bao").household == both[1]
    again = load_people(people.export_file("csv", actor=director, now=now), director)
    assert (again.errors, again.created, again.updated) == ([], 0, 0)


def test_one_sites_user_exports_no_column_and_imports_only_her_rows(nora, both, now):
    assert b"site" not in exporting.export_file("csv", actor=nora, now=now)
    report = load(NEW, nora)
    assert [x.message for x in report.warnings] == ["Rows that name another site are left out: 2."]
    assert [x for x in held() if x[1] == "1"] == [("North", "1", "Ben")]


def test_a_row_with_no_known_site_is_an_error(director, north):
    report = load(NEW + "2,Cy Orr,South\n3,Di Poe,\n", director)
    assert [(x.row, x.column) for x in report.errors] == [(4, "site"), (5, "site")]
    assert held() == []
    renamed = load("household_id,first_name,site\n1,Ada,Old name\n", director)
    assert "No site is called" in renamed.errors[0].message


def test_a_site_column_about_something_else_is_not_read(director, request):
    assert "not used" in load(NEW.replace("\n1,B", "\n2,B"), director).warnings[0].message
    request.getfixturevalue("north")
    assert "not used" in load("id,name,Site\n3,Cy Orr,Van\n", director).warnings[0].message
    assert {site for site, *_ in held()} == {"Harbor"}


def test_the_page_imports_at_the_chosen_site_and_warns_of_a_wrong_one(client, director, both):
    file = SimpleUploadedFile("list.csv", b"id,name\n8,Rosa Vega\n")
    Household.objects.filter(pk=both[0].pk).update(code="8")
    columns = client.post("/import/", {"file": file, "site": both[1].site_id}).url
    preview = client.post(columns, form_on(client.get(columns), "t0-program"), follow=True)
    assert "for North" in words(preview) and "already at another site" in words(preview)
    client.post(columns.replace("columns", "confirm"))
    assert ("North", "8", "Rosa") in held()


def test_a_file_of_several_sites_is_kept_from_each_and_undone_whole(director, dana, nora, now):
    run = drafts.upload(NEW.encode(), "all.csv", actor=director, now=now)
    assert not ImportRun.objects.visible_to(dana)
    drafts.confirm(run, skip_bad_rows=False, actor=director, now=now)
    assert held() == [("Harbor", "1", "Ada"), ("North", "1", "Ben")]
    with pytest.raises(Refusal, match="several sites"):
        undo.undo_import(run, actor=dana, now=now)
    call_command("undo_import")
    assert held() == []
    drafts.upload(NEW.encode(), "all.csv", actor=director, now=now)
    drafts.forget_files_of(nora.site.pk)
    assert not ImportRun.objects.filter(state="draft")


def test_undo_takes_back_the_last_import_wherever_it_was(director, nora):
    load("id,name\n1,Ada Moss", director), load("id,name\n1,Ben Ito", nora)
    call_command("undo_import")
    assert held() == [("Harbor", "1", "Ada")]
