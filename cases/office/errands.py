"""The bulk list: changes that can be reported, people to ask, months to log, and birthdays.

None has a deadline, so none makes a card. They are stored when a household is screened.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from django.db.models import QuerySet

from cases.ledger import casefile
from cases.ledger.actors import Actor
from cases.ledger.casefile import Case
from cases.ledger.offers import worth_reporting
from cases.models import Enrollment, Errand
from cases.rules import birthdays
from cases.rules.changes import duties
from cases.rules.work import positions

Kind = Errand.Kind
CHANGES = (Kind.WORTH, Kind.ROUTINE)


def listed(actor: Actor) -> QuerySet[Errand]:
    return Errand.objects.visible_to(actor).select_related("household")


def store(household_ids: Sequence[int], today: date) -> None:
    """Call with the households locked."""
    homes = defaultdict(list)
    rows = Enrollment.objects.filter(household__in=household_ids, closed_on=None).order_by("pk")
    for case in casefile.load(rows, today):
        homes[case.enrollment.household_id].append(case)
    Errand.objects.filter(household__in=household_ids).delete()
    Errand.objects.bulk_create(x for cases in homes.values() for x in of_household(cases))


def of_household(cases: Sequence[Case]) -> list[Errand]:
    """Not saved."""
    found = [*filter(None, map(_change, cases)), *_to_ask(cases), *coming(cases)]
    for errand in found:
        errand.household_id = cases[0].enrollment.household_id
    return found


def _change(case: Case) -> Errand | None:
    if not worth_reporting(case):
        return None
    found = [x for x in duties.weighed(case.facts, case.today) if x.level != duties.WAIT]
    return Errand(
        enrollment=case.enrollment,
        kind=Kind.WORTH if any(x.level == duties.WORTH for x in found) else Kind.ROUTINE,
        text=f"{case.enrollment.title}: {'. '.join(x.text for x in found)}.",
        monthly=sum(x.monthly for x in found),
        day=min(x.change.on for x in found),
    )


def _to_ask(cases: Sequence[Case]) -> Iterator[Errand]:
    """A line for the household, and not for each person: it takes one call."""
    placed = [x for case in cases for x in positions.of(case.facts, case.today)]
    unknown = any(
        x.facts.program == "snap" and positions.ages_unknown(x.facts, x.today) for x in cases
    )
    names = dict.fromkeys(x.who.name for x in placed if x.to_ask and x.who.born)
    unknown |= any(x.to_ask and not x.who.born for x in placed)
    said = ["Ask who lives there, and their birth dates."] * unknown
    said += [f"Ask about exemptions for {' and '.join(names)}."] * bool(names)
    undated = (
        x for case in cases for x in case.facts.people if x.member.pregnant and not x.pregnancy_ends
    )
    said += [f"Ask {name}'s due date." for name in dict.fromkeys(x.name for x in undated)]
    said += [f"{x.who.name}, {x.program}: {x.text}." for x in placed if x.short]
    if said:
        yield Errand(kind=Kind.SCREEN, text=" ".join(said))
    months: defaultdict[str, set[date]] = defaultdict(set)
    for each in placed:
        if each.unlogged:
            months[each.who.name].update(each.unlogged)
    if months:
        lines = (
            f"{name}: {', '.join(f'{x:%B}' for x in sorted(own))}." for name, own in months.items()
        )
        yield Errand(kind=Kind.HOURS, text=" ".join(lines), day=min(map(min, months.values())))


def coming(cases: Sequence[Case]) -> list[Errand]:
    open_cases = [x for x in cases if not x.facts.closed]
    found = {x for case in open_cases for x in birthdays.coming(case.facts, case.today)}
    return [
        Errand(kind=Kind.BIRTHDAY, text=f"{x.text}.", day=x.day)
        for x in sorted(found, key=lambda x: (x.day, x.text))
    ]
