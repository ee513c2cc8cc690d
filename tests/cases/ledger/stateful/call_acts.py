"""The phone: a household asks for a call, and someone logs what came of one."""

from cases.decisions import call_outcomes
from cases.messages import calls, contacts
from cases.models import Contact, Enrollment, Household
from nightdesk import queueing


def _is_due(office):
    """The board's query and the page's dates are written apart, and must agree."""
    why = calls.why_due(list(Household.objects.values_list("pk", flat=True)), office.today)
    on_board = Enrollment.objects.filter(calls.is_due(office.today))
    assert set(on_board.values_list("household", flat=True)) == set(why)
    assert set(why) <= set(calls.households_to_call(office.dana))
    return why


def ask_for_a_call(office):
    home = office.a_case().household
    calls.ask_for_call(home, "They asked for help", office.now)
    assert home.pk in _is_due(office)


def call(office):
    queueing.settle()
    home = office.a_case().household
    [panel] = calls.calls_to([home.pk], office.today)
    deciding = [*call_outcomes.OF_CASES, call_outcomes.VISIT]
    outcome = office.pick(deciding if office.maybe(0.6) else [*contacts.OUTCOMES, "interview"])
    more = {"seen": call_outcomes.version(panel), "agreed": office.maybe(0.2)}
    if outcome in call_outcomes.OF_CASES:
        offered = call_outcomes.programs(panel.cases, outcome)
        more["cases"] = [x.id for x in offered if office.maybe(0.8)]
    if outcome == call_outcomes.RENEWED and office.maybe(0.3):
        more["ends"] = {pk: office.another_end(office.today) for pk in more["cases"]}
    if outcome == call_outcomes.VISIT:
        more["on"] = office.day(-1, 12)
    actor = office.pick([office.dana, office.luis, office.luis, office.volunteer])

    def save():
        office.say(home.pk, outcome, more)
        contact = call_outcomes.record(home, outcome, actor=actor, now=office.now, **more)
        last_day = contact.deadline == office.today and outcome in contacts.UNANSWERED
        stays = last_day or (outcome == "wrong_number" and contact.about)
        assert home.pk not in _is_due(office) or stays or outcome == "mailed"
        return lambda: call_outcomes.undo(contact.pk, actor=office.dana, now=office.now)

    return office.now_or_later(save)


def undo_a_call(office):
    if contact := Contact.objects.filter(undone=False).last():
        call_outcomes.undo(contact.pk, actor=office.someone(), now=office.now)
        _is_due(office)
