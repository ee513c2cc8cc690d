"""Her morning: the papers, the lines above the lanes, and then the cards from the top."""

import re

from django.utils import timezone

from cases.decisions import confirming
from cases.imports import past_dates
from cases.messages import ladder, letters
from cases.models import Household
from cases.office import board, household_cards, morning
from nightdesk import queueing
from tests.benchmarks.year.board import answers, calling, noting
from tests.benchmarks.year.board.clicks import CALLS, load

MOST_TURNS = 12  # on one card: after that it is going round in circles


def work(office, today):
    while office.tray and office.time.fits("paper"):
        with office.faults.noted():
            office.tray.pop(0)()
    with office.faults.noted():
        _presume_old_reports(office)
    with office.faults.noted():
        _confirm_words(office)
    ladder.climb(timezone.now())  # as the schedule does while she works
    with office.faults.noted():
        _post_letters(office, today)
    lanes = morning.households(board.enrollments(office.actor), today)
    for card in household_cards.load([*lanes["needs_you"], *lanes["ready"]], today):
        with office.faults.noted():
            _work_card(office, card, today)


def _presume_old_reports(office):
    """Those due before the year began, as the office with a spreadsheet does."""
    if rows := list(past_dates.to_check(office.actor).filter(unchecked=True)):
        office.clicks.count("opening the overdue table")
        office.clicks.count("overdue table: all were sent")
        for row in rows:
            case = load(row)
            past_dates.answer(row.pk, "filed_themselves", actor=office.actor, now=timezone.now())
            office.clicks.note(case, "filed_themselves")
        queueing.settle()


def _confirm_words(office):
    if (words := confirming.waiting(office.actor)) and office.time.fits("click"):
        office.clicks.count("confirming words together", [load(x.row) for x in words])
        for word in words:  # as that click does, but so that she sees which it left alone
            case = load(word.row)
            if confirming.confirm([word.id], actor=office.actor, now=timezone.now()).confirmed:
                noting.confirmed(office, case, word.records)
        queueing.settle()


def _post_letters(office, today):
    posted, who = [], {"actor": office.actor, "now": timezone.now()}
    for household in Household.objects.filter(pk__in=letters.to_write(office.actor, today)):
        if office.time.fits("paper"):
            office.post_letter(office.home_of[household.code], today)
            posted.append(household)
    if posted:
        cases = [load(row) for x in posted for row in x.enrollments.exclude(chases=None)]
        cases = [x for x in cases if x.verdict.at_risk or x.verdict.coming_up]
        office.clicks.count("printing letters", cases, CALLS)
        letters.print_letters(posted, **who)
        office.clicks.count("marking letters mailed", cases, CALLS)
        letters.mark_mailed([x.pk for x in posted], **who)
        queueing.settle()


def _work_card(office, card, today):
    """What does not fit is left, and she goes on to anything shorter."""
    called = False
    for _ in range(MOST_TURNS):
        asked = [x for x in card.lines if x.decision and x.choices]
        asked = [x for x in asked if x.decision.kind != "letter_unchecked"]
        if line := next((x for x in asked if office.time.fits(answers.first_cost(x))), None):
            answers.answer(office, line, today)
        elif card.call and not called and office.time.fits("call"):
            called = True
            calling.call(office, card.household, _in_general(card.call), today)
        else:
            return
        [card] = household_cards.load([card.household.pk], today)
    raise LookupError(f"The card of {card.household} does not clear: {asked}")


def _in_general(why):
    return " ".join(re.sub(r"[\d.:“].*", "", why).lower().split()[:7])
