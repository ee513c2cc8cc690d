"""The household as its papers show it, so that a packet's budget starts from its own stubs."""

from collections import defaultdict
from dataclasses import replace

from cases.rules.estimates.home import Home, Pay
from cases.rules.facts import Facts
from cases.rules.income import Income


def proved_home(facts: Facts, income: Income) -> Home | None:
    """Where the papers give no monthly figure, the record stands."""
    home = facts.home
    if home is None or income.monthly is None:
        return home
    # Whose pay it is matters: a pupil's is left out, and SSI marks a disability.
    by_key = {x.key: at for at, x in enumerate(facts.people)}
    by_pay = {pay: at for at, member in enumerate(home.people) for pay in member.incomes}
    pays: dict[int | None, list[Pay]] = defaultdict(list)
    for stream in income.streams:
        whose = by_key.get(stream.papers[-1].person)
        if whose is None and stream.on_record:
            whose = by_pay.get(Pay(stream.on_record[0].source, stream.on_record[0].monthly))
        pays[whose] += [Pay(row.source, row.monthly) for row in stream.rows]
    for pay in (Pay(row.source, row.monthly) for row in income.unproved):
        pays[by_pay.get(pay)].append(pay)
    people = tuple(replace(x, incomes=tuple(pays[at])) for at, x in enumerate(home.people))
    return replace(home, people=people, incomes=tuple(pays[None]))
