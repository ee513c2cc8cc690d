"""How many of an office's households speak each language, and how many wait for one."""

from collections import Counter

from django.db.models import Count, QuerySet

from cases.lib.languages import language_code
from cases.messages import chases
from cases.messages.voice import as_worded, offered
from cases.models import Household, Site, Wording


def of(site: Site) -> Counter[str]:
    return _by_language(Household.objects.filter(site=site))


def waiting(site: Site) -> Counter[str]:
    """Those with an ask that could not go, in a language that no supervisor has decided about."""
    stuck = chases.live().filter(no_route=True).exclude(call="").values("enrollment__household")
    counts = _by_language(Household.objects.filter(site=site, pk__in=stuck))
    counts = Counter({code: count for code, count in counts.items() if offered(code)})
    for row in Wording.objects.filter(site=site, language__in=counts):
        if row.turned_on is not None or as_worded(row):
            del counts[row.language]
    return counts


def _by_language(households: QuerySet[Household]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for typed, count in households.order_by().values_list("language").annotate(Count("pk")):
        counts[language_code(typed)] += count
    return counts
