"""Every rate in the simulated year. They were fixed before Caseboard was run on them.

A rate is a guess unless its comment gives a source. The guesses about what households do alone
were set so that the year with no help comes near these published figures:

- Nearly 1 in 5 lose SNAP around a recertification or an interim report (Beeck Center, 2021), and
  17% to 28% of cases churn in a year (Mills and others, for USDA, 2014).
- 21% of Medicaid renewals ended for procedural reasons in 2023 and 2024 (KFF's unwinding tracker).

A pair of numbers is a range of days.
"""

from dataclasses import dataclass
from datetime import date

START, DAYS, HOUSEHOLDS = date(2027, 1, 1), 365, 150

# Her time, in seconds. A look-up at the agency, and an interview that she does, is a call.
# A letter to post, a paper to check and a filing are each a paper.
SECONDS = {"call": 360, "paper": 60, "click": 20}
DAILY_MINUTES = 30

# The caseload. The first three are the counts in the sample caseload.
LANGUAGES = {"en": 87, "so": 23, "es": 21, "ne": 19}
TEXT_CONSENT = {"yes": 68, "no": 41, "": 41}
PROGRAMS = {
    ("snap", "medicaid"): 53,
    ("snap",): 51,
    ("snap", "medicaid", "liheap"): 17,
    ("snap", "liheap"): 14,
    ("medicaid",): 9,
    ("liheap",): 4,
    ("medicaid", "liheap"): 2,
}
INCOMES = (0, 900, 1200, 1500)
SNAP_MONTHS = {6: 15, 12: 70, 36: 15}
EXPANSION_ADULT = 0.3  # of Medicaid cases: they renew every six months, under the work rule


@dataclass(frozen=True)
class Habits:
    share: float
    acts_alone: float  # does what a letter asks, in time, with no reminder
    needs_help: float  # with a step that they did not do alone
    acts_on_reminder: float
    answers_call: float
    replies: float  # to a text that they read
    brings_letter: float  # to the pantry, unasked
    misses_interview: float
    delay: tuple[int, int]  # from meaning to do something to doing it


HABITS = (
    Habits(0.50, 0.97, 0.2, 0.6, 0.65, 0.6, 0.3, 0.10, (1, 3)),
    Habits(0.35, 0.88, 0.4, 0.45, 0.5, 0.4, 0.2, 0.25, (2, 7)),
    Habits(0.15, 0.62, 0.6, 0.3, 0.3, 0.2, 0.1, 0.45, (4, 12)),
)
MEDICAID_FORM = 0.85  # times acts_alone: no empty card shows that it matters
NOT_IN_ENGLISH = 0.2  # added to needs_help
RECOVERS_ALONE = {"snap": 0.7, "medicaid": 0.4, "liheap": 0.0}  # once it has stopped
RECOVERS_IN = {"snap": (3, 45), "medicaid": (10, 120), "liheap": (0, 0)}
REBOOKS_ALONE = 0.6  # times acts_alone, after a missed interview

# Being reached. These hold whichever tool prompted the call, the letter or the text.
TAKEN_IN = {"talk": 1.0, "text": 0.8, "letter": 0.6, "voicemail": 0.5}
TALK_PERSUADES = 0.3  # added to acts_on_reminder
WEARS_OFF = 0.7  # each further reminder of one step, by the same means, is this much as strong
# A text raised completed interviews by 10 points in Boulder County (a trial of 1,554 applicants).
REMINDER_SAVES_INTERVIEW = 0.45  # of those who would have missed it
REMEMBERED_DAYS = 4
POST_DAYS, LETTER_LOST = 3, 0.05
AGREES_TO_TEXTS = 0.7  # of those never asked, when she asks
USES_PAGE = 0.5  # of households: given a link, they tap, sign and send photos there
SENDS_LETTER_IF_ASKED = 0.6
FORGETS_A_PAPER = 0.2  # and brings it when next reminded

# What they say.
UNTRUE = 0.08  # "I sent it", of a step that they have not done
UNCLEAR, IN_WORDS, STOPS = 0.12, 0.3, 0.02  # of replies; the rest are a digit or a tap

# Changes, for each household in the year.
WRONG_NUMBER_AT_START, NUMBER_CHANGES = 0.05, 0.12
STRANGER_SAYS_SO = 0.3  # to a text at a wrong number; a call always finds out
DESK_LEARNS_IN = (14, 120)  # a new number or income reaches the pantry's own sheet
INCOME_CHANGES, RAISES = 0.25, (-300, 200, 400, 1500)

# The agency.
EX_PARTE = 0.42  # KFF: 61% of the 69% who were renewed
INTERVIEWED, MORE_PROOF, INELIGIBLE = 0.8, 0.25, 0.04
PERIOD_CHANGES = 0.1  # SNAP is approved for another length than last time
WORK_NOTICE = 0.3  # of an expansion adult's renewals
TIME_LIMIT = 0.08  # of SNAP households in the year
LETTER_AHEAD = {"snap": 45, "medicaid": 55, "interim": 45}
MEDICAID_FORM_DAYS, PROOF_DAYS, WORK_DAYS = 30, 10, 34
INTERVIEW_IN, REBOOKED_IN, PROOF_ASKED_IN = (7, 12), (4, 7), (2, 6)
DECIDES_IN = {"snap": (2, 8), "medicaid": (7, 30), "liheap": (20, 70)}
SLOW, SLOW_DAYS = 0.08, 30
LATE_DAYS = {"snap": 30, "medicaid": 90, "liheap": 0}  # after that, a new application
SEASON_DAYS = 30  # what a missed season of LIHEAP counts as

# The office with a spreadsheet.
REMINDER_DAYS = 45
TRIES_AGAIN_IN, TRIES = 4, 3  # then she posts a letter and asks the agency
FOLLOWS_UP_IN = 14
CHECKS_AHEAD = 5  # days before a date that is not known to be met
GIVES_UP_AFTER = 60  # days after benefits stopped

# For the funder's report alone.
COUNTIES = {"Franklin": 70, "Delaware": 15, "Licking": 10, "": 5}
CASEWORKERS, HANDOVER = ("Luis Ortega", "Mei Chen"), date(2027, 2, 1)  # half of his go to her
VISITOR = 0.3  # on an open day
