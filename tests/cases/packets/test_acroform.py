import io
from datetime import UTC, datetime

import pytest
from PIL import ImageChops
from pypdf import PdfReader
from pypdf.generic import NameObject, NumberObject

from cases.lib.refusal import Refusal
from cases.packets.acroform import OFF, Field, fill, is_attestation, list_fields, suggest
from cases.packets.form_facts import is_mappable
from cases.packets.signed import signed_copy
from tests import renewal_form, samples

FORM = samples.fillable_form()


def test_boxes_are_suggested_by_their_tooltips_and_printed_labels():
    assert suggest(list_fields(FORM)) == {
        "Text1": "full_name",
        "Text2": "address",
        "Text3": "city",
        "Text4": "zip",
        "Text9": "case_number",
    }


@pytest.mark.parametrize(
    ("name", "fact"),
    [
        ("form1[0].Page1[0].txtLastName[0]", "last_name"),
        ("E-mail Address", "email"),
        ("home_address_city", "city"),
        ("Número de teléfono", "phone"),
        ("Case #", "case_number"),
        ("City, State, ZIP", None),
        ("Landlord address", None),
        ("Name of bank", None),
        ("Address line 2", None),
        ("Signature (full name)", None),
    ],
)
def test_a_box_is_suggested_by_the_meaning_of_its_name(name, fact):
    assert suggest([Field(name, "", "text", 1, (0, 0, 1, 1))]).get(name) == fact


def test_the_signature_its_date_and_the_oath_are_never_filled():
    fields = list_fields(FORM)
    assert {field.name for field in fields if is_attestation(field)} == {"Text7", "Text8", "Box1"}
    filled = PdfReader(io.BytesIO(fill(FORM, {field.name: "محمد" for field in fields})))
    values = filled.get_form_text_fields()
    assert (values["Text6"], values["Text7"], values["Text8"]) == ("محمد", "", "")


def test_a_value_in_any_script_shows_inside_its_box():
    shown = [samples.page_image(fill(FORM, {"Text1": name}), 0) for name in ("Олена", "Ірина")]
    left, top, right, bottom = ImageChops.difference(*shown).getbbox()
    assert 170 <= left < right <= 370
    assert 82 <= top < bottom <= 102


def test_a_box_that_the_form_lacks_is_refused_by_name():
    with pytest.raises(Refusal, match="no box named Text99"):
        fill(FORM, {"Text99": "Ana"})


def test_a_flat_pdf_has_no_boxes():
    assert list_fields(samples.pdf()) == []


def flattened(pdf):
    return signed_copy(pdf, "Rosa", "Yes", datetime(2027, 1, 12, tzinfo=UTC))


@pytest.mark.parametrize(
    ("name", "label", "kind", "allowed"),
    [
        ("member_ssn_3", "Father's name", "text", False),
        ("Text9", "Social Security #", "text", False),
        ("homeZipCode", "Social Security Number", "text", True),  # its neighbour's caption
        ("Social Security amount", "", "text", True),
        ("Box3", "Social Security", "checkbox", True),
        ("Box4", "Yes, please share my information", "checkbox", False),
    ],
)
def test_social_security_numbers_and_consents_cannot_be_mapped(name, label, kind, allowed):
    assert is_mappable(Field(name, label, kind, 1, (0, 0, 1, 1))) == allowed


def test_a_consent_is_neither_given_nor_taken_back_and_no_ssn_is_written():
    held = renewal_form.values(fill(renewal_form.blank(), {"Box5": OFF, "Text4": "1"}))
    assert (held["Box5"], "Text4" in held) == ("/Yes", False)


def test_a_drop_down_stores_the_value_and_shows_the_label():
    filled = fill(renewal_form.blank(), {"State": "s39"})
    text = samples.page_texts(flattened(filled))[0]
    assert renewal_form.values(filled)["State"] == "s39"
    assert ("Ohio" in text, "s39" in text, "Michigan" in text) == (True, False, False)


def test_only_the_chosen_button_of_a_group_is_drawn():
    filled = (fill(renewal_form.blank(), {"Group1": x}) for x in (OFF, "Choice2"))
    left, _, right, _ = ImageChops.difference(
        *(samples.page_image(flattened(x), 0) for x in filled)
    ).getbbox()
    assert 190 <= left < right <= 202


def flagged(pdf, flags):
    def change(writer):
        for widget in writer.pages[0]["/Annots"]:
            widget.get_object()[NameObject("/F")] = NumberObject(flags)

    return samples.edited(pdf, change)


@pytest.mark.parametrize(
    ("flags", "kept"), [(32 | 4, True), (0, True), (32, False), (2 | 4, False)]
)
def test_a_flat_copy_keeps_what_shows_or_prints(flags, kept):
    pdf = flagged(fill(FORM, {"Text1": "Olena"}), flags)
    assert ("Olena" in samples.page_texts(flattened(pdf))[0]) == kept


@pytest.mark.parametrize("flags", [2, 32])
def test_an_answer_in_a_hidden_box_reaches_the_paper(flags):
    pdf = fill(flagged(FORM, flags), {"Text1": "Olena"})
    assert "Olena" in samples.page_texts(flattened(pdf))[0]
