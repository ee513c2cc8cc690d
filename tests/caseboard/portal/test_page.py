import gettext
import re
from datetime import date, timedelta
from pathlib import Path

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders
from django.utils.translation.template import templatize
from PIL import Image

from caseboard.pages import portal
from caseboard.pages.portal import change_words
from caseboard.pages.portal.words import DONE, FAULTS
from cases.interview import questions
from cases.messages.portal import limits
from cases.models import Household
from cases.rules.names import INCOME_SOURCES, RELATIONSHIPS, UTILITIES
from tests import cast, samples
from tests.caseboard.portal import phone

BLANK = samples.encoded(Image.new("RGB", (900, 1200), "white"), "JPEG")


def test_it_says_what_is_due_and_when_and_shows_no_case_number_or_paper(client, page, rosa):
    held = cast.paper(rosa.household, "identity")
    response = client.get(page)
    said = phone.words(response)
    assert "please do this by Friday, January 15" in said
    assert all(x in said for x in ("Your signature on the form", "Pay stubs", "Did a letter come"))
    for private in ("8273", "Vega", "Sample Street", held.get_absolute_url(), held.name):
        assert private not in response.text


def test_it_is_light_and_has_no_script(client, page):
    cast.enrol(program="liheap", ends=date(2027, 1, 15))
    text = client.get(page).text
    assets = [Path(finders.find(x)) for x in re.findall(r'"/static/([^"]+)"', text)]
    assert len(text) + sum(x.stat().st_size for x in assets) < 20_000
    assert "<script" not in text


def test_a_spanish_household_reads_spanish_whoever_is_signed_in(signed_in, page, rosa):
    Household.objects.update(language="es")
    response = signed_in.get(page, headers={"Accept-Language": "en"})
    assert '<html lang="es"' in response.text
    assert "a más tardar el viernes 15 de enero" in phone.words(response)
    assert "traducida por una máquina" in response.text
    assert "parece estar en blanco" in phone.send(signed_in, page, "income", BLANK).text
    assert "Fri Jan 15" in signed_in.get(rosa.household.get_absolute_url()).text


def test_a_language_that_we_cannot_write_gets_english_throughout(client, page):
    Household.objects.update(language="vi")
    response = client.get(page)
    assert '<html lang="en"' in response.text
    assert "Friday, January 15" in response.text
    assert "translated" not in response.text


def test_the_shipped_catalogue_has_every_phrase_of_the_page():
    locale = Path(portal.__file__).parent / "locale"
    known = gettext.translation("django", locale, ["es"])._catalog
    phrases = {str(x) for x in (*DONE.values(), *FAULTS.values())}
    for table in ("TITLES", "INTROS", "LABELS", "HINTS", "OPTIONS", "WRONG"):
        phrases |= {str(x) for x in getattr(change_words, table).values()}
    for question in (*questions.OF_THE_HOUSEHOLD, *questions.OF_A_PERSON, *questions.OF_A_PAY):
        phrases |= {question.label, question.hint, *question.options.values()} - {""}
    phrases |= {*questions.TOPICS.values(), *questions.EXEMPTIONS.values()}
    templates = settings.RESOURCES / "templates"
    for template in (*(templates / "portal").iterdir(), *(templates / "interview").iterdir()):
        code = templatize(template.read_text(encoding="utf-8"))
        phrases |= {found[1] for found in re.findall(r"""\bgettext\(u?(['"])(.+?)\1\)""", code)}
    assert len(phrases) > 70
    assert phrases - set(known) == set()
    assert {*INCOME_SOURCES, *RELATIONSHIPS, *UTILITIES} - {"self"} <= change_words.OPTIONS.keys()


def test_a_name_stays_text(client, page):
    Household.objects.update(first_name="<i>Ro</i> %s")
    assert "Hello, &lt;i&gt;Ro&lt;/i&gt; %s" in client.get(page).text


def test_a_household_whose_benefits_lapsed_is_not_told_that_all_is_well(client, page_of):
    said = phone.words(client.get(page_of(cast.enrol(ends=date(2026, 9, 30)))))
    assert "We need to talk with you about your SNAP" in said
    assert "We need no papers" not in said


def test_nor_is_one_that_was_denied(client, page, rosa):
    rosa.notices.create(cycle=1, kind="denial", dated=date(2027, 1, 4))
    assert "We need to talk with you about your SNAP" in client.get(page).text


def test_a_photo_waits_for_a_person_and_closes_no_gap(client, page, rosa):
    response = phone.send(client, page, "income", phone.photo(1), phone.photo(2))
    assert "We got 2 papers and will check them" in response.text
    assert [x.confirmed for x in rosa.household.documents.all()] == [False, False]
    assert "income_missing" in cast.case(rosa).verdict.gap_kinds
    assert Household.objects.get().last_contact == date(2027, 1, 8)


def test_the_pages_of_one_paper_become_one_document(client, page, rosa):
    phone.send(client, page, "notice", phone.photo(1), phone.photo(2))
    letter = rosa.household.documents.get()
    assert (letter.pages, letter.proposal.said_kind) == (2, "notice")
    again = phone.send(client, page, "notice", phone.photo(1), phone.photo(2))
    assert "We already have this one" in again.text


def test_one_bad_page_holds_back_its_paper_but_not_other_stubs(client, page, rosa):
    said = phone.words(phone.send(client, page, "notice", phone.photo(), BLANK))
    assert "IMG_2.jpg: This photo looks blank" in said
    assert "send all the pages again" in said
    assert not rosa.household.documents.exists()
    assert "We got the others" in phone.send(client, page, "income", phone.photo(), BLANK).text
    assert rosa.household.documents.count() == 1


@pytest.mark.parametrize(
    ("files", "says"),
    [
        ([], "Take or choose a photo first"),
        ([samples.photo()], "too small to read"),
        ([samples.locked_pdf()], "We cannot open this file"),
        ([b"not a photo"], "We cannot open this file"),
        ([b"x"] * 11, "10 photos or fewer"),
    ],
)
def test_it_says_at_once_when_a_file_cannot_be_used(client, page, rosa, files, says):
    response = phone.send(client, page, "income", *files)
    assert (response.status_code, says in response.text) == (400, True)
    assert not rosa.household.documents.exists()


def test_a_household_may_insist_on_a_poor_photo(client, page, rosa):
    assert "Send it anyway" in phone.send(client, page, "income", BLANK).text
    phone.send(client, page, "income", BLANK, anyway="on")
    assert rosa.household.documents.count() == 1


def test_files_past_the_days_limit_are_refused(client, page, rosa, monkeypatch):
    monkeypatch.setitem(limits.LIMITS, "file", (1, timedelta(days=1)))
    phone.send(client, page, "income", phone.photo(1))
    assert "try again tomorrow" in phone.send(client, page, "income", phone.photo(2)).text
    assert rosa.household.documents.count() == 1


def test_asking_for_a_call_raises_even_a_quiet_card(client, page_of):
    quiet = cast.enrol(ends=date(2027, 9, 30))
    response = client.post(page_of(quiet) + "call/", {"note": "After 5\x00"}, follow=True)
    assert "We will call you" in response.text
    assert cast.lane(quiet) == "needs_you"
    assert "asked for a call: “After 5”" in cast.asked(quiet).question
