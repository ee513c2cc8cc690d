"""What a card adds for the caseworker. None of it ever stops a filing."""

from datetime import date

from cases.rules import agency, applications, days, deadlines, money, seasons
from cases.rules.days import spell
from cases.rules.facts import Facts, Paper
from cases.rules.money import dollars
from cases.rules.names import DOCUMENT_KINDS, SEASONAL, benefit_period
from cases.rules.obligations import closing_deadlines, form_filing
from cases.rules.pack import Rule
from cases.rules.slips import late_interview
from cases.rules.verdict import Verdict
from cases.rules.work import medicaid, positions


def at_stake(facts: Facts, today: date) -> str:
    if facts.benefit:
        return f"{dollars(facts.benefit)} {benefit_period(facts.program)}"
    if facts.program == "snap":
        most = money.most_snap(facts.size, today, facts.pack) if facts.size else None
        return f"Up to {dollars(most)} a month" if most else "Food benefits"
    return "Health coverage" if facts.program == "medicaid" else "Help with heat"


def advice(facts: Facts, verdict: Verdict, today: date) -> list[str]:
    beside = [_beside(x) for x in verdict.beside if x.at_risk]
    if verdict.matter:
        return beside
    notes = [
        _applying(facts, verdict, today),
        _exempt(facts, verdict, today),
        _reports_a_change(verdict),
        *beside,
        *_also_owed(verdict, today),
        _overdue(verdict, today),
        _report_day(verdict, today),
        _too_early(verdict, today),
        _late_loss(facts, verdict, today),
        _interview(facts, verdict, today),
        _appeal(facts, verdict, today),
        _appeal_beside(facts),
        _already_sent(facts, verdict),
        _over_limit(facts, verdict, today),
        _next_season(facts, verdict, today),
        _six_months(facts),
        "The end date is an estimate. Check it against a letter." if facts.estimated else "",
    ]
    return [note for note in notes if note]


def unfigured_pay(verdict: Verdict) -> list[tuple[str, Paper]]:
    """A warning for each paper that goes in as proof of income, and gives no monthly figure."""
    going = {paper.id for proof in verdict.proofs for paper in proof.papers}
    found = []
    for stream in (x for x in verdict.income.unfigured if x.papers[-1].id in going):
        paper, recorded = stream.papers[-1], verdict.income.recorded
        lacks = "how often it is paid" if paper.gross is not None else "its gross amount"
        whose = f"{stream.earner}'s" if stream.earner else "The"
        what = f"{whose} {DOCUMENT_KINDS[paper.kind].lower()} of {paper.dated:%m/%d/%Y}"
        old = f"the {dollars(recorded)} a month on record" if recorded else "the income"
        text = f"{what} lacks {lacks}, so {old} is not proved."
        found.append((text, paper))
    return found


def _beside(verdict: Verdict) -> str:
    assert verdict.question is not None
    if verdict.wait:
        return f"Also: {verdict.wait.text.lower()}, back on {spell(verdict.wait.until)}."
    by = f" Act by {spell(verdict.next.act_by)}." if verdict.next else ""
    first = verdict.gaps[0].text if verdict.gaps else verdict.question.reason
    return f"Next on this card: {first.rstrip('.')}.{by}"


def _applying(facts: Facts, verdict: Verdict, today: date) -> str:
    if facts.program != "snap" or not facts.first_application or verdict.denial:
        return ""
    filing = form_filing(facts)
    if due := applications.expedited_due(facts, filing):
        asked = verdict.question is not None and "expedited" in verdict.question.reason
        tense = "are" if today <= due.legal_date else "were"
        return (
            ""
            if asked and not verdict.wait
            else f"Expedited: benefits {tense} due by {spell(due.legal_date)}."
        )
    if filing:
        return ""
    note = "Benefits run from the day that it is filed."
    if applications.expedited(facts):
        return f"Expedited: due within {facts.pack['snap.expedited_days'].value} days. {note}"
    unsure = facts.home and applications.passes_expedited_test(facts.home, facts.pack) is None
    return note + " It may be expedited: ask about income and savings." * bool(unsure)


def _exempt(facts: Facts, verdict: Verdict, today: date) -> str:
    found = medicaid.exemption(facts, today) if verdict.exemption else None
    if found:
        return f"Exempt from the work rule: {found.reason}."
    begun = facts.whose and facts.pack.find("medicaid.work", today) and verdict.obligation
    if begun and not facts.expansion_adult and any(x.to_ask for x in positions.of(facts, today)):
        return "The work rule may cover them. Give the household's birth dates to find out."
    return ""


def _reports_a_change(verdict: Verdict) -> str:
    due = next((x for x in verdict.deadlines if x.kind == "report_change"), None)
    if not (due and verdict.changes):
        return ""
    return f"It also reports a change, due by {spell(due.legal_date)}. {verdict.changes[0]}."


def _also_owed(verdict: Verdict, today: date) -> list[str]:
    notes = []
    for owed in verdict.also_owed:
        ahead = [due.legal_date for due in owed.deadlines if due.legal_date >= today]
        notes.append(f"Also owed: the {owed.title}{f', by {spell(min(ahead))}' if ahead else ''}.")
    return notes


def _overdue(verdict: Verdict, today: date) -> str:
    """The card's own date is the next that can be met, which says nothing of one just missed."""
    owed = verdict.obligation
    if owed is None or (owed.benefits_stop and owed.benefits_stop < today):
        return ""
    if owed.kind == "proofs" and owed.letters and not owed.deadlines:
        return "The letter's due date is not on record. Look for it, and record the letter again."
    missed = {due.kind: due.legal_date for due in owed.deadlines if due.legal_date < today}
    if "proofs_due" in missed:
        return f"The proofs were due {spell(missed['proofs_due'])}."
    if "file_on_time" in missed:
        return f"The day to file on time, {spell(missed['file_on_time'])}, has passed."
    return ""


def _report_day(verdict: Verdict, today: date) -> str:
    """A report is due some days before benefits stop, and the card can show only one of the two."""
    owed = verdict.obligation
    if owed is None or owed.kind != "interim" or not owed.benefits_stop:
        return ""
    due, stop = owed.deadlines[0], owed.benefits_stop
    if today > stop:
        return ""
    if due.estimated:
        return f"The {owed.title} is due in {stop:%B}. Check the form for the day."
    if due.legal_date < today:
        was_due = f"The {owed.title} was due {spell(due.legal_date)}."
        return f"{was_due} Without it, benefits stop after {spell(stop)}."
    return ""


def _too_early(verdict: Verdict, today: date) -> str:
    owed = verdict.obligation
    if owed and owed.signed_from and today < owed.signed_from:
        return f"It does not count if it is signed before {spell(owed.signed_from)}."
    return ""


def _late_loss(facts: Facts, verdict: Verdict, today: date) -> str:
    """SNAP pays only from the day that the household does its last part."""
    owed, closing = verdict.obligation, closing_deadlines(facts)
    cure = verdict.denial and verdict.denial.state == "open" and verdict.denial.cure
    if owed and owed.benefits_stop and owed.last_day:
        verb, stop, last = "filed", owed.benefits_stop, owed.last_day
    elif closing and (cure or "interview_missed" in verdict.gap_kinds):
        verb, stop, last = "finished", closing[0].legal_date, closing[-1].legal_date
    else:
        return ""
    unchecked = verdict.wait is not None and verdict.wait.on == "check"
    if facts.program != "snap" or unchecked or not stop < today <= last:
        return ""
    length = days.month_end(today).day
    if not facts.benefit:
        most = money.most_snap(facts.size, today, facts.pack) if facts.size else None
        cost = f"up to {dollars(round(most / length))}" if most else "a day's benefits"
        return f"Each day's delay costs {cost}."
    kept = money.prorated(facts.benefit, today, facts.pack)
    return (
        f"If {verb} today, {today:%B} pays {dollars(kept)} of {dollars(facts.benefit)}. "
        f"Each day's delay costs about {dollars(round(facts.benefit / length))}."
    )


def _interview(facts: Facts, verdict: Verdict, today: date) -> str:
    state, due = verdict.interview.state, verdict.interview.due
    if verdict.denial:
        return ""
    if state == "scheduled" and due and (late := late_interview(facts, due.legal_date, today)):
        asked = verdict.question is not None and late in verdict.question.reason
        return "" if asked and not verdict.wait else f"{late}. Ask the agency for an earlier one."
    if state == "scheduled" and due and verdict.obligation:
        if due.legal_date >= today:
            return f"The interview is on {spell(due.legal_date)}."
        return f"The interview was set for {spell(due.legal_date)}. Record whether it took place."
    if state != "unscheduled" or not facts.ends or not form_filing(facts):
        return ""
    found = deadlines.renewal_deadlines(facts.program, facts.ends, facts.pack)
    ahead = [d.legal_date for d in found if d.kind == "interview" and d.legal_date >= today]
    return f"The agency should hold the interview by {spell(ahead[0])}." if ahead else ""


def _appeal(facts: Facts, verdict: Verdict, today: date) -> str:
    denial = agency.denial(facts)
    if denial is None or denial.state in ("won", "lost"):
        return ""
    keep, last = denial.keep_by, denial.deadlines[-1].legal_date
    notes = []
    if today <= last and (denial.state == "rescuing" or "denied_fixable" in verdict.gap_kinds):
        sooner = f", or by {spell(keep)} to keep benefits meanwhile" if today <= keep else ""
        notes.append(f"A hearing can be asked for until {spell(last)}{sooner}.")
    if facts.program == "snap" and denial.stands and not facts.first_application:
        notes.append("A hearing never extends an expired certification.")
    return " ".join(notes)


def _appeal_beside(facts: Facts) -> str:
    denial = agency.appeal_beside(facts)
    return f"The appeal of the denial of {spell(denial.mailed)} is still open." if denial else ""


def _already_sent(facts: Facts, verdict: Verdict) -> str:
    owed = verdict.obligation
    if owed is None or owed.kind != "proofs" or not form_filing(facts):
        return ""
    asked = max((x.dated for x in facts.letters if x.id in owed.letters), default=date.min)
    if any(x.papers and all(p.added < asked for p in x.papers) for x in verdict.proofs):
        return "The agency may have these papers already. Check that they are what it asks for."
    return ""


def limit_of(facts: Facts, today: date) -> tuple[int, str] | None:
    if not facts.size:
        return None
    return money.household_limit(
        facts.program, facts.size, today, facts.pack, facts.elderly_or_disabled
    )


def _over_limit(facts: Facts, verdict: Verdict, today: date) -> str:
    monthly = verdict.income.monthly or verdict.income.recorded
    found = limit_of(facts, today)
    if not monthly or not found or monthly <= found[0]:
        return ""
    note = (
        f"May be over the limit of {dollars(found[0])} a month for {facts.size} "
        "(confirm with the agency). File anyway."
    )
    if facts.program == "snap" and facts.elderly_or_disabled is None:
        age = facts.pack["snap.elderly_age"].value
        return f"{note} It does not apply if someone is {age} or older, or disabled."
    return note


def _next_season(facts: Facts, verdict: Verdict, today: date) -> str:
    rule = seasons.season_rule(facts.program, today, facts.pack)
    if rule is None or not verdict.obligation_key.startswith("form"):
        return ""
    closes = seasons.season(rule, today)[1]
    if today > closes:
        return _season_opens(rule, today)
    # While the card has a deadline of its own, a second one would only confuse.
    still_open = f"The season is open until {spell(closes)}{rule.caution(closes)}."
    return "" if verdict.next else still_open


def _season_opens(rule: Rule, today: date) -> str:
    opens = seasons.season(rule, today)[0]
    opens = opens.replace(year=opens.year + 1)
    return f"The next season opens {spell(opens)}{rule.caution(opens)}."


def _six_months(facts: Facts) -> str:
    if not (facts.expansion_adult and facts.ends):
        return ""
    rule = facts.pack.find(f"{facts.program}.expansion_months", facts.ends + days.DAY)
    return f"Renews every {rule.value} months from now on." if rule else ""


def why_coming_up(facts: Facts, today: date | None = None) -> str:
    """Its one date is the card's own: the end on record, or the season's close if sooner."""
    season = facts.ends and seasons.season_of(facts.program, facts.ends, facts.pack)
    if not (season and facts.ends):
        seasonal = facts.program in SEASONAL
        return (
            "It is time to apply again." if seasonal else "The renewal letter should be on its way."
        )
    rule = facts.pack.on(f"{facts.program}.season", facts.ends)
    if today and not season[0] <= today <= season[1]:
        return _season_opens(rule, today)
    by = days.on_or_before(min(facts.ends, season[1]), facts.pack)
    return f"The season is open: apply by {spell(by)}{rule.caution(by)}."
