import io
import zipfile
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from caseboard.pages.authority.panels import line_for
from cases.imports.merging import merge
from cases.ledger.actors import Actor
from cases.lib.refusal import Refusal
from cases.models import Document, Entry
from cases.office.retention import erasing, exporting
from cases.papers import authorizing, storing
from cases.rules.authority import DESIGNATION, RELEASE
from tests import samples
from tests.cases.ledger.lifecycle.steps import card, day, filed, shows
from tests.cast import enrol, paper, run_night
from tests.pages import card_page, fields_of, form_on, forms, words


def by_us():
    return {"actor": Actor.operator(), "now": timezone.now()}


@pytest.fixture
def row(now, dana):
    row = enrol()
    paper(row.household, "pay_stub")
    run_night()
    return row


def record(row, kind=DESIGNATION, programs=("snap",), *, scan=True, **terms):
    home = row.household
    file = storing.store_file(samples.pdf(), "a.pdf", home.site, **by_us()) if scan else None
    terms = authorizing.Terms(kind, programs, day("2027-01-05"), **terms)
    return authorizing.record(home, terms, file, **by_us())


@pytest.mark.parametrize(
    "terms",
    [{"scan": False}, {"who": "Her son"}, {"programs": ("medicaid", "liheap")}, {"kind": RELEASE}],
)
def test_only_a_paper_that_names_the_office_for_that_program_signs(row, terms):
    record(row, **terms)
    assert shows(row) == "signature_missing"


def test_it_signs_to_its_last_day_though_its_paper_came_by_itself(row, morning):
    record(row, scan=False, ends_on=day("2027-01-11"))
    paper(row.household, DESIGNATION)
    morning("2027-01-11")
    assert shows(row) == "file_packet"
    morning("2027-01-12")
    assert shows(row) == "signature_missing"
    paper(row.household, "signed_form", rework=True)
    assert shows(row) == "file_packet"
    assert [x.why for x in card(row).packet_notes.left_out] == [
        "it does not let the office sign this"
    ]


def test_a_paper_on_file_shows_and_can_be_ended_once_and_restored(row, signed_in):
    paper(row.household, DESIGNATION, program="snap")
    page = signed_in.get(f"{row.household.get_absolute_url()}?show=details")
    assert "Representative designation: this office , for SNAP" in words(page)
    [form] = forms(page, 'form[action$="/end/"]')

    def end(on):
        return signed_in.post(form["action"], fields_of(form) | {"on": on}, follow=True)

    assert "Choose a day" in words(end("2026-01-08")) and "Choose a day" in words(end("2028-01-08"))
    page = end("2027-01-08")
    assert shows(row) == "signature_missing"
    assert "Dana" in words(end("2027-01-07")).partition("Not saved")[2][:80]
    signed_in.post(forms(page, 'form[action$="/take-back/"]')[0]["action"])
    assert shows(row) == "file_packet"


def test_taking_it_back_takes_its_paper_and_edits_nothing(row):
    held = record(row, who="Her son")
    assert record(row, who="Her son") == held
    authorizing.take_back(row.household, held.entry, **by_us())
    assert (authorizing.held_by(row.household), shows(row)) == ([], "signature_missing")
    assert Entry.objects.filter(kind="authorized").count() == 1
    with pytest.raises(Refusal, match="Took back"):
        authorizing.take_back(row.household, held.entry, **by_us())


def test_the_form_doubts_a_year_and_refuses_a_stale_page(row, signed_in):
    url = reverse("add_authority", args=[row.household_id])
    fields = form_on(signed_in.get(f"{url}?program=snap"), "signed_on")
    assert "has not come yet" in words(signed_in.post(url, fields | {"signed_on": "2028-01-05"}))
    page = signed_in.post(url, fields | {"signed_on": "2026-01-05"})
    assert "over six months ago" in words(page)
    record(row, scan=False)
    page = signed_in.post(url, form_on(page, "signed_on"))
    assert "Recorded the representative designation" in words(page)
    signed_in.post(url, form_on(page, "who") | {"file": SimpleUploadedFile("r.pdf", samples.pdf())})
    release = authorizing.held_by(row.household)[-1]
    assert (release.kind, release.signed_on) == (RELEASE, date(2026, 1, 5))
    assert Document.objects.get(pk=release.papers[0]).kind == RELEASE


def test_a_merge_revives_nothing_and_it_is_exported_and_erased(row):
    other = enrol("HL-005")
    details = storing.Details(DESIGNATION, program="snap")
    storing.add_document(row.household, samples.pdf(), "a.pdf", details, **by_us())
    authorizing.end(other.household, record(other).key, day("2027-01-06"), **by_us())
    home = merge(row.household_id, other.household_id, **by_us())
    assert [x.ended_on for x in authorizing.held_by(home)] == [day("2027-01-06")]
    assert shows(row) == "signature_missing"
    exporting.export(home, out := io.BytesIO(), **by_us())
    assert b'"signed_on": "2027-01-05"' in zipfile.ZipFile(out).read("records.json")
    erasing.erase(home, **by_us())
    assert not Entry.objects.exists()


def test_a_card_that_asks_after_the_agency_says_whether_she_may(
    now, dana, morning, client, django_assert_num_queries
):
    row = filed(dana)
    assert line_for(card(row)) is None
    morning("2027-01-21")
    client.force_login(dana.user)
    assert "No release on record. Record one" in words(card_page(client, row))
    record(row, RELEASE, ("medicaid",))
    record(row, RELEASE, who="Her son")
    assert line_for(card(row)) == ("No release on record.", False)
    record(row, RELEASE, ends_on=day("2027-01-22"))
    shown = card(row)
    with django_assert_num_queries(0):
        assert line_for(shown) == ("Release signed 01/05/2027, until 01/22/2027.", True)
    morning("2027-01-23")
    assert line_for(card(row)) == ("Release ended 01/22/2027.", False)


def test_the_printed_release_names_the_office_in_both_languages(now, signed_in):
    row = enrol(home={"language": "es"})
    printed = signed_in.get(reverse("release_to_sign", args=[row.pk])).content
    text = " ".join(samples.page_texts(printed)[0].split())
    assert f"talk with {row.household.site.name} about my household's SNAP case" in text
    assert f"hablar con {row.household.site.name} sobre el caso de SNAP" in text
