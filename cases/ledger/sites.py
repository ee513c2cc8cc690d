"""The sites that someone sees, by names that tell them apart."""

from collections import Counter
from collections.abc import Iterable

from cases.ledger.actors import Actor
from cases.lib.refusal import Refusal
from cases.models import Site


def key(name: str) -> str:
    return " ".join(name.casefold().split())


def labels(sites: Iterable[Site]) -> dict[Site, str]:
    """In the order of their names. Two of one name each get their number."""
    sites = sorted(sites, key=lambda site: (key(site.name), site.pk))
    uses = Counter(key(site.name) for site in sites)
    return {x: x.name if uses[key(x.name)] == 1 else f"{x.name} ({x.pk})" for x in sites}


def several(actor: Actor) -> dict[Site, str]:
    """Their labels, or nothing for someone who sees only one."""
    found = labels(Site.objects.all()) if actor.all_sites else {}
    return found if len(found) > 1 else {}


def named(name: str | None, actor: Actor) -> Site | None:
    """By its name or number."""
    if not name:
        return None
    seen = labels(Site.objects.visible_to(actor))
    found = [site for site, label in seen.items() if key(name) in (key(label), str(site.pk))]
    if len(found) != 1:
        known = ", ".join(f"{site.pk} ({site})" for site in sorted(seen, key=lambda x: x.pk))
        raise Refusal(f'"{name}" is not the name of one site. Use one of: {known}.')
    return found[0]


def lock(*ids: int) -> None:
    """Before any household of theirs."""
    list(Site.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk"))
