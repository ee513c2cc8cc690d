"""Every gap of an at-risk case, and the one question to ask about it."""

from dataclasses import replace
from datetime import date, timedelta

from cases.rules import agency, applications, reports
from cases.rules.agency import Denial, Interview
from cases.rules.changes.finding import Change
from cases.rules.days import spell
from cases.rules.facts import Answer, Doubt, Facts
from cases.rules.kinds import KINDS, PROOF_KINDS
from cases.rules.letters import unchecked_dates, unchecked_news
from cases.rules.obligations import Obligation, form_filing, if_unfinished
from cases.rules.proofs import INCOME_KINDS, Gap
from cases.rules.slips import late_interview
from cases.rules.verdict import Question
from cases.rules.words import joined, say

_TOO_LATE = say("Only a new application can bring it back")
_ORDER = {kind: place for place, kind in enumerate(KINDS)}


def in_order(gaps: list[Gap]) -> tuple[Gap, ...]:
    return tuple(sorted(gaps, key=lambda gap: _ORDER[gap.kind]))


def standing_gaps(
    facts: Facts, denial: Denial | None, interview: Interview, today: date
) -> list[Gap]:
    """Those that no paper closes, and that put a case at risk whatever its dates."""
    gaps = []
    if facts.unchecked:
        dates = unchecked_dates(facts)
        what = unchecked_news(dates[0].legal_date if dates else None)
        gaps.append(Gap("letter_unchecked", f"A letter {what}, and nobody has checked it"))
    gaps += [Gap(doubt.kind, doubt.text) for doubt in facts.doubts]
    if denial and denial.state in ("open", "lost"):
        gaps.append(_denied(denial, today))
    needs_a_date = not (facts.closed or denial or form_filing(facts) or facts.last("reapply"))
    if facts.ends is None and needs_a_date:
        gaps.append(
            Gap("date_unknown", "No end date is on record, so no deadline can be worked out")
        )
    if facts.flag:
        gaps.append(Gap("flagged", f"Flagged: {facts.flag}"))
    gaps += [Gap(nudge.kind, nudge.text) for nudge in facts.open_nudges]
    if interview.state == "missed" and not denial:
        text = "The interview was missed"
        gaps.append(Gap("interview_missed", text, "7 CFR 273.14(b)(3)(iii)"))
        if (lost := if_unfinished(facts)) and today > lost[1].legal_date:
            what = _stopped(facts, say("the interview was held"), lost[0].legal_date)
            gaps.append(Gap("lapsed", joined([what, _TOO_LATE]), lost[1].source))
    return gaps


def new_answers(facts: Facts, owed: Obligation | None) -> list[Gap]:
    """They hold any form, which would be filled from them."""
    if not (facts.proposal and (facts.proposal.own or (owed and owed.signed_from))):
        return []
    what = "signed a statement" if facts.proposal.signed else "gave answers"
    return [Gap("answers_to_check", f"They {what} with changes to the record")]


def left_the_state(facts: Facts, changes: list[Change]) -> list[Gap]:
    """No form of the old state's can take that change in."""
    states = {x.values["state"] for x in changes if "state" in x.values} - {facts.pack.state}
    text = f"{facts.program_name} cannot go on here. Tell the agency, and help them apply there"
    return [Gap("left_the_state", f"They have moved to {state}, so {text}") for state in states]


def _denied(denial: Denial, today: date) -> Gap:
    last = denial.deadlines[-1]
    text = joined([say("Denied on {day}", day=denial.mailed), denial.reason], ": ")
    if denial.state == "lost":
        return Gap("denial_final", joined([text, say("The hearing upheld it")]))
    if denial.cure and today <= denial.cure.legal_date:
        cure = say(
            "Finishing what was owed by {day} restores it with no new application",
            day=denial.cure.legal_date,
        )
        return Gap("denied_fixable", joined([text, cure]), denial.cure.source)
    if today > last.legal_date:
        text = joined([text, say("The time to appeal has run out")])
        return Gap("denial_final", text, last.source)
    appeal = say("A hearing can be asked for until {day}", day=last.legal_date)
    if today <= denial.keep_by:
        appeal = say(
            "{appeal}, or by {day} to keep benefits meanwhile", appeal=appeal, day=denial.keep_by
        )
    sources = "; ".join(x.source for x in reversed(denial.deadlines))
    return Gap("denied", joined([text, appeal]), sources)


def _stopped(facts: Facts, unless: str, day: date) -> str:
    return say(
        "Unless {unless}, {program} stopped on {day}",
        unless=unless,
        program=facts.program_name,
        day=day,
    )


def lateness(facts: Facts, owed: Obligation, today: date) -> Gap | None:
    if owed.benefits_stop is None or owed.last_day is None or today <= owed.benefits_stop:
        return None
    source = next(d.source for d in reversed(owed.deadlines) if d.legal_date == owed.last_day)
    if owed.kind == "interim":
        dropped, lapsed = "interim_missed", "interim_lapsed"
        went_in = say("the {report} went in", report=say(owed.title))
        what = _stopped(facts, went_in, owed.benefits_stop)
    elif owed.kind == "proofs":
        dropped, lapsed = "dropped", "lapsed"
        expired = facts.ends if facts.pack.find(f"{facts.program}.expires") else None
        what = _stopped(facts, say("the proofs went in"), expired or owed.benefits_stop)
    else:
        dropped, lapsed = "dropped", "lapsed"
        what = say("{program} ended on {day}", program=facts.program_name, day=owed.benefits_stop)
    if today > owed.last_day:
        return Gap(lapsed, joined([what, _TOO_LATE]), source)
    late_forms = [a for a in facts.filings if owed.kind == "proofs"]
    rescues = [*late_forms, *(a for a in facts.attempt if a.choice == "rescue")]
    if any(a.on > owed.benefits_stop for a in rescues):
        return None
    cure = say("Filing by {day} restores it with no new application", day=owed.last_day)
    return Gap(dropped, joined([what, cure]), source)


def _chose(facts: Facts, owed: Obligation, *choices: str) -> bool:
    return any(a.choice in choices and a.obligation == owed.key for a in facts.attempt)


def _files_first(facts: Facts, owed: Obligation) -> bool:
    """A first application never waits for its proofs: benefits run from the day that it is in."""
    return _chose(facts, owed, "file_now") or (facts.first_application and owed.kind == "form")


def choose(
    facts: Facts,
    gaps: tuple[Gap, ...],
    owed: Obligation | None,
    interview: Interview,
    denial: Denial | None,
    today: date,
) -> Question | None:
    for gap in gaps:
        if owed and gap.kind in PROOF_KINDS and _files_first(facts, owed):
            continue
        # A shut-off has its own date, and cannot wait for the season's.
        if owed and gap.kind == "date_unknown" and owed.kind == "shutoff":
            continue
        # Until the form is in, a missed interview is listed but the form comes first.
        if owed and gap.kind == "interview_missed" and owed.kind == "form":
            continue
        if owed and gap.kind == "signature_missing" and (asked := _ex_parte(facts, owed)):
            return asked
        return Question(gap.kind, gap.text, gap.source, _more_choices(facts, gap))
    if owed:
        what = f"The {owed.title} packet is drafted"
        outstanding = any(gap.kind in PROOF_KINDS for gap in gaps)
        return Question("file_packet", what + (", with proofs to follow" if outstanding else ""))
    question = _about_the_agency(facts, interview, denial, today)
    if question and facts.first_application and "renewed" in question.choices:
        choices = tuple("approved" if x == "renewed" else x for x in question.choices)
        return replace(question, instead=choices)
    return question


def _more_choices(facts: Facts, gap: Gap) -> tuple[str, ...]:
    if gap.kind == "message_failed" and doubtful_filing(facts):
        return ("never_arrived",)
    if gap.kind == "renewal_unconfirmed" and first_doubt(facts, gap.kind).moves_end:
        return ("only_corrected",)
    return ()


def first_doubt(facts: Facts, kind: str) -> Doubt:
    return next(doubt for doubt in facts.doubts if doubt.kind == kind)


def doubtful_filing(facts: Facts) -> Answer | None:
    """One whose email may not have reached the agency, until a person has looked into it."""
    doubted = {nudge.filing for nudge in facts.open_nudges}
    filings = (*facts.filings, *facts.matter_answers)
    return next((a for a in reversed(filings) if a.id in doubted), None)


def filing_to_reopen(facts: Facts, today: date) -> Answer | None:
    """The one that “It never arrived” would be about: the latest whose outcome is not known."""
    denial = agency.denial(facts)
    if denial and denial.stands:
        awaited = {"hearing"} if denial.appealed else set()
    else:
        awaited = {"form", "proofs"} if form_filing(facts) else set()
    awaited |= {"shutoff"} if agency.pending_shutoff(facts) else set()
    sent = [report.filing for report in reports.pending(facts, today)]
    found = (a for a in reversed(facts.filings) if a.about in awaited or a in sent)
    return doubtful_filing(facts) or next(found, None)


def _ex_parte(facts: Facts, owed: Obligation) -> Question | None:
    rule = facts.pack.find(f"{facts.program}.ex_parte")
    if not rule or not facts.ends or owed.kind != "form" or owed.asked_for or facts.letters:
        return None
    # Papers left from an earlier renewal say nothing about this one.
    recent = facts.ends - timedelta(facts.pack["fresh.signed_form"].value)
    kinds = ("signed_form", "work_hours", *INCOME_KINDS)
    if any(paper.kind in kinds and paper.added >= recent for paper in facts.papers):
        return None
    if _chose(facts, owed, "needs_form", "rescue"):
        return None
    reason = (
        "No letter or papers are on file, and the agency first tries to renew from its own data"
    )
    return Question("ex_parte", reason, rule.citation)


def _about_the_agency(
    facts: Facts, interview: Interview, denial: Denial | None, today: date
) -> Question | None:
    if shutoffs := agency.pending_shutoff(facts):
        reason = f"The crisis application is in. Shut-off date: {spell(shutoffs[0].legal_date)}"
        return Question("shutoff_pending", reason, shutoffs[0].source)
    if denial:
        return _about_the_hearing(facts, denial, today)
    if interview.state == "scheduled" and interview.due:
        day, source = interview.due.legal_date, interview.due.source
        if day < today:
            return Question("interview_held", f"The interview date: {spell(day)}", source)
        ends = f", and the last covered day is {spell(facts.ends)}" if facts.ends else ""
        reason = late_interview(facts, day, today) or f"The interview is on {spell(day)}{ends}"
        return Question("interview_ahead", reason, source)
    filing = form_filing(facts)
    report = next(iter(reports.pending(facts, today)), None)
    if report and report.late:
        reason = f"The {report.title} went in late, on {spell(report.filing.on)}"
        source = report.last_chance.source if report.last_chance else ""
        return Question("restoration_pending", reason, source)
    if filing is None:
        if interview.state == "unscheduled" and (letters := facts.confirmed("interview")):
            source = f"The letter of {spell(letters[-1].dated)}"
            return Question("interview_unscheduled", f"{source} gives no interview date", source)
        if report:
            since = ", and a letter or a reply has come since" if report.heard else ""
            reason = f"The {report.title} went in on {spell(report.filing.on)}{since}"
            return Question("report_pending", reason, facts.pack["desk.report_days"].citation)
        return None
    reason = f"Filed on {spell(filing.on)}"
    reason += " by the household" * (filing.choice == "filed_themselves")
    due, fast = agency.decision_due(facts), applications.expedited_due(facts, filing)
    if fast:
        due, tense = fast, "are" if today <= fast.legal_date else "were"
        reason += (
            f"; expedited benefits {tense} due by {spell(fast.legal_date)}, so call the agency"
        )
    elif due and due.legal_date < today:
        reason += f"; the agency was to decide by {spell(due.legal_date)}, so call it"
    elif due:
        reason += f"; the agency has until {spell(due.legal_date)} to decide"
    unheard_of = agency.is_theirs(facts) and today > (facts.ends or today)
    if interview.state == "unscheduled" and not unheard_of:
        # A letter can call for an interview in a program whose rules have none.
        rule = facts.pack.find(f"{facts.program}.interview_days")
        source = rule.citation if rule else ""
        return Question("interview_unscheduled", f"{reason}. It needs an interview first", source)
    return Question("agency_silent", reason, due.source if due else "")


def _about_the_hearing(facts: Facts, denial: Denial, today: date) -> Question:
    reason = f"The denial of {spell(denial.mailed)} was appealed"
    source = denial.deadlines[-1].source
    near = today + timedelta(facts.pack["desk.window_days"].value)
    if facts.ends is None or facts.ends > near:
        return Question("hearing_pending", reason, source)
    reason += f". The last covered day {'was' if facts.ends < today else 'is'} {spell(facts.ends)}"
    reason += ", and the household can apply again meanwhile"
    return Question("hearing_pending", reason, source, ("reapply",))
