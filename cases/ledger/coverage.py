"""The entries that move a case's dates: a renewal, a correction, closing and reopening.

Each takes a case that was loaded under its household's lock. The caller audits and reassesses.
"""

from collections.abc import Mapping, Sequence
from copy import copy
from datetime import date
from typing import Any

from django.utils import timezone

from cases.ledger import casefile, doubts, entries
from cases.ledger.actors import CASEBOARD
from cases.ledger.audit import log
from cases.ledger.casefile import Case
from cases.ledger.entries import Act
from cases.models import Decision, Enrollment, Entry, Renewal
from cases.rules import fold, items, periods, reports
from cases.rules.days import DAY, spell
from cases.rules.items import Item
from cases.rules.kinds import CHOICES
from cases.rules.obligations import first_form

Claims = Mapping[str, Any]
ENDING = (fold.RENEWED, fold.CLOSED)


def approve(
    case: Case, ends: date, act: Act, dated: date | None = None, claims: Claims | None = None
) -> str:
    """By a letter of that date, or on a person's word. Returns what it settled, in words."""
    facts = case.facts
    renews = periods.approval_renews(facts, dated, ends) if dated else ends != facts.ends
    # A period that starts after the estimated one is over is the next, not its true dates.
    starts = (claims or {}).get("starts")  # a date, or its ISO text from a stored entry
    follows = starts and facts.ends and str(starts) > str(facts.ends)
    if renews and (follows or not periods.replaces_estimate(facts, ends, dated or case.today)):
        reason = "A letter gave a new end date" if act.source == fold.LETTER else ""
        return renew(case, ends, act, dated, claims, reason)
    told_on = dated or case.today
    correct(case, ends, act, claims, told_on, **amending(case, ends, told_on, claims or {}))
    if ends - case.today < periods.NEW_CYCLE:
        return ""  # it is the approval of the period that is now ending
    found, kept = _outlasting(case, dated)
    if any(item.of_the_period for item in kept):  # these hang together, so all of them stay
        kept += [item for item in found if item.of_the_period]
    _settle_within_period(case, act, found, kept)
    return _listed(found, kept)


def amending(case: Case, ends: date, dated: date, claims: Claims) -> dict[str, Any]:
    """Data for an entry whose amount is the last renewal's own, and not a later change."""
    renewal = last_renewal(case)
    same = ends == case.facts.ends or periods.replaces_estimate(case.facts, ends, dated)
    if not renewal or "monthly_benefit" not in claims or not same:
        return {}
    decided = date.fromisoformat(renewal.data["period"]["decided_on"])
    return {"amends": renewal.pk} if dated <= decided + periods.CLOSING_MAIL else {}


def renew(
    case: Case,
    ends: date,
    act: Act,
    dated: date | None = None,
    claims: Claims | None = None,
    reason: str = "",
    **data: Any,
) -> str:
    found, kept = _outlasting(case, dated)
    kept = [item for item in kept if not item.of_the_period]
    _set_aside_unapplied(case, act)
    begin_period(case, ends, act, kept, claims or {}, reason, **data)
    return _listed([*found, *_ended_matters(case, "change", "age")], kept)


def renew_by_word(case: Case, ends: date, act: Act) -> str:
    """`ends` is an estimate, which gives way to the first letter or sheet that knows better."""
    return renew(case, ends, act, None, {"ends_estimated": True}, Renewal.BY_WORD, by_word=True)


def take_back_their_word(case: Case, act: Act) -> None:
    """The old period is open again, with its deadlines and all that the renewal settled."""
    entries.retract(case.enrollment, {"entries": [case.record.set_by["ends"].pk]}, act)


def _outlasting(case: Case, approved: date | None) -> tuple[list[Item], list[Item]]:
    """The open items, and those of them that an approval does not settle."""
    found, decided = items.open_items(case.facts, case.today), periods.decided_by(case.facts)
    return found, [x for x in found if x.lasting or x.postponed or x.dated > (approved or decided)]


def begin_period(
    case: Case, ends: date, act: Act, kept: Sequence[Item], claims: Claims, reason: str, **data: Any
) -> None:
    """Settles everything but `kept`."""
    row, facts = case.enrollment, case.facts
    shorter = _corrected(case, ends) if facts.ends and ends < facts.ends else {}
    claims = {
        **shorter,
        **fresh_start(case),
        "starts": periods.next_start(facts, ends, case.today),
        "ends": ends,
        "ends_estimated": False,
        **claims,
    }
    outcome = Renewal.Outcome.APPROVED if facts.first_application else Renewal.Outcome.RENEWED
    names = _all_but(case, kept) | _no_longer_followed(_ended_matters(case, "change", "age"))
    period = _period(case, outcome, reason) | {
        "next_ends": ends,
        "monthly_benefit": claims.get("monthly_benefit", row.monthly_benefit),
    }
    entries.write(
        *_shelve(case, kept, act),
        act.entry(row, fold.RENEWED, claims, names, period=period, **data),
    )


def fresh_start(case: Case) -> dict[str, Any]:
    row = case.enrollment
    forms = {paper.pk for paper in case.documents if paper.kind == "signed_form"}
    spent = sorted(forms.union(row.spent_forms))
    over = {"closed_on": None, "lost_status_on": None, **_no_longer_applying(row)}
    return {"cycle": row.cycle + 1, "spent_forms": spent, **over}


def _no_longer_applying(row: Enrollment) -> dict[str, None]:
    return {"applying_since": None, "applied_on": None} if row.applying_since else {}


def _ended_matters(case: Case, *kinds: str) -> list[Item]:
    """Those of these kinds that were filed, and that the period's end leaves nothing to say of."""
    filed = (x.matter for x in case.verdict.each if x.matter and x.matter.filing)
    return [
        Item(f"the {x.title} of {spell(x.filing.on)}", answers=(x.filing.id,))
        for x in filed
        if x.filing and x.filing.about in kinds
    ]


def _no_longer_followed(ended: Sequence[Item]) -> fold.Names:
    return {"reports": items.names(ended)["answers"]}


def _settle_within_period(case: Case, act: Act, found: list[Item], kept: list[Item]) -> None:
    """The period's reports are accepted and not forgotten, or they would be owed again."""
    row, facts = case.enrollment, case.facts
    if not (settled := [item for item in found if item not in kept]):
        return
    if any(item.of_the_period for item in kept):
        entry = act.entry(row, fold.SETTLED, names=items.names(settled))
    else:
        made = [a.id for a in facts.filings if a.about in reports.TITLES]
        spent = {paper for answer in facts.answers for paper in answer.papers}
        names = _all_but(case, [*kept, Item("", answers=tuple(made))]) | {"reports": made}
        entry = act.entry(
            row, fold.SETTLED, {"spent_forms": sorted({*spent, *row.spent_forms})}, names
        )
    entries.write(entry)


def close(case: Case, act: Act, on: date | None = None, outcome: str = "", reason: str = "") -> str:
    """Returns what it settled, in words."""
    found = items.open_items(case.facts, case.today)
    kept, on = [item for item in found if item.lasting], on or case.today
    denial, gaps = case.verdict.period.denial, set(case.verdict.period.gap_kinds)
    if case.facts.first_application:
        outcome = Renewal.Outcome.NOT_APPROVED if denial else Renewal.Outcome.WITHDRAWN
    if denial:
        outcome, reason = outcome or Renewal.Outcome.DENIED, reason or denial.reason
    elif gaps & {"lapsed", "dropped", "interim_missed", "interim_lapsed"}:
        outcome = outcome or Renewal.Outcome.LAPSED
    period = _period(case, outcome or Renewal.Outcome.CLOSED, reason) | {"decided_on": on}
    ended = _ended_matters(case, "change", "age", "work")
    names = _all_but(case, kept) | _no_longer_followed(ended)
    closed = act.entry(case.enrollment, fold.CLOSED, {"closed_on": on}, names, period=period)
    entries.write(*_shelve(case, kept, act), closed)
    unfiled = (x.matter for x in case.verdict.each if x.matter and not x.matter.filing)
    ended += [Item(f"the {x.title}") for x in unfiled if not x.key.startswith("claim")]
    return _listed([*found, *ended], kept)


def reopen(case: Case, act: Act) -> None:
    """It was not lost after all, and what closing settled is open again."""
    closure = [entry.pk for entry in _endings(case)[-1:] if entry.kind == fold.CLOSED]
    names = {"entries": closure}
    entries.write(act.entry(case.enrollment, fold.RETRACTED, {"closed_on": None}, names))


def keep_in_sight(row: Enrollment, act: Act) -> None:
    """Reopens a closed case that has an item which its closing never named."""
    case = casefile.load_one(row.pk, timezone.localdate(act.at))
    if case.facts.closed and not all(x.lasting for x in items.open_items(case.facts, case.today)):
        reopen(case, act)


def correct(
    case: Case,
    ends: date | None,
    act: Act,
    claims: Claims | None = None,
    told_on: date | None = None,
    **data: Any,
) -> None:
    """The date was wrong, and nothing was renewed. It settles no item."""
    row, facts = case.enrollment, case.facts
    claims = {**_corrected(case, ends), **(claims or {})}
    claims |= _no_longer_applying(row) if ends else {}
    if act.source == fold.SHEET:
        del claims["ends_replaced"]
    far = facts.starts and periods.is_next_cycle(facts.ends, ends, case.today)
    if periods.replaces_estimate(facts, ends, told_on or case.today):
        data["true_end_of"] = case.record.set_by["ends"].pk
    # Last year's start beside this year's end would hide a SNAP interim report.
    elif ends and far and periods.start_is_stale(facts, ends):
        claims.setdefault("starts", periods.next_start(facts, ends, case.today))
    wrong = [*_never_renewed(case, ends, act), *doubts.about_the_end(case)]
    kind = fold.RETRACTED if wrong else fold.STATED
    entries.write(act.entry(row, kind, claims, {"entries": [entry.pk for entry in wrong]}, **data))


def _corrected(case: Case, ends: date | None) -> dict[str, Any]:
    row = copy(case.enrollment)
    row.correct_end(ends)
    return {"ends": ends, "ends_estimated": False, "ends_replaced": row.ends_replaced}


def _never_renewed(case: Case, ends: date | None, act: Act) -> list[Entry]:
    """The renewals that a date back in their old period shows to have been slips."""
    wrong = []
    for entry in reversed(_endings(case)):
        period = entry.data.get("period", {})
        if not (ends and period.get("ends") and (period.get("next_ends") or "") > period["ends"]):
            break
        # A letter can cut a new period short. Anyone else is putting a slip right.
        margin = DAY if act.source == fold.LETTER else periods.NEW_CYCLE
        old_end, new_end = (date.fromisoformat(period[key]) for key in ("ends", "next_ends"))
        if ends >= min(old_end + margin, new_end):
            break
        wrong.append(entry)
    return wrong


def last_renewal(case: Case) -> Entry | None:
    return next((x for x in _endings(case)[-1:] if x.data.get("period", {}).get("next_ends")), None)


def _endings(case: Case) -> list[Entry]:
    own = (entry for entry in case.record.entries if entry.subject == case.enrollment.pk)
    return [entry for entry in own if entry.kind in ENDING]


def _period(case: Case, outcome: str, reason: str) -> dict[str, Any]:
    filing, on_time = first_form(case.facts) or (None, None)
    return {
        "cycle": case.enrollment.cycle,
        "starts": case.facts.starts,
        "ends": case.facts.ends,
        "outcome": str(outcome),
        "reason": reason,
        "decided_on": case.today,
        "filed_on": filing and filing.on,
        "on_time": on_time,
        "monthly_benefit": case.enrollment.monthly_benefit,
    }


def _all_but(case: Case, kept: Sequence[Item]) -> fold.Names:
    facts, names = case.facts, items.all_but(case.facts, kept)
    known = {answer.id for answer in (*facts.answers, *facts.matter_answers)}
    names["answers"] = [pk for pk in names["answers"] if pk > 0]  # the rest stand for columns
    applied = (x.pk for x in case.decisions if x.state == Decision.State.APPLIED)
    names["answers"] += [pk for pk in applied if pk not in known]
    return names | {"entries": [x.id for x in facts.doubts] + [x.id for x in facts.words]}


def _shelve(case: Case, kept: Sequence[Item], act: Act) -> list[Entry]:
    past = [item for item in kept if item.last_remedy < case.today]
    lines = [f"Nothing settled {item.text}, and it is too late to act on" for item in past]
    shelved = act.entry(case.enrollment, fold.SHELVED, names=items.names(past), lines=lines)
    return [shelved] if past else []


def _listed(found: Sequence[Item], kept: Sequence[Item]) -> str:
    settled = [item.text for item in found if item not in kept]
    return f". This settles {'; '.join(settled)}" if settled else ""


def _set_aside_unapplied(case: Case, act: Act) -> None:
    """An answer that the desk has not reached was about the period that is over."""
    live = case.live
    if live and live.state == Decision.State.ANSWERED and live.pk != act.decision:
        row, label = case.enrollment, CHOICES[live.choice].label
        row.decisions.filter(pk=live.pk).update(state=Decision.State.SUPERSEDED)
        text = f"{row.title}: “{label}” was not applied, because the case was renewed first"
        log.record(row, "refused", text, actor=CASEBOARD, now=act.at, decision=live.pk)
