"""The office's own settings. A change to one rechecks the site's cases."""

from typing import Any

from django.contrib import admin
from django.forms import ModelForm
from django.http import HttpRequest
from django.utils import timezone

from cases.admin.base import ScopedAdmin
from cases.ledger import catching_up
from cases.models import Agency, Caseworker, ClosedDay, Site


class ChangesRules(ScopedAdmin):
    def save_model(
        self, request: HttpRequest, obj: Any, form: ModelForm[Any], change: bool
    ) -> None:
        # Locks are taken in one order: the site, its households, the office's audit chain.
        obj.save()
        catching_up.recheck_site(obj if isinstance(obj, Site) else obj.site, timezone.now())
        super().save_model(request, obj, form, change)

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        if not isinstance(obj, Site):
            catching_up.recheck_site(obj.site, timezone.now())
        super().delete_model(request, obj)


@admin.register(Agency)
class AgencyAdmin(ChangesRules):
    list_display = ("name", "program", "county", "filing_email", "site")
    list_filter = ("program",)
    search_fields = ("name", "county")


@admin.register(ClosedDay)
class ClosedDayAdmin(ChangesRules):
    list_display = ("day", "reason", "site")


@admin.register(Caseworker)
class CaseworkerAdmin(ScopedAdmin):
    list_display = ("name", "user", "email", "away_until", "covered_by", "site")
    search_fields = ("name",)
