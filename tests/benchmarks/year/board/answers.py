"""How she answers each question on a card."""

from django.utils import timezone

from cases.decisions import confirming
from cases.rules.kinds import AGENCY_KINDS, PROOF_KINDS
from tests.benchmarks.year import assumptions as a
from tests.benchmarks.year.board import calling, news
from tests.benchmarks.year.board.clicks import load

# Only the agency can answer these.
LOOKED_UP = (
    *AGENCY_KINDS,
    *("request_pending", "change_pending", "ex_parte", "renewal_unconfirmed"),
    *("dropped", "lapsed", "interim_missed", "interim_lapsed"),
)
# With no news, she presses the first of these that the card has.
USUAL = (
    *("keep_waiting", "rescue", "reapply", "use_new_income", "accept_answers", "it_is_right"),
    *("confirm_renewal", "resume", "ask_household", "noted", "interview_done"),
)
DENIALS = ("denied", "denied_fixable", "denial_final")
FILES = {"form": ("renewal", "application"), "interim": ("interim",), "proofs": ("proofs", "work")}


def first_cost(line):
    if line.decision.kind in LOOKED_UP:
        return "call"
    return "paper" if line.decision.kind == "file_packet" else "click"


def answer(office, line, today):
    asked, benefit = line.decision, office.benefit_of[line.row.pk]
    if asked.kind in LOOKED_UP:
        office.ask_agency(benefit.home, today, asked.kind)
    elif asked.kind == "household_replied":
        office.clicks.press(load(line.row), "noted")
        _act_on_reply(office, line.row.household, office.phones.last_said.pop(benefit.home, None))
        return
    case = load(line.row)
    if not (case.live and case.live.pk == asked.pk):
        return
    if asked.kind == "file_packet":
        office.file(_step_filed(case, benefit, today), today)
    choice = _choose(case, benefit, today)
    office.clicks.press(case, choice, line.alike if asked.kind not in LOOKED_UP else ())


def _choose(case, benefit, today):
    asked, act_by = case.live, case.enrollment.act_by
    if asked.kind in ("file_packet", "their_word"):
        return asked.choices[0]
    if asked.kind in DENIALS and benefit.closed:  # as its letter says
        return "close"
    if asked.kind == "time_limit":
        return "works_hours"
    if asked.kind == "ex_parte" and benefit.open_steps(today):  # as the agency has just said
        return "needs_form"
    hurry = act_by is None or (act_by - today).days <= a.CHECKS_AHEAD
    if asked.kind in PROOF_KINDS and asked.obligation.startswith(("form", "interim")) and hurry:
        return "file_now"
    if choice := next((x for x in USUAL if x in asked.choices), None):
        return choice
    raise LookupError(f"She has no answer to {asked.kind}: {asked.question}")


def _step_filed(case, benefit, today):
    kinds = FILES.get(case.live.obligation.partition(":")[0], ())
    if news.is_time_limit(case):
        kinds = ("time_limit",)
    return next((x for x in benefit.open_steps(today) if x.kind in kinds), None)


def _act_on_reply(office, household, account):
    """She understands words that Caseboard did not."""
    if account is None:
        return
    row = office.rows[account.benefit]
    case = load(row)
    if account.state == "help":
        calling.call(office, household, "they asked for help", case.today)
    elif account.state == "renewed" and account.benefit.ends > case.enrollment.ends:
        office.clicks.count("opening More", [case])
        office.clicks.count("unasked: renewed by their account", [case])
        confirming.renewed_by_their_account(row.pk, actor=office.actor, now=timezone.now())
        office.clicks.note(case, "renewed_by_word")
    else:
        news.record(office, row, account, sure=False)
