"""The verdict on a period of coverage, or on the application for one."""

from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from cases.rules import (
    agency,
    applications,
    believing,
    cost_proofs,
    items,
    obligations,
    plain_statements,
    proofs,
    questions,
    reports,
    seasons,
    waiting,
)
from cases.rules.changes import duties
from cases.rules.changes.duties import Duty
from cases.rules.changes.finding import Change
from cases.rules.days import DAY, day_after, spell
from cases.rules.deadlines import Deadline
from cases.rules.facts import Facts
from cases.rules.income import Income, income
from cases.rules.kinds import AGENCY_KINDS, DOUBT_KINDS, NUDGE_KINDS
from cases.rules.letters import unchecked_dates
from cases.rules.matters import change_reports
from cases.rules.names import capital
from cases.rules.obligations import Obligation
from cases.rules.proofs import Gap, Proof
from cases.rules.verdict import Question, Verdict, digest, first_to_come, soonest
from cases.rules.waiting import Wait
from cases.rules.words import say
from cases.rules.work import medicaid

TIME_TO_ACT = timedelta(days=14)
FOR_A_PERSON = ("letter_unchecked", "paper_shared", "answers_to_check", *DOUBT_KINDS, *NUDGE_KINDS)


def judge(facts: Facts, today: date) -> Verdict:
    facts = items.after_closing(facts) if facts.closed else facts
    window = facts.pack["desk.window_days"].value
    denial, interview = agency.denial(facts), agency.interview(facts)
    denial = denial if denial and denial.stands else None
    unmet = _despite(facts, denial, obligations.owed(facts, today))
    near = [owed for owed in unmet if owed.opens(window) <= today]
    near.sort(key=lambda owed: _urgency(owed, today))
    owed = near[0] if near else None
    if owed and owed.kind == "proofs" and _exemption(facts, owed, today):
        owed = replace(owed, title=say("exemption request"))
    sent = reports.pending(facts, today)
    at_stake = [*(x.last_chance for x in sent if x.late), *_if_it_never_arrived(facts, today)]
    taken_in = _changes_taken_in(facts, near, today)
    at_stake += [x.due for x in taken_in if x.due and x.due.legal_date >= today]
    dates = _deadlines(facts, near, unmet, interview, denial, at_stake)
    upcoming = first_to_come(dates, today)
    turning = [owed.opens(window) for owed in unmet] + [d.legal_date + DAY for d in dates]
    turning += _days_that_change_the_question(facts, sent, window)

    gaps = questions.standing_gaps(facts, denial, interview, today)
    proposed = questions.new_answers(facts, owed)
    proposals = [facts.proposal] if proposed and facts.proposal else []
    gaps += [*proposed, *questions.left_the_state(facts, [x.change for x in taken_in])]
    found: tuple[Proof, ...] = ()
    earned = Income()
    if owed:
        found, earned, paper_gaps = _evidence(facts, owed, today)
        gaps += paper_gaps
        turning += [day_after(proofs.good_until(facts, paper)) for paper in facts.papers]
        turning += [day + DAY for day in (owed.benefits_stop, owed.last_day) if day]
    listed = questions.in_order(gaps)
    question = questions.choose(facts, listed, owed, interview, denial, today)
    position = believing.Position(facts, today, owed, [gap.kind for gap in listed])
    words = believing.standing(position)
    turning += [word.on + DAY for word in words if word.on]
    if question is None:
        expected = obligations.letter_day(facts)
        season = facts.ends and seasons.season_of(facts.program, facts.ends, facts.pack)
        recheck = soonest([*turning, expected, season[0] if season else None], today)
        coming_up = expected is not None and expected <= today
        return Verdict(dates, upcoming, recheck, interview, coming_up=coming_up, words=words)
    said = None if near[1:] else believing.on_the_card(position, words, question, dates)
    word, question, on_their_word = said or (None, believing.with_any_letter(question, words), None)

    evidence = digest(
        [(p.id, p.dated, p.gross, p.frequency, p.earner) for x in found for p in x.papers],
        [(gap.kind, gap.text) for gap in listed],
        facts.letters,
        *(x.id for x in proposals),
        *filter(None, [word]),
    )
    key = owed.key if owed else ""
    wait = (
        waiting.covering(facts, question.kind, key, evidence, dates)
        or on_their_word
        or waiting.on_agency(facts, question.kind, dates, interview.due, today)
        or _unchecked_interim(facts, owed, question, dates)
    )
    if wait:
        stops = [x.benefits_stop for x in unmet if x.benefits_stop]
        stops += applications.days_to_chase(facts, obligations.form_filing(facts), interview.state)
        wait = waiting.before_any_loss(facts, wait, question.kind, dates, stops)
        wait = believing.shortened(position, words, wait, dates)
    direct = question.kind in (*FOR_A_PERSON, *AGENCY_KINDS, believing.ASKED)
    if wait and wait.until <= today:
        question, wait, direct = waiting.returned(question, wait), None, True
    # These are no part of the evidence: they redraft a packet, and reopen nothing.
    costs = cost_proofs.enclosed(facts, owed, found, today)
    printed = (facts.printed, costs) if question.kind == "file_packet" else None
    verdict = Verdict(
        deadlines=dates,
        next=upcoming,
        recheck_on=soonest([*turning, wait.until if wait else today], today),
        interview=interview,
        question=question,
        obligation=owed,
        also_owed=tuple(near[1:]),
        gaps=listed,
        proofs=(*found, *costs),
        income=earned,
        denial=denial if owed is None or owed.kind == "hearing" else None,
        wait=wait,
        needs_no_desk=direct,
        evidence=evidence,
        words=words,
        word=word,
        fingerprint=digest(
            question.kind,
            question.reason,
            key,
            evidence,
            upcoming and (upcoming.kind, upcoming.legal_date),
            [answer.id for answer in facts.answers],
            wait is None,
            *proposals,
            (facts.ends, earned.recorded, printed),
            *(paper.id for proof in found for paper in proof.papers if paper.plain),
        ),
    )
    return _with_all_it_tells(facts, verdict, [x.change for x in taken_in], today)


def _changes_taken_in(facts: Facts, near: list[Obligation], today: date) -> list[Duty]:
    """An open form reports them, and so must go in by the day that they are due."""
    if not any(owed.kind in ("form", "interim") for owed in near):
        return []
    found = duties.required(facts, today)
    running = facts.ends is not None and today <= facts.ends
    return found if running else [Duty(x.change) for x in found]


def _with_all_it_tells(
    facts: Facts, verdict: Verdict, changes: list[Change], today: date
) -> Verdict:
    """A form also carries what has changed, an exemption, and a claim to expedited service."""
    if (owed := verdict.obligation) is None:
        return verdict
    found = changes if owed.kind in ("form", "interim") else []
    news: dict[str, Any] = {"told": change_reports.told(found)} if found else {}
    if owed.kind == "form" and facts.last("reapply"):
        news["expedited"] = applications.expedited(facts)
    exemption = _exemption(facts, owed, today)
    if not (news or exemption):
        return verdict
    return replace(
        verdict,
        news=news,
        changes=() if facts.first_application else tuple(x.text for x in found),
        exemption=exemption.request if exemption else None,
        fingerprint=digest(verdict.fingerprint, news, exemption),
    )


def _exemption(facts: Facts, owed: Obligation, today: date) -> medicaid.Exemption | None:
    return medicaid.exemption(facts, today) if owed.under_work_rule else None


def _despite(
    facts: Facts, denial: agency.Denial | None, unmet: list[Obligation]
) -> list[Obligation]:
    """A denial ends what was owed. An appeal revives the renewal, which no hearing extends."""
    if denial is None:
        return unmet
    still = ["shutoff", "pipp"]
    if denial.appealed:
        still += ["form", "interim"]
        asked_since = {x.id for x in facts.letters if x.dated > denial.mailed}
        still += [x.kind for x in unmet if asked_since & set(x.letters)]
    return [x for x in (denial.hearing, *(x for x in unmet if x.kind in still)) if x]


def _if_it_never_arrived(facts: Facts, today: date) -> list[Deadline]:
    """While a filing is in doubt, the dates that it was to meet stay on the card."""
    if not (filing := questions.doubtful_filing(facts)):
        return []
    again = obligations.owed(facts.without(filing.id), today)
    return [d for owed in again if owed.key == filing.obligation for d in owed.deadlines]


def _days_that_change_the_question(
    facts: Facts, sent: list[reports.Report], window: int
) -> list[date]:
    found = [report.quiet_on for report in sent]
    if facts.ends and (facts.answers or facts.letters):
        found += [facts.ends - timedelta(window)]
        found += [d.legal_date + DAY for d in obligations.closing_deadlines(facts)]
    return found


def _urgency(owed: Obligation, today: date) -> date:
    return min((d.act_by for d in owed.deadlines if d.legal_date >= today), default=date.max)


def _deadlines(
    facts: Facts,
    near: list[Obligation],
    unmet: list[Obligation],
    interview: agency.Interview,
    denial: agency.Denial | None,
    at_stake: list[Deadline | None],
) -> tuple[Deadline, ...]:
    found: list[Deadline | None] = [d for owed in near or unmet for d in owed.deadlines]
    found += [*agency.pending_shutoff(facts), *unchecked_dates(facts), *at_stake]
    if denial is None:
        found += [interview.due, applications.expedited_due(facts, obligations.form_filing(facts))]
        if obligations.form_filing(facts):
            closing, due = obligations.closing_deadlines(facts), agency.decision_due(facts)
            found += closing
            if due and due.legal_date not in [d.legal_date for d in closing]:
                found.append(due)
    elif denial.state == "open":
        found += [*denial.deadlines, denial.cure]
    elif denial.appealed:
        found += obligations.closing_deadlines(facts)
    distinct = {due for due in found if due}
    return tuple(sorted(distinct, key=lambda d: (d.act_by, d.legal_date, d.kind, d.source)))


def _evidence(
    facts: Facts, owed: Obligation, today: date
) -> tuple[tuple[Proof, ...], Income, list[Gap]]:
    fresh = proofs.current(facts, today)
    earned = income(facts, fresh)
    signed = [plain_statements.signature(facts, fresh, owed)] if owed.signed_from else []
    needs = [need for need in owed.needs if not (signed and need == "signed_form")]
    if exemption := _exemption(facts, owed, today):
        needs = [need for need in needs if need != "work_hours"]
    found = (*signed, *(proofs.proof(facts, fresh, need, earned) for need in needs))
    if exemption and exemption.proof and exemption.proof not in needs:
        shown = proofs.proof(facts, proofs.of_the_member(facts, fresh), exemption.proof, earned)
        # At a renewal the agency tries its own data first. After a notice, it has.
        found += (shown,) if shown.papers or owed.kind == "proofs" else ()
    gaps = [proof.gap for proof in found] + [questions.lateness(facts, owed, today)]
    gaps.append(proofs.to_split(found))
    if {"income", "pay_stub"} & set(needs):
        gaps.append(proofs.income_change(facts, earned))
    return found, earned, [gap for gap in gaps if gap]


def _unchecked_interim(
    facts: Facts, owed: Obligation | None, question: Question, dates: tuple[Deadline, ...]
) -> Wait | None:
    """A report that fell due just before we knew the case was most likely sent: check, in bulk."""
    if owed is None or owed.kind != "interim" or owed.asked_for or facts.answers:
        return None
    first = owed.deadlines[0]
    due = owed.benefits_stop if first.estimated and owed.benefits_stop else first.legal_date
    if due >= facts.known_since or question.kind in ("flagged", *FOR_A_PERSON):
        return None
    # One that was not sent must come to a person while there is still time to send it.
    ahead = [d.act_by - TIME_TO_ACT for d in dates if d.legal_date >= facts.known_since]
    until = min([waiting.follow_up(facts, facts.known_since, dates), *ahead])
    return Wait("check", facts.known_since, until, f"{capital(owed.title)} was due {spell(due)}")
