import io
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image
from pypdf import PdfReader

from cases.models import AgencyForm, AuditEntry, Role, User
from cases.packets.agency_forms import library
from tests import cast, renewal_form, samples
from tests.pages import card_page


def upload(client, data):
    details = {"name": "Form <7>", "programs": ["snap"], "purposes": ["renewal"]}
    file = SimpleUploadedFile("form.pdf", data)
    return client.post("/forms/", {"file": file, **details}, follow=True)


def save(client, form, **boxes):
    seen = {"seen": library.version(form)}
    return client.post(form.get_absolute_url(), seen | boxes)


def load(client, form, data):
    return client.post(
        f"{form.get_absolute_url()}load/", {"file": SimpleUploadedFile("m.json", data)}
    )


@pytest.fixture
def blank(signed_in, now):
    upload(signed_in, samples.fillable_form())
    return AgencyForm.objects.get()


def test_a_new_form_shows_its_suggestions_and_offers_no_signature_box(signed_in, blank):
    text = signed_in.get(blank.get_absolute_url()).text
    assert all(x in text for x in ("Form &lt;7&gt;", "Not in use yet", 'value="city"'))
    assert (text.count('class="form-box"'), text.count("<select")) == (7, 0)
    picture = signed_in.get(f"{blank.get_absolute_url()}page-1.png")
    assert Image.open(io.BytesIO(picture.content)).height == 1400
    assert signed_in.get(f"{blank.get_absolute_url()}page-2.png").status_code == 404


def test_a_saved_mapping_fills_the_form_on_the_card_and_opening_it_is_audited(signed_in, blank):
    row = cast.enrol()
    save(signed_in, blank, box2="last_name", box4="county")
    address = f"/forms/for/{row.pk}/form.pdf"
    assert address in card_page(signed_in, row).text
    values = PdfReader(io.BytesIO(signed_in.get(address).content)).get_form_text_fields()
    assert {k: v for k, v in values.items() if v} == {"Text1": "Vega", "Text3": "Franklin"}
    assert AuditEntry.objects.get(action="viewed", enrollment=row.pk).actor == "Dana"
    signed_in.post(f"{blank.get_absolute_url()}remove/")
    assert "Request to renew SNAP" in samples.page_texts(signed_in.get(address).content)[0]


def test_an_empty_mapping_is_not_put_into_use(signed_in, blank):
    assert "at least one box" in save(signed_in, blank).text
    assert AgencyForm.objects.get().mapped_at is None


def test_a_save_from_a_stale_page_is_refused_and_keeps_her_choices(signed_in, blank):
    save(signed_in, blank, box2="last_name")
    text = save(signed_in, blank, box2="email").text
    assert all(x in text for x in ("has changed since you opened it", 'name="box2" value="email"'))
    assert "out of date" in signed_in.post(blank.get_absolute_url(), {"box2": "email"}).text
    assert AgencyForm.objects.get().mapping == {"Text1": "last_name"}


def test_a_consent_that_the_blank_has_ticked_is_pointed_out(signed_in, now):
    text = upload(signed_in, renewal_form.blank()).text
    assert f"<li>Page 1: {renewal_form.CONSENT}</li>" in text
    assert text.count("<li>Page") == 1  # the program's box is mapped


def test_another_office_loads_a_mapping_onto_its_own_copy_and_checks_it(signed_in, blank, outsider):
    address = f"{blank.get_absolute_url()}mapping.json"
    assert signed_in.get(address).status_code == 400  # suggestions are not passed on unchecked
    save(signed_in, blank, box2="person2.name")
    shared = signed_in.get(address).content
    signed_in.force_login(outsider.user)
    upload(
        signed_in, samples.edited(samples.fillable_form(), lambda w: w.add_metadata({"/A": "b"}))
    )
    theirs = AgencyForm.objects.get(site=outsider.site)
    assert theirs.sha256 != blank.sha256
    assert 'name="box2" value="person2.name"' in load(signed_in, theirs, shared).text
    assert "Not loaded. m.json is not a mapping file" in load(signed_in, theirs, shared[:-9]).text
    assert AgencyForm.objects.get(site=outsider.site).mapped_at is None


def test_the_sample_shows_a_made_up_household(signed_in, blank):
    sample = signed_in.get(f"{blank.get_absolute_url()}sample.pdf").content
    assert renewal_form.values(sample)["Text1"] == "Rosa Sample"


def test_a_refused_file_keeps_what_was_typed(signed_in):
    text = upload(signed_in, samples.pdf()).text
    assert all(x in text for x in ("no boxes to type in", 'value="Form &lt;7&gt;"'))


def test_a_designation_is_offered_only_where_it_counts(signed_in, now):
    snap, liheap = cast.enrol(), cast.enrol(program="liheap", ends=date(2027, 1, 15))
    text = signed_in.get(f"{snap.household.get_absolute_url()}?show=papers").text
    yes, no = (f"/forms/for/{row.pk}/designation.pdf" for row in (snap, liheap))
    assert (yes in text, no in text) == (True, False)
    assert "I choose Our pantry" in samples.page_texts(signed_in.get(yes).content)[0]
    assert signed_in.get(no).status_code == 400


def test_another_pantry_sees_neither_the_form_nor_the_households_papers(client, blank, outsider):
    row = cast.enrol()
    client.force_login(outsider.user)
    pages = ("", "page-1.png", "sample.pdf", "box-1/", "mapping.json", "load/", "remove/")
    own = [blank.get_absolute_url() + x for x in pages]
    for address in (*own, f"/forms/for/{row.pk}/no-income.pdf"):
        assert client.post(address).status_code == 404
    assert "Form &lt;7&gt;" not in client.get("/forms/").text


def test_a_volunteer_prints_a_form_but_neither_maps_one_nor_takes_every_packet(signed_in, now):
    row = cast.enrol()
    User.objects.update(role=Role.VOLUNTEER)
    addresses = (f"/forms/for/{row.pk}/form.pdf", "/forms/", "/packets/all/")
    assert [signed_in.get(x).status_code for x in addresses] == [200, 403, 403]
