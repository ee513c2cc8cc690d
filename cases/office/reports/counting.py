"""What counts, and counts once, in one household's history. It asks the database nothing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta, tzinfo

from cases.models import Renewal
from cases.office.reports.histories import CaseHistory, Filed, Heard, History, Line
from cases.rules import applications, fold

SCREENING, APPLICATION, RECERTIFICATION = "screening", "application", "recertification"
INTERIM, SENT_AGAIN, APPROVAL, DENIAL = "interim_report", "sent_again", "approval", "denial"
CLOSURE = "closure"  # no service, but the Reports page counts it
# What a form is, or an outcome is about. The other two are RECERTIFICATION and INTERIM.
FIRST_APPLICATION, APPLIED_AGAIN = "first_application", "applied_again"
OFFICE, HOUSEHOLD, SPREADSHEET, UNKNOWN = "office", "household", "spreadsheet", "unknown"

Outcome = Renewal.Outcome
OF_AN_APPLICATION = (Outcome.APPROVED, Outcome.NOT_APPROVED, Outcome.WITHDRAWN)
_SOURCES = {fold.SHEET: SPREADSHEET, fold.LETTER: "letter", fold.PERSON: "person"}
_ONE_FORM = timedelta(150)  # from a renewal's letter to its last chance
_ONE_REPORT = _ONE_DENIAL = timedelta(100)
_ON_BOTH_RECORDS = timedelta(45)  # one form, noted on two records that were then merged


@dataclass(slots=True)
class Event:
    id: str
    kind: str
    day: date
    at: datetime  # when it was recorded
    program: str
    enrollment: int | None
    outcome: str
    about: str = ""
    filed_by: str = UNKNOWN
    source: str = "person"
    recorder: str = ""
    worker: str = ""  # whose work it was, if it was the office's
    subject: int | None = None  # the record that it was written on, if its entry says
    period: int = 0  # the entry that settled it
    attempt: int = 0  # the answer that began its application
    answer: int = 0
    due: date | None = None  # an interim report's
    repeats: bool = False  # its period had a form already
    renewal: Renewal | None = None  # how its period ended


def events(home: History, zone: tzinfo) -> list[Event]:
    found = [*_screenings(home, zone)]
    for case in home.cases:
        if case.filings or case.periods or case.heard or any(map(_applies, case.lines)):
            found += _Case(case, zone).events()
    return sorted(found, key=lambda x: (x.day, x.at, x.id))


def _screenings(home: History, zone: tzinfo) -> Iterator[Event]:
    """One a month for each program, with what was last found on its day."""
    found: dict[tuple[str, date], Event] = {}
    for line in (x for x in home.lines if x.screened):
        day = line.at.astimezone(zone).date()
        for program, outcome in (line.screened or {})["found"].items():
            said = (f"screening-{line.id}-{program}", SCREENING, day, line.at, program, None)
            new = Event(*said, outcome, filed_by=OFFICE, worker=line.actor, subject=line.subject)
            first = found.setdefault((program, day.replace(day=1)), new)
            if first.day == day:
                first.outcome, first.at = outcome, line.at
    yield from found.values()


def _applies(line: Line) -> bool:
    return bool(line.claims.get("applied_on"))


class _Case:
    def __init__(self, case: CaseHistory, zone: tzinfo) -> None:
        self.case, self.zone = case, zone
        self.record = fold.fold(case.lines, case.id)
        self.lines = {line.id: line for line in case.lines}
        self.heard = [x for x in case.heard if x.id not in self.record.retracted[x.table]]
        self.merged = any(line.subject != case.id for line in case.lines)
        self.periods = {x.entry_id: x for x in case.periods if x.entry_id}
        self.settler = {
            (table, pk): line.id
            for line in reversed(self.record.entries)
            if line.kind != fold.RETRACTED
            for table, keys in line.names.items()
            for pk in keys
        }

    def events(self) -> list[Event]:
        sent = [*self._stated(), *map(self._filing, self.case.filings)]
        sent += self._known_by_its_period(sent)
        sent.sort(key=lambda x: (x.at, x.answer))
        endings = list(self._endings(sent))
        return [*self._once_each(sent), *endings, *self._denials(sent, endings)]

    def _event(self, key: str, kind: str, day: date, at: datetime, outcome: str) -> Event:
        return Event(key, kind, day, at, self.case.program, self.case.id, outcome)

    def _day(self, at: datetime) -> date:
        return at.astimezone(self.zone).date()

    def _start_of(self, day: date) -> datetime:
        return datetime.combine(day, time(), self.zone)

    def _form(self, key: str, day: date, at: datetime, period: int, attempt: int) -> Event:
        form = self._event(key, APPLICATION if attempt else RECERTIFICATION, day, at, "filed")
        form.period, form.attempt, form.renewal = period, attempt, self.periods.get(period)
        if form.renewal:
            first = form.renewal.outcome in OF_AN_APPLICATION
        else:
            first = attempt == applications.BEGUN or not self.record.sure.get("ends")
        form.about = (FIRST_APPLICATION if first else APPLIED_AGAIN) if attempt else RECERTIFICATION
        return form

    def _filing(self, filed: Filed) -> Event:
        kind, _, key = filed.obligation.partition(":")
        period, head = self.settler.get(("answers", filed.id), 0), key.partition(".")[0]
        attempt = int(head) if kind == "form" and head.lstrip("-").isdigit() else 0
        form = self._form(f"filing-{filed.id}", filed.on, filed.at, period, attempt)
        if kind == "interim":
            form.kind = form.about = INTERIM
            form.due = date.fromisoformat(key) if key[:1].isdigit() else None
        form.answer, form.recorder = filed.id, filed.by
        theirs = filed.how == "themselves"
        form.filed_by, form.worker = (HOUSEHOLD, "") if theirs else (OFFICE, filed.by)
        return form

    def _stated(self) -> Iterator[Event]:
        """Applications that had gone in when the counter or a sheet first told of them."""
        pending: dict[int, tuple[Line, str]] = {}
        for line in self.record.entries:
            told, day = pending.get(line.subject), line.claims.get("applied_on")
            if line.id in self.periods or line.claims.get("applying_since", "") is None:
                if told:
                    yield self._application(*pending.pop(line.subject), line.id)
            elif day:
                pending[line.subject] = (told[0] if told else line, day)
            elif "applied_on" in line.claims:  # it never arrived
                pending.pop(line.subject, None)
        yield from (self._application(line, day, 0) for line, day in pending.values())

    def _application(self, line: Line, day: str, period: int) -> Event:
        if line.source == fold.MERGE:
            line = next(x for x in self.case.lines if x.claims.get("applied_on") == day)
        on, begun = date.fromisoformat(day), applications.BEGUN
        form = self._told(self._form(f"application-{line.id}", on, line.at, period, begun), line)
        form.filed_by = SPREADSHEET if line.source == fold.SHEET else HOUSEHOLD
        return form

    def _told(self, event: Event, line: Line | None) -> Event:
        event.source = _SOURCES.get(line.source, UNKNOWN) if line else UNKNOWN
        if line:
            event.subject = line.subject
            event.recorder = line.actor if line.source in (fold.PERSON, fold.LETTER) else ""
        return event

    def _known_by_its_period(self, sent: list[Event]) -> list[Event]:
        """A period from before the ledger may know of a form that no entry ties to it."""
        days, found = {x.day for x in sent}, []
        for period in self.case.periods:
            if period.filed_on and period.filed_on not in days:
                key, ended = period.entry_id or 0, period.outcome in OF_AN_APPLICATION
                if any(x.period == key and x.kind != INTERIM for x in sent):
                    continue
                on, attempt = period.filed_on, applications.BEGUN if ended else 0
                form = self._form(f"form-{_key(period)}", on, self._start_of(on), key, attempt)
                form.renewal = period
                found.append(self._told(form, None))
        return found

    def _once_each(self, sent: list[Event]) -> Iterator[Event]:
        """The first of a form counts. The office's sending it after someone else is listed too."""
        counted: list[Event] = []
        ours: set[str] = set()
        for form in sent:
            first = next((x for x in reversed(counted) if self._same(x, form)), None)
            if first is None:
                form.repeats = any(x.period == form.period and x.kind != INTERIM for x in counted)
                counted.append(form)
                yield form
            elif form.filed_by == OFFICE and first.id not in ours:
                yield replace(form, kind=SENT_AGAIN)
            if form.filed_by == OFFICE:
                ours.add((first or form).id)

    def _same(self, first: Event, form: Event) -> bool:
        if first.kind != form.kind:
            return False
        apart = abs((first.due or first.day) - (form.due or form.day))
        if form.kind == INTERIM:
            return apart <= _ONE_REPORT
        if (first.period, first.attempt) == (form.period, form.attempt):
            return apart <= _ONE_FORM
        return self.merged and apart <= _ON_BOTH_RECORDS

    def _endings(self, sent: list[Event]) -> Iterator[Event]:
        seen: dict[tuple[str, date | None], Event] = {}
        for period in self.case.periods:
            line = self.lines.get(period.entry_id)
            at = line.at if line else self._start_of(period.decided_on)
            kind = APPROVAL if period.outcome in (Outcome.APPROVED, Outcome.RENEWED) else CLOSURE
            key = f"{kind}-{_key(period)}"
            event = self._told(self._event(key, kind, period.decided_on, at, period.outcome), line)
            event.renewal = period
            if kind == APPROVAL and self._day(at) != event.day:  # an upgrade wrote its entry
                event.at, event.recorder = datetime.combine(event.day, time.max, self.zone), ""
            if period.reason == Renewal.BY_WORD:
                event.source = "household"
            twin = seen.setdefault((period.outcome, period.next_ends or period.ends), event)
            if twin.subject != event.subject and self.merged:
                continue
            forms = self._answered([x for x in sent if x.renewal is period], event)
            first = period.outcome in OF_AN_APPLICATION
            yield _credit(event, forms, FIRST_APPLICATION if first else RECERTIFICATION)

    def _denials(self, sent: list[Event], endings: list[Event]) -> Iterator[Event]:
        """A letter and a click tell of one denial, unless the household tried again in between."""
        tries = [x.at for x in self.heard if x.what != "denied" and x.at]
        fresh = [(at, self._day(at)) for at in tries]
        fresh += [(x.at, x.day) for x in (*sent, *endings) if x.kind in (APPLICATION, APPROVAL)]
        last: tuple[datetime, date] | None = None
        told = sorted(map(self._denial, (x for x in self.heard if x.what == "denied")), key=_when)
        for event, dated in told:
            if last and abs(dated - last[1]) <= _ONE_DENIAL:
                after, before = last[0], event.at
                if not any(after <= at <= before and day <= dated for at, day in fresh):
                    continue
            last = event.at, dated
            own = [x for x in sent if x.period == event.period and x.at <= event.at]
            forms = self._answered(own, event)
            decided = self.periods.get(event.period)
            applying = decided.outcome in OF_AN_APPLICATION if decided else self._applying()
            yield _credit(event, forms, FIRST_APPLICATION if applying else "")

    def _answered(self, sent: list[Event], outcome: Event) -> list[Event]:
        """The forms that it can be the answer to: none from before they began to apply again."""
        again = [x.id for x in self.heard if x.what == "reapply" and x.at and x.at <= outcome.at]
        settled = self.settler.get(("answers", latest := max(again, default=0)), 0)
        since = latest if any(x.period == settled for x in sent) else 0
        return [x for x in sent if x.kind != INTERIM and (not since or x.answer > since)]

    def _applying(self) -> bool:
        return bool(self.record.values.get("applying_since"))

    def _denial(self, heard: Heard) -> tuple[Event, date]:
        at = heard.at or self._start_of(heard.dated or date.min)
        source = "letter" if heard.table == "letters" else "person"
        event = self._event(f"denial-{source}-{heard.id}", DENIAL, self._day(at), at, "denied")
        event.source, event.recorder = source, heard.by
        event.period = self.settler.get((heard.table, heard.id), 0)
        return event, heard.dated or event.day


def _key(period: Renewal) -> str:
    """Its entry's, since the row itself is made again by an undo of an undo."""
    return str(period.entry_id or f"r{period.pk}")


def _when(told: tuple[Event, date]) -> tuple[datetime, str]:
    return told[0].at, told[0].id


def _credit(outcome: Event, forms: list[Event], about: str) -> Event:
    """An outcome belongs to whoever filed the last form before it, and first to the office."""
    if not forms:
        outcome.about = about
        outcome.filed_by = SPREADSHEET if outcome.source == SPREADSHEET else UNKNOWN
        return outcome
    own = [x for x in forms if (x.kind, x.attempt) == (forms[-1].kind, forms[-1].attempt)]
    form = next((x for x in own if x.filed_by == OFFICE), own[0])
    outcome.about, outcome.filed_by, outcome.worker = form.about, form.filed_by, form.worker
    return outcome
