import hashlib
from datetime import date, timedelta

import pytest

from cases.lib import storage
from cases.models import AuditEntry, Document, Household
from cases.packets.agency_forms import library
from tests import cast, samples
from tests.caseboard.portal import phone


def forms():
    return Document.objects.filter(kind="signed_form")


def test_signing_records_name_intent_time_and_hash_and_leads_to_a_packet(client, page, rosa):
    cast.paper(rosa.household, "pay_stub")
    shown = phone.unlock(client, page)
    assert "I ask to renew my household's SNAP benefits" in phone.words(shown)
    digest = hashlib.sha256(client.get(page + "sign/snap/form.pdf").content).hexdigest()
    assert "Your form is signed" in phone.sign(client, page, shown, "rosa  maría Vega").text
    record = AuditEntry.objects.get(action="signed").payload
    assert (record["name"], record["form_sha256"]) == ("rosa maría Vega", digest)
    assert "Typing my name is my signature" in record["intent"]
    cast.run_night()
    packet = cast.asked(rosa).packet
    *_, form, proof, _ = samples.page_texts(storage.read(packet.file, packet.sha256, "it"))
    assert "Signed electronically by rosa maría Vega" in form
    assert "/s/ rosa maría Vega" in form and "01/08/2027" in form
    assert all(x in proof for x in ("January 8, 2027 at 09:00", "EST", digest[:32]))


def test_the_form_is_hidden_until_the_second_fact_and_again_after_half_an_hour(
    client, page, time_machine
):
    pdf = page + "sign/snap/form.pdf"
    assert "Last 4 digits" in client.get(pdf).text
    assert "does not match" in phone.unlock(client, page, "0104").text
    phone.unlock(client, page)
    assert client.get(pdf)["Content-Type"] == "application/pdf"
    time_machine.shift(timedelta(minutes=31))
    assert "Last 4 digits" in client.get(pdf).text


@pytest.mark.parametrize("typed", [" 8273 ", "51-90 8273", "٨٢٧٣"])
def test_the_second_fact_is_taken_however_it_is_typed(client, page, typed):
    assert "Sign the form" in phone.unlock(client, page, typed).text


def test_five_wrong_answers_lock_signing_and_tell_the_caseworker(client, page, rosa):
    statuses = [phone.unlock(client, page, f"000{n}").status_code for n in range(6)]
    assert statuses == [400, 400, 400, 400, 403, 403]
    assert phone.unlock(client, page).status_code == 403
    assert "5 wrong answers" in rosa.nudges.get().text
    assert client.get(page).status_code == 200


def test_with_no_case_number_it_asks_for_house_number_and_zip(client, page_of):
    page = page_of(cast.enrol(case_number=""))
    assert phone.unlock(client, page, ["", "43215"]).status_code == 400
    assert "Sign the form" in phone.unlock(client, page, ["12", "43215"]).text


def test_with_nothing_to_ask_the_form_is_not_shown(client, page_of):
    page = page_of(cast.enrol(case_number="", home={"address": ""}))
    assert "We cannot show the form here" in phone.unlock(client, page, "x").text


def test_a_form_that_changed_since_it_was_read_must_be_read_again(client, page):
    shown = phone.unlock(client, page)
    Household.objects.update(address="9 New Road")
    again = phone.sign(client, page, shown)
    assert all(x in again.text for x in ("has just changed", "9 New Road"))
    assert not forms().exists()
    phone.sign(client, page, again)
    assert forms().count() == 1


def test_it_needs_a_name_and_agreement_and_two_taps_sign_once(client, page):
    shown = phone.unlock(client, page)
    assert "Type your full name" in phone.sign(client, page, shown, " . ").text
    unticked = client.post(page + "sign/snap/", {"seen": phone.seen(shown), "name": "Rosa Vega"})
    assert "say that you agree" in unticked.text
    assert not forms().exists()
    phone.sign(client, page, shown)
    phone.sign(client, page, shown)
    assert forms().count() == 1


def test_a_name_that_is_not_on_record_comes_to_the_caseworker(client, page, rosa):
    phone.sign(client, page, phone.unlock(client, page), "Carlos Vega")
    assert "not the name on record" in cast.asked(rosa).question


@pytest.mark.parametrize("why", ["the pack", "an interim report"])
def test_where_it_may_not_be_signed_here_it_can_only_be_printed(client, page_of, why):
    if why == "the pack":
        row = cast.enrol(case_number="8273", home={"state": "TX"})
    else:
        row = cast.enrol(case_number="8273", ends=date(2027, 7, 31))
        row.notices.create(cycle=1, kind="interim", dated=date(2027, 1, 4), due=date(2027, 1, 15))
    page = page_of(row)
    assert "must be signed on paper" in client.get(page).text
    assert ("JFS 07221" in client.get(page).text) == (why != "the pack")
    assert "Sign the form" not in phone.unlock(client, page).text
    digest = hashlib.sha256(client.get(page + "sign/snap/form.pdf").content).hexdigest()
    client.post(page + "sign/snap/", {"seen": digest, "agree": "on", "name": "Rosa Vega"})
    assert not forms().exists()


def test_a_signature_serves_its_own_program_and_names_each_member(client, page, rosa):
    ana, _ = (cast.enrol("HL-004", "medicaid", date(2027, 1, 15), member=x) for x in ("Ana", "Teo"))
    shown = phone.unlock(client, page, program="medicaid")
    assert all(name in shown.text for name in ("Ana", "Teo"))
    phone.sign(client, page, shown, program="medicaid")
    assert "signature_missing" not in cast.case(ana).verdict.gap_kinds
    assert "signature_missing" in cast.case(rosa).verdict.gap_kinds


def test_the_agencys_form_is_signed_in_spanish_with_the_intent_in_both(client, page, dana, now):
    details = {"name": "F", "programs": ["snap"], "purposes": ["renewal"], "actor": dana}
    blank = library.add(samples.fillable_form(), "f.pdf", **details, now=now)
    library.save_mapping(blank, blank.mapping, actor=dana, now=now)
    Household.objects.update(language="es")
    shown = phone.unlock(client, page)
    assert all(x in shown.text for x in ("formulario de la agencia", "Dirección", "43215"))
    phone.sign(client, page, shown)
    signed = forms().get()
    form, record = samples.page_texts(storage.read(signed.file, signed.sha256, "it"))
    assert "12 Sample Street" in form
    assert all(x in record for x in ("I have read this form", "He leído este formulario"))
