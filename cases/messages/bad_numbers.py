"""Numbers that are on a household's record, but that must not be texted."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from cases.ledger import entries, phones, standing
from cases.ledger.entries import Act
from cases.models import BadNumber, Household

WRONG = "It is a wrong number"


def why_bad(household: Household, phone: str) -> str:
    marked = BadNumber.objects.filter(household=household, phone=phone)
    return marked.values_list("why", flat=True).first() or ""


def can_call(household: str = "") -> Q:
    """For a filter: it has a number that is not a stranger's. `household` is the way to it."""
    phone = f"{household}__phone" if household else "phone"
    marked = BadNumber.objects.filter(household=OuterRef(household or "pk"), phone=OuterRef(phone))
    return Q(~Exists(marked.filter(wrong=True)), **{f"{phone}__gt": ""})


def is_callable(household: Household) -> bool:
    return Household.objects.filter(can_call(), pk=household.pk).exists()


def owners(phone: str) -> QuerySet[Household]:
    """The households that have this number, but for those where it proved to be a stranger's."""
    strangers = BadNumber.objects.filter(phone=phone, wrong=True).values("household")
    return Household.objects.filter(phone=phone).exclude(pk__in=strangers).order_by("pk")


def wrong_number(household: Household, act: Act) -> None:
    """Whoever has that number never agreed to texts. Call with the household locked."""
    marks = {"wrong": True, "why": WRONG}
    BadNumber.objects.update_or_create(household=household, phone=household.phone, defaults=marks)
    entries.state(household, {"text_consent": None}, act)
    phones.let_go([household.pk], WRONG, act.at)


def right_after_all(household: Household) -> None:
    BadNumber.objects.filter(household=household, phone=household.phone, wrong=True).delete()


def undeliverable(phone: str, why: str) -> None:
    """The carrier says that no text will ever arrive, for whichever household has the number."""
    with transaction.atomic():
        sharing = list(owners(phone))
        standing.lock(*(household.pk for household in sharing))
        for household in sharing:
            BadNumber.objects.get_or_create(household=household, phone=phone, defaults={"why": why})


def in_service(phone: str) -> None:
    """A text came from it. A prepaid phone is out of service only until it is topped up."""
    BadNumber.objects.filter(phone=phone, wrong=False).delete()
