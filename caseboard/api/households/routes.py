from typing import Any

from django.http import HttpRequest
from ninja import Query, Router

from caseboard.api import access, lanes, reads
from caseboard.api.households import items, shapes, writing
from caseboard.api.households.shapes import Saved
from caseboard.api.paging import Page, Paging
from cases.imports.sync.sent import Sent
from cases.lib.values import tidy
from cases.models import Enrollment, Household, Person

router = Router(tags=["households"])


@router.get("/households", response=Page[shapes.Household])
def list_households(request: HttpRequest, asked: Query[Paging]) -> Any:
    """Each with its enrollments and people. A change to any of those is a change to it."""
    lanes.catch_up()
    return items.HOUSEHOLDS.page(request, asked, Household.objects.all())


@router.post("/households", response={200: Saved, 201: Saved})
def save_household(request: HttpRequest, given: shapes.HouseholdIn) -> Any:
    """Adds or updates one, by its `household_id`. Sending the same again changes nothing."""
    return writing.alone(writing.add_or_update(request, [given]))


@router.post("/batch/households", response=shapes.SavedBatch)
def save_households(request: HttpRequest, given: shapes.Batch) -> Any:
    """The same for many. One that is refused stops no other, so look at each `result`."""
    saved = writing.add_or_update(request, given.items)
    return {"items": saved, "count": len(saved), "refused": sum(bool(x["errors"]) for x in saved)}


@router.get("/households/{path:household_id}", response=shapes.Household)
def read_household(request: HttpRequest, household_id: str, site: str = "") -> Any:
    """Percent-encode the id."""
    home = access.household(request, household_id, site)
    lanes.catch_up(home.enrollments.all())
    reads.of_a_household(home, access.actor(request))
    if not (found := items.households([home.pk])):
        raise Household.DoesNotExist
    return found[0]


@router.patch("/households/{path:household_id}", response=Saved)
def change_household(request: HttpRequest, household_id: str, given: shapes.HouseholdChange) -> Any:
    """Updates one that is on file."""
    home = access.household(request, household_id, given.site)
    item = writing.as_sent(tidy(household_id), home.site, given)
    item.means_blanks = True
    return writing.update(request, item)


@router.get("/people", response=Page[shapes.Person])
def list_people(request: HttpRequest, asked: Query[Paging]) -> Any:
    return items.PEOPLE.page(request, asked, Person.objects.all())


@router.post("/people", response=Saved)
def save_person(request: HttpRequest, given: shapes.OnePerson) -> Any:
    """Adds or updates one person, in a household that is on file."""
    item = _about(request, given)
    item.people = [given.model_dump(exclude_unset=True)]
    return writing.update(request, item, "people.0.")


@router.get("/enrollments", response=Page[shapes.Enrollment])
def list_enrollments(request: HttpRequest, asked: Query[Paging]) -> Any:
    lanes.catch_up()
    return items.ENROLLMENTS.page(request, asked, Enrollment.objects.all())


@router.post("/enrollments", response=Saved)
def save_enrollment(request: HttpRequest, given: shapes.OneEnrollment) -> Any:
    """Adds or updates one enrollment, of a household that is on file."""
    item = _about(request, given)
    item.enrollments = [given.model_dump(exclude_unset=True)]
    return writing.update(request, item, "enrollments.0.")


def _about(request: HttpRequest, given: shapes.Addressed) -> Sent:
    home = access.household(request, given.household_id, given.site)
    return Sent(given.household_id, home.site, version=given.version)
