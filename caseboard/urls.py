from django.contrib import admin
from django.urls import include, path

from caseboard.pages import errors, health

AREAS = (
    *("board", "households", "accounts", "imports", "permissions", "explain", "reports"),
    *("planning", "reading", "agency_forms", "outreach", "portal", "privacy", "state_rules"),
    *("budget", "work", "applying", "changes", "interview", "online", "authority", "sharing"),
    "said",
    "tokens",
    "settings",
)

urlpatterns = [
    *(path("", include(f"caseboard.pages.{area}.urls")) for area in AREAS),
    path("healthz", health.healthz, name="healthz"),
    path("admin/", admin.site.urls),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
