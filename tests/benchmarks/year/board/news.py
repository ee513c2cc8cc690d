"""Putting into Caseboard what the agency or a household has just told her."""

from cases.decisions import menu
from cases.rules.obligations import form_filing
from tests.benchmarks.year.board.clicks import load
from tests.benchmarks.year.world.steps import FORMS

LATER_PROOFS = ("proofs", "work")
ACCEPTED = {
    "restoration_pending": "restored",
    "report_pending": "accepted",
    "request_pending": "accepted",
    "change_pending": "acted_on",
}
MOST_PRESSES = 3


def record(office, row, account, *, sure):
    """`sure` if the agency said it. Returns whether it was news."""
    pressed = set()
    for _ in range(MOST_PRESSES):
        case = load(row)
        offered = {*menu.offered(case), *(case.live.choices if case.live else ())} - pressed
        fitting = (x for x in _presses(case, account, sure) if x[0] in offered)
        if (press := next(fitting, None)) is None:
            break
        pressed.add(press[0])
        office.clicks.press(case, press[0], **press[1])
    step = account.step
    unseen = step and not step.done and step.letter not in office.mail.known
    if unseen and account.state in ("owed", "help") and step.kind not in FORMS:
        office.mail.type_letter(step.letter, row.household)
        return True
    return bool(pressed)


def is_time_limit(case):
    """The only other matter in this year is a change to report."""
    return case.verdict.matter is not None and "told" not in case.verdict.news


def means_it_went_in(account, case):
    """An interview or a request for proofs shows that the form did."""
    verdict, step = case.verdict, account.step
    if verdict.obligation_key.startswith("proofs") and account.state in ("sent", "nothing"):
        return True
    if not (verdict.obligation_key.startswith(("form", "interim")) or verdict.coming_up):
        return account.state == "sent" and step is not None and step.kind in LATER_PROOFS
    asked_more = step is not None and step.kind in LATER_PROOFS
    return asked_more or account.state in ("sent", "interview", "missed")


def _presses(case, account, sure):
    """Each button that would say it, best first, with what she would type."""
    row, verdict, state, step = case.enrollment, case.verdict, account.state, account.step
    # A waiting line has the buttons of the question that it will ask.
    asked, approvals = verdict.question.kind if verdict.question else "", account.benefit.approvals
    if "restored" in row.face.get("next_steps", ()):  # its button is on the waiting line too
        asked = "restoration_pending"
    if state == "closed":
        yield "close", {}
        return
    if account.ends and account.ends != row.ends:
        approved = approvals and approvals[-1].ends == account.ends
        if approved and account.ends > row.ends and (verdict.at_risk or verdict.coming_up):
            for choice in ("renewed", "approved", "already_renewed"):
                yield choice, {"ends": account.ends}
        if row.ends_estimated or (row.program == "liheap" and not approved):
            yield "enter_date", {"ends": account.ends}
    if verdict.matter:
        shown = all(x.kind != "time_limit" for x in account.benefit.open_steps(case.today))
        if shown and is_time_limit(case):
            yield "filed_themselves", {}
        if sure and shown and asked in ACCEPTED:
            yield ACCEPTED[asked], {}
        return
    if means_it_went_in(account, case):
        yield "filed_themselves", {}
    if sure and state in ("nothing", "renewed") and asked.startswith("interim"):
        yield "filed_themselves", {}
    interview = verdict.interview
    if state == "interview" and not (interview.due and interview.due.legal_date == step.due):
        yield "interview_scheduled", {"interview_on": step.due}
    if state == "missed":
        yield "interview_missed", {}
    if state == "sent" and (sure or (step and step.kind == "interview")):
        yield "interview_done", {}
    if sure and step and step.kind in LATER_PROOFS and asked.startswith("interview"):
        yield "interview_done", {}
    if sure and state in ("sent", "nothing", "renewed") and asked in ACCEPTED:
        yield ACCEPTED[asked], {}
    on_record = not verdict.obligation and (form_filing(case.facts) or asked in ACCEPTED)
    if state in ("owed", "help") and step.kind in FORMS and on_record:
        yield "never_arrived", {}
