"""How many of an office's households speak each language, and how many wait for one."""

from collections import Counter
from collections.abc import Iterable

from django.db.models import Count, QuerySet

from cases.ledger import prepared
from cases.lib.languages import language_code
from cases.messages import chases
from cases.messages.voice import as_worded, offered
from cases.models import Household, Site, Wording


def of(site: Site) -> Counter[str]:
    return _by_code(_by_language(Household.objects.filter(site=site)))


def waiting(site: Site) -> Counter[str]:
    """Those with an ask that could not go, in a language that no supervisor has decided about."""
    counts = _by_code(prepared.rows(_stuck, site.pk))
    counts = Counter({code: count for code, count in counts.items() if offered(code)})
    for row in Wording.objects.filter(site=site, language__in=counts) if counts else ():
        if row.turned_on is not None or as_worded(row):
            del counts[row.language]
    return counts


def sites_waiting() -> list[int]:
    """Where `waiting` may find any."""
    return prepared.rows(_sites_stuck)


def _sites_stuck() -> QuerySet[Household, int]:
    return _with_no_route().order_by().values_list("site", flat=True).distinct()


def _with_no_route() -> QuerySet[Household]:
    stuck = chases.live().filter(no_route=True).exclude(call="").values("enrollment__household")
    return Household.objects.filter(pk__in=stuck)


def _stuck(site: int) -> QuerySet[Household, tuple[str, int]]:
    return _by_language(_with_no_route().filter(site=site))


def _by_language(households: QuerySet[Household]) -> QuerySet[Household, tuple[str, int]]:
    return households.order_by().values_list("language").annotate(Count("pk"))


def _by_code(found: Iterable[tuple[str, int]]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for typed, count in found:
        counts[language_code(typed)] += count
    return counts
