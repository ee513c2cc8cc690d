"""The registry of decision kinds and their choices. Policy owns the buttons.

An applied answer is itself the fact that `assess` reads, so a question is not asked again.
`stores` says what else a choice writes; `cases.ledger.effects` does the writing.
"""

from dataclasses import dataclass, replace
from functools import cache

from cases.rules.names import SEASONAL
from cases.rules.work import grounds


@dataclass(frozen=True)
class Value:
    """Something typed beside a button."""

    key: str
    label: str
    type: str = "text"  # text, date, or a choice among `options`
    required: bool = False
    options: tuple[tuple[str, str], ...] = ()
    suggestions: tuple[str, ...] = ()  # for text, which may also be anything else


@dataclass(frozen=True)
class Choice:
    label: str
    done: str  # how the timeline and a waiting card say it
    waits_on: str = ""  # household, agency or hold
    values: tuple[Value, ...] = ()
    stores: str = ""
    ends_waiting: bool = False


@dataclass(frozen=True)
class Kind:
    title: str
    ask: str
    choices: tuple[str, ...]
    household_owes: bool = False  # one "Ask the household" covers all of these


# Any answer may carry these beside its own values.
EVERYONE = "everyone"  # it holds for every member on the card or, of a move, for the household
MEMBERS = "members"  # or for these cases: ids or names, with commas between
SURE = "sure"  # the person was warned of an unusual date, and says that it is right
PORTAL = "portal"  # of “filed”: the answers were typed into the agency's own online form

ENDS = Value("ends", "Last covered day", "date", required=True)
BENEFIT = Value("monthly_benefit", "New monthly benefit, if it changed")
FIRST_BENEFIT = Value("monthly_benefit", "Benefit: a full month's, or the season's")
EXEMPTION = Value("reason", "Which exemption", required=True)
SEASONS_BENEFIT = Value("monthly_benefit", "Benefit for the season, if it changed")
FILED_HOW = (
    ("online", "Online"),
    ("in_person", "In person"),
    ("mail", "By mail"),
    ("fax", "By fax"),
    ("email", "By email"),
    ("phone", "By phone"),
)
FILING = (
    Value("how", "How", "choice", options=FILED_HOW),
    Value("on", "When", "date"),
    Value("confirmation", "Confirmation number"),
)

CHOICES = {
    "retry": Choice("Try again", "Asked the desk to try again", ends_waiting=True),
    "work_by_hand": Choice("I'll work it by hand", "Working it by hand", "hold"),
    "enter_date": Choice("Enter the date", "Entered the end date", values=(ENDS,), stores="date"),
    "ask_household": Choice("Ask the household", "Chose to ask the household", "household"),
    "reapply": Choice("Apply again", "Began a new application", ends_waiting=True),
    "already_renewed": Choice("Already renewed", "Renewed", values=(ENDS,), stores="renewal"),
    "close": Choice("Close the case", "Closed the case", stores="closure"),
    "rescue": Choice("Rescue it", "Began a late filing", ends_waiting=True),
    "reviewed": Choice("I've reviewed it", "Reviewed the flag", stores="review"),
    "hold": Choice("Hold", "Put on hold", "hold"),
    "sign_at_next_visit": Choice(
        "Sign at next visit", "Chose to have it signed at a visit", "household"
    ),
    "filed_themselves": Choice(
        "They filed it themselves", "The household filed it", "agency", stores="filing"
    ),
    "use_new_income": Choice(
        "Use the new income", "Took the income from the papers", stores="income"
    ),
    "file_now": Choice("File now, proofs follow", "Chose to file now", ends_waiting=True),
    "filed": Choice("Mark as filed", "Filed", "agency", FILING, stores="filing"),
    "send": Choice("Send by email", "Filed by email", "agency", stores="filing"),
    "needs_form": Choice("No, it needs a form", "It did not renew by itself", ends_waiting=True),
    "exempt": Choice(
        "They are exempt",
        "Recorded a work exemption",
        values=(EXEMPTION,),
        stores="exemption",
    ),
    "interview_scheduled": Choice(
        "It's scheduled",
        "Interview scheduled",
        "agency",
        (Value("interview_on", "Interview date", "date", required=True),),
    ),
    "interview_done": Choice("Interview done", "Interview done or waived", "agency"),
    "interview_missed": Choice("They missed it", "Interview missed"),
    "keep_waiting": Choice("Keep waiting", "Still waiting on the agency", "agency"),
    "renewed": Choice("Renewed", "Renewed", values=(ENDS, BENEFIT), stores="renewal"),
    "renewed_by_word": Choice(
        "Yes, renewed", "Renewed, by the household's account", stores="renewal"
    ),
    "not_right": Choice("Not right", "Set aside what the household said", stores="disbelief"),
    "denied": Choice(
        "Denied",
        "Denied",
        values=(Value("mailed", "Date on the denial", "date"), Value("reason", "Reason given")),
    ),
    "request_hearing": Choice("Ask for a hearing", "Chose to appeal", ends_waiting=True),
    "hearing_won": Choice("They won", "Won the hearing", "agency"),
    "hearing_lost": Choice("They lost", "Lost the hearing"),
    "restored": Choice("It was restored", "Benefits were restored"),
    "accepted": Choice("It was accepted", "The agency accepted it"),
    "never_arrived": Choice(
        "It never arrived", "The filing never arrived", stores="loss", ends_waiting=True
    ),
    "confirm_renewal": Choice("Yes, renewed", "Renewed", stores="renewal"),
    "keep_date": Choice("No, keep the old date", "Kept the old end date", stores="rejection"),
    "only_corrected": Choice(
        "No, but the later date is right", "Corrected the end date", stores="confirmation"
    ),
    "it_is_right": Choice("Yes, it is right", "Confirmed it", stores="confirmation"),
    "take_back": Choice("No, take it back", "Took it back", stores="rejection"),
    "only_they_moved": Choice("No, only they did", "The rest stayed", stores="confirmation"),
    "accept_answers": Choice("Accept", "Accepted their answers", stores="acceptance"),
    "keep_record": Choice("Keep our record", "Turned down their answers", stores="refusal"),
    "shutoff_settled": Choice("It's settled", "The shut-off is settled"),
    "resume": Choice("Work it now", "Stopped waiting", ends_waiting=True),
    "noted": Choice("Done", "Dealt with"),
    "call_back": Choice(
        "Call back",
        "To call back",
        "hold",
        (Value("until", "Call back on", "date", required=True),),
    ),
    "book_visit": Choice(
        "Book a visit", "Booked a visit", "hold", (Value("until", "Visit", "date", required=True),)
    ),
    "moved_away": Choice("Moved away", "Moved away", stores="closure"),
    "ask_about_letter": Choice("Ask if the letter came", "Chose to ask if the letter came"),
    "approved": Choice("Approved", "Approved", values=(ENDS, FIRST_BENEFIT), stores="renewal"),
    "good_cause": Choice(
        "They had good cause",
        "Chose to claim good cause",
        values=(
            Value("reason", "What kept them from work", required=True),
            Value("missed_on", "A day they missed, if not in the last month counted", "date"),
        ),
        ends_waiting=True,
    ),
    "works_hours": Choice("They work the hours", "Chose to show the hours", ends_waiting=True),
    "counts": Choice("None of these", "Found no exemption, so the count stands"),
    "share_lost": Choice("Their share stops", "Recorded that one person's share stops"),
    "appeal": Choice(
        "Ask for a hearing",
        "Chose to appeal",
        values=(Value("reason", "Why they disagree"),),
        ends_waiting=True,
    ),
    "no_appeal": Choice("No appeal", "Chose not to appeal the overpayment"),
    "ask_review": Choice("Ask for a review", "Chose to ask about other coverage"),
    "no_review": Choice("No need", "Chose not to ask about other coverage"),
    "report_change": Choice("Report it", "Chose to report the change", ends_waiting=True),
    "dismiss_change": Choice("Dismiss", "Chose not to report the change", stores="dismissal"),
    "agency_knows": Choice("The agency knows", "The agency knows already", stores="telling"),
    "acted_on": Choice(
        "It was acted on", "The agency acted on the change", values=(BENEFIT,), stores="benefit"
    ),
    "refused": Choice("It was refused", "The agency refused the request"),
}

_PROOF = ("ask_household", "file_now")
KINDS = {
    "failed": Kind("The desk could not work this case", "What next?", ("retry", "work_by_hand")),
    # Checking the letter is what closes it, so the card's first button is a link.
    "letter_unchecked": Kind("A letter to check", "Check it now, or hold?", ("hold",)),
    "renewal_unconfirmed": Kind(
        "A new end date", "Was it renewed?", ("confirm_renewal", "keep_date")
    ),
    "unusual": Kind("An unusual date", "Is that right?", ("it_is_right", "take_back")),
    "who_moved": Kind(
        "Someone moved", "Did the whole household move?", ("moved_away", "only_they_moved")
    ),
    "answers_to_check": Kind(
        "New answers", "Accept the changes?", ("accept_answers", "keep_record")
    ),
    "left_the_state": Kind("Moved out of state", "Close the case?", ("moved_away", "hold")),
    "date_unknown": Kind(
        "No end date", "When does coverage end?", ("enter_date", "ask_household"), True
    ),
    "denied_fixable": Kind(
        "Closed for something missing",
        "Rescue it, or appeal?",
        ("rescue", "request_hearing", "close"),
    ),
    "denied": Kind("Denied", "Appeal, or apply again?", ("request_hearing", "reapply", "close")),
    "denial_final": Kind("Denied", "Apply again?", ("reapply", "already_renewed", "close")),
    "lapsed": Kind("Lapsed", "Apply again?", ("reapply", "already_renewed", "close")),
    "dropped": Kind("Dropped", "Rescue it?", ("rescue", "already_renewed", "close")),
    "interim_lapsed": Kind(
        "Interim report missed", "Was it sent?", ("filed_themselves", "reapply", "close")
    ),
    "interim_missed": Kind(
        "Interim report missed", "Was it sent?", ("filed_themselves", "rescue", "close")
    ),
    "flagged": Kind("Flagged", "Have you looked into it?", ("reviewed", "hold")),
    "household_replied": Kind("The household wrote", "Dealt with?", ("noted", "hold")),
    "call_household": Kind("Call them", "Did you call?", ("noted", "hold")),
    "message_failed": Kind("A message may not have arrived", "Dealt with?", ("noted", "hold")),
    # The first button is whichever answer confirms what they said.
    "their_word": Kind("The household's word", "Record it?", ("filed_themselves", "not_right")),
    "interview_missed": Kind(
        "Interview missed",
        "Has the household asked for another?",
        ("interview_scheduled", "ask_household", "interview_done"),
    ),
    # As with a letter to check, the first button is a link.
    "paper_shared": Kind("A paper to split", "Split it now, or hold?", ("hold",)),
    "ex_parte": Kind(
        "No letter yet",
        "Did it renew automatically?",
        ("already_renewed", "ask_household", "needs_form"),
        True,
    ),
    "signature_missing": Kind(
        "Signature missing",
        "How will it be signed?",
        ("ask_household", "sign_at_next_visit", "filed_themselves"),
        True,
    ),
    "agency_form_owed": Kind(
        "The agency's form is still owed",
        "How will it go in?",
        ("ask_household", "sign_at_next_visit", "filed_themselves"),
        True,
    ),
    "income_changed": Kind(
        "Income changed", "Which figure is right?", ("use_new_income", "ask_household")
    ),
    "income_missing": Kind("Proof of income missing", "Ask for it, or file now?", _PROOF, True),
    "income_stale": Kind(
        "Proof of income too old", "Ask for a new one, or file now?", _PROOF, True
    ),
    "proof_missing": Kind("A proof is missing", "Ask for it, or file now?", _PROOF, True),
    "work_proof_missing": Kind(
        "Proof of work hours missing",
        "Ask for it, or are they exempt?",
        ("ask_household", "exempt", "file_now"),
        True,
    ),
    "file_packet": Kind("Ready to file", "File it, then mark it here.", ("filed", "hold")),
    "hold_over": Kind("The hold is over", "Ready to go on?", ("resume", "hold")),
    "interview_held": Kind(
        "Interview", "Did it take place?", ("interview_done", "interview_missed", "renewed")
    ),
    "interview_ahead": Kind(
        "Interview still to come",
        "Can it be held sooner?",
        ("interview_scheduled", "interview_done", "keep_waiting"),
    ),
    "interview_unscheduled": Kind(
        "No interview yet",
        "Has the agency set one?",
        ("interview_scheduled", "interview_done", "keep_waiting"),
    ),
    "agency_silent": Kind(
        "No word from the agency", "Has it decided?", ("renewed", "denied", "keep_waiting")
    ),
    "restoration_pending": Kind(
        "Filed late", "Has it been restored?", ("restored", "denied", "keep_waiting")
    ),
    "report_pending": Kind(
        "No word on what was filed", "Was it accepted?", ("accepted", "denied", "keep_waiting")
    ),
    "hearing_pending": Kind(
        "Waiting for the hearing",
        "Has it been decided?",
        ("hearing_won", "hearing_lost", "keep_waiting"),
    ),
    "shutoff_pending": Kind(
        "Shut-off not yet stopped",
        "Has the utility called it off?",
        ("shutoff_settled", "keep_waiting"),
    ),
    "time_limit": Kind(
        "SNAP time limit",
        "Are they exempt, or was there good cause?",
        ("exempt", "good_cause", "counts"),
    ),
    "overpayment": Kind("Overpayment", "Appeal it?", ("appeal", "no_appeal")),
    "aging_out": Kind(
        "Coverage may end", "Ask the agency to try other coverage?", ("ask_review", "no_review")
    ),
    "review_refused": Kind("Coverage is ending", "What next?", ("appeal", "close")),
    # These two are gaps only: a change report is drafted with no question.
    "must_report": Kind("A change must be reported", "Report it?", ("filed", "agency_knows")),
    "worth_reporting": Kind("A change to report", "Report it?", ("filed", "dismiss_change")),
    "change_pending": Kind(
        "No word on the change", "Has the agency acted on it?", ("acted_on", "keep_waiting")
    ),
    "request_pending": Kind(
        "No word on the request", "Has it been decided?", ("accepted", "refused", "keep_waiting")
    ),
    "appeal_pending": Kind(
        "Waiting for the hearing",
        "Has it been decided?",
        ("hearing_won", "hearing_lost", "keep_waiting"),
    ),
}

NUDGE_KINDS = ("household_replied", "call_household", "message_failed")
DOUBT_KINDS = ("renewal_unconfirmed", "unusual", "who_moved")
REPORT_KINDS = ("restoration_pending", "report_pending")
AGENCY_KINDS = (
    *("interview_held", "interview_ahead", "interview_unscheduled", "agency_silent"),
    *("hearing_pending", "shutoff_pending", *REPORT_KINDS),
)
PROOF_KINDS = ("income_missing", "income_stale", "proof_missing", "work_proof_missing")


@cache
def values_of(choice: str, program: str) -> tuple[Value, ...]:
    """What a choice asks for, in that program's words."""
    reasons = tuple(label for _, label in grounds.options(program))
    own = {EXEMPTION: replace(EXEMPTION, suggestions=reasons)}
    own |= {BENEFIT: SEASONS_BENEFIT} if program in SEASONAL else {}
    return tuple(own.get(value, value) for value in CHOICES[choice].values)
