"""The entries that a choice writes, besides the answer itself."""

from collections.abc import Callable
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from django.db.models import Q
from django.utils import timezone

from cases.ledger import (
    accepting,
    answers_on_record,
    coverage,
    doubts,
    entries,
    new_dates,
    retracting,
    work_records,
)
from cases.ledger.casefile import Case
from cases.ledger.entries import Act
from cases.ledger.plain_facts import holds_nothing
from cases.models import Decision, Filing, Renewal
from cases.rules import applications, days, fold, slips
from cases.rules.believing import SET_ASIDE
from cases.rules.days import spell
from cases.rules.facts import FILING_CHOICES
from cases.rules.kinds import CHOICES, SURE
from cases.rules.matters import matter, time_limit
from cases.rules.money import dollars
from cases.rules.names import benefit_period
from cases.rules.questions import filing_to_reopen
from cases.rules.said import SAYS, Word
from cases.rules.work import grounds


def store(case: Case, decision: Decision, now: datetime) -> str:
    """Returns a few words for the timeline."""
    act = Act(decision.answered_by, now, decision=decision.pk)
    detail = EFFECTS.get(CHOICES[decision.choice].stores, _dates)(case, decision, act)
    _settle_word(case, decision, act)
    slip = slips.in_answer(case.facts, decision.choice, decision.values, case.today)
    if slip and SURE not in decision.values:
        about_end = "ends" in decision.values
        doubts.raise_card(case.enrollment, doubts.UNUSUAL, slip, act, about_end=about_end)
    return detail


def _word_seen(case: Case, decision: Decision) -> Word | None:
    return next((x for x in case.facts.words if x.id == decision.covers.get("word")), None)


def _settle_word(case: Case, decision: Decision, act: Act) -> None:
    """By name, and with the answer, so that undoing it opens the word again."""
    if (word := _word_seen(case, decision)) and decision.choice in (word.choice, SET_ASIDE):
        # An earlier word that it replaced must not take its place.
        earlier = [x.id for x in case.facts.words if x.id < word.id and x.choice == word.choice]
        names = {"entries": [*earlier, word.id]}
        entries.write(act.entry(case.enrollment, fold.SETTLED, names=names))


def _disbelief(case: Case, decision: Decision, act: Act) -> str:
    word = _word_seen(case, decision)
    return f": that {SAYS[word.said]}" if word else ""


def _dates(case: Case, decision: Decision, act: Act) -> str:
    shown = {"until": " on ", "interview_on": " for ", "mailed": ", letter of "}
    given = ((shown[key], text) for key, text in decision.values.items() if key in shown)
    return "".join(words + spell(date.fromisoformat(text)) for words, text in given)


def _date(case: Case, decision: Decision, act: Act) -> str:
    ends = date.fromisoformat(decision.values["ends"])
    if SURE in decision.values:
        coverage.correct(case, ends, act)
    else:
        new_dates.take(case, ends, act, act.actor)
    return f", {spell(ends)}"


def _renewal(case: Case, decision: Decision, act: Act) -> str:
    values, dated = decision.values, None
    claims = {key: values[key] for key in values.keys() & {"monthly_benefit"}}
    if "ends" not in values:
        if not (doubt := doubts.asked(case, doubts.RENEWAL)):
            return ""
        values, claims = doubt.data, doubt.claims | doubt.data.get("gives", {})
        dated = values.get("dated") and date.fromisoformat(values["dated"])
        entries.write(act.entry(case.enrollment, fold.SETTLED, names={"entries": [doubt.pk]}))
    ends = date.fromisoformat(values["ends"])
    if decision.choice == "renewed_by_word":
        return f", until {spell(ends)} (estimate){coverage.renew_by_word(case, ends, act)}"
    return f" until {spell(ends)}{coverage.approve(case, ends, act, dated, claims)}"


def _confirmation(case: Case, decision: Decision, act: Act) -> str:
    if doubt := doubts.asked(case, decision.kind):
        entries.write(act.entry(case.enrollment, fold.SETTLED, names={"entries": [doubt.pk]}))
    return ""


def _rejection(case: Case, decision: Decision, act: Act) -> str:
    """An approval or an unusual answer goes whole. Of anything else, only the date does."""
    if doubt := doubts.asked(case, decision.kind):
        row = case.enrollment
        if doubt.decision_id:
            retracting.answer(row, doubt.decision_id, act)
        elif doubt.letter and not doubt.claims and "of" not in doubt.data:
            retracting.letter(row, doubt.letter, act)
        else:
            entries.retract(row, {"entries": [doubt.pk, *doubt.data.get("of", ())]}, act)
    return ""


def _loss(case: Case, decision: Decision, act: Act) -> str:
    """One packet may have been filed for several members."""
    of_a_matter = matter.chosen(case.facts, decision.obligation, *FILING_CHOICES)
    if not (filing := of_a_matter or filing_to_reopen(case.facts, case.today)):
        return ""
    if filing.id == applications.SENT:
        entries.state(case.enrollment, {"applied_on": None}, act)
        return ": the application is owed again"
    click = next(x.parent_id or x.pk for x in case.decisions if x.pk == filing.id)
    same = Decision.objects.filter(Q(pk=click) | Q(parent=click), filing__retracted=False)
    for answer in same.select_related("enrollment"):
        if entries.record_of(answer.enrollment).is_open("answers", answer.pk):
            retracting.answer(answer.enrollment, answer.pk, act)
    return f": the one of {spell(filing.on)} is owed again"


def _closure(case: Case, decision: Decision, act: Act) -> str:
    moved = Renewal.Outcome.MOVED_AWAY if decision.choice == "moved_away" else ""
    return coverage.close(case, act, outcome=moved)


def _review(case: Case, decision: Decision, act: Act) -> str:
    row = case.enrollment
    # A flag raised between the click and now has not been reviewed.
    if row.flag.strip() == decision.covers["flag"]:
        entries.state(row, {"flag": "", "flag_reviewed": row.flag}, act)
    return ""


def _exemption(case: Case, decision: Decision, act: Act) -> str:
    """It is the person's, so the other program's rule has it too."""
    reason, program = decision.values["reason"], case.facts.program
    key, who = grounds.named(reason, program), case.facts.whose
    if decision.obligation.startswith("work"):
        subject = decision.obligation.rpartition(".")[0]
        who = next(x for x in time_limit.followed(case.facts) if time_limit.topic(x) == subject)
        key = key or "other"
    else:
        entries.state(case.enrollment, {"work_exemption": reason}, act)
    if key in work_records.QUESTIONS and who:
        work_records.excuse(case.enrollment.household, who, key, act)
    return f": {reason}"


def _telling(case: Case, decision: Decision, act: Act, **data: Any) -> str:
    """A filing tells the agency exactly what its packet said, and nothing that came after."""
    values = decision.covers.get("saw", {}).get("told", {})
    if values or data:
        entries.write(act.entry(case.enrollment, fold.TOLD, values=values, **data))
    return ""


def _dismissal(case: Case, decision: Decision, act: Act) -> str:
    return _telling(case, decision, act, dismissed=True)


def _benefit(case: Case, decision: Decision, act: Act) -> str:
    if not (amount := decision.values.get("monthly_benefit")):
        return ""
    entries.state(case.enrollment, {"monthly_benefit": amount}, act)
    return f": {dollars(Decimal(amount))} {benefit_period(case.facts.program)}"


def _income(case: Case, decision: Decision, act: Act) -> str:
    shown = decision.covers["income"]
    jobs = answers_on_record.jobs_shown(case.home.roster, case.verdict.income) if case.home else {}
    entries.state(case.enrollment.household, {"incomes": shown, **jobs}, act)
    return f", {dollars(sum(Decimal(monthly) for *_, monthly in shown))} a month"


def _acceptance(case: Case, decision: Decision, act: Act) -> str:
    return accepting.accept(case.enrollment.household, decision.covers["statement"], act)


def _refusal(case: Case, decision: Decision, act: Act) -> str:
    return accepting.turn_down(case.enrollment.household, decision.covers["statement"], act)


def _filing(case: Case, decision: Decision, act: Act) -> str:
    row, values = case.enrollment, decision.values
    today = timezone.localdate(decision.answered_at)
    on = date.fromisoformat(values["on"]) if "on" in values else today
    how = {"send": "email", "filed_themselves": "themselves"}.get(decision.choice)
    filing = Filing.objects.create(
        enrollment=row,
        cycle=row.cycle,
        obligation=decision.obligation,
        decision=decision,
        packet_id=None if decision.choice == "filed_themselves" else decision.packet_id,
        how=how or values.get("how", "online"),
        filed_on=on,
        filed_by=decision.answered_by,
        confirmation=values.get("confirmation", ""),
    )
    if holds_nothing(decision, case.documents):
        return f" on {spell(on)}, as a plain statement, which does not count as the report"
    # What a household put on a form of its own, we cannot know.
    if decision.choice != "filed_themselves" or decision.obligation.startswith("change"):
        is_form = decision.obligation.startswith("form")
        _telling(case, decision, act, **({"certifies": True} if is_form else {}))
    if decision.obligation.startswith("pipp"):
        rule = case.facts.pack.find("liheap.pipp")
        again = days.in_month(on, rule.value if rule else 12, on.day)
        entries.state(row, {"pipp_reverify_on": again}, act)
    return f" on {spell(on)}" + (
        f", confirmation {filing.confirmation}" if filing.confirmation else ""
    )


EFFECTS: dict[str, Callable[[Case, Decision, Act], str]] = {
    "date": _date,
    "renewal": _renewal,
    "confirmation": _confirmation,
    "rejection": _rejection,
    "loss": _loss,
    "disbelief": _disbelief,
    "closure": _closure,
    "review": _review,
    "exemption": _exemption,
    "income": _income,
    "acceptance": _acceptance,
    "refusal": _refusal,
    "telling": _telling,
    "dismissal": _dismissal,
    "benefit": _benefit,
    "filing": _filing,
}
