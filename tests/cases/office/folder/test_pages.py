"""What the board and Status say, and whose a file is."""

import shutil

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from cases.ledger.actors import Actor
from cases.models import Document, DroppedFile, Household, Site, User
from cases.office.retention import erasing
from tests import samples
from tests.cases.imports.files import load
from tests.cases.office.folder.dropping import ends, sheet, waiting_runs

PAGE = "/import/folder/"


def test_the_board_has_one_line_that_opens_the_ordinary_preview(folder, signed_in):
    folder.drop(sheet() + "H6,Jo,Moss,snap,2027-02-30\n", "<b>.csv")
    (run,) = waiting_runs()
    preview, board = reverse("import_preview", args=[run.pk]), signed_in.get("/").text
    assert "&lt;b&gt;.csv is waiting in the watched folder. 1 row cannot" in board
    assert f'href="{preview}"' in board
    assert "came from the watched folder" in signed_in.get(preview).text
    assert "1 file is waiting" in signed_in.get(reverse("status")).text
    signed_in.post(reverse("import_confirm", args=[run.pk]), {"skip_bad_rows": "yes"})
    assert (len(ends()), "watched folder" in signed_in.get("/").text) == (2, False)
    assert ">Imported<" in signed_in.get(PAGE).text
    folder.put("x", "a.docx")
    folder.drop("x", "b.docx")
    assert "2 files are waiting" in signed_in.get("/").text


def test_a_lost_folder_is_on_the_board_and_in_status(folder, signed_in):
    load(sheet())
    shutil.rmtree(folder.path)
    folder.look()
    assert "watched folder is not there" in signed_in.get("/").text
    assert "Watched folder" in signed_in.get(reverse("status")).context["broken"]


def test_an_office_with_no_folder_pays_no_query(signed_in):
    with CaptureQueriesContext(connection) as asked:
        signed_in.get("/")
    assert not [x for x in asked if "droppedfile" in x["sql"] or "watchedfolder" in x["sql"]]


def test_each_site_has_a_folder_and_sees_only_its_own(folder, outsider, signed_in):
    twin = Site.objects.create(name="another/PANTRY")
    folder.look()
    theirs = f"Another pantry ({outsider.site.pk})"
    assert folder.left() == [theirs, "Our pantry", f"another PANTRY ({twin.pk})"]
    folder.put(samples.pdf(), f"{theirs}/post.pdf")
    folder.drop(sheet(), f"{theirs}/theirs.csv")
    assert {x.site for x in (*Household.objects.all(), Document.objects.get())} == {outsider.site}
    assert "theirs.csv" not in signed_in.get(PAGE).text
    folder.drop(sheet(), "Our pantry/slip.csv")
    assert ("wrong folder" in folder.says(), len(ends())) == (True, 2)
    assert folder.standing(outsider).count == 0


def test_a_file_in_no_sites_folder_waits_for_someone_who_sees_them_all(folder, outsider, signed_in):
    folder.drop(sheet(), "whose.csv")
    place = reverse("place_dropped_file", args=[DroppedFile.objects.get().pk])
    board = signed_in.get("/").text
    assert ("1 file is waiting" in board, "whose.csv" in board, ends()) == (True, False, [])
    assert signed_in.post(place, {"site": Site.first().pk}).status_code == 404
    User.objects.filter(username="dana").update(all_sites=True)
    assert "Choose its site" in signed_in.get(PAGE).text
    for site in (outsider.site, Site.first()):  # the second is from a stale page
        signed_in.post(place, {"site": site.pk})
    folder.look()
    assert {home.site for home in Household.objects.all()} == {outsider.site}


def test_only_the_news_of_a_deleted_sheet_can_be_dismissed(folder, signed_in):
    folder.drop("x", "a.docx")
    dismiss = reverse("dismiss_dropped_file", args=[DroppedFile.objects.get().pk])
    signed_in.post(dismiss)
    assert folder.standing().count == 1
    DroppedFile.objects.update(state="erased")
    signed_in.post(dismiss)
    assert folder.standing().count == 0


def test_a_sheet_that_names_each_rows_site_needs_no_folder_and_may_use_none(
    folder, dana, outsider, signed_in
):
    both = "household_id,last_name,program,site\nA,Ng,snap,Our pantry\nB,Oz,snap,Another pantry\n"
    folder.drop(both)
    assert [x.site for x in Household.objects.order_by("code")] == [dana.site, outsider.site]
    folder.drop(both + "C,Wu,snap,\n", "blank.csv")
    folder.drop(both + "D,Yi,snap,Another pantry\n", "Our pantry/over.csv")
    assert all(x in folder.says() for x in ("any site's", "rows that name another"))
    assert (Household.objects.count(), "over.csv" in signed_in.get(PAGE).text) == (2, False)
    erasing.erase(Household.objects.get(code="B"), actor=Actor.operator(), now=timezone.now())
    folder.look()
    assert (folder.copies(), "Export it again" in folder.says()) == ([], True)
