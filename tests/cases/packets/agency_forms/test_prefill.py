import io
from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest
from pypdf import PdfReader

from cases.ledger.statements import latest_answers
from cases.lib.refusal import Refusal
from cases.models import AgencyForm
from cases.packets import acroform
from cases.packets.agency_forms import library, prefill, sample
from cases.packets.form_facts import FACTS
from tests import cast, family, renewal_form, samples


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


def test_a_whole_form_is_filled_from_answers_that_are_not_yet_stored(add):
    add(renewal_form.blank())
    case = cast.case(cast.enrol(case_number="00417"))
    filled = prefill.form_to_sign(case, said=sample.HOUSEHOLD)
    assert renewal_form.values(filled.data) == {
        "Box1": "/Yes",
        "Text1": "Rosa Sample",
        "State": "s39",
        **{f"Text2{at}": digit for at, digit in enumerate("6145550142")},
        "Text3": "03091988",
        "Group1": "/Choice2",
        "Box4": "/Yes",
        **{"NameRow1": "Luis Sample", "RelationshipRow1": "R1"},
        **{"DOB MonthRow1": "11", "DOB DayRow1": "23", "DOB YearRow1": "1986"},
        **{"NameRow2": "Ana Sample", "RelationshipRow2": "R2"},
        **{"DOB MonthRow2": "07", "DOB DayRow2": "04", "DOB YearRow2": "2016"},
        **{"EmployerRow1": "Sample Bakery", "Gross payRow1": "920.00", "How oftenRow1": "/B"},
        "Text5": "1,350.00",
        "Box5": "/Yes",
    }
    _, extra = samples.page_texts(filled.data)
    assert all(x in extra for x in ("00417", "Mateo Sample", "Example Motors", "$310.00"))
    assert "Fecha de nacimiento" in extra
    assert "Child care" in extra
    assert "Ana Sample" not in extra and "1,350" not in extra
    assert filled.ticked == (renewal_form.CONSENT,)
    assert filled.has_extra_page
    assert filled.data == prefill.form_to_sign(case, said=replace(sample.HOUSEHOLD)).data


def test_the_record_fills_what_it_knows_and_the_blanks_own_choices_are_cleared(add):
    add(renewal_form.blank(), programs=["medicaid"])
    row = cast.enrol(program="medicaid")
    family.person(row.household, "Ana Vega", "2016-07-04")
    filled = prefill.form_to_sign(cast.case(row))
    held = renewal_form.values(filled.data)
    assert (held["Box2"], held["NameRow1"]) == ("/Yes", "Ana Vega")
    assert held.keys().isdisjoint({"Box1", "Group1", "Box3", "Box4", "RelationshipRow1", "Text5"})
    assert not filled.has_extra_page
    assert filled == prefill.form_to_sign(cast.case(row), said=latest_answers(row.household))


def test_a_name_too_long_for_its_box_goes_whole_to_the_extra_page(add):
    add(renewal_form.blank())
    row = cast.enrol(home={"last_name": "Vega de la Fuente Olivares"})
    data = prefill.form_to_sign(cast.case(row)).data
    assert renewal_form.values(data)["Text1"] == "See extra page"
    assert (
        "Rosa Vega de la Fuente Olivares" in samples.page_texts(data)[1].split("Other answers")[1]
    )


def test_a_form_stored_by_the_first_release_fills_as_before_and_can_take_ticks(add, dana, now):
    form = add(renewal_form.blank())
    kept = ("name", "label", "type", "page", "rect", "beside_signature", "value")
    form.boxes = [{key: box[key] for key in kept} for box in form.boxes]
    form.mapping = {"Text1": "full_name", "Text5": "monthly_income"}
    form.save()
    row = cast.enrol()
    cast.paper(row.household, "pay_stub")
    filled = prefill.form_to_sign(cast.case(row))
    written = {"Text1": "Rosa Vega", "Text5": "1,800.00"}
    assert renewal_form.values(filled.data) == renewal_form.values(renewal_form.blank()) | written
    assert filled.ticked == ("I am applying for SNAP", renewal_form.CONSENT)
    library.save_mapping(form, {"Group1": "homeless=yes,no"}, actor=dana, now=now)
    said = sample.HOUSEHOLD
    assert "Group1" in renewal_form.values(prefill.form_to_sign(cast.case(row), said).data)


def test_extra_pages_are_numbered_in_the_households_language_too(add):
    add(renewal_form.blank())
    child = sample.HOUSEHOLD.people[-1]
    more = tuple(replace(child, key=str(n), first_name=f"Child {n}") for n in range(8))
    said = replace(sample.HOUSEHOLD, people=(*sample.HOUSEHOLD.people, *more))
    _, *extra = samples.page_texts(prefill.form_to_sign(cast.case(cast.enrol()), said).data)
    assert len(extra) > 1 and f"Página 1 de {len(extra)}" in extra[0]
