"""Where people live and whose they are, which only a funder asks."""

from tests.benchmarks.year import assumptions as a


class Resident:
    def __init__(self, dice):
        self.county = dice.pick(a.COUNTIES, "county")
        typed = (self.county, f"{self.county.lower()} county", self.county.upper())
        self.county_as_typed = self.county and dice.pick(typed, "as typed")


class Visitor(Resident):
    def __init__(self, dice):
        super().__init__(dice)
        income = dice.pick((*a.INCOMES, 4000), "income")
        self.answers = f"size=1&birth_date=1980-06-15&income={income}"
        self.times_screened = dice.pick((1, 2), "twice")


def visitors(dice, today):
    dice = dice.about("visitor", today)
    return [Visitor(dice)] if dice.chance(a.VISITOR) else []


def caseworker(home, today):
    first, second = a.CASEWORKERS
    hers = home.dice.chance(0.5, "caseworker")
    handed_over = today >= a.HANDOVER and home.dice.chance(0.5, "handed over")
    return first if hers and not handed_over else second
