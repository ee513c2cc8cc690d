from datetime import date

import pytest
from bs4 import BeautifulSoup
from django.utils import timezone

from cases.decisions import confirming
from cases.decisions.undoing import undo
from cases.ledger import entries, standing, watchdog
from cases.lib.refusal import Refusal
from cases.messages import ladder, owed, steps, their_word
from cases.models import Chase, Enrollment, Filing, Renewal
from cases.office.reports import outcomes
from cases.office.reports.tables import Scope
from cases.papers.letters import remove_notice
from cases.rules import said, waiting
from nightdesk import queueing
from tests.cases.imports.files import load
from tests.cases.ledger.lifecycle.households import describe, paid
from tests.cases.ledger.lifecycle.steps import day, due, letter, returns_on, shows
from tests.cast import asked, case, click, complete, enrol, run_night

pytestmark = pytest.mark.usefixtures("watched")


def hear(row, word, on=None, **more):
    on = on and day(on)
    heard = their_word.hear(row.household, word, on=on, via="text", now=timezone.now(), **more)
    queueing.settle()
    return heard


def listed(actor):
    return [x.records for x in confirming.waiting(actor)]


def confirm_all(actor):
    ids = [x.id for x in confirming.waiting(actor)]
    return confirming.confirm(ids, actor=actor, now=timezone.now())


def test_sent_it_waits_as_theirs_and_files_nothing(dana):
    row = enrol()
    assert hear(row, said.SENT).cases == (row,)
    assert (shows(row), case(row).verdict.wait.text) == ("waiting", "They say they sent it")
    assert owed.needs(case(row)) == []
    assert not Filing.objects.exists()
    assert listed(dana) == ["They filed the form"]


def test_it_is_filed_on_the_day_they_said_and_undo_brings_the_word_back(morning, dana):
    row = enrol()
    hear(row, said.SENT)
    hear(row, said.SENT)
    morning("2027-01-11")
    [answer] = confirm_all(dana).confirmed
    assert (Filing.objects.get().filed_on, listed(dana)) == (day("2027-01-08"), [])
    assert hear(row, said.SENT).cases == (row,)
    undo(answer.pk, actor=dana, now=timezone.now())
    assert (listed(dana), Filing.objects.count()) == (["They filed the form"], 0)


@pytest.mark.parametrize(("heard", "back"), [("2027-01-11", "2027-01-14"), ("2027-01-15",) * 2])
def test_unconfirmed_it_is_a_card_before_the_deadline(morning, dana, heard, back):
    row = enrol()
    morning(heard)
    hear(row, said.SENT)
    morning(back)
    assert (shows(row), asked(row).choices) == ("their_word", ["filed_themselves", "not_right"])
    click(row, "not_right", dana)
    assert (shows(row), listed(dana)) == ("signature_missing", [])


def test_reminders_pause_and_go_on_when_it_is_set_aside(morning, dana):
    row = enrol()
    run_night()
    click(row, "ask_household", dana)
    hear(row, said.SENT)
    morning("2027-01-11")
    ladder.climb(timezone.now())
    assert (Chase.objects.get().step, Chase.objects.get().call) == (steps.REMIND, "")
    confirming.set_aside(confirming.waiting(dana)[0].id, actor=dana, now=timezone.now())
    ladder.climb(timezone.now())
    assert Chase.objects.get().step == steps.LAST


def test_sent_it_is_not_believed_of_a_form_that_we_hold():
    heard = hear(complete(enrol()), said.SENT)
    assert (heard.cases, "they may mean a paper for you" in heard.why_not) == ((), True)


def test_a_loaded_card_counts_only_for_snap_that_ended_with_nothing_open(morning, dana):
    row, asked_for, denied = (enrol(f"HL-00{n}") for n in (4, 5, 6))
    medicaid = enrol("HL-007", "medicaid")
    letter(asked_for, "proofs", asks=("income",))
    letter(denied, "denial")
    assert "run until Sun Jan 31, 2027" in hear(row, said.LOADED).why_not
    morning("2027-02-03")
    assert [hear(x, said.LOADED).cases for x in (asked_for, denied, medicaid)] == [()] * 3
    assert hear(row, said.LOADED).cases == (row,)
    assert (shows(row), Renewal.objects.count()) == ("waiting", 0)
    assert listed(dana) == ["Renewed until Mon Jan 31, 2028 (estimate)"]
    confirm_all(dana)
    assert (shows(row), case(row).facts.estimated) == ("quiet", True)


OVERTAKING = {
    "a later word": lambda row, actor: hear(row, said.HELP),
    "a letter": lambda row, actor: letter(row, "proofs", asks=("income",)),
    "a denial": lambda row, actor: letter(row, "denial"),
    "a click": lambda row, actor: click(row, "filed_themselves", actor),
    "a new date": lambda row, actor: click(row, "enter_date", actor, ends="2027-02-28"),
}


@pytest.mark.parametrize("news", OVERTAKING)
def test_the_batch_leaves_alone_what_was_overtaken(dana, luis, news):
    row, other = enrol(), enrol("HL-005")
    hear(row, said.SENT)
    hear(other, said.SENT)
    seen = [x.id for x in confirming.waiting(dana)]
    OVERTAKING[news](row, luis)
    result = confirming.confirm(seen, actor=dana, now=timezone.now())
    assert [answer.enrollment for answer in result.confirmed] == [other]
    assert result.left[0].startswith("Rosa Vega, SNAP was left alone: it has changed.")


def test_an_interview_date_is_a_proposal(morning, dana):
    row = enrol()
    click(row, "filed_themselves", dana)
    for odd in (None, "2026-01-12", "2028-01-12"):
        assert hear(row, said.INTERVIEW, odd).cases == ()
    hear(row, said.INTERVIEW, "2027-02-10")
    assert (shows(row), listed(dana)) == ("their_word", [])
    hear(row, said.INTERVIEW, "2027-01-12")
    assert listed(dana) == ["Interview on Tue Jan 12, 2027"]
    morning("2027-01-13")
    assert (listed(dana), asked(row).choices[:2]) == ([], ["interview_done", "interview_missed"])


def test_a_letter_that_came_is_wanted_and_changes_no_date(dana):
    owing, filed = enrol(), enrol("HL-005")
    click(filed, "filed_themselves", dana)
    before = case(owing).verdict
    hear(owing, said.LETTER)
    hear(filed, said.LETTER)
    assert case(owing).verdict.fingerprint == before.fingerprint
    assert owed.needs(case(owing)) == ["notice", "signed_form", "income"]
    assert (returns_on(filed), listed(dana)) == ("2027-01-11", [])
    letter(owing)
    assert "notice" not in owed.needs(case(owing))


@pytest.mark.parametrize(
    ("program", "starts", "ends", "estimate"),
    [
        ("snap", "2026-07-01", "2026-12-31", "2027-06-30"),
        ("snap", "2024-01-01", "2026-12-31", "2027-12-31"),
        ("snap", None, "2025-03-31", "2027-03-31"),
        ("medicaid", None, "2027-01-15", "2028-01-15"),
        ("liheap", None, "2026-05-31", "2027-04-30"),
    ],
)
def test_an_estimate_errs_early(dana, program, starts, ends, estimate):
    row = enrol(program=program, starts=starts and day(starts), ends=day(ends))
    confirming.renewed_by_their_account(row.pk, actor=dana, now=timezone.now())
    assert case(row).facts.ends == day(estimate)


@pytest.mark.parametrize("ends", ["2027-04-30", "2027-12-31"])
@pytest.mark.parametrize("by", ["approval", "renewal", "sheet"])
def test_an_estimate_gives_way_with_no_question_and_no_second_renewal(morning, dana, by, ends):
    def sheet(text):
        rows = f"household_id,last_name,program,starts,ends\nHL-004,Vega,snap,,{text}\n"
        load(rows, dana)

    sheet("2026-12-31")
    row = Enrollment.objects.get()
    entries.state(row, {"starts": day("2026-07-01")}, entries.by_the_desk(timezone.now()))
    confirming.renewed_by_their_account(row.pk, actor=dana, now=timezone.now())
    with pytest.raises(Refusal, match="runs until Wed Jun 30, 2027"):
        confirming.renewed_by_their_account(row.pk, actor=dana, now=timezone.now())
    morning("2027-04-05")
    scope = Scope(dana, day("2027-01-01"), day("2027-04-05"))
    assert outcomes.kept(scope).headline.endswith("1 known only by the household's word")
    sheet(ends) if by == "sheet" else letter(row, by, ends=ends)
    facts = case(row).facts
    assert (facts.starts, facts.ends) == (day("2027-01-01"), day(ends))
    assert (facts.estimated, facts.doubts) == (False, ())
    assert Renewal.objects.get().next_ends == day(ends)
    assert outcomes.kept(scope).headline.endswith("in 1 renewal")


@pytest.mark.parametrize(
    ("kind", "says", "question"),
    [
        ("denial", {"dated": "2027-01-05", "ends": "2026-12-31"}, "denied_fixable"),
        ("renewal", {}, "dropped"),
        ("proofs", {"asks": ("income",)}, "dropped"),
    ],
)
def test_a_letter_about_the_old_period_takes_back_a_renewal_by_word(dana, kind, says, question):
    row = enrol(ends=day("2026-12-31"))
    hear(row, said.LOADED)
    confirm_all(dana)
    letter(row, kind, **says)
    assert (shows(row), case(row).facts.ends) == (question, day("2026-12-31"))
    assert not Renewal.objects.exists()
    remove_notice(row.notices.get(), actor=dana, now=timezone.now())
    assert (shows(row), Renewal.objects.count()) == ("quiet", 1)


def test_a_sheet_that_only_extends_the_old_period_takes_back_a_renewal_by_word(dana):
    rows = "household_id,last_name,program,ends\nHL-004,Vega,medicaid,{}\n"
    load(rows.format("2027-01-31"), dana)
    row = Enrollment.objects.get()
    hear(row, said.RENEWED)
    confirm_all(dana)
    load(rows.format("2027-02-28"), dana)
    assert (due(row), Renewal.objects.count()) == (("coverage_ends", "2027-02-28"), 0)


def test_a_card_that_loads_after_an_estimated_end_proves_no_renewal(morning, dana):
    row = enrol(starts=day("2026-09-01"), ends=day("2026-12-31"))
    confirming.renewed_by_their_account(row.pk, actor=dana, now=timezone.now())
    morning("2027-05-05")
    assert "Apr 30, 2027 is only an estimate" in hear(row, said.LOADED).why_not


def test_confirming_sent_it_does_not_bury_a_letter_that_came_since(morning, dana):
    row = enrol()
    hear(row, said.SENT)
    morning("2027-01-11")
    hear(row, said.LETTER)
    confirm_all(dana)
    morning("2027-01-14")
    assert asked(row).question.startswith("Filed on Fri Jan 8, 2027 by the household")
    assert "They say a letter came (by text, Mon Jan 11, 2027)" in asked(row).question


def test_their_own_filing_returns_while_it_can_still_be_sent(morning, dana):
    row = enrol()
    click(row, "filed_themselves", dana)
    morning("2027-02-25")
    click(row, "keep_waiting", dana)
    assert (due(row), returns_on(row)) == (("last_chance", "2027-03-02"), "2027-03-01")


def test_renewed_does_not_put_off_a_shut_off():
    row = enrol(program="liheap", ends=day("2027-02-28"))
    letter(row, "shutoff", due="2027-01-20")
    assert (hear(row, said.RENEWED).cases, shows(row)) == ((), "signature_missing")


def test_sent_it_and_card_loaded_cost_two_batch_clicks_and_nothing_else(morning, dana):
    row = enrol()
    hear(row, said.SENT)
    confirm_all(dana)
    assert returns_on(row) == "2027-02-07"
    morning("2027-02-04")
    assert (shows(row), case(row).verdict.question.kind) == ("waiting", "agency_silent")
    hear(row, said.LOADED)
    confirm_all(dana)
    assert shows(row) == "quiet"
    assert not row.decisions.exclude(kind="menu").exists()


def test_a_change_reports_long_wait_does_not_carry_an_early_word_past_the_end(morning, dana):
    row = enrol(program="medicaid", ends=day("2027-02-06"))
    describe(row, wages=879)
    paid(row, 6000)
    click(row, "filed", dana)
    assert hear(row, said.RENEWED).cases and returns_on(row) == "2027-02-07"
    assert watchdog.findings(Enrollment.objects.all(), timezone.localdate()) == {}
    morning("2027-01-25")
    assert asked(row).kind == "their_word"


def test_the_watchdog_sees_a_word_that_waits_through_a_loss(morning, monkeypatch):
    row = enrol()
    morning("2027-01-27")
    with monkeypatch.context() as fault:
        fault.setattr(waiting, "eve", lambda facts, due: date.max)
        hear(row, said.SENT)
        [line] = watchdog.findings(Enrollment.objects.all(), timezone.localdate()).values()
    assert "on the household's word" in line
    standing.reassess([row.household_id], timezone.now())


@pytest.mark.parametrize("word", [said.SENT, said.RENEWED])
def test_a_word_that_names_no_program_is_about_what_is_due_first(morning, word):
    ends = {"Ann": "2027-01-20", "Bo": "2027-01-20", "Cy": "2027-02-15"}
    ann, bo, cy = (enrol(program="medicaid", member=x, ends=day(end)) for x, end in ends.items())
    assert hear(ann, word).cases == hear(ann, word).cases == (ann, bo)
    assert cy in hear(ann, word, programs=["medicaid"]).cases


def test_a_line_that_says_to_call_also_says_their_word(morning, signed_in):
    row = enrol()
    hear(row, said.HELP)
    hear(row, said.INTERVIEW, "2027-01-12")
    line = BeautifulSoup(signed_in.get("/").text, "html.parser").select_one(f"#card-{row.pk}").text
    assert "They asked for help" in line and "They say they have an interview on Tue Jan 12" in line
