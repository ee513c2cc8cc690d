from datetime import date
from decimal import Decimal

import pytest
from django.contrib import admin
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from caseboard.demo import papers
from cases.models import AuditEntry, Document, Household, Notice, Site
from cases.models.households import COSTS
from nightdesk.models import Session
from tests.cast import case, click, complete, enrol, lane, run_night
from tests.family import costs, person
from tests.pages import form_on

pytestmark = pytest.mark.usefixtures("now")


def address(model, view, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=args)


def stub(name="stub.pdf"):
    data = papers.pay_stub("Rosa Vega", "Corner Market", date(2027, 1, 4), Decimal(900), "monthly")
    return SimpleUploadedFile(name, data)


def inlines(**counts):
    return {
        f"{name}-{key}_FORMS": n
        for name, total in counts.items()
        for key, n in (("TOTAL", total), ("INITIAL", 0))
    }


def test_every_list_and_row_opens(admin_client, dana):
    row = complete(enrol())
    run_night()
    click(row, "filed", dana)
    for model in admin.site._registry:
        assert admin_client.get(address(model, "changelist"), {"q": "vega"}).status_code == 200
        if first := model._default_manager.first():
            assert admin_client.get(address(model, "change", first.pk)).status_code == 200


@pytest.mark.parametrize("model", [AuditEntry, Session])
def test_audit_entries_and_sessions_are_read_only(admin_client, model):
    enrol()
    run_night()
    pk = model.objects.first().pk
    for url in (address(model, "add"), address(model, "change", pk), address(model, "delete", pk)):
        assert admin_client.post(url, {"post": "yes"}).status_code == 403


def test_an_edit_reranks_the_case_and_is_audited(admin_client):
    row = enrol(ends=date(2027, 9, 30))
    typed = {"program": "snap", "ends": "2027-01-31", **inlines(notices=0)}
    assert admin_client.post(address(type(row), "change", row.pk), typed).status_code == 302
    assert lane(row) == "not_worked"
    assert "ends" in AuditEntry.objects.filter(action="edited").get().text


def test_a_household_is_added_with_its_inlines(admin_client):
    typed = {
        "site": Site.first().pk,
        "last_name": "Okafor",
        "enrollments-0-program": "snap",
        "enrollments-0-ends": "2027-01-31",
        "incomes-0-monthly": "900",
        "documents-0-kind": "pay_stub",
        "documents-0-dated": "2027-01-04",
        "documents-0-upload": stub(),
        **inlines(enrollments=1, incomes=1, documents=1),
    }
    assert admin_client.post(address(Household, "add"), typed).status_code == 302
    row = Household.objects.get().enrollments.get()
    assert (row.lane, case(row).verdict.gap_kinds) == ("not_worked", ["signature_missing"])


def test_a_document_is_uploaded_and_a_bad_one_is_refused(admin_client):
    typed = {"household": enrol().household_id, "kind": "pay_stub", "dated": "2027-01-04"}
    bad = SimpleUploadedFile("stub.pdf", b"not a paper")
    assert (
        "stub.pdf is not"
        in admin_client.post(address(Document, "add"), typed | {"upload": bad}).text
    )
    admin_client.post(address(Document, "add"), typed | {"upload": stub()})
    assert Document.objects.get().file.read().startswith(b"%PDF")


def test_a_notice_raises_a_quiet_case(admin_client):
    row = enrol(ends=date(2027, 9, 30))
    typed = {"enrollment": row.pk, "kind": "proofs", "dated": "2027-01-04", "asks": ["address"]}
    admin_client.post(address(Notice, "add"), typed)
    assert (lane(row), case(row).verdict.gap_kinds) == ("not_worked", ["proof_missing"])


def test_a_post_without_people_or_costs_leaves_them_as_they_are(admin_client):
    home = enrol().household
    person(home, "Ben Vega")
    costs(home, shelter_cost=700, homeless=False)
    url = address(Household, "change", home.pk)
    page = form_on(admin_client.get(url), "last_name")
    older = {k: v for k, v in page.items() if k not in COSTS and not k.startswith("people-")}
    assert admin_client.post(url, older | {"city": "Dayton"}).status_code == 302
    home.refresh_from_db()
    assert (home.city, home.shelter_cost, home.homeless) == ("Dayton", 700, False)
    assert home.people.count() == 1
