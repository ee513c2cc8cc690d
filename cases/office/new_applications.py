"""What a household could apply for, by its record, and starting those that it picks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime

from django.db import transaction
from django.utils import timezone

from cases.ledger import applying, homes, roster, standing
from cases.ledger.actors import Actor
from cases.ledger.office_rules import pack_for
from cases.lib.refusal import Refusal
from cases.models import Enrollment, Household
from cases.office.unclaimed import screening
from cases.rules import applications
from cases.rules.estimates import budget, medicaid_screen, screens
from cases.rules.estimates.home import Home
from cases.rules.figures import Figures
from cases.rules.money import dollars
from cases.rules.pack import Pack

_SAYS = {
    True: "May qualify.",
    False: "Seems to be over the limit.",
    None: "Too little is known to tell.",
}


@dataclass(frozen=True)
class Option:
    program: str
    member: str
    title: str
    text: str
    likely: bool
    held: Enrollment | None  # an open case, beside which there can be no application

    @property
    def judged(self) -> bool:
        return self.text != _SAYS[None]

    @property
    def key(self) -> str:
        return f"{self.program}:{self.member}"


def options(household: Household, today: date) -> list[Option]:
    """None is ever left out for its estimate: only the agency decides."""
    listed, pack = roster.of(household, with_head=True), pack_for(household.site, household.state)
    home = homes.home(listed, today)
    figures = Figures(pack, today)
    found = [("snap", "", *_snap(home, pack))]
    for at, resident in enumerate(listed.residents):
        covers = medicaid_screen.coverage(home, home.people[at], figures) if home.people else None
        likely = None if covers is None else bool(covers)
        found.append(("medicaid", resident.person.name, _SAYS[likely], bool(likely)))
    likely = screens.liheap(home, home.certified, figures)
    found.append(("liheap", "", _SAYS[likely], bool(likely)))
    return [_option(household, pack, *each) for each in found]


def _option(
    household: Household, pack: Pack, program: str, member: str, text: str, likely: bool
) -> Option:
    row = applying.case_of(household, program, member)
    held = row if row.pk and not row.closed_on and (row.ends or row.applying_since) else None
    title = pack.program_name(program) + (f" for {member}" if member else "")
    return Option(program, member, title, text, likely, held)


def _snap(home: Home, pack: Pack) -> tuple[str, bool]:
    if not (home.people and home.pays):
        return _SAYS[None], False
    estimate = budget.snap(replace(home, certified=False), pack)
    if not estimate.eligible:
        return estimate.reason, False
    days = pack["snap.expedited_days"].value
    fast = {
        True: f" Expedited: it is due within {days} days of filing.",
        None: " It may be expedited: ask about cash and savings.",
        False: "",
    }[applications.passes_expedited_test(home, pack)]
    return f"May qualify, at about {dollars(estimate.benefit)} a month.{fast}", True


@transaction.atomic
def start(
    household: Household,
    keys: Sequence[str],
    *,
    actor: Actor,
    now: datetime,
    filed: date | None = None,
) -> list[Enrollment]:
    """`keys` are those of `options`."""
    standing.lock(household.pk)
    fresh = Household.objects.get(pk=household.pk)
    offered = {x.key: x for x in options(fresh, timezone.localdate(now))}
    if not keys:
        raise Refusal("Tick what they are applying for.")
    if not offered.keys() >= set(keys):
        raise Refusal("Not started: the household's people have changed. Look at the list again.")
    return [
        applying.start(fresh, x.program, x.member, actor=actor, now=now, filed=filed)
        for x in (offered[key] for key in keys)
    ]


@transaction.atomic
def start_from_tip(
    household: Household, key: str, *, actor: Actor, now: datetime
) -> list[Enrollment]:
    standing.lock(household.pk)
    rosters = screening.load(Household.objects.filter(pk=household.pk))
    tips = screening.tips(rosters, timezone.localdate(now))
    if not (tip := next((x for x in tips if x.key == key and x.program), None)):
        raise Refusal(
            "Not started: that has been applied for, or the household's record has changed."
        )
    members = tip.people if tip.program == "medicaid" else ("",)
    return [applying.start(household, tip.program, x, actor=actor, now=now) for x in members]
