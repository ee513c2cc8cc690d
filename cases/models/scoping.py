"""The one place that decides whose rows a person may see."""

from typing import Protocol, Self, TypeVar

from django.apps import apps
from django.db import models
from django.db.models import Exists, OuterRef

M = TypeVar("M", bound=models.Model)


class Viewer(Protocol):
    @property
    def all_sites(self) -> bool: ...

    @property
    def site(self) -> models.Model: ...


class Scoped(models.QuerySet[M]):
    """For a model that names the way to its site in `SITE`."""

    def visible_to(self, actor: Viewer) -> Self:
        if actor.all_sites:
            return self.all()
        way: str = getattr(self.model, "SITE")  # noqa: B009
        if not way.endswith("household__site"):
            return self.filter(**{way: actor.site.pk})
        # Given a join, SQLite starts from every household of the site, however few rows are wanted.
        homes = apps.get_model("cases.Household").objects.filter(site=actor.site.pk)
        return self.filter(Exists(homes.filter(pk=OuterRef(way.removesuffix("__site")))))


class Standing(models.Manager[M]):
    """Leaves out what the ledger has retracted, whose rows are kept."""

    def get_queryset(self) -> Scoped[M]:
        return Scoped[M](self.model, using=self._db).filter(retracted=False)

    def all(self) -> Scoped[M]:
        return self.get_queryset()

    def visible_to(self, actor: Viewer) -> Scoped[M]:
        return self.get_queryset().visible_to(actor)
