"""Where one period of coverage ends and the next begins."""

from datetime import date, timedelta

from cases.rules import days, report_months
from cases.rules.deadlines import next_end
from cases.rules.facts import Facts
from cases.rules.obligations import form_filing, letter_day

# The shortest certification is four months, so a smaller move only corrects the date.
NEW_CYCLE = timedelta(days=100)
# The letters that close a period come within a month of its end.
CLOSING_MAIL = timedelta(days=31)
LONGEST_PERIOD = timedelta(days=400)
SHORTEST_MONTHS = 4
_OF_A_RENEWAL = ("renewal", "proofs", "work", "interview", "missed_interview", "denial")


def is_next_cycle(old_ends: date | None, new_ends: date | None, today: date) -> bool:
    """Whether a later end date looks like the next period's. That proves no renewal."""
    if old_ends is None or new_ends is None:
        return False
    return new_ends - old_ends >= NEW_CYCLE and old_ends - today < NEW_CYCLE


def estimated_end(facts: Facts, today: date) -> date | None:
    """For a renewal that only the household has told of. Too early costs a question, too late a
    benefit, so it is the shorter of the usual period and the last one, counted from the old end.
    """
    if (ends := facts.ends) is None:
        return None
    last = days.months_spanned(facts.starts, ends) if facts.starts else 0
    after = max(ends, today)
    while ends <= after:
        usual = next_end(facts.program, ends, ends, facts.pack, facts.expansion_adult)
        months = days.months_spanned(ends, usual) - 1
        months = (
            min(months, last) if last >= SHORTEST_MONTHS and facts.program == "snap" else months
        )
        day = 31 if ends == days.month_end(ends) else ends.day
        ends = min(usual, days.in_month(ends, max(months, 1), day))
    return ends


def replaces_estimate(facts: Facts, ends: date | None, told_on: date) -> bool:
    """Whether this is the true end of a period that began on the household's word."""
    old, expected = facts.estimated_from, letter_day(facts)
    if not (old and ends and expected and ends > old) or form_filing(facts):
        return False
    return ends <= old + LONGEST_PERIOD or told_on < expected


def belies_their_word(facts: Facts, kind: str, dated: date, ends: date | None) -> bool:
    """Whether this letter is about a renewal that, by the household's word, was already over."""
    old = facts.estimated_from
    if old is None or kind not in _OF_A_RENEWAL or (ends and ends - old >= NEW_CYCLE):
        return False
    return dated <= old + CLOSING_MAIL


def approval_renews(facts: Facts, dated: date, ends: date) -> bool:
    """Whether it begins a period. Otherwise it only gives the present one's date."""
    filing = form_filing(facts)
    if facts.first_application:
        return True
    if filing and dated >= filing.on:
        return facts.ends is None or ends > facts.ends or facts.last("reapply") is not None
    return facts.ends is not None and ends - facts.ends >= NEW_CYCLE


def decided_by(facts: Facts) -> date:
    """The latest day on which a renewal with no date of its own can have been approved.

    With no filing of ours, the record may have been behind, and later letters are news.
    """
    if facts.ends is None or form_filing(facts) or facts.last("reapply", "rescue"):
        return date.max
    return facts.ends + CLOSING_MAIL


def start_is_stale(facts: Facts, ends: date) -> bool:
    """Whether the start on record, beside this later end, makes no period that owes a report."""
    if facts.program != "snap" or facts.starts is None:
        return True
    two_years = days.months_spanned(facts.starts, ends) > 13 and not facts.lost_status_on
    if two_years and not facts.pack["snap.certifies_two_years"].value:
        return True
    return not report_months.owed(facts.starts, ends, facts.pack, facts.lost_status_on)


def next_start(facts: Facts, ends: date, today: date) -> date | None:
    """It decides whether an interim report is owed, and in which month."""
    filing = form_filing(facts)
    if fresh := facts.last("reapply"):
        day, rule = filing.on if filing else fresh.on, facts.pack[f"{facts.program}.applying"]
        whole_month = facts.first_application and rule.value["covers_from"] == "month"
        return day.replace(day=1) if whole_month else day
    if facts.ends is None or facts.ends >= ends:
        return None
    starts = facts.ends + days.DAY
    length, a_year = days.months_spanned(starts, ends), days.in_month(ends, -11, 1)
    if length in (24, 36) and today < min(a_year, starts + NEW_CYCLE):
        return starts  # a long certification, recorded late: a later start would move its report
    if starts < today and length > 12:
        # After a break in coverage, the new certification runs from about now.
        starts = max(starts, min(a_year, today))
    return starts
