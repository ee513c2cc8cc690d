import io
from datetime import date
from decimal import Decimal

import pytest
from pypdf import PdfReader

from cases.lib.refusal import Refusal
from cases.models import AgencyForm
from cases.packets import acroform
from cases.packets.agency_forms import library, prefill
from cases.packets.form_facts import FACTS
from tests import cast, samples


@pytest.fixture
def add(dana, now):
    def add(data=None, *, mapped=True, actor=dana, **details):
        details = {"name": "Renewal", "programs": ["snap"], "purposes": ["renewal"]} | details
        data = data or samples.fillable_form()
        form = library.add(data, "form.pdf", **details, actor=actor, now=now)
        if mapped:
            library.save_mapping(form, form.mapping, actor=actor, now=now)
        return form

    return add


def plain_text(row):
    return " ".join(" ".join(samples.page_texts(prefill.form_to_sign(cast.case(row)).data)).split())


def test_a_mapped_form_holds_the_households_facts_and_no_signature(add):
    add()
    row = cast.enrol(case_number="00417", home={"last_name": "Nguyễn"})
    data = prefill.form_to_sign(cast.case(row)).data
    values = PdfReader(io.BytesIO(data)).get_form_text_fields()
    assert {name: value for name, value in values.items() if value} == {
        "Text1": "Rosa Nguyễn",
        "Text2": "12 Sample Street",
        "Text3": "Columbus",
        "Text4": "43215",
        "Text9": "00417",
    }
    assert data == prefill.form_to_sign(cast.case(row)).data


@pytest.mark.parametrize(
    "misfit",
    [{"mapped": False}, {"programs": ["liheap"]}, {"purposes": ["interim"]}, {"state": "MI"}],
)
def test_without_a_form_that_fits_it_makes_the_plain_request(add, misfit):
    add(**misfit)
    text = plain_text(cast.enrol())
    assert all(part in text for part in ("Rosa Vega", "12 Sample Street", "may still need its own"))


def test_another_sites_form_is_not_used(add, outsider):
    add(actor=outsider)
    assert prefill.agency_form(cast.case(cast.enrol())) is None


def test_a_form_for_the_state_wins_and_then_the_newest(add):
    add(state="OH")
    newer = add(state="OH")
    add()
    assert prefill.agency_form(cast.case(cast.enrol())) == newer


def test_the_plain_request_says_what_is_being_filed(dana, now):
    interim = cast.enrol("I", starts=date(2026, 8, 1), ends=date(2027, 7, 31))
    lapsed = cast.enrol("L", ends=date(2026, 9, 30))
    cast.run_night()
    cast.click(lapsed, "reapply", dana)
    assert "Application for SNAP" in plain_text(lapsed)
    interim.notices.create(cycle=1, kind="interim", dated=date(2027, 1, 4), due=date(2027, 1, 15))
    assert "Interim report for SNAP" in plain_text(interim)


@pytest.mark.usefixtures("db", "now")
def test_a_spanish_speaking_household_can_read_what_it_signs():
    text = plain_text(cast.enrol(home={"language": "es"}))
    assert "I ask to renew my household's SNAP benefits. Solicito renovar" in text
    assert "Signature / Firma" in text


@pytest.mark.usefixtures("db", "now")
def test_income_on_a_form_is_what_the_stubs_show_and_unknown_facts_stay_blank():
    row = cast.enrol(home={"first_name": "", "last_name": "", "size": None, "language": "es"})
    row.household.incomes.create(monthly=Decimal(900))
    assert prefill.facts(cast.case(row))["monthly_income"] == "900.00"
    cast.paper(row.household, "pay_stub")
    facts = prefill.facts(cast.case(row))
    assert facts.keys() == FACTS.keys()
    assert (facts["monthly_income"], facts["language"]) == ("1,800.00", "Spanish")
    assert facts["full_name"] == facts["household_size"] == ""


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (samples.pdf, "no boxes to type in"),
        (samples.photo, "no boxes to type in"),
        (samples.locked_pdf, "needs a password"),
        (lambda: acroform.fill(samples.fillable_form(), {"Text1": "Ana"}), "already filled in"),
    ],
)
def test_a_file_that_is_no_blank_form_is_refused(add, make, reason):
    with pytest.raises(Refusal, match=f"form.pdf.*{reason}"):
        add(make())
    assert not AgencyForm.objects.exists()


def test_a_form_with_only_an_owner_password_is_filled(add):
    add(samples.edited(samples.fillable_form(), lambda w: w.encrypt("", "o", algorithm="AES-256")))
    case = cast.case(cast.enrol())
    data = prefill.form_to_sign(case).data
    assert PdfReader(io.BytesIO(data)).get_form_text_fields()["Text1"] == "Rosa Vega"
    assert data == prefill.form_to_sign(case).data


def test_a_signature_box_cannot_be_mapped(add, dana, now):
    with pytest.raises(Refusal, match="Text7 cannot be filled"):
        library.save_mapping(add(), {"Text7": "full_name"}, actor=dana, now=now)
