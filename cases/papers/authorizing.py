"""Recording a release or a designation, ending one early, and taking either back."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.db import transaction
from django.utils import timezone

from cases.ledger import authorities, changes, entries, standing
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.ledger.doubts import Unsure
from cases.ledger.entries import Act
from cases.lib.refusal import Refusal
from cases.models import Document, Entry, Household, Role
from cases.papers.storing import Details, file_under
from cases.rules import fold
from cases.rules.authority import KINDS, THE_OFFICE, Authority
from cases.rules.days import long_date
from cases.rules.names import PROGRAMS
from cases.rules.slips import LONG_AGO

FARTHEST = timedelta(days=600)  # most last a year


class Changed(Refusal):
    """What is on record is no longer what the person saw."""


@dataclass(frozen=True)
class Terms:
    kind: str
    programs: tuple[str, ...]
    signed_on: date
    ends_on: date | None = None
    who: str = THE_OFFICE

    def check(self, today: date) -> None:
        if self.kind not in KINDS or not self.programs or {*self.programs} - PROGRAMS.keys():
            raise Refusal("Choose what it is, and at least one program.")
        if self.signed_on > today:
            raise Refusal(f"{long_date(self.signed_on)} has not come yet. Check the year.")
        if self.ends_on and self.ends_on < self.signed_on:
            raise Refusal("It would end before it was signed. Check the year.")

    def slip(self, today: date) -> str:
        if self.signed_on < today - LONG_AGO:
            return f"{long_date(self.signed_on)} is over six months ago."
        if self.ends_on and not today <= self.ends_on <= today + FARTHEST:
            when = "has passed" if self.ends_on < today else "is well over a year away"
            return f"Its last day, {long_date(self.ends_on)}, {when}."
        return ""


def held_by(household: Household) -> list[Authority]:
    papers = list(household.documents.filter(withdrawn=False))
    return authorities.on_record(entries.record_of(household), papers)


def version(held: list[Authority]) -> str:
    return " ".join(f"{x.key}:{x.ending or ''}" for x in held) or "none"


@contextmanager
def _writing(household: Household, actor: Actor, now: datetime) -> Iterator[list[Authority]]:
    actor.require(Role.CASEWORKER, at=household.site_id)
    actor.require_person("Saying who may speak or sign for a household")
    with transaction.atomic():
        standing.lock(household.pk)
        if not Household.objects.filter(pk=household.pk).exists():
            raise Refusal("Not saved: that household is no longer on file.")
        yield held_by(household)
        standing.reassess([household.pk], now, rework=True)


def record(
    household: Household,
    terms: Terms,
    paper: Document | None = None,
    *,
    actor: Actor,
    now: datetime,
    seen: str | None = None,
    ask: bool = False,
    sure: bool = False,
) -> Authority:
    """`paper` is from `store_file`. The same terms again add nothing but their paper."""
    today = timezone.localdate(now)
    terms.check(today)
    who = THE_OFFICE if terms.who.casefold() == household.site.name.casefold() else terms.who
    programs = tuple(x for x in PROGRAMS if x in terms.programs)
    same = (terms.kind, who, programs, terms.signed_on, terms.ends_on)
    with _writing(household, actor, now) as held:
        recorded = (x for x in held if x.entry and x.ended_on != x.signed_on)
        twin = next((x for x in recorded if _terms(x) == same), None)
        if twin is None and seen not in (None, version(held)):
            raise _changed(household)
        if twin is None and ask and not sure and (slip := terms.slip(today)):
            raise Unsure(slip)
        if paper:
            details = Details(terms.kind, terms.signed_on, programs[0] * (len(programs) == 1))
            paper.added_at = now  # so that it is taken back with the entry
            paper, _ = file_under(household, paper, details, actor=actor, now=now)
        if twin is None:
            entry = Act(actor.name, now).entry(
                household,
                fold.AUTHORIZED,
                what=terms.kind,
                who=who,
                programs=programs,
                signed_on=terms.signed_on,
                ends_on=terms.ends_on,
                paper=paper.sha256 if paper else "",
            )
            entries.write(entry)
        key = twin.key if twin else f"entry-{entry.pk}"
        found = next(x for x in held_by(household) if x.key == key)
        if twin is None:
            _log(household, f"Recorded the {_in_words(found)}", actor, now)
    return found


def end(household: Household, key: str, on: date, *, actor: Actor, now: datetime) -> None:
    """From that day on, it counts for nothing."""
    with _writing(household, actor, now) as held:
        found = next((x for x in held if x.key == key), None)
        if found is None or found.ending:
            raise _changed(household)
        if not found.signed_on <= on <= min(timezone.localdate(now), found.last_day):
            raise Refusal(
                f"Not saved. Choose a day from {long_date(found.signed_on)}, when it was signed, "
                "to today, and no later than its last day."
            )
        entries.write(authorities.ending(household, found, on, Act(actor.name, now)))
        _log(household, f"Ended, on {long_date(on)}, the {_in_words(found)}", actor, now)


def take_back(household: Household, entry_id: int, *, actor: Actor, now: datetime) -> None:
    """A record or an ending, made by mistake."""
    with _writing(household, actor, now) as held:
        found = next((x for x in held if entry_id in (x.entry, x.ending)), None)
        if found is None:
            raise _changed(household)
        entries.retract(household, {"entries": [entry_id]}, Act(actor.name, now))
        what = "the end of the" if entry_id == found.ending else "the"
        text = f"Took back {what} {_in_words(found)}"
        if entry_id == found.entry and _withdraw_paper(household, found):
            text += ", and withdrew its paper"
        _log(household, text, actor, now)


def _withdraw_paper(household: Household, gone: Authority) -> bool:
    """Left by itself, it would name the office and never end. One that was here first stays."""
    entry = Entry.objects.get(pk=gone.entry or 0)
    in_use = [pk for x in held_by(household) if x.entry for pk in x.papers]
    own = household.documents.filter(pk__in=gone.papers, added_at__gte=entry.at)
    return bool(own.exclude(pk__in=in_use).update(withdrawn=True))


def _terms(x: Authority) -> tuple[object, ...]:
    return x.kind, x.who, x.programs, x.signed_on, x.ends_on


def _in_words(x: Authority) -> str:
    until = f", until {long_date(x.ends_on)}" if x.ends_on else ""
    given = f"{x.title.lower()} naming {x.who or 'this office'} for {x.program_names}"
    return f"{given}, signed {long_date(x.signed_on)}{until}"


def _log(household: Household, text: str, actor: Actor, now: datetime) -> None:
    log.record(household, "edited", text, actor=actor, now=now)


def _changed(household: Household) -> Changed:
    return Changed(f"Not saved: that has changed since you opened it. {changes.latest(household)}")
