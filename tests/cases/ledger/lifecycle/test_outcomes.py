"""A renewal is stated, and an outcome settles only what it names."""

import pytest
from django.urls import reverse
from django.utils import timezone

from cases.ledger import coverage, edits, nudges, shelf
from cases.ledger.actors import Actor
from cases.ledger.entries import Act
from cases.models import AuditEntry, Enrollment, Notice, Renewal, User
from cases.office.reports import outcomes
from cases.office.reports.tables import Scope
from cases.papers.letter_details import NoticeDetails
from cases.papers.letters import add_notice, remove_notice
from tests.cases.imports.files import load
from tests.cases.ledger.lifecycle.steps import day, due, filed, letter, shows
from tests.cast import asked, case, click, enrol, paper

pytestmark = pytest.mark.usefixtures("morning")


def sheet(ends):
    report = load(f"id,name,program,ends\nHL-004,Rosa Vega,snap,{ends}")
    return Enrollment.objects.get(), report


def edit(row, actor, why="", **fields):
    row.refresh_from_db()
    vars(row).update(fields)
    edits.save(row, fields, actor=actor, now=timezone.now(), why=why)
    row.refresh_from_db()


def members(*names):
    return [enrol(program="medicaid", member=name) for name in names]


@pytest.mark.parametrize(
    ("open_", "next_"),
    [
        ("denied", ("keep_benefits", "2027-01-25")),
        ("denial", ("keep_benefits", "2027-01-25")),
        ("renewal", ("file_on_time", "2027-01-15")),
    ],
)
@pytest.mark.parametrize(
    ("answer", "ends", "renewals", "quiet"),
    [
        ("confirm_renewal", "2028-01-31", 1, True),
        ("keep_date", "2027-01-31", 0, False),
        ("only_corrected", "2028-01-31", 0, False),
    ],
)
def test_next_years_date_in_a_sheet_asks(dana, open_, next_, answer, ends, renewals, quiet):
    row, _ = sheet("2027-01-31")
    if open_ == "denied":
        for choice in ("filed_themselves", "denied"):
            click(row, choice, dana)
    else:
        letter(
            row, open_, dated="2027-01-08", **({"due": "2027-01-15"} if open_ == "renewal" else {})
        )
    _, report = sheet("2028-01-31")
    assert (report.renewed, report.to_confirm, Renewal.objects.count()) == (0, 1, 0)
    assert asked(row).question.endswith("Was it renewed?")
    assert next_ in [(x.kind, str(x.legal_date)) for x in case(row).verdict.deadlines]
    click(row, answer, dana)
    assert (str(row.ends), Renewal.objects.count(), row.lane == "quiet") == (ends, renewals, quiet)


def test_a_sheet_settles_our_own_filing(dana):
    row, _ = sheet("2027-01-31")
    letter(row, due="2027-01-15")
    click(row, "filed_themselves", dana)
    sheet("2028-01-31")
    assert (shows(row), Renewal.objects.get().on_time) == ("quiet", True)


def test_a_sheet_that_takes_its_own_renewal_back_asks():
    for ends in ("2027-01-31", "2028-01-31", "2027-01-31"):
        row, _ = sheet(ends)
    assert (shows(row), str(row.ends)) == ("renewal_unconfirmed", "2028-01-31")
    assert not Renewal.objects.exists()


@pytest.mark.parametrize(("put_back", "then"), [(False, "quiet"), (True, "denial_final")])
def test_what_is_past_its_last_remedy_goes_to_the_bulk_list(signed_in, dana, put_back, then):
    row, _ = sheet("2027-01-31")
    letter(row, "denial", dated="2026-08-03")
    sheet("2028-01-31")
    assert (shows(row), list(shelf.listed(dana))) == ("quiet", [row])
    assert reverse("loose_ends") in signed_in.get("/").text
    assert "the denial of Mon Aug 3, 2026" in signed_in.get(reverse("loose_ends")).text
    typed = {"line": row.ledger.get(kind="shelved").pk} | ({"put_back": ""} if put_back else {})
    signed_in.post(reverse("loose_ends"), typed)
    assert (shows(row), list(shelf.listed(dana))) == (then, [])
    assert "already dealt with" in signed_in.post(reverse("loose_ends"), typed, follow=True).text


@pytest.mark.parametrize("why", ["", "correction"])
def test_a_mistyped_year_is_a_correction_there_and_back(dana, why):
    row = enrol(starts=day("2026-02-01"))
    edit(row, dana, why, ends=day("2028-01-31"))
    assert not Renewal.objects.exists()
    edit(row, dana, why, ends=day("2027-01-31"))
    assert (str(row.starts), row.cycle, shows(row)) == ("2026-02-01", 1, "signature_missing")


def test_a_renewal_whose_date_is_put_back_never_happened(dana):
    row = filed(dana)
    click(row, "renewed", dana, ends="2028-01-31")
    edit(row, dana, "correction", ends=day("2027-01-31"))
    assert (shows(row), row.cycle, Renewal.objects.count()) == ("waiting", 1, 0)


def test_a_renewal_lists_what_it_settles(dana):
    row = filed(dana)
    letter(row, "proofs", asks=("address",))
    click(row, "renewed", dana, ends="2028-01-31")
    text = AuditEntry.objects.filter(action="applied").latest("pk").text
    assert "the request for proofs of Fri Jan 8, 2027; the filing of Fri Jan 8, 2027" in text


def test_renewed_takes_a_date_that_is_already_on_record(dana):
    row = filed(dana)
    edit(row, dana, "correction", ends=day("2028-01-31"))
    click(row, "renewed", dana, ends="2028-01-31")
    assert shows(row) == "quiet"


@pytest.mark.parametrize(("answer", "ends"), [("it_is_right", "2029"), ("take_back", "2027")])
def test_a_command_accepts_an_unusual_length_and_raises_a_card(dana, answer, ends):
    row = enrol()
    click(row, "already_renewed", dana, ends="2029-01-31")
    assert (shows(row), "unusually long" in asked(row).question) == ("unusual", True)
    click(row, answer, dana)
    assert (str(row.ends), row.lane == "quiet") == (f"{ends}-01-31", answer == "it_is_right")


def test_an_approval_that_names_nobody_does_not_renew_a_denied_member(dana):
    ana, ben = members("Ana", "Ben")
    letter(ana, "denial", members=("Ben",))
    letter(ana, "approval", ends="2028-01-31")
    assert (shows(ana), shows(ben)) == ("quiet", "renewal_unconfirmed")
    click(ben, "keep_date", dana)
    assert (str(ben.ends), shows(ben)) == ("2027-01-31", "denied")


@pytest.mark.parametrize(("answer", "closed"), [("moved_away", 3), ("only_they_moved", 1)])
def test_a_command_that_moves_one_member_asks_about_the_rest(dana, answer, closed):
    snap, (_, ben) = enrol(), members("Ana", "Ben")
    click(ben, "moved_away", dana)
    assert shows(snap) == "who_moved"
    click(snap, answer, dana)
    assert Enrollment.objects.filter(lane="closed").count() == closed


@pytest.mark.parametrize(("answer", "renewals"), [("confirm_renewal", 1), ("keep_date", 0)])
def test_a_caseworker_confirms_a_volunteers_approval_with_no_paper(dana, answer, renewals):
    row, val = enrol(), Actor.of(User.objects.create_user("val", role="volunteer"))
    approval = NoticeDetails("snap", day("2027-01-07"), "approval", ends=day("2028-01-31"))
    for _ in range(2):
        add_notice(row.household, approval, actor=val, now=timezone.now())
    assert (due(row), Renewal.objects.count()) == (("file_on_time", "2027-01-15"), 0)
    assert "val recorded with no paper" in asked(row).question
    click(row, answer, dana)
    assert (Renewal.objects.count(), Notice.objects.count()) == (renewals, renewals)
    assert shows(row) == ("quiet" if renewals else "signature_missing")


@pytest.mark.parametrize("kind", ["renewal", "approval"])
def test_a_case_that_a_letter_added_goes_with_it(dana, kind):
    row = enrol()
    wrong = NoticeDetails("liheap", day("2027-01-07"), kind, ends=day("2027-04-30"))
    add_notice(row.household, wrong, actor=dana, now=timezone.now(), enrol=True)
    remove_notice(Notice.objects.get(), actor=dana, now=timezone.now())
    assert list(Enrollment.objects.all()) == [row]


def test_a_closed_case_still_shows_an_unread_reply(dana):
    row = enrol()
    nudges.nudge(row, "household_replied", "We did not move", timezone.now())
    click(row, "close", dana)
    assert shows(row) == "household_replied"
    click(row, "noted", dana)
    assert shows(row) == "closed"


def headline(table, actor):
    return table(Scope(actor, day("2027-01-01"), day("2027-01-31"))).headline


def test_applying_again_does_not_make_a_timely_filing_late(dana):
    row = filed(dana)
    for choice in ("denied", "reapply", "filed_themselves"):
        click(row, choice, dana)
    assert headline(outcomes.filed, dana) == "1 of 1 on time"
    click(row, "renewed", dana, ends="2027-12-31")
    assert headline(outcomes.filed, dana) == "1 of 1 on time"


def test_a_case_that_is_reopened_was_not_lost(dana):
    row = filed(dana)
    click(row, "close", dana)
    assert headline(outcomes.lost, dana) == "1 case lost"
    edit(row, dana, closed_on=None)
    assert (headline(outcomes.lost, dana), shows(row)) == ("0 cases lost", "waiting")


@pytest.mark.parametrize("since", ["denial", None])
def test_removing_the_letter_that_reopened_a_case_hides_nothing_newer(dana, since):
    row = enrol()
    click(row, "close", dana)
    letter(row, "proofs")
    if since:
        letter(row, since)
    remove_notice(Notice.objects.get(kind="proofs"), actor=dana, now=timezone.now())
    assert shows(row) == ("denied_fixable" if since else "closed")


def test_a_letter_from_the_admin_reopens_a_case_which_can_be_closed_again(dana):
    row = enrol()
    click(row, "close", dana)
    added = Notice(enrollment=row, cycle=1, kind="proofs", dated=day("2027-01-07"))
    edits.save(added, [], actor=dana, now=timezone.now())
    assert shows(row) == "signature_missing"
    click(row, "close", dana)
    assert (shows(row), Renewal.objects.count()) == ("closed", 1)


def test_an_approval_that_names_nobody_does_not_renew_someone_applying_again(dana):
    ana, ben = members("Ana", "Ben")
    letter(ana, "denial", members=("Ben",))
    click(ben, "reapply", dana)
    letter(ana, "approval", ends="2028-01-31")
    assert (shows(ana), shows(ben)) == ("quiet", "renewal_unconfirmed")


@pytest.mark.parametrize(
    "choices",
    [
        ("denied", "rescue"),
        ("file_now", "filed"),
        ("denied", "request_hearing", "filed", "reapply", "filed_themselves"),
    ],
    ids=["a rescue not yet filed", "proofs to follow", "an appeal beside a new application"],
)
def test_a_sheet_settles_nothing_that_stands_beside_our_filing(dana, choices):
    row, _ = sheet("2027-01-31")
    paper(row.household, "signed_form", rework=True)
    shows(row)
    for choice in choices:
        click(row, choice, dana)
    sheet("2028-01-31")
    assert shows(row) == "renewal_unconfirmed"


def test_the_approval_that_began_this_period_settles_nothing_since(morning, dana):
    row = enrol(starts=day("2026-08-01"), ends=day("2027-07-31"))
    morning("2027-02-03")
    for choice in ("rescue", "filed_themselves"):
        click(row, choice, dana)
    letter(row, "approval", dated="2026-07-20", ends="2027-07-31")
    morning("2027-02-10")
    assert shows(row) == "restoration_pending"


def test_a_far_later_end_on_a_letter_that_is_no_approval_asks():
    row = enrol(program="medicaid", ends=day("2027-03-31"))
    letter(row, "proofs", ends="2028-03-31")
    assert shows(row) == "renewal_unconfirmed"


def test_the_question_says_when_the_period_would_be_unusually_long():
    row, _ = sheet("2027-01-31")
    letter(row, due="2027-01-15")
    sheet("2029-01-31")
    assert "unusually long" in asked(row).question


def test_a_call_back_with_the_wrong_year_raises_a_card(dana):
    row = enrol(ends=None)
    click(row, "call_back", dana, until="2028-01-15")
    assert shows(row) == "unusual"


def test_a_second_renewal_by_command_raises_a_card(dana, luis):
    row = enrol()
    click(row, "already_renewed", dana, ends="2027-07-31")
    click(row, "already_renewed", luis, ends="2028-01-31")
    assert "already renewed to Sat Jul 31, 2027" in asked(row).question
    click(row, "take_back", luis)
    assert (str(row.ends), Renewal.objects.count()) == ("2027-07-31", 1)


@pytest.mark.parametrize(("starts", "renewals"), [("2027-02-01", 1), ("2027-08-01", 2)])
def test_an_approval_that_starts_after_an_estimated_period_is_the_next_renewal(
    starts, renewals, dana, morning
):
    row = enrol()
    coverage.renew_by_word(case(row), day("2027-07-31"), Act(dana.name, timezone.now()))
    morning("2027-06-28")
    letter(row, "approval", starts=starts, ends="2028-01-31")
    assert (row.renewals.count(), case(row).facts.ends) == (renewals, day("2028-01-31"))
