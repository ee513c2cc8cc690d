"""From a case to the PDF that the agency gets, through a real night."""

import io
import zipfile
from datetime import date
from decimal import Decimal

import pytest
from django.utils import timezone
from pypdf import PdfReader

from cases.ledger.actors import Actor
from cases.lib import storage
from cases.lib.refusal import Refusal
from cases.models import Agency, AuditEntry, Site
from cases.office import board
from cases.packets import morning
from cases.papers.storing import Details, add_document
from tests import cast, samples

pytestmark = pytest.mark.usefixtures("db", "now")


def add(row, data, kind, name="paper.pdf", **details):
    details = Details(kind, date(2027, 1, 5), **details)
    add_document(
        row.household, data, name, details, actor=Actor.operator(), now=timezone.now(), rework=False
    )


def stub(row, data=None):
    add(row, data or samples.pdf("The stub"), "pay_stub", gross=Decimal(1800), frequency="monthly")


def drafted(row):
    cast.run_night()
    packet = cast.asked(row).packet
    return packet, storage.read(packet.file, packet.sha256, "the packet")


def texts(data):
    return [" ".join(text.split()) for text in samples.page_texts(data)]


def test_it_has_a_cover_then_the_form_then_only_the_proofs_that_this_renewal_needs():
    row = cast.enrol(case_number="0041755")
    cast.paper(row.household, "pay_stub", days_old=80)
    add(row, samples.pdf("A passport"), "identity")
    stub(row)
    add(row, samples.pdf("The form", pages=2), "signed_form")
    add(row, samples.pdf("Medicaid's form"), "signed_form", program="medicaid")
    packet, data = drafted(row)
    cover, *enclosed = pages = texts(data)
    for part in ("Rosa Vega", "SNAP renewal", "Jan 15", "Franklin County", "$1,800", "Pages 2–3"):
        assert part in cover
    assert [
        says in page
        for says, page in zip(("The form 1", "The form 2", "The stub"), enclosed, strict=True)
    ] == [True] * 3
    assert all("0041755" in page and f"Page {n} of 4" in page for n, page in enumerate(pages, 1))
    assert (packet.pages, len(packet.documents), packet.warnings) == (4, 2, [])


@pytest.mark.parametrize("name", ["Nguyễn", "Олена", "محمد", "<b>Lee</b> & Co"])
def test_a_name_on_record_is_printed_as_typed(name):
    row = cast.complete(cast.enrol(home={"first_name": "", "last_name": name}))
    assert name in texts(drafted(row)[1])[0]


def test_filing_now_lists_what_is_outstanding(dana):
    row = cast.enrol()
    cast.paper(row.household, "signed_form")
    cast.run_night()
    cast.click(row, "file_now", dana)
    assert "Outstanding, to follow: proof of income" in texts(drafted(row)[1])[0]


def test_with_a_designation_it_holds_a_form_for_the_representative_to_sign():
    row = cast.enrol()
    add(row, samples.pdf("The designation"), "representative_designation")
    stub(row)
    packet, data = drafted(row)
    *form, designation, _ = texts(data)
    assert "Request to renew SNAP" in " ".join(form)
    assert "The designation" in designation
    assert "Sign the form" in packet.warnings[0]


def test_an_appeal_holds_a_hearing_request_to_sign(dana):
    row = cast.enrol()
    row.notices.create(cycle=1, kind="denial", dated=date(2027, 1, 4))
    cast.paper(row.household, "identity")
    cast.run_night()
    cast.click(row, "request_hearing", dana)
    packet, data = drafted(row)
    _, request = texts(data)
    assert "hearing about the notice dated January 4, 2027" in request
    assert "must be signed" in packet.warnings[0]


def test_it_meets_its_agencys_size_limit():
    Agency.objects.create(site=Site.first(), program="snap", name="The county", max_packet_kb=900)
    row = cast.enrol()
    cast.paper(row.household, "signed_form")
    stub(row, samples.heavy_photo())
    packet, data = drafted(row)
    assert len(data) <= 900_000
    assert packet.warnings == []


def test_a_lost_file_fails_the_case_and_names_the_paper():
    row = cast.complete(cast.enrol())
    lost = row.household.documents.get(kind="pay_stub").file
    lost.storage.delete(lost.name)
    cast.run_night()
    assert cast.asked(row).kind == "failed"
    assert "Pay stub" in cast.asked(row).question


@pytest.fixture
def ready(outsider):
    cast.complete(cast.enrol("B", home={"first_name": "Bo/../x", "last_name": "Li"}))
    cast.complete(cast.enrol("A", "medicaid", date(2027, 1, 12)))
    cast.complete(cast.enrol("C", site=outsider.site, home={"first_name": "Elsewhere"}))
    cast.enrol("D")
    cast.run_night()


def test_the_mornings_packets_come_as_one_pdf_in_rank_order_and_each_is_audited(ready, dana, now):
    data = morning.bundle(board.enrollments(dana), zipped=False, actor=dana, now=now)
    marks = [mark.title for mark in PdfReader(io.BytesIO(data)).outline if isinstance(mark, dict)]
    assert marks == ["Rosa Vega, Medicaid", "Bo/../x Li, SNAP"]
    viewed = AuditEntry.objects.filter(action="viewed", actor="Dana")
    assert sorted(viewed.values_list("chain__household__code", flat=True)) == ["A", "B"]


def test_the_mornings_packets_come_as_separate_files_with_safe_names(ready, signed_in):
    response = signed_in.get("/packets/all/?as=zip&program=snap")
    archive = zipfile.ZipFile(io.BytesIO(response.content))
    assert archive.namelist() == ["001 Bo x Li SNAP.pdf"]
    assert "SNAP renewal" in texts(archive.read(archive.namelist()[0]))[0]


def test_too_many_packets_are_refused_rather_than_cut_short(ready, dana, now, monkeypatch):
    monkeypatch.setattr(morning, "MAX_PACKETS", 1)
    with pytest.raises(Refusal, match="Filter the board"):
        morning.bundle(board.enrollments(dana), zipped=False, actor=dana, now=now)


def test_with_nothing_ready_it_says_so(dana, now):
    with pytest.raises(Refusal, match="No packet is ready"):
        morning.bundle(board.enrollments(dana), zipped=False, actor=dana, now=now)
