"""Sites, and a view of the accounts. Accounts are changed on the People page."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse

from cases.admin.base import NoDeleting, ReadOnly, ScopedAdmin, actor
from cases.admin.office import ChangesRules
from cases.models import Role, Site, User


@admin.register(Site)
class SiteAdmin(NoDeleting, ChangesRules):
    list_display = ("name", "address", "phone", "requires_code")
    search_fields = ("name",)
    ordering = ("name",)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return actor(request).all_sites and actor(request).may(Role.ADMINISTRATOR)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return () if actor(request).may(Role.ADMINISTRATOR) else ("requires_code",)


@admin.register(User)
class UserAdmin(ReadOnly, ScopedAdmin):
    role = Role.ADMINISTRATOR
    list_display = ("username", "email", "role", "site", "all_sites", "is_active", "last_login")
    fields = list_display
    list_filter = ("role", "is_active")
    search_fields = ("username", "first_name", "last_name", "email")

    def view_on_site(self, user: User) -> str:
        return reverse("person", args=[user.pk])
