"""Who gets a morning message, and about which households."""

from dataclasses import dataclass, replace
from datetime import date

from django.db.models import Q, QuerySet

from cases.models import Caseworker, Enrollment, Role, Site, User

DEFAULT_HOUR = 7


@dataclass(frozen=True)
class Reader:
    key: str
    name: str
    to: str
    hour: int
    site: Site
    caseworkers: frozenset[int | None]  # whose households; None stands for those with nobody

    @property
    def enrollments(self) -> QuerySet[Enrollment]:
        theirs = Q(household__caseworker__in=self.caseworkers - {None})
        if None in self.caseworkers:
            theirs |= Q(household__caseworker=None)
        return Enrollment.objects.filter(theirs, household__site=self.site)


def email_of(worker: Caseworker) -> str:
    """Someone whose account was closed hears no more about households."""
    if worker.user and not worker.user.is_active:
        return ""
    return worker.email or (worker.user.email if worker.user else "")


def _accounts(site: Site) -> list[User]:
    return list(site.users.filter(is_active=True).exclude(email="").order_by("pk"))


def directors(site: Site) -> list[User]:
    return [user for user in _accounts(site) if user.is_at_least(Role.SUPERVISOR)]


def _is_here(worker: Caseworker, today: date) -> bool:
    away = worker.away_until is not None and worker.away_until >= today
    return not away and (worker.user is None or worker.user.is_active)


def _shares(workers: list[Caseworker], today: date) -> dict[Caseworker, frozenset[int | None]]:
    """Those who are here, each with their own caseload and any that they cover."""
    here = [worker for worker in workers if _is_here(worker, today)]
    away = [worker for worker in workers if worker not in here]
    return {
        worker: frozenset([worker.pk, *(x.pk for x in away if x.covered_by_id == worker.pk)])
        for worker in here
    }


def _rest(workers: list[Caseworker], readers: list[Reader]) -> frozenset[int | None]:
    everyone = frozenset([None, *(worker.pk for worker in workers)])
    return everyone.difference(*(reader.caseworkers for reader in readers))


def by_email(site: Site, today: date) -> list[Reader]:
    """Households that would reach nobody go to the supervisors or, with none, to the other
    caseworker accounts. One address gets one message."""
    workers = list(site.caseworkers.select_related("user"))
    readers = [
        Reader(f"caseworker:{x.pk}", x.name, email_of(x), x.digest_hour, site, share)
        for x, share in _shares(workers, today).items()
        if email_of(x)
    ]
    # Someone who became a caseworker only to cover for another still hears of the rest.
    rest, linked = _rest(workers, readers), {x.user_id for x in workers if x.households.exists()}
    others = [x for x in _accounts(site) if x.is_at_least(Role.CASEWORKER) and x.pk not in linked]
    readers += [
        Reader(f"user:{user.pk}", str(user), user.email, DEFAULT_HOUR, site, rest)
        for user in directors(site) or others
    ]
    merged: dict[str, Reader] = {}
    for reader in readers:
        first = merged.get(reader.to.casefold(), reader)
        both = first.caseworkers | reader.caseworkers
        merged[reader.to.casefold()] = replace(first, caseworkers=both)
    return list(merged.values())


def by_chat(site: Site, today: date) -> list[Reader]:
    workers = list(site.caseworkers.select_related("user"))
    readers = [
        Reader(f"caseworker:{x.pk}", x.name, "", x.digest_hour, site, share)
        for x, share in _shares(workers, today).items()
    ]
    rest = _rest(workers, readers)
    return [*readers, Reader(f"site:{site.pk}", site.name, "", DEFAULT_HOUR, site, rest)]
