"""What a household says, what the office does about it, and one click for a whole household."""

from functools import partial

from cases.decisions import confirming, together, undoing
from cases.messages import their_word
from cases.models import Decision, Enrollment, Filing, Renewal
from cases.rules import said
from nightdesk import queueing


def _outcomes():
    rows = Enrollment.objects.order_by("pk").values_list("ends", "cycle", "closed_on")
    return list(rows), Filing.objects.count(), Renewal.objects.count()


def _quiet():
    return set(Enrollment.objects.filter(lane="quiet").values_list("pk", flat=True))


def they_say(office):
    row = office.a_case()
    word = office.pick([*said.SAYS, *[said.SENT] * 4, *said.OUTCOMES * 2])
    on, programs = office.day(-5, 25), [row.program] * office.maybe(0.3)
    before, quiet = _outcomes(), _quiet()
    heard = their_word.hear(
        row.household, word, on=on, programs=programs, via="text", now=office.now
    )
    queueing.settle()
    office.say(row.household_id, word, on, programs, [x.pk for x in heard.cases], heard.why_not)
    assert bool(heard.cases) != bool(heard.why_not)
    assert _outcomes() == before
    assert _quiet() <= quiet


def _undoing(office, answers):
    queueing.settle()

    def undo():
        for answer in reversed(answers):
            undoing.undo_click(answer.pk, actor=office.dana, now=office.now)
        queueing.settle()

    return undo


def confirm_words(office):
    if not confirming.waiting(office.dana):
        return None
    ids = [x.id for x in confirming.waiting(office.dana) if office.maybe(0.9)]

    def save():
        result = confirming.confirm(ids, actor=office.someone(), now=office.now)
        office.say("confirm", ids, result.left)
        assert len(result.confirmed) + len(result.left) == len(ids)
        return _undoing(office, result.confirmed)

    return office.now_or_later(save)


def set_a_word_aside(office):
    if not (words := confirming.waiting(office.dana)):
        return None
    word = office.pick(words)
    office.say(word.id)
    save = partial(confirming.set_aside, word.id, actor=office.someone())
    return office.now_or_later(lambda: _undoing(office, [save(now=office.now)]))


def renew_by_their_account(office):
    row = office.a_case()
    office.say(row.pk)
    answer = confirming.renewed_by_their_account(row.pk, actor=office.someone(), now=office.now)
    return _undoing(office, [answer])


def answer_for_the_household(office):
    home = office.a_case().household
    asked = Decision.objects.filter(enrollment__household=home, state="open")
    if not asked:
        return None
    alike = asked.filter(kind=office.pick(asked).kind)
    ids, choice = [x.pk for x in alike], office.pick(alike[0].choices)

    def save():
        office.say("together", ids, choice)
        given = together.answer_household(ids, choice, actor=office.someone(), now=office.now)
        return _undoing(office, given[:1])

    return office.now_or_later(save)
