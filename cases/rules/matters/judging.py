"""The verdict on each open matter, by the same steps as a renewal's: gaps, a packet, a wait."""

from dataclasses import replace
from datetime import date

from cases.rules import days, proofs, waiting
from cases.rules.days import DAY
from cases.rules.facts import Facts, Paper
from cases.rules.income import Income, income
from cases.rules.matters import (
    aging_out,
    change_reports,
    following,
    matter,
    overpayments,
    time_limit,
)
from cases.rules.matters.matter import Matter
from cases.rules.names import COST_PROOFS
from cases.rules.obligations import Obligation
from cases.rules.proofs import Proof
from cases.rules.someone import next_birthday
from cases.rules.verdict import Question, Verdict, digest, first_to_come, soonest
from cases.rules.waiting import Wait
from cases.rules.work import medicaid


def hears_changes(facts: Facts, period: Verdict) -> bool:
    """Not while a form is open, which takes them in, nor once there is no benefit to change."""
    stopped = facts.closed or period.denial or (facts.first_application and not facts.filings)
    return not (stopped or period.takes_changes)


def open_matters(facts: Facts, period: Verdict, today: date) -> list[Matter]:
    change = change_reports.owed(facts, today) if hears_changes(facts, period) else None
    sources = (time_limit, overpayments, aging_out, following)
    return [*filter(None, [change]), *(x for each in sources for x in each.matters(facts, today))]


def turning_days(facts: Facts, today: date) -> list[date]:
    """On which time alone can open a matter, or end an exemption."""
    found = aging_out.opening_days(facts)
    for who in facts.people:
        found += [next_birthday(who.born, today)] if who.born else []
        if who.pregnancy_ends and (last := medicaid.after_pregnancy(who, facts.pack)):
            found += [who.pregnancy_ends + DAY, last + DAY]
    logged = any(x.hours or x.count for x in facts.people)
    on_papers = facts.matter_letters or any(x.hours is not None for x in facts.papers)
    if facts.program == "snap" and (logged or on_papers):
        found += [days.in_month(today, 1, 1), time_limit.last_call(facts, today)]
    return found


def judge(facts: Facts, found: Matter, period: Verdict, today: date) -> Verdict:
    dates = tuple(sorted(found.deadlines, key=lambda d: (d.act_by, d.kind)))
    papers = _papers(facts, found, today)
    earned = income(facts, papers)
    shown = _proofs(facts, found, papers, earned)
    question = _question(facts, found, shown)
    to_send = bool(found.request or found.needs)
    evidence = digest([p.id for x in shown for p in x.papers], found.gap.text, found.news)
    wait = _wait(facts, found, question, evidence)
    turning = [d.legal_date + DAY for d in dates]
    turning += [days.day_after(proofs.good_until(facts, x)) for x in papers]
    direct = not to_send and found.filing is not None
    if wait and wait.until <= today:
        question, wait, direct = waiting.returned(question, wait), None, True
    upcoming = first_to_come(dates, today)
    return Verdict(
        deadlines=dates,
        next=upcoming or (period.next if found.filing else None),
        recheck_on=soonest([*turning, wait.until if wait else today], today),
        interview=period.interview,
        question=question,
        obligation=Obligation(found.key, found.title, dates, found.needs) if to_send else None,
        gaps=(found.gap, *filter(None, [proofs.to_split(shown), *(x.gap for x in shown)])),
        proofs=shown,
        income=earned if any(x.need == "income" for x in shown) else Income(),
        wait=wait,
        needs_no_desk=direct,
        evidence=evidence,
        fingerprint=digest(
            (question, found.key, found.request, evidence, upcoming, wait is None),
            [answer.id for answer in (*facts.answers, *facts.matter_answers)],
            facts.printed if question.kind == "file_packet" else None,
        ),
        matter=found,
        news={**found.news, "title": found.title, "losses": _losses(found)},
    )


def _losses(found: Matter) -> list[list[str]]:
    ahead = (x for x in found.deadlines if x.kind in following.LOSSES)
    return [[x.kind, str(x.legal_date), x.source] for x in ahead]


def _papers(facts: Facts, found: Matter, today: date) -> list[Paper]:
    """Those that are fresh, and are not in someone else's name."""
    whose = ("", found.whose.key) if found.whose and "income" not in found.encloses else None
    return [
        x
        for x in facts.papers
        if proofs.good_until(facts, x) >= today
        and (x.dated or x.added) >= found.papers_from
        and (whose is None or x.person in whose)
    ]


def _proofs(facts: Facts, found: Matter, papers: list[Paper], earned: Income) -> tuple[Proof, ...]:
    own = replace(facts, papers=tuple(papers))
    needed = [proofs.proof(own, papers, need, earned) for need in found.needs]
    offered = [paper for paper in papers if not (paper.held_back and paper.kind in COST_PROOFS)]
    at_hand = [proofs.proof(own, offered, need, earned) for need in found.encloses]
    return (*needed, *(replace(x, gap=None) for x in at_hand if x.papers))


def _question(facts: Facts, found: Matter, shown: tuple[Proof, ...]) -> Question:
    gap = found.gap
    if not (found.request or found.needs):
        return Question(gap.kind, gap.text, gap.source, instead=found.choices)
    if shared := proofs.to_split(shown):
        choices = ("hold", *(x for x in found.choices if x not in ("filed", "hold")))
        return Question(shared.kind, f"{gap.text}. {shared.text}", gap.source, instead=choices)
    go_ahead = matter.chosen(facts, found.key, "file_now")
    go_ahead = (
        go_ahead if go_ahead and (not found.filing or go_ahead.id > found.filing.id) else None
    )
    missing = next((x.gap for x in shown if x.gap), None)
    if missing and not go_ahead:
        choices = ("ask_household", "file_now", *found.choices)
        return Question(missing.kind, f"{gap.text}. {missing.text}", gap.source, instead=choices)
    what = "Its proof is ready to send" if found.filing else f"The {found.title} is drafted"
    what += ", with proof to follow" if missing else ""
    return Question("file_packet", f"{gap.text}. {what}", gap.source, found.choices)


def _wait(facts: Facts, found: Matter, question: Question, evidence: str) -> Wait | None:
    """An answer that had not seen all of today's news covers nothing."""
    informed = [x for x in matter.answers(facts, found.key) if found.news.keys() <= x.saw.keys()]
    own = replace(facts, answers=tuple(informed), letters=(), ends=None)
    wait = waiting.covering(own, question.kind, found.key, evidence, found.deadlines)
    if wait is None and found.filing and question.kind != "file_packet":
        last = informed[-1] if informed else found.filing
        if last.choice != "resume":
            wait = following.wait(facts, found)
    stops = [x.legal_date for x in found.deadlines if x.kind in following.LOSSES]
    return wait and waiting.before_any_loss(own, wait, question.kind, found.deadlines, stops)
