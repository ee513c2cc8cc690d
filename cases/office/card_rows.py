"""The queries behind a page of cards, each for `prepared.rows` with its `ids`."""

from datetime import date
from typing import Any

from django.db.models import QuerySet

from cases.ledger.prepared import IDS
from cases.messages import calls, chases
from cases.models import Chase, Contact, Decision, Enrollment, Household, Proposal
from cases.models.decisions import GIVEN, LIVE
from cases.models.readings import UNCHECKED


def homes() -> QuerySet[Household]:
    found = Household.objects.filter(pk__in=IDS)
    return found.only("site", "code", "first_name", "last_name", "phone", "state", "last_note")


def cases() -> QuerySet[Enrollment]:
    found = Enrollment.objects.filter(household__in=IDS).order_by("pk")
    return found.defer("ends_replaced", "spent_forms", "to_confirm", "monthly_benefit", "notes")


def to_call(today: date) -> QuerySet[Enrollment, int]:
    found = Enrollment.objects.filter(calls.is_due(today, IDS), household__in=IDS)
    return found.values_list("pk", flat=True)


def contacts(today: date) -> QuerySet[Contact]:
    return Contact.objects.filter(household__in=IDS, on=today, undone=False)


def papers() -> QuerySet[Proposal]:
    found = Proposal.objects.filter(document__household__in=IDS, state__in=UNCHECKED)
    return found.filter(document__withdrawn=False).select_related("document").order_by("pk")


def live() -> QuerySet[Decision]:
    """Of the enrollments with these ids."""
    return _decisions().filter(enrollment__in=IDS, state__in=LIVE)


def given() -> QuerySet[Decision]:
    """The answers with these ids."""
    return _decisions().filter(pk__in=IDS, state__in=GIVEN)


def _decisions() -> QuerySet[Decision]:
    asked = ("enrollment", "kind", "question", "choices", "packet__warnings", "packet__plain")
    answered = ("state", "choice", "answered_at", "answered_by", "left_office")
    return Decision.objects.select_related("packet").only(*asked, *answered)


def asks() -> QuerySet[Chase, Any]:
    """Of the enrollments with these ids."""
    going = chases.live().filter(enrollment__in=IDS)
    return going.values_list("enrollment", "reached", "news", "call")
