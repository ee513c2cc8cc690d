import hashlib
import io
from datetime import UTC, date, datetime
from decimal import Decimal

import pytest
from pypdf import PdfReader

from caseboard.demo import papers
from cases.packets import plain_forms
from cases.packets.letters import Letter, render_letter
from cases.packets.signed import signed_copy
from cases.papers.files import prepare
from tests import samples

FILER = plain_forms.Filer("Олена", "12 Elm St", "", "00417", "SNAP", "The county", "Harbor Light")
DAY = date(2027, 1, 5)


def only_page(data):
    (text,) = samples.page_texts(data)
    return " ".join(text.split())


@pytest.mark.parametrize(
    ("make", "says"),
    [
        (plain_forms.renewal_request, "the agency may still need its own form"),
        (plain_forms.no_income_statement, "No one in my household has had income"),
        (plain_forms.representative_designation, "sign and file applications"),
        (lambda filer: plain_forms.hearing_request(filer, DAY, "", True), "Please continue my"),
        (lambda filer: plain_forms.hearing_request(filer, DAY, "", False), "I am not asking"),
    ],
)
def test_a_plain_form_is_one_page_with_a_line_to_sign(make, says):
    text = only_page(make(FILER))
    assert all(part in text for part in ("Олена", "12 Elm St", "00417", says))
    assert text.endswith("Signature Date")


def test_a_long_letter_loses_no_words():
    words = [f"слово{number}" for number in range(600)]
    pages = samples.page_texts(render_letter(Letter("Title", (), (" ".join(words),))))
    assert len(pages) == 2
    assert [word for word in " ".join(pages).split() if word.startswith("слово")] == words


def test_the_qr_code_depends_on_its_text():
    letters = [render_letter(Letter("Title", (), (), qr=text)) for text in ("one", "two")]
    assert samples.page_image(letters[0], 0) != samples.page_image(letters[1], 0)


def test_a_signature_record_follows_the_pages_that_were_signed():
    at = datetime(2027, 1, 5, 14, 30, tzinfo=UTC)
    form = samples.owner_password_pdf()
    signed = signed_copy(form, "Олена", "I agree.", at)
    original, record = samples.page_texts(signed)
    assert "Sample page 1" in original
    assert "Signed electronically by Олена" in original
    digest = hashlib.sha256(form).hexdigest()
    assert all(x in record for x in ("Олена", "I agree.", "2027 at 14:30:00 UTC", digest[:32]))
    assert PdfReader(io.BytesIO(signed)).attachments["before-signing.pdf"] == [form]


def test_each_demo_paper_is_one_page_marked_as_a_sample():
    amount = Decimal("1234.50")
    made = {
        "Gross pay $1,234.50": papers.pay_stub("Ana", "Shop", DAY, amount, "biweekly"),
        "01/05/2027": papers.signed_form("Ana", "Elm St", "SNAP", "1", DAY),
        "amount due $1,234.50": papers.utility_bill("Ana", "Elm St", DAY, amount),
        "is $1,234.50": papers.benefit_letter("Ana", DAY, amount),
        "Rent receipt": papers.notice("Ana", "Elm", "SNAP", "1", DAY, DAY, DAY, ["Rent receipt"]),
    }
    for says, data in made.items():
        assert says in only_page(data)
        assert "SAMPLE" in only_page(data)
    assert prepare(papers.as_photo(made["01/05/2027"]), "form").media_type == "image/jpeg"
