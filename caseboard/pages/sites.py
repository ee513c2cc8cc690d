"""Choosing a site on a page. Someone who sees only one is offered nothing."""

from django import forms
from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from caseboard.pages.access import actor
from cases.ledger import prepared, sites
from cases.models import Site


def _every_site() -> QuerySet[Site]:
    return Site.objects.all()


def offered(request: HttpRequest) -> dict[Site, str]:
    """As `sites.several`, asked once for a request."""
    kept = vars(request)
    if "sites_offered" not in kept:
        who = actor(request)
        found = sites.labels(prepared.rows(_every_site)) if who.all_sites else {}
        for own in (site for site in found if who.user and site.pk == who.user.site_id):
            assert who.user
            who.user.site = own  # which the page would otherwise ask for, so this costs no query
        kept["sites_offered"] = found if len(found) > 1 else {}
    labels: dict[Site, str] = kept["sites_offered"]
    return labels


def _asked(request: HttpRequest) -> str:
    return request.POST.get("site") or request.GET.get("site", "")


def chosen(request: HttpRequest) -> Site | None:
    """For a list, which is every site's unless one is asked for."""
    return next((site for site in offered(request) if str(site.pk) == _asked(request)), None)


def chosen_or_own(request: HttpRequest) -> Site:
    """For what is always one site's. A site that is not on offer is never taken for her own."""
    site = chosen(request) or actor(request).site
    if offered(request) and _asked(request) not in ("", str(site.pk)):
        raise Http404
    return site


def query(request: HttpRequest, site: Site) -> dict[str, int]:
    """For an address that stays with this site."""
    return {"site": site.pk} if offered(request) else {}


def name_of(site_id: int, request: HttpRequest) -> str:
    """A template filter. It is blank where there is no other site to mistake it for."""
    return offered(request).get(Site(pk=site_id), "")


def add_field(
    form: forms.BaseForm, request: HttpRequest, help_text: str = "", initial: Site | None = None
) -> None:
    """First on the form. `chosen_or_own` reads it."""
    if choices := [(site.pk, label) for site, label in offered(request).items()]:
        form.fields["site"] = forms.ChoiceField(
            choices=choices,
            initial=(initial or chosen_or_own(request)).pk,
            required=False,
            help_text=help_text,
        )
        form.order_fields(["site"])
