"""Finding households."""

import re
from collections.abc import Iterable

from django.db.models import Q, QuerySet, Value
from django.db.models.functions import Replace

from cases.ledger.actors import Actor
from cases.lib.batches import batched
from cases.lib.refusal import Refusal
from cases.models import Decision, Enrollment, Household, Person, Site
from cases.models.households import fold


def by_code(code: str, actor: Actor, site: Site | None = None) -> Household:
    """An account's own site goes first. A command has none, so it must say which it means."""
    rows = Household.objects.visible_to(actor).filter(code=code).order_by("site")
    found = list(rows.filter(site=site) if site else rows)
    own = [x for x in found if actor.user and x.site_id == actor.user.site_id]
    if not found:
        where = f" at {site}" if site else ""
        raise Refusal(f'There is no household{where} with the id "{code}" (household_id).')
    if len(own or found) > 1:
        names = ", ".join(str(household.site) for household in found)
        raise Refusal(f'Several sites have a household with the id "{code}": {names}. Say which.')
    return (own or found)[0]


def search(households: QuerySet[Household], text: str) -> QuerySet[Household]:
    """By anyone's name, id, phone or case number, however they are typed."""
    text = text.replace("\x00", "").strip()[:100]
    is_number = re.fullmatch(r"[\d\s().+-]+", text)
    words = [re.sub(r"\D", "", text)] if is_number else fold(text).split()
    if not text:
        return households
    on_case = Q(case_number__icontains=text) | Q(unspaced__icontains=text.replace(" ", ""))
    if is_number and words[0]:
        on_case |= Q(case_number__contains=words[0])
    cases = Enrollment.objects.alias(unspaced=Replace("member", Value(" ")))
    found = Q(pk__in=cases.filter(on_case).values("household"))
    if not is_number:
        named = (Q(first_name__icontains=x) | Q(last_name__icontains=x) for x in text.split())
        found |= Q(pk__in=Person.objects.filter(*named).values("household"))
    if any(words):
        found |= Q(*(Q(search_text__contains=word) for word in words))
    return households.filter(found)


def worked_before(household_ids: Iterable[int]) -> set[int]:
    """Papers loaded before the first night wait for it, rather than draft after every page."""
    return {
        household
        for batch in batched(household_ids)
        for household in Decision.objects.filter(enrollment__household__in=batch).values_list(
            "enrollment__household", flat=True
        )
    }
