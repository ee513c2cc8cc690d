"""The admin follows the same roles and sites as the pages, and audits what it changes."""

from typing import Any

from django.contrib import admin
from django.db.models import Field, Model, QuerySet
from django.forms import ModelForm
from django.http import HttpRequest
from django.utils import timezone

from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.models import Role, Site, User


def actor(request: HttpRequest) -> Actor:
    assert isinstance(request.user, User)
    return Actor.of(request.user)


def in_sight(model: type[Model], request: HttpRequest) -> QuerySet[Any]:
    """A model that names no site is for those who see every site."""
    rows, who = model._default_manager.all(), actor(request)
    if who.all_sites:
        return rows
    path = getattr(model, "SITE", None)
    return rows.filter(**{path: who.site.pk}) if path else rows.none()


class Scoping(admin.options.BaseModelAdmin[Any]):
    role = Role.SUPERVISOR

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows = in_sight(self.model, request)
        return rows.order_by(*self.ordering) if self.ordering else rows

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        kwargs["queryset"] = in_sight(db_field.related_model, request)
        if db_field.related_model is Site:
            kwargs["initial"] = actor(request).site.pk
        return super().formfield_for_foreignkey(db_field, request, **kwargs)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_authenticated and actor(request).may(self.role)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission


class ScopedAdmin(Scoping, admin.ModelAdmin[Any]):
    show_full_result_count = False

    def save_model(
        self, request: HttpRequest, obj: Any, form: ModelForm[Any], change: bool
    ) -> None:
        super().save_model(request, obj, form, change)
        self._audit(request, "Changed" if change else "Added", obj, fields=form.changed_data)

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self._audit(request, "Removed", obj)
        super().delete_model(request, obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for row in queryset:
            self.delete_model(request, row)

    def _audit(self, request: HttpRequest, did: str, row: Model, **data: Any) -> None:
        text = f"{did} {row._meta.verbose_name}: {row}"
        log.record(None, "settings", text, actor=actor(request), now=timezone.now(), **data)

    def _forget(self, *args: Any, **kwargs: Any) -> None:
        """Django's own history would keep households' names where erasure cannot reach them."""

    log_addition = log_change = log_deletions = _forget  # type: ignore[assignment]


class NoDeleting(Scoping):
    """Cases are closed and papers withdrawn. Only erasing a household removes anything."""

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ReadOnly(NoDeleting):
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class VisibleChoices(admin.RelatedFieldListFilter):
    """A filter that lists only this site's rows."""

    def field_choices(self, field: Field[Any, Any], request: HttpRequest, model_admin: Any) -> Any:
        assert isinstance(field.related_model, type)
        return [(row.pk, str(row)) for row in in_sight(field.related_model, request)]
