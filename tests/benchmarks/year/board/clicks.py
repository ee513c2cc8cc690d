"""Pressing Caseboard's buttons, and what each press was spent on."""

from collections import Counter, defaultdict

from django.utils import timezone

from cases.decisions import answering, menu, together
from cases.ledger import casefile
from cases.ledger.doubts import Unsure
from cases.models import Renewal
from cases.rules.kinds import SURE
from nightdesk import queueing

ANSWERS, CALLS = "answers", "logging calls"
OTHER_WORK = ("interim", "pipp", "shutoff")
OTHER_QUESTIONS = ("report_pending", "restoration_pending")


def load(row):
    return casefile.load_one(row.pk, timezone.localdate())


def _is_renewing(case):
    verdict = case.verdict
    return not (
        verdict.matter
        or verdict.obligation_key.startswith(OTHER_WORK)
        or (verdict.question and verdict.question.kind in OTHER_QUESTIONS)
    )


class Clicks:
    def __init__(self, actor, time, note):
        self.actor, self.time, self.note = actor, time, note
        self.spent = defaultdict(Counter)  # on each period's renewal

    def count(self, reason, cases=(), purpose=ANSWERS):
        """One click, shared among these cases."""
        self.time.spend("click", reason)
        for case in filter(_is_renewing, cases):
            self.spent[case.enrollment.pk, case.enrollment.cycle][purpose] += 1 / len(cases)

    def press(self, case, choice, alike=(), **typed):
        """A button on its line, or else More and then the button."""
        row, live, now = case.enrollment, case.live, timezone.now()
        values = {key: str(value) for key, value in typed.items()}
        cases = [case]
        if live and choice in live.choices:
            cases += [load(line.row) for line in alike]
            self.count(f"{live.kind}: {choice}", cases)
            if alike:
                ids = [x.live.pk for x in cases]
                together.answer_household(ids, choice, values, actor=self.actor, now=now)
            else:
                answering.answer(live.pk, choice, values, actor=self.actor, now=now)
        else:
            if live or choice not in row.face.get("next_steps", ()):
                self.count("opening More", [case])
            self.count(f"unasked: {choice}", [case])
            page = {"actor": self.actor, "now": now, "seen": case.version}
            try:
                menu.act(row.pk, choice, values, **page)
            except Unsure as warning:
                self.count("confirming an unusual date", [case])
                menu.act(row.pk, choice, values | {SURE: str(warning)}, **page)
        for each in cases:
            self.note(each, choice)
        queueing.settle()

    def on_completed_renewals(self):
        done = Renewal.objects.filter(outcome=Renewal.Outcome.RENEWED)
        return [self.spent[key] for key in done.values_list("enrollment", "cycle")]
