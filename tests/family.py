"""A household's people, entered through the real service."""

from datetime import date
from decimal import Decimal

from django.utils import timezone

from cases.ledger import people, roster
from cases.ledger.actors import Actor
from cases.models import Household
from cases.models.people import new_key
from cases.rules.facts import Earning


def listed(home):
    return roster.of(Household.objects.get(pk=home.pk), with_head=True)


def person(home, name, born=None, *, actor=None, pay=None, gone=False, **values):
    """Adds or changes whoever has this name. `pay` is dollars a month by source."""
    known = listed(home).named(name)
    first, _, last = name.partition(" ")
    values = ({} if known else {"first_name": first, "last_name": last}) | values
    values |= {"birth_date": date.fromisoformat(born)} if born else {}
    incomes = pay and [Earning(Decimal(x), source=source) for source, x in pay.items()]
    change = people.Change(known.person.key if known else new_key(), values, incomes, gone)
    people.save(home, [change], actor=actor or Actor.operator(), now=timezone.now())


def costs(home, *, actor=None, **values):
    values = {name: Decimal(x) if isinstance(x, int) else x for name, x in values.items()}
    people.save(home, [], values, actor=actor or Actor.operator(), now=timezone.now())


def summary(home):
    """Each one's name, with their incomes and the number of their Medicaid cases."""
    return {
        x.person.name: ({row.source: row.monthly for row in x.incomes}, len(x.cases))
        for x in listed(home).residents
    }
