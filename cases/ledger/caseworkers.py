"""Which account is which of a caseload's caseworkers. Either may come first."""

from django.db.models import Q, QuerySet

from cases.ledger.actors import Actor
from cases.lib.refusal import Refusal
from cases.models import Caseworker, Role, Site, User


def key(name: str) -> str:
    return "".join(name.casefold().split())


def _first(name: str) -> str:
    return key("".join(name.split()[:1]))


def link_by_name(site: Site, name: str) -> None:
    """Call it when an account or a caseworker gets this name. Between namesakes it does nothing."""
    seeing = User.objects.filter(Q(site=site) | Q(all_sites=True), is_active=True)
    for form in (key, _first) if key(name) else ():
        workers = [x for x in site.caseworkers.all() if form(x.name) == form(name)]
        named = [x for x in seeing if form(x.get_full_name()) == form(name)]
        users = [x for x in named if x.site_id == site.pk] or named
        if len(workers) != 1 or len(users) != 1 or of(users[0]):
            continue
        # Many sheets give only a first name. Two surnames that differ are two people.
        if key(workers[0].name) in (key(users[0].get_full_name()), _first(name)):
            Caseworker.objects.filter(pk=workers[0].pk, user=None).update(user=users[0])


def of(user: User) -> Caseworker | None:
    return Caseworker.objects.filter(user=user.pk).first() if user.pk else None


def may_be(user: User, worker: Caseworker) -> bool:
    """The morning message follows the link, so it must not name households that they cannot see."""
    return Actor.of(user).all_sites or user.site_id == worker.site_id


def link(user: User, worker: Caseworker | None) -> None:
    """Call it in a transaction."""
    if worker and not may_be(user, worker):
        raise Refusal(f"{worker} is a caseworker at {worker.site}, which {user} cannot see.")
    Caseworker.objects.filter(user=user).update(user=None)
    if worker and not Caseworker.objects.filter(pk=worker.pk, user=None).update(user=user):
        raise Refusal(f"{worker} is linked to another account. Unlink that one first.")


def without_a_caseload(site: Site) -> QuerySet[User]:
    deciding = site.users.filter(is_active=True).exclude(role=Role.VOLUNTEER)
    return deciding.filter(caseworker=None).order_by("first_name", "last_name", "username")


def start_for(user: User) -> Caseworker:
    """Theirs, made in their name if they have none. It never takes a namesake's cases."""
    if worker := of(user):
        return worker
    taken = {key(x.name) for x in user.site.caseworkers.all()}
    others = user.site.users.filter(is_active=True).exclude(pk=user.pk)
    taken |= {key(other.get_full_name()) for other in others}
    name = " ".join(str(user).split())[:200]
    if key(name) in taken:
        name = f"{name[:45]} ({user.username})"
    if key(name) in taken:
        raise Refusal(f"There is a caseworker called {name}. Link them on the People page.")
    return Caseworker.objects.get_or_create(user=user, defaults={"site": user.site, "name": name})[
        0
    ]
