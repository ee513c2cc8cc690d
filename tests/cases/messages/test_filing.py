import hashlib
from pathlib import Path

import pytest

from cases.decisions.applying import apply
from cases.decisions.undoing import undo
from cases.lib.refusal import Refusal
from cases.models import Agency, Document, Filing
from tests import carriers, cast


@pytest.fixture
def click(now, smtp, dana):
    Agency.objects.create(
        site=dana.site, program="snap", name="JFS", filing_email="jfs@example.org"
    )
    row = cast.complete(cast.enrol())
    cast.run_night()
    return cast.click(row, "send", dana)


def test_the_approved_packet_is_mailed_once_and_the_receipt_kept(later, smtp, click, dana, now):
    assert not smtp.received
    apply(click.pk, now)
    later(0), later()
    [email] = smtp.received
    [packet] = email.iter_attachments()
    assert email["To"] == "jfs@example.org"
    assert hashlib.sha256(packet.get_content()).hexdigest() == click.packet.sha256
    assert Filing.objects.get().confirmation == email["Message-ID"]
    with pytest.raises(Refusal, match="left the office"):
        undo(click.pk, actor=dana, now=now)


def test_the_card_says_so_until_the_email_has_left(later, click, signed_in):
    card = f"/cards/{click.enrollment_id}/"
    assert b"Not sent yet" in signed_in.get(card).content
    later()
    assert b"Not sent yet" not in signed_in.get(card).content


def test_undone_before_it_leaves_it_is_never_mailed(later, smtp, click, dana, now):
    undo(click.pk, actor=dana, now=now)
    later()
    assert not smtp.received and cast.lane(click.enrollment) == "ready"


def test_a_bounce_takes_the_filing_back_and_says_so(later, smtp, click, dana):
    smtp.faults["RCPT"] = "550 No such user"
    later()
    assert not Filing.objects.exists()
    assert "NOT filed" in cast.asked(click.enrollment).question
    cast.click(click.enrollment, "noted", dana)
    cast.click(click.enrollment, "send", dana)
    later()
    assert len(smtp.received) == 1


def test_an_unknown_fate_keeps_the_filing_and_raises_the_card(later, smtp, click):
    smtp.faults["DATA"] = carriers.HANG_UP
    later(), later()
    assert len(smtp.received) == 1 and Filing.objects.exists()
    assert "Ask the agency" in cast.asked(click.enrollment).question


def test_it_never_arrived_reopens_the_filing_whose_deadline_never_left(later, smtp, click, dana):
    smtp.faults["DATA"] = carriers.HANG_UP
    later(), later()
    row = click.enrollment
    assert cast.case(row).verdict.next.kind == "file_on_time"
    assert "never_arrived" in cast.asked(row).choices
    cast.click(row, "never_arrived", dana)
    assert (cast.lane(row), Filing.objects.count()) == ("ready", 0)
    cast.click(row, "send", dana)
    later()
    assert (cast.lane(row), len(smtp.received)) == ("waiting", 2)


def test_a_damaged_packet_is_not_mailed(later, smtp, click):
    Path(click.packet.file.path).write_bytes(b"%PDF damaged")
    later()
    assert not smtp.received and "damaged" in cast.asked(click.enrollment).question


def test_a_packet_that_turns_out_to_be_mixed_is_not_mailed(later, smtp, click):
    Document.objects.filter(kind="pay_stub").update(shared=True)
    later()
    assert not smtp.received and not Filing.objects.exists()
