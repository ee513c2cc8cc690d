import io
from datetime import date
from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from cases.models import Document, Notice, User
from cases.papers.mailroom import queue
from tests.cases.papers.mailroom import post
from tests.cases.papers.mailroom.post import RETURN, arrive, letter, read, stub, stub_page
from tests.cases.papers.reading.papers import pdf, picture_of
from tests.cases.papers.reading.photos import saved
from tests.cast import enrol, lane


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    post.read_in_this_process(monkeypatch)


def address(paper, name="check_document"):
    return reverse(name, args=[paper.pk])


def confirm(client, paper, query="", **changes):
    """Sends the form as it was shown, with these changes."""
    page = client.get(address(paper)).context
    shown = {name: value for name, value in page["form"].initial.items() if value}
    if page["household"]:
        shown["household"] = page["household"].pk
    return client.post(address(paper) + query, shown | changes)


def test_one_bad_file_does_not_spoil_the_pile(signed_in, rosa, minh):
    files = {
        "a.pdf": letter(),
        "b.pdf": letter(to="Minh Nguyen"),
        "<b>c.pdf": b"%PDF-1.4 cut short",
        "again.pdf": letter(),
    }
    uploads = [SimpleUploadedFile(name, data) for name, data in files.items()]
    said = signed_in.post(reverse("mail"), {"files": uploads}, follow=True).text
    assert "Added 2 papers" in said and "&lt;b&gt;c.pdf is a damaged PDF" in said
    assert "again.pdf is already in the Inbox" in said
    while queue.read_next():
        pass
    page = signed_in.get(reverse("mail")).text
    assert "Rosa Vega" in page and "Perhaps <bdi>Minh Nguyễn</bdi>, by name" in page


def test_an_unchecked_paper_is_in_sight_until_it_is_confirmed(signed_in, rosa, dana):
    paper = read(letter(), dana)
    pages = [reverse("board"), reverse("card", args=[rosa.pk]), rosa.household.get_absolute_url()]
    assert [address(paper) in signed_in.get(url).text for url in pages] == [True] * 3
    assert confirm(signed_in, paper, "?back=board").url == reverse("board")
    assert [address(paper) in signed_in.get(url).text for url in pages] == [False] * 3
    assert Notice.objects.values_list("due", "confirmed").get() == (date(2027, 1, 13), True)


def test_the_board_shows_the_date_of_a_letter_in_the_tray(signed_in, rosa, dana):
    read(letter(to="Somebody Else"), dana)
    board = signed_in.get(reverse("board")).text
    assert "1 with no household yet" in board and "Wed Jan 13 - in 5 days" in board


def test_a_correction_is_what_is_kept_and_hidden_fields_are_ignored(signed_in, rosa, dana):
    confirm(signed_in, read(stub(), dana, rosa.household), gross="$1,850", program="snap", due="x")
    kept = Document.objects.values_list("confirmed", "dated", "gross", "program").get()
    assert kept == (True, date(2027, 1, 5), Decimal(1850), "")


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"dated": ""}, "Type the date"),
        ({"due": "2026-01-13"}, "before the letter"),
        ({"ends": "2072-01-31"}, "Check the year"),
        ({"letter": "approval"}, "needs the new last covered day"),
    ],
)
def test_a_mistake_is_named_and_the_typing_kept(signed_in, rosa, dana, changes, said):
    page = confirm(signed_in, read(letter(), dana), interview_on="2027-01-20", **changes).text
    assert said in page and 'value="2027-01-20"' in page
    assert not Document.objects.get().confirmed


def test_a_paper_in_the_tray_needs_a_household_found_by_search(signed_in, rosa, minh, dana):
    paper = read(stub(), dana)
    assert "Choose whose paper it is" in confirm(signed_in, paper).text
    assert "Minh Nguyễn" in signed_in.get(address(paper), {"q": "nguyen"}).text
    confirm(signed_in, paper, household=minh.household_id)
    assert Document.objects.get(confirmed=True).household == minh.household


@pytest.mark.parametrize(
    ("body", "to", "warning"),
    [
        (f"{RETURN}\nReply with your EBT card PIN.", "Case number: 4410927", "Likely a scam"),
        (RETURN, "Case number: 7700112", "another household"),
    ],
)
def test_a_grave_warning_must_be_overruled(signed_in, rosa, minh, dana, body, to, warning):
    paper = read(letter(body, to), dana, rosa.household)
    assert warning in confirm(signed_in, paper).text and lane(rosa) == "quiet"
    confirm(signed_in, paper, overruled="on")
    assert lane(rosa) == "not_worked"


def test_a_letter_can_be_about_one_member(signed_in, now, dana):
    ana, _ = (enrol(program="medicaid", member=name) for name in ("Ana", "Luz"))
    paper = read(letter(), dana, ana.household)
    confirm(signed_in, paper, program="medicaid", members=["Ana"])
    assert Notice.objects.get().enrollment == ana


def test_confirming_leads_through_a_file_of_stubs_and_on_through_the_pile(signed_in, rosa, dana):
    stubs = read(pdf(stub_page(), stub_page("12/05/2026")), dana, rosa.household, uncut=True)
    later = read(stub(gross="1,799.00"), dana)
    url = confirm(signed_in, stubs).url
    assert url == address(Document.objects.last())
    assert confirm(signed_in, Document.objects.last()).url == address(later)
    assert [paper.dated.month for paper in rosa.household.documents.all()] == [1, 12]


def test_a_second_click_says_who_was_first(signed_in, rosa, dana):
    paper = read(letter(), dana)
    confirm(signed_in, paper)
    assert "Dana has dealt with" in signed_in.post(address(paper), follow=True).text


def test_a_paper_can_be_typed_in_while_no_worker_runs(signed_in, rosa, dana):
    paper = arrive(stub(), dana, rosa.household)
    assert signed_in.get(address(paper, "reading_progress")).status_code == 204
    assert "Confirm" in signed_in.get(address(paper), {"by_hand": 1}).text
    confirm(signed_in, paper, kind="pay_stub", dated="2027-01-05")
    assert Document.objects.get().confirmed and not queue.read_next()


def test_without_ocr_a_photo_is_kept_and_the_form_says_how_to_turn_it_on(
    signed_in, rosa, dana, monkeypatch
):
    monkeypatch.setattr("caseboard.pages.reading.check.ocr_installed", lambda: False)
    paper = read(saved(picture_of(letter())), dana, rosa.household, "photo.png")
    assert "caseboard[ocr]" in signed_in.get(address(paper)).text


def test_each_mark_covers_print_on_the_page_that_is_served(signed_in, rosa, dana):
    paper = read(letter(), dana)
    [sheet] = signed_in.get(address(paper)).context["sheets"]
    served = signed_in.get(reverse("document_page", args=[paper.pk, 1])).content
    page = Image.open(io.BytesIO(served)).convert("L").resize((1000, sheet.height))
    assert [mark.text for mark in sheet.marks] == ["SNAP", "January 4, 2027", "January 13, 2027."]
    for mark in sheet.marks:
        box = (mark.x, mark.y, mark.x + mark.width, mark.y + mark.height)
        assert page.crop(box).getextrema()[0] < 100


def test_another_pantry_sees_none_of_it(client, rosa, dana, outsider):
    paper = read(letter(), dana)
    client.force_login(outsider.user)
    gets = [address(paper), address(paper, "reading_progress")]
    gets += [address(rosa.household, name) for name in ("papers_to_check", "household_reading")]
    gets += [reverse("document_page", args=[paper.pk, 1])]
    posts = [address(paper, name) for name in ("check_document", "set_aside", "read_again")]
    replies = [*map(client.get, gets), *map(client.post, posts)]
    assert {reply.status_code for reply in replies} == {404}
    assert "paper.pdf" not in client.get(reverse("mail")).text
    own = read(stub(), outsider)
    assert client.get(address(own), {"household": rosa.household_id}).status_code == 404


def test_a_volunteer_may_confirm_but_not_set_aside(client, rosa, dana):
    paper = read(letter(), dana)
    client.force_login(User.objects.create_user("vic", role="volunteer"))
    assert client.post(address(paper, "set_aside")).status_code == 403
    confirm(client, paper)
    assert Document.objects.get().confirmed


def test_photos_can_be_the_pages_of_one_paper(signed_in, rosa):
    def send(*files):
        uploads = [SimpleUploadedFile(f"p{n}.jpg", data) for n, data in enumerate(files, 1)]
        sent = {"files": uploads, "one_paper": "on"}
        return signed_in.post(reverse("mail"), sent, follow=True).text

    front, back = (saved(picture_of(data), "JPEG") for data in (letter(), stub()))
    assert "p2.jpg: This photo looks blank" in send(front, saved(Image.new("L", (900, 900), 240)))
    assert "Added 1 paper." in send(front, back)
    assert "already in the Inbox" in send(front, back)
    assert Document.objects.get().pages == 2


def test_a_scan_of_two_households_letters_is_not_filed_under_one_unawares(
    signed_in, rosa, minh, dana
):
    paper = read(letter(to="Case number: 4410927\nCase number: 7700112"), dana)
    assert "several households" in confirm(signed_in, paper, household=rosa.household_id).text


def test_a_paper_of_no_clear_kind_is_read_as_the_kind_a_person_gives(signed_in, rosa, dana):
    paper = read(pdf([(60, 70, "Paid: 01/05/2027"), (60, 90, "Gross: $410.00")]), dana)
    assert paper.kind == ""
    signed_in.post(address(paper, "read_again"), {"kind": "pay_stub"})
    queue.read_next()
    assert signed_in.get(address(paper)).context["form"].initial["gross"] == "410.00"


def test_a_letter_about_two_programs_raises_both_and_is_confirmed_for_each(signed_in, rosa, dana):
    medicaid = enrol(program="medicaid", ends=date(2027, 6, 30), case_number=rosa.case_number)
    paper = read(letter(f"Renew your Medicaid too.\n{RETURN}"), dana)
    assert (lane(rosa), lane(medicaid)) == ("needs_you", "needs_you")
    confirm(signed_in, paper, program="snap")
    assert lane(medicaid) == "needs_you"
    confirm(signed_in, Document.objects.last(), program="medicaid")
    assert list(Notice.objects.values_list("enrollment", "due", "confirmed")) == [
        (row.pk, date(2027, 1, 13), True) for row in (rosa, medicaid)
    ]


def test_the_proofs_that_were_ticked_come_first(signed_in, rosa, dana):
    paper = read(letter(f"{RETURN}\nSend proof of your work hours."), dana)
    first = signed_in.get(address(paper)).context["form"]["asks"][0]
    assert (first.data["value"], first.data["selected"]) == ("work_hours", True)


def test_a_stubs_period_is_shown_beside_its_frequency(signed_in, rosa, dana):
    page = [*stub_page(), (60, 200, "Pay period: 12/01/2026 - 12/31/2026")]
    assert "For Dec 1 to Dec 31" in signed_in.get(address(read(pdf(page), dana))).text


@pytest.mark.parametrize("data", [letter(), pdf([(40, 40, "Words that say nothing")])])
def test_a_paper_added_as_an_agency_letter_is_not_merely_stored(signed_in, rosa, data):
    said = {"file": SimpleUploadedFile("a.pdf", data), "kind": "notice", "dated": "2027-01-04"}
    signed_in.post(reverse("upload", args=[rosa.household_id]), said)
    queue.read_next()
    assert lane(rosa) == "needs_you"
    assert address(Document.objects.get()) in signed_in.get(reverse("card", args=[rosa.pk])).text
