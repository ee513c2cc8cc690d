import io

import pytest
from PIL import ImageChops
from pypdf import PdfReader

from cases.lib.refusal import Refusal
from cases.packets.acroform import Field, fill, is_attestation, list_fields, suggest
from tests import samples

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
