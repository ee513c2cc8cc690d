"""A household moves to a partner pantry, the old sheet comes again, and it moves back."""

from django.db import transaction

from cases.ledger import edits
from cases.ledger.actors import Actor
from cases.models import Household, Site
from cases.office.retention import holdings


def _move(office, pk, site):
    home = Household.objects.get(pk=pk)
    home.site = site
    edits.save(home, ["site"], actor=Actor.operator(), now=office.now)
    for rows in (x for x in holdings.rows(home) if hasattr(x.model, "site")):
        assert not rows.exclude(site=site), rows.model


@transaction.atomic
def move_and_come_back(office):
    """The other acts are one site's, so it does not stay away, nor does the partner stay."""
    pk, partner = office.a_case().household_id, Site.objects.create(name="Partner")
    office.say(pk)
    here = office.import_sheet(dry_run=True)
    _move(office, pk, partner)
    away = office.import_sheet(dry_run=True)
    if not (here.errors or here.questions):
        assert away.households_created <= here.households_created
    _move(office, pk, office.dana.site)
    partner.delete()
    back = office.import_sheet(dry_run=True)
    assert (back.counts(), back.errors) == (here.counts(), here.errors)
