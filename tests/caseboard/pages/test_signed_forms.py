"""Which program a signed form serves, and whether it is the agency's."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from cases.models import Document, Proposal, Role
from cases.papers.mailroom.receiving import receive
from cases.papers.storing import Details, add_document
from tests import samples
from tests.cast import enrol, paper
from tests.pages import fields_of, form_on, forms, words

ASKS = "Choose the program that it was signed for"


@pytest.fixture
def row(now, dana):
    enrol(program="medicaid")
    return enrol()


def add(row, actor, data, program="snap", **details):
    details = Details("signed_form", program=program, **details)
    return add_document(row.household, data, "a.pdf", details, actor=actor, now=timezone.now())[0]


def test_the_upload_form_asks_which_program_and_whose_form(row, signed_in):
    form = forms(
        signed_in.get(f"{row.household.get_absolute_url()}?show=papers"), ".panel form.upload"
    )[0]

    def send(**typed):
        file = SimpleUploadedFile("a.pdf", samples.pdf())
        return signed_in.post(form["action"], fields_of(form) | {"file": file} | typed)

    assert ASKS in words(send(kind="signed_form"))
    send(kind="identity")
    send(kind="signed_form", program="", plain="True")
    assert list(Document.objects.values_list("program", "plain")) == [("", None), ("", True)]
    send(kind="signed_form", program="", plain="False")
    assert list(Document.objects.values_list("plain", flat=True)) == [None, False]


@pytest.mark.parametrize("page", ["correct_document", "admin:cases_document_change"])
def test_a_paper_that_becomes_a_signed_form_is_asked_too(row, dana, signed_in, page):
    dana.user.role = Role.SUPERVISOR
    dana.user.save()
    url = reverse(page, args=[paper(row.household, "other").pk])
    fields = form_on(signed_in.get(url), "plain") | {"kind": "signed_form"}
    assert ASKS in words(signed_in.post(url, fields))
    signed_in.post(url, fields | {"program": "snap", "plain": "True"})
    assert Document.objects.values_list("program", "plain").get() == ("snap", True)
    assert form_on(signed_in.get(url), "plain")["plain"] == ["True"]


def test_mail_and_phone_photos_are_asked_and_presumed(row, dana, signed_in, now):
    signed_in.get(reverse("paper_to_sign", args=[row.pk, "form"]))
    home = row.household
    how = {"site": home.site, "household": home, "kind": "signed_form", "keep_poor": True}
    receive(samples.photo(), "a.jpg", actor=dana, now=now, **how)
    url = reverse("check_document", args=[Proposal.objects.get().pk]) + "?by_hand"
    fields = form_on(signed_in.get(url), "plain")
    assert ASKS in words(signed_in.post(url, fields))
    signed_in.post(url, fields | {"program": "snap"})
    assert Document.objects.values_list("program", "plain", "confirmed").get() == (
        "snap",
        True,
        True,
    )


def test_a_form_is_presumed_plain_by_its_words_or_by_a_recent_print(row, dana, signed_in, morning):
    assert add(row, dana, samples.pdf("before")).plain is None
    printed = signed_in.get(reverse("paper_to_sign", args=[row.pk, "form"])).content
    assert add(row, dana, samples.pdf("scan")).plain is True
    assert add(row, dana, samples.pdf("any program"), "").plain is True
    assert add(row, dana, samples.pdf("theirs"), plain=False).plain is False
    assert add(row, dana, samples.pdf("other program"), "medicaid").plain is None
    morning("2027-04-01")
    assert add(row, dana, samples.pdf("much later")).plain is None
    assert add(row, dana, printed).plain is True
