"""Whose a file is: each site has a folder of its name. With one site, every file is its own."""

import re
from collections import Counter

from cases.models import Site


def by_name() -> dict[str, Site]:
    """Two sites of one name are told apart by their numbers."""
    sites = list(Site.objects.order_by("pk")) or [Site.first()]
    names = [_allowed(site.name) or "Site" for site in sites]
    used = Counter(name.casefold() for name in names)
    return {
        name if used[name.casefold()] == 1 else f"{name} ({site.pk})": site
        for name, site in zip(names, sites, strict=True)
    }


def _allowed(name: str) -> str:
    """On every system that may share the folder."""
    return " ".join(re.sub(r'[<>:"/\\|?*\x00-\x1f]', " ", name).split())[:60].strip(". ")
