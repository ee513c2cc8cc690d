"""The dates that the rules fix, each with the day to act by and its citation."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from cases.rules import days, report_months
from cases.rules.names import DEADLINE_KINDS
from cases.rules.pack import Pack, Rule
from cases.rules.seasons import season, season_of, season_rule
from cases.rules.words import say


@dataclass(frozen=True)
class Deadline:
    kind: str
    legal_date: date
    act_by: date
    source: str
    estimated: bool = False
    title: str = ""  # in the state's own words, where it has any

    @property
    def label(self) -> str:
        label = say(self.title or DEADLINE_KINDS[self.kind])
        return say("{what} (estimate)", what=label) if self.estimated else label


@dataclass(frozen=True)
class Interim:
    due: Deadline
    signed_from: date
    benefits_stop: date
    last_chance: Deadline
    cutoff: Deadline | None = None  # the day that benefits stop, when it is due before then


def deadline(kind: str, legal_date: date, source: str, pack: Pack) -> Deadline:
    title = ""
    if kind == "interim_report":
        title = say("{report:capital} due", report=say(pack.report_name))
    return Deadline(kind, legal_date, days.on_or_before(legal_date, pack), source, title=title)


def _after(kind: str, start: date, rule: Rule, pack: Pack) -> Deadline:
    return deadline(kind, start + timedelta(rule.value), rule.cite(start), pack)


def renewal_deadlines(program: str, ends: date, pack: Pack) -> list[Deadline]:
    found = []
    if (open_days := season_of(program, ends, pack)) and open_days[1] < ends:
        source = pack.on(f"{program}.season", ends).cite(open_days[1])
        found.append(deadline("season_closes", open_days[1], source, pack))
    if rule := pack.find(f"{program}.file_day", ends):
        day = min(days.in_month(ends, 0, rule.value), ends)
        found.append(deadline("file_on_time", day, rule.cite(ends), pack))
    if rule := pack.find(f"{program}.interview_days", ends):
        found.append(deadline("interview", ends - timedelta(rule.value), rule.cite(ends), pack))
    found.append(deadline("coverage_ends", ends, pack.on(f"{program}.ends", ends).cite(ends), pack))
    if rule := pack.find(f"{program}.late_days", ends):
        found.append(_after("last_chance", ends, rule, pack))
    return found


def interim_reports(
    program: str, starts: date | None, ends: date, pack: Pack, lost_status_on: date | None = None
) -> list[Interim]:
    if program != "snap" or starts is None:
        return []
    months = report_months.owed(starts, ends, pack, lost_status_on)
    return [_interim(days.in_month(starts, n - 1), why, terms, pack) for n, why, terms in months]


def _interim(stop: date, why: Rule, terms: report_months.Terms, pack: Pack) -> Interim:
    source = why.cite(stop)
    if terms.day is None:
        source += ". No due day is known, so the month's first day is an estimate"
    elif why.origin != terms.rule.origin:
        source += f". The day is the usual report's: {terms.rule.cite(stop)}"
    due = deadline("interim_report", days.in_month(stop, 0, terms.day or 1), source, pack)
    late, cutoff = pack.on("snap.interim_late", stop), None
    if "days" in late.value:
        last = stop + timedelta(late.value["days"])
        if due.legal_date < stop:
            cutoff = deadline("interim_report", stop, why.cite(stop), pack)
            title = say("Last day for the {report}", report=say(pack.report_name))
            cutoff = replace(cutoff, title=title)
    else:
        months_on = max(1, late.value["first_business_day_of_month"] - terms.month)
        last = days.on_or_after(days.in_month(stop, months_on, 1), pack)
    return Interim(
        due=replace(due, estimated=terms.day is None),
        signed_from=days.in_month(stop, -terms.lead, 1),
        benefits_stop=stop,
        last_chance=deadline("last_chance", last, late.cite(stop), pack),
        cutoff=cutoff,
    )


def all_deadlines(program: str, ends: date, starts: date | None, pack: Pack) -> list[Deadline]:
    interims = [report.due for report in interim_reports(program, starts, ends, pack)]
    return interims + renewal_deadlines(program, ends, pack)


def proof_window(program: str, requested: date, pack: Pack) -> Deadline | None:
    rule = pack.find(f"{program}.proof_days", requested)
    return _after("proofs_due", requested, rule, pack) if rule else None


def work_notice_received(dated: date, pack: Pack) -> date:
    return dated + timedelta(pack.on("medicaid.work_notice", dated).value["mail_days"])


def work_notice_due(dated: date, pack: Pack) -> Deadline:
    rule = pack.on("medicaid.work_notice", dated)
    # The day of receipt is day 1.
    last = work_notice_received(dated, pack) + timedelta(rule.value["days"] - 1)
    return deadline("proofs_due", last, rule.cite(dated), pack)


def hearing_deadlines(mailed: date, pack: Pack, program: str = "snap") -> list[Deadline]:
    found = []
    for kind, key in (("keep_benefits", "keep_benefits_days"), ("request_hearing", "request_days")):
        rule = pack.on(f"{program}.{key}", mailed)
        day = mailed + timedelta(rule.value)
        if (rolls := pack.find(f"{program}.{kind}_rolls_forward", mailed)) and rolls.value:
            day = days.on_or_after(day, pack)
        found.append(deadline(kind, day, rule.cite(mailed), pack))
    return found


def agency_deadline(program: str, filed: date, ends: date | None, pack: Pack) -> Deadline | None:
    """A renewal filed on time is decided by its end; any other within the agency's own days."""
    rule = pack.find(f"{program}.decision_days", filed)
    if rule is None:
        return None
    timely = pack.find(f"{program}.decided_by_end", filed)
    if ends and timely and filed <= renewal_deadlines(program, ends, pack)[0].legal_date:
        return deadline("agency_decision", ends, timely.cite(filed), pack)
    return _after("agency_decision", filed, rule, pack)


def next_end(program: str, ends: date | None, today: date, pack: Pack, expansion: bool) -> date:
    """A suggestion for the form that records an approval; the letter's own date wins."""
    start = ends if ends and ends > today - timedelta(120) else today
    if rule := season_rule(program, latest := max(start, today), pack):
        return season(rule, days.in_month(latest, 12, latest.day))[1]
    shorter = pack.find(f"{program}.expansion_months", start + days.DAY) if expansion else None
    return days.in_month(start, (shorter or pack.on(f"{program}.months", start)).value)
