"""Visitors whom a volunteer screens at the counter. None applies, so they cost her no time."""

from django.http import QueryDict
from django.utils import timezone

from cases.ledger import edits
from cases.models import Household
from cases.office import screenings
from cases.office.entry.screening_form import ScreeningForm


def screen(visitor, volunteer):
    who = {"actor": volunteer, "now": timezone.now()}
    household = Household(site=volunteer.site, first_name="Visitor", county=visitor.county_as_typed)
    form = ScreeningForm(QueryDict(visitor.answers), household)
    assert form.is_valid(), form.errors
    edits.save(household, [], **who)
    assert form.save(household, **who)
    for _ in range(visitor.times_screened):
        screenings.record(household, **who)
