"""Which site, county and caseworker a household had when something was recorded."""

import re
from collections import Counter
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from django.db.models import Count

from cases.ledger import sites
from cases.models import Caseworker, Household, Site
from cases.office.reports.counting import Event
from cases.office.reports.histories import History
from cases.rules import fold

_SUFFIX = re.compile(r"[\s,]+(county|parish|co|cnty)\.?$", re.IGNORECASE)
_A_TYPO = 0.85  # how alike two counties' names are, if the second only puts the first right


class Place(NamedTuple):
    site_id: int
    site: str
    county: str
    caseworker: str
    code: str  # its id at that site


class Places:
    def __init__(self) -> None:
        self.sites = {site.pk: name for site, name in sites.labels(Site.objects.all()).items()}
        # By the account's name, as what they filed is, or one person would be two.
        self.workers = {x.pk: str(x.user or x) for x in Caseworker.objects.select_related("user")}
        self.counties = _spellings()

    def of(self, home: History, event: Event) -> Place:
        subject = _record_written_on(home, event)
        lines = [x for x in fold.fold(home.lines, subject).entries if x.subject == subject]
        # Its first entry also stands for the time before it.
        past = max(1, sum(line.at <= event.at for line in lines))
        then: dict[str, Any] = {} if lines else home.now
        for line in lines[:past]:
            then |= line.claims
        county = then.get("county", "")
        later = [x.claims["county"] for x in lines[past:] if x.claims.get("county")]
        for name in later or [home.now["county"]]:
            if county and not _alike(_key(county), _key(name)):
                break
            county = name
        site = then["site_id"] if then.get("site_id") in self.sites else home.now["site_id"]
        worker = self.workers.get(then.get("caseworker_id", 0), "")
        code = home.code if site == home.now["site_id"] else then.get("code", home.code)
        return Place(site, self.sites.get(site, ""), self.county(county), worker, code)

    def county(self, typed: str) -> str:
        return self.counties.setdefault(_key(typed), _tidy(typed))


def _record_written_on(home: History, event: Event) -> int:
    if not home.written:
        return home.id
    if event.enrollment is None:
        return event.subject or home.id
    then = [(case, record) for at, case, record in home.written if at == event.at]
    own = [record for case, record in then if case == (event.subject or event.enrollment)]
    return next(iter(own or [record for _, record in then]), home.id)


def _tidy(typed: str) -> str:
    name = _SUFFIX.sub("", " ".join(typed.split()))
    return name.title() if name.islower() or name.isupper() else name


def _key(typed: str) -> str:
    return "".join(filter(str.isalnum, _tidy(typed).casefold()))


def _alike(first: str, second: str) -> bool:
    return first == second or SequenceMatcher(None, first, second).ratio() >= _A_TYPO


def _spellings() -> dict[str, str]:
    """The office's most usual one for each county."""
    uses: Counter[str] = Counter()
    for typed, count in Household.objects.values_list("county").annotate(count=Count("pk")):
        uses[_tidy(typed)] += count
    return {_key(name): name for name in sorted(uses, key=lambda x: (uses[x], x))} | {"": ""}
