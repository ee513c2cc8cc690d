"""A finished interview is an entry. What it changes is a proposal until a person accepts it."""

from cases.ledger import answers_on_record, roster
from cases.models import Household
from cases.rules import answers
from cases.rules.answers import Answers


def latest_answers(household: Household) -> Answers:
    """What a form or a sheet is filled from: the record, with any proposals laid over it."""
    return answers.read(answers_on_record.values(roster.current(household)))
