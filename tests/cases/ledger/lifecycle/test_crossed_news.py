"""News that comes late, twice or out of order must not make a case look quiet."""

import pytest
from django.utils import timezone

from cases.imports import past_dates
from cases.imports.merging import merge
from cases.ledger import edits
from cases.lib.refusal import Refusal
from cases.models import Enrollment, Notice, Renewal
from cases.papers.letters import remove_notice
from tests.cases.imports.files import load
from tests.cases.ledger.lifecycle.steps import day, due, filed, letter, shows
from tests.cases.papers.mailroom import post
from tests.cast import case, click, complete, enrol

pytestmark = pytest.mark.usefixtures("morning")
INCOME = {"due": "2027-01-13", "asks": ("income",)}


def import_end(ends, program="snap"):
    load(f"id,name,program,ends\nHL-004,Rosa Vega,{program},{ends}")
    return Enrollment.objects.get()


def move_end(row, ends, how, actor, approved="2027-01-08"):
    row.refresh_from_db()
    if how == "import":
        import_end(ends, row.program)
    elif how == "approval":
        letter(row, "approval", dated=approved, ends=ends)
    elif how == "past dates":
        past_dates.correct(row.pk, ends, actor=actor, now=timezone.now())
    elif how == "edit":
        row.ends = day(ends)
        edits.save(row, ["ends"], actor=actor, now=timezone.now())
    else:
        click(row, how, actor, ends=ends)


@pytest.mark.parametrize("how", ["approval", "past dates", "edit", "import"])
@pytest.mark.parametrize(
    ("kind", "details", "kept"),
    [
        ("proofs", INCOME, ("proofs_due", "2027-01-13")),
        ("denial", {}, ("keep_benefits", "2027-01-20")),
        ("interview", {"interview_on": "2027-01-14"}, ("interview", "2027-01-14")),
    ],
)
def test_catching_up_a_stale_date_keeps_a_newer_letter(dana, how, kind, details, kept):
    row = import_end("2026-10-31")
    letter(row, kind, dated="2027-01-05", **details)
    move_end(row, "2027-10-31", how, dana, approved="2026-10-20")
    assert (shows(row) != "quiet", due(row)) == (True, kept)
    if how in ("edit", "import"):
        click(row, "confirm_renewal", dana)
        assert (shows(row) != "quiet", due(row)) == (True, kept)


@pytest.mark.parametrize("how", ["approval", "already_renewed", "edit", "import"])
def test_a_renewal_settles_the_letters_that_led_to_it(dana, how):
    row = import_end("2026-12-31")
    letter(row, "proofs", dated="2027-01-05", **INCOME)
    move_end(row, "2027-12-31", how, dana)
    if how in ("edit", "import"):
        click(row, "confirm_renewal", dana)
    assert shows(row) == "quiet"


@pytest.mark.parametrize("how", ["renewed", "import", "edit", "approval"])
def test_an_unchecked_letter_outlives_a_renewal(dana, how, monkeypatch):
    post.read_in_this_process(monkeypatch)
    row = filed(dana)
    post.read(post.letter(), dana, row.household)
    move_end(row, "2028-01-31", how, dana)
    assert shows(row) == "letter_unchecked"
    with pytest.raises(Refusal, match="Check it first"):
        click(row, "close", dana)


def test_a_shutoff_outlives_a_closing_and_a_renewal(morning, dana):
    row = enrol(program="liheap", ends=day("2027-03-31"))
    letter(row, "shutoff", due="2027-01-11")
    with pytest.raises(Refusal, match="shut-off is set"):
        click(row, "close", dana)
    morning("2027-01-12")
    import_end("2028-03-31", "liheap")
    click(row, "confirm_renewal", dana)
    morning("2027-01-13")
    assert "crisis application" in case(row).verdict.obligation.title.lower()
    assert shows(row) == "signature_missing"


def test_their_own_form_does_not_answer_a_request_for_proofs(dana):
    row = enrol()
    letter(row, "proofs", dated="2027-01-04", **INCOME)
    click(row, "filed_themselves", dana)
    assert (shows(row), due(row)) == ("income_missing", ("proofs_due", "2027-01-13"))


@pytest.mark.parametrize(
    ("dated", "on", "then"),
    [("2027-01-07", "2027-01-05", "file_packet"), ("2027-01-11", "2027-01-08", "waiting")],
    ids=["filed before it was written", "dated ahead"],
)
def test_a_filing_answers_only_a_letter_that_had_come(dana, dated, on, then):
    row = complete(enrol())
    letter(row, "proofs", dated=dated, **INCOME)
    click(row, "filed", dana, on=on, sure="yes")
    assert shows(row) == then


@pytest.mark.parametrize("kind", ["approval", "renewal"])
def test_an_older_letter_does_not_undo_a_termination(kind):
    row = enrol(ends=day("2027-09-30"))
    letter(row, "denial", dated="2027-01-05", ends="2027-01-31")
    with pytest.raises(Refusal, match="A newer letter"):
        letter(row, kind, dated="2026-09-20", ends="2027-09-30")
    letter(row, "approval", dated="2027-01-07", ends="2027-09-30")
    assert shows(row) == "quiet"


def test_an_approval_can_still_ask_for_proofs(dana):
    row = filed(dana)
    letter(row, "approval", ends="2028-01-31", due="2027-01-18", asks=("identity",))
    assert (shows(row), due(row)) == ("proof_missing", ("proofs_due", "2027-01-18"))


def test_an_approval_is_not_guessed_to_be_one_members():
    enrol(program="medicaid", member="Rosa")
    child = enrol(program="medicaid", member="Leo", ends=day("2027-02-28"))
    with pytest.raises(Refusal, match="Say who"):
        letter(child, "approval", ends="2028-02-29")


def test_an_old_sheet_does_not_lengthen_a_new_application(dana):
    row = import_end("2027-09-30")
    letter(row, "denial")
    click(row, "reapply", dana)
    click(row, "filed_themselves", dana)
    letter(row, "approval", ends="2027-06-30")
    assert import_end("2027-09-30").ends == day("2027-06-30")


@pytest.mark.parametrize("corrected", [False, True])
def test_an_old_sheet_does_not_undo_a_merge(dana, corrected):
    other, kept = import_end("2027-09-30"), enrol("CB-1")
    if corrected:
        letter(other, ends="2027-01-31")
    merge(kept.household_id, other.household_id, actor=dana, now=timezone.now())
    assert import_end("2027-09-30").ends == day("2027-01-31")


def test_a_merge_keeps_the_other_records_denial(dana):
    kept, other = enrol("A", ends=day("2027-06-30")), filed(dana, code="B")
    click(other, "denied", dana)
    merge(kept.household_id, other.household_id, actor=dana, now=timezone.now())
    assert (shows(kept), due(kept)) == ("denied", ("keep_benefits", "2027-01-25"))


def test_entering_next_years_date_keeps_the_interim_report(dana):
    row = enrol(starts=day("2026-02-01"))
    click(row, "enter_date", dana, ends="2028-01-31")
    assert due(row) == ("interim_report", "2027-07-31")


@pytest.mark.parametrize("how", ["edit", "enter_date"])
def test_putting_a_mistyped_year_right_brings_its_letters_back(dana, how):
    row = enrol(ends=day("2027-02-28"))
    letter(row, "proofs", **INCOME)
    move_end(row, "2028-03-31", "edit", dana)
    move_end(row, "2027-03-31", how, dana)
    assert (due(row), Renewal.objects.count()) == (("proofs_due", "2027-01-13"), 0)


def test_a_wrong_letter_gives_back_the_denial_that_it_buried(dana):
    row = enrol(ends=day("2027-03-31"))
    letter(row, "denial", dated="2027-01-05")
    letter(row, "interim", due="2027-01-31", ends="2027-07-31")
    remove_notice(Notice.objects.get(kind="interim"), actor=dana, now=timezone.now())
    move_end(row, "2027-03-31", "edit", dana)
    assert shows(row) == "denied"


def test_an_interim_letter_that_crossed_with_the_news_still_asks(morning, dana):
    row = enrol(starts=day("2026-08-01"), ends=day("2027-07-31"))
    morning("2027-01-22")
    click(row, "filed_themselves", dana)
    morning("2027-01-25")
    letter(row, "interim", dated="2027-01-21", due="2027-01-31", asks=("income",))
    assert (shows(row) != "quiet", due(row)) == (True, ("interim_report", "2027-01-31"))


@pytest.mark.parametrize("won", [False, True])
def test_a_second_denial_is_not_covered_by_the_first_appeal(morning, dana, won):
    row = enrol(ends=day("2027-09-30"))
    letter(row, "denial", dated="2026-12-10")
    for choice in ("request_hearing", "filed", *["hearing_won"] * won):
        click(row, choice, dana)
    morning("2027-01-11")
    letter(row, "denial", dated="2027-01-06")
    assert shows(row) == "denied"
