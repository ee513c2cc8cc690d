"""A call to a household. It goes the same way whichever tool prompted it."""

from tests.benchmarks.year.world import accounts


def ring(home, number, today):
    """Returns wrong_number, voicemail or spoke, and what they said of each case."""
    if number != home.phone(today):
        return "wrong_number", []
    if not home.dice.chance(home.habits.answers_call, "answers", today):
        home.is_reminded("voicemail", today)
        return "voicemail", []
    home.is_reminded("talk", today)
    return "spoke", [accounts.by_the_household(x, today) for x in home.benefits]
