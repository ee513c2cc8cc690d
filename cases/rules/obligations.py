"""What a household still owes the agency in this period: the form, a report, later proofs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from operator import attrgetter

from cases.rules import applications, seasons
from cases.rules import deadlines as dates
from cases.rules.deadlines import Deadline, Interim, deadline
from cases.rules.facts import FILING_CHOICES, Answer, Facts, Letter
from cases.rules.letters import (
    asks,
    is_answered,
    printed,
    proofs_due,
    unanswered,
    unsettled_shutoffs,
)
from cases.rules.pack import Rule
from cases.rules.words import say

_LEGAL_DATE = attrgetter("legal_date")
_AROUND = timedelta(62)  # a letter this near to a report's month is about that report


@dataclass(frozen=True)
class Obligation:
    """`key` ties answers, packets and filings to it, so none of them counts for another."""

    key: str
    title: str
    deadlines: tuple[Deadline, ...] = ()
    needs: tuple[str, ...] = ()
    signed_from: date | None = None  # None: needs no signature
    letters: tuple[int, ...] = ()
    asked_for: bool = False  # owed now, however far off its dates are
    benefits_stop: date | None = None
    last_day: date | None = None
    under_work_rule: bool = False  # Medicaid's: it must show hours, income or an exemption

    @property
    def kind(self) -> str:
        return self.key.partition(":")[0]

    def opens(self, window: int) -> date:
        """The first day on which it puts the case at risk."""
        if self.asked_for or not self.deadlines:
            return date.min
        return min(d.act_by for d in self.deadlines) - timedelta(window)


def form_filing(facts: Facts) -> Answer | None:
    return next((a for a in reversed(facts.filings) if a.obligation.startswith("form")), None)


def decision_due(facts: Facts) -> Deadline | None:
    """The agency's own deadline, once the form is in."""
    filing = form_filing(facts)
    if filing is None:
        return None
    ends = None if facts.last("reapply") else facts.ends
    return dates.agency_deadline(facts.program, filing.on, ends, facts.pack)


def is_on_time(facts: Facts, filed_on: date) -> bool | None:
    """By the letter's date if it gave one, else the rule's. None when there is no end date."""
    if facts.ends is None:
        return None
    printed = [x.due for x in facts.confirmed("renewal") if x.due and not x.asks]
    computed = dates.renewal_deadlines(facts.program, facts.ends, facts.pack)[0].legal_date
    return not facts.last("reapply") and filed_on <= (printed[-1] if printed else computed)


def first_form(facts: Facts) -> tuple[Answer, bool | None] | None:
    """The period's first form and whether it was on time, whatever has happened since."""
    first = next(
        (a for a in facts.answers if a.choice in FILING_CHOICES and a.about == "form"),
        None,
    )
    if first is None:
        return None
    then = facts.without(*(a.id for a in facts.answers if a.id > first.id))
    return first, is_on_time(then, first.on)


def letter_day(facts: Facts) -> date | None:
    """The day from which the renewal letter is expected, or the season takes applications."""
    if facts.ends is None:
        return None
    expected = facts.ends - timedelta(facts.pack["desk.letter_days"].value)
    season = seasons.season_of(facts.program, facts.ends, facts.pack)
    return min(expected, season[0]) if season else expected


def owed(facts: Facts, today: date) -> list[Obligation]:
    """Every unmet obligation, whether or not it is near."""
    form, filing = renewal_form(facts), form_filing(facts)
    if form and form.opens(facts.pack["desk.window_days"].value) <= today:
        letters = unanswered(facts, "renewal", "proofs", "work")
        asking = [x for x in letters if asks(x) and x.id not in form.letters]
        found = [_with_letters(facts, form, asking), _interim_open_on(facts, today)]
        return [x for x in (*found, *_energy(facts)) if x]
    interim = _interim_open_on(facts, filing.on) if filing else _interim(facts)
    return [x for x in (interim, _later_proofs(facts), *_energy(facts), form) if x]


def _interim_open_on(facts: Facts, day: date) -> Obligation | None:
    """A renewal replaces a report whose time had run out, but not one that is still to come."""
    interim = None if facts.last("reapply") else _interim(facts)
    return interim if interim and any(d.legal_date >= day for d in interim.deadlines) else None


def _distinct(needs: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(needs))


def _with_letters(facts: Facts, base: Obligation, letters: list[Letter]) -> Obligation:
    """Adds what these letters ask for, and by when."""
    if not letters:
        return base
    return replace(
        base,
        deadlines=(*base.deadlines, *(due for x in letters for due in proofs_due(facts, x))),
        needs=_distinct([*base.needs, *(need for x in letters for need in asks(x))]),
        letters=(*base.letters, *(x.id for x in letters)),
        asked_for=True,
        under_work_rule=base.under_work_rule or any("work_hours" in asks(x) for x in letters),
    )


def _cycle_deadlines(facts: Facts) -> list[Deadline]:
    if facts.ends is None or facts.last("reapply"):
        return []
    found = dates.renewal_deadlines(facts.program, facts.ends, facts.pack)
    # The computed interview date is the agency's duty, not the household's.
    return [
        d
        for d in found
        if d.kind != "interview" and (d.kind != "season_closes" or facts.known_since <= d.act_by)
    ]


def closing_deadlines(facts: Facts) -> tuple[Deadline, ...]:
    return tuple(d for d in _cycle_deadlines(facts) if d.kind in ("coverage_ends", "last_chance"))


def last_to_file(facts: Facts) -> Deadline | None:
    """After it, a form that never arrived cannot be sent again."""
    found = _cycle_deadlines(facts)
    season = [d for d in found if d.kind == "season_closes"]
    return next(iter(season or found[-1:]), None)


def renewal_form(facts: Facts) -> Obligation | None:
    if facts.closed:
        return None
    filing, fresh = form_filing(facts), facts.last("reapply")
    letters = unanswered(facts, "renewal")
    if filing:
        # A renewal letter written after the filing means that the agency does not have it.
        letters = [x for x in letters if not x.asks and x.dated > filing.on]
        if not letters and not _in_mid_cycle(facts, filing):
            return None
    found = _cycle_deadlines(facts)
    if by_letter := [d for x in letters if not x.asks for d in printed(facts, "file_on_time", x)]:
        found = [by_letter[-1], *(d for d in found if d.kind != "file_on_time")]
    closing = closing_deadlines(facts)
    if fresh and facts.first_application and not found:
        found = [applications.apply_by(facts, fresh.on)]
    form = Obligation(
        key=f"form:{fresh.id if fresh else 0}.{filing.id if filing else 0}",
        title=say("new application") if fresh else say("renewal"),
        deadlines=tuple(found),
        needs=_assumed(facts, letters),
        signed_from=date.min,
        asked_for=fresh is not None,
        benefits_stop=facts.ends if closing else None,
        last_day=closing[-1].legal_date if closing else None,
        under_work_rule=_work_rule(facts, letters) is not None,
    )
    return _with_letters(facts, form, letters)


def _in_mid_cycle(facts: Facts, filing: Answer) -> bool:
    """A form sent this long before the end answered something else: the renewal is still owed."""
    expected = letter_day(facts)
    if facts.ends is None or expected is None or facts.last("reapply"):
        return False
    return filing.on < min(expected, facts.ends - timedelta(facts.pack["fresh.signed_form"].value))


def _assumed(facts: Facts, letters: list[Letter]) -> tuple[str, ...]:
    # A letter recorded with no list of proofs has not said that none is needed.
    needs = tuple(facts.pack[f"{facts.program}.needs"].value)
    needs = applications.needs(facts) if facts.first_application else needs
    needs = () if any(x.asks for x in letters) else needs
    if (work := _work_rule(facts, letters)) and not facts.work_exemption:
        if sum(row.monthly for row in facts.earnings) < work.value["or_income"]:
            return (*needs, "work_hours")
        return _distinct([*needs, "income"])
    return needs


def _work_rule(facts: Facts, letters: list[Letter]) -> Rule | None:
    fresh = facts.last("reapply")
    begun = letters[0].dated if letters else fresh.on if fresh else letter_day(facts)
    if begun is None or not facts.expansion_adult:
        return None
    return facts.pack.find(f"{facts.program}.work", begun)


def interims(facts: Facts) -> list[Interim]:
    if facts.ends is None:
        return []
    return dates.interim_reports(
        facts.program, facts.starts, facts.ends, facts.pack, facts.lost_status_on
    )


def _interims_made(facts: Facts) -> list[Answer]:
    return [a for a in facts.filings if a.obligation.startswith("interim")]


def interim_letters(facts: Facts) -> list[Letter]:
    """Those that still ask for a report."""
    made = _interims_made(facts)
    return [x for x in unanswered(facts, "interim") if not any(_old_news(x, a) for a in made)]


def _interim(facts: Facts) -> Obligation | None:
    reports, made = interims(facts), _interims_made(facts)
    if letters := interim_letters(facts):
        return _interim_by_letter(facts, letters, reports)
    presumed = facts.known_since - timedelta(facts.pack["desk.presume_interim_days"].value)
    for report in reports:
        owed = _report(facts, report)
        sent = any(a.obligation == owed.key or a.on >= report.signed_from for a in made)
        can_be_saved = report.last_chance.legal_date >= facts.known_since
        if (can_be_saved or report.due.legal_date >= presumed) and not sent:
            return owed
    return None


def _old_news(letter: Letter, report: Answer) -> bool:
    """It came before the report went in. What a household sent by itself, we cannot know."""
    return report.on >= letter.dated and not (letter.asks and report.choice == "filed_themselves")


def _report(facts: Facts, report: Interim) -> Obligation:
    return Obligation(
        key=f"interim:{report.benefits_stop if report.due.estimated else report.due.legal_date}",
        title=facts.pack.report_name,
        deadlines=tuple(filter(None, [report.due, report.cutoff, report.last_chance])),
        needs=("income",),
        signed_from=report.signed_from,
        benefits_stop=report.benefits_stop,
        last_day=report.last_chance.legal_date,
    )


def _interim_by_letter(facts: Facts, letters: list[Letter], reports: list[Interim]) -> Obligation:
    letter, name = letters[-1], facts.pack.report_name
    near = [
        r
        for r in reports
        if r.due.legal_date - _AROUND <= letter.dated <= r.benefits_stop + _AROUND
    ]
    base = _report(facts, near[0]) if near else Obligation("", name, signed_from=date.min)
    due = printed(facts, "interim_report", letter)
    # The letter's day replaces the computed one, and the month's end unless that is later.
    later = [d for d in base.deadlines[1:-1] if letter.due and d.legal_date > letter.due]
    return replace(
        base,
        key=f"interim:letter {letters[0].id}",
        deadlines=(*due, *later, *base.deadlines[-1:]) if due else base.deadlines,
        needs=_distinct(need for x in letters for need in x.asks) or ("income",),
        letters=tuple(x.id for x in letters),
        asked_for=True,
    )


def outstanding(facts: Facts) -> tuple[str, ...]:
    """Proofs promised with a filing stay owed until proofs, or a new form, go in."""
    needs: list[str] = []
    for filing in facts.filings:
        if filing.obligation.startswith(("form", "proofs")):
            needs = []
        needs += filing.outstanding
    return _distinct(needs)


def _later_proofs(facts: Facts) -> Obligation | None:
    letters, promised = unanswered(facts, "proofs", "work"), outstanding(facts)
    if form_filing(facts):
        letters += [x for x in unanswered(facts, "renewal") if x.asks]
    if not letters and not promised:
        return None
    still_due = [
        due
        for letter in facts.letters
        if is_answered(facts, letter) and set(asks(letter)) & set(promised)
        for due in proofs_due(facts, letter)
    ]
    base = Obligation(
        key=f"proofs:{facts.filings[-1].id if facts.filings else 0}",
        title=say("proofs"),
        deadlines=(*still_due, *(closing_deadlines(facts) if form_filing(facts) else ())),
        needs=promised,
        asked_for=True,
        under_work_rule="work_hours" in promised,
    )
    proofs = _with_letters(facts, base, letters)
    if not (lost := if_unfinished(facts, [d for d in proofs.deadlines if d.kind == "proofs_due"])):
        return proofs
    stop, last = lost
    found = tuple(dict.fromkeys([*proofs.deadlines, last]))
    return replace(proofs, deadlines=found, benefits_stop=stop.legal_date, last_day=last.legal_date)


def if_unfinished(facts: Facts, asked: Sequence[Deadline] = ()) -> tuple[Deadline, Deadline] | None:
    """When a filed renewal with a step undone stops benefits, and when it can no longer be saved.

    `asked` are the dates that the agency set for the step. With none, only a benefit that expires
    by itself is lost: any other filing stands until the agency decides it.
    """
    closing = closing_deadlines(facts) if form_filing(facts) else ()
    if not (closing and (asked or facts.pack.find(f"{facts.program}.expires"))):
        return None
    later = asked or filter(None, [decision_due(facts)])
    stop, last = [closing[0], *asked], [closing[-1], *later]
    return max(stop, key=_LEGAL_DATE), max(last, key=_LEGAL_DATE)


def _energy(facts: Facts) -> list[Obligation]:
    found = []
    if letters := [x for x in unsettled_shutoffs(facts) if not is_answered(facts, x)]:
        letter = letters[-1]
        winter = in_winter(facts, letter)
        found.append(
            Obligation(
                key=f"shutoff:{letter.id}",
                title=say("Winter Crisis application") if winter else say("crisis application"),
                # Gas and power each send their own, and the earlier one must not be hidden.
                deadlines=tuple(d for x in letters for d in printed(facts, "shutoff", x)),
                needs=_distinct(["income", "utility_bill", *letter.asks]),
                signed_from=date.min,
                letters=tuple(x.id for x in letters),
                asked_for=True,
            )
        )
    if facts.pipp_reverify_on:
        rule = facts.pack.find("liheap.pipp")
        source = rule.cite(facts.pipp_reverify_on) if rule else "The date on record"
        due = deadline("pipp_reverify", facts.pipp_reverify_on, source, facts.pack)
        key = f"pipp:{due.legal_date}"
        if not any(filing.obligation == key for filing in facts.filings):
            found.append(Obligation(key, say("PIPP reverification"), (due,), ("income",)))
    return found


def in_winter(facts: Facts, letter: Letter) -> bool:
    day = letter.due or letter.dated
    rule = facts.pack.find("liheap.winter_crisis", day)
    return rule is not None and day <= seasons.season(rule, day)[1]
