"""What is left of setting up, for the board of whoever made the first account."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from caseboard.configuring import saved
from caseboard.pages.access import actor
from caseboard.pages.settings import address
from cases.messages.outbox import queue
from cases.models import Role, User


def for_board(request: HttpRequest) -> dict[str, Any]:
    who, stored = actor(request), saved.in_force()
    if not who.may(Role.ADMINISTRATOR):
        return {}
    found: dict[str, Any] = {"settings_off": bool(stored.paused or stored.unreadable)}
    if saved.LIST_WHAT_IS_LEFT in stored.active and who.all_sites:
        at, site = f"{reverse('settings')}?open=", who.site
        is_public = settings.CASEBOARD_URL and not address.is_only_here()
        steps = [
            ("Add your address and phone", f"{at}site-{site.pk}", site.address and site.phone),
            ("Keep backups on another drive", f"{at}backups", settings.CASEBOARD_BACKUP_DIR),
            ("Set up texting", f"{at}texting", queue.is_set_up("sms")),
            ("Set up mail", f"{at}mail", settings.CASEBOARD_MAIL),
            ("Give a public address", f"{at}address", is_public),
            ("Invite a colleague", reverse("people"), User.objects.count() > 1),
        ]
        found["still_to_do"] = [(words, link) for words, link, done in steps if not done]
    return found
