"""Django's settings from their names. It runs before Django does, and after each saved change."""

import os
from collections.abc import Mapping
from functools import partial
from types import MappingProxyType
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env

from caseboard import service_urls

Saved = Mapping[str, str]
NOTHING: Saved = MappingProxyType({})
PROVIDER_VARIABLES = (
    "ANTHROPIC_API_KEY",
    "OPENAI_API_KEY",
    "AWS_BEARER_TOKEN_BEDROCK",
    "AWS_REGION",
)


def text(name: str, default: str = "", saved: Saved = NOTHING) -> str:
    """The environment wins. A setting left empty is one left out."""
    return os.environ.get(name, "").strip() or saved.get(name) or default


def yes(name: str, default: str = "", saved: Saved = NOTHING) -> bool:
    return bool(Env.parse_value(text(name, default, saved), bool))


def number(name: str, default: int, saved: Saved = NOTHING) -> int:
    typed = text(name, str(default), saved)
    if not typed.isdecimal():
        raise ImproperlyConfigured(f'{name} must be a whole number, not "{typed}"')
    return int(typed)


def changeable(saved: Saved = NOTHING) -> dict[str, Any]:
    value = partial(text, saved=saved)
    as_typed = (
        *("CASEBOARD_MODEL_URL", "CASEBOARD_WATCH_DIR"),
        *("CASEBOARD_BACKUP_DIR", "CASEBOARD_BACKUP_PASSPHRASE"),
        *("TWILIO_ACCOUNT_SID", "TWILIO_AUTH_TOKEN", "TWILIO_FROM"),
    )
    return {
        **{name: value(name) for name in as_typed},
        "TIME_ZONE": value("CASEBOARD_TIME_ZONE", "America/New_York"),
        "CASEBOARD_STATE": value("CASEBOARD_STATE", "OH").upper(),
        "CASEBOARD_MODEL": value("CASEBOARD_MODEL", "local"),
        "CASEBOARD_SAVED_FOR_PROVIDER": {x: saved[x] for x in PROVIDER_VARIABLES if x in saved},
        "CASEBOARD_SEND_DOCUMENTS": yes("CASEBOARD_SEND_DOCUMENTS", saved=saved),
        "CASEBOARD_TEXTS_A_DAY": number("CASEBOARD_TEXTS_A_DAY", 100, saved),
        "DEFAULT_FROM_EMAIL": value("CASEBOARD_FROM_EMAIL", "caseboard@localhost"),
        **_mail(value("EMAIL_URL")),
        **_address(value("CASEBOARD_URL").rstrip("/")),
    }


def _mail(url: str) -> dict[str, Any]:
    return {"CASEBOARD_MAIL": bool(url), **(service_urls.mail(url) if url else {})}


def _address(url: str) -> dict[str, Any]:
    hosts = ["localhost", "127.0.0.1", "[::1]", *text("CASEBOARD_HOSTS").replace(",", " ").split()]
    behind_tls = url.startswith("https://")
    found = {"CASEBOARD_URL": url, "CASEBOARD_BEHIND_TLS": behind_tls, "ALLOWED_HOSTS": hosts}
    if url:
        public = urlsplit(url)
        hosts.append(public.hostname or "")
        found["CSRF_TRUSTED_ORIGINS"] = [f"{public.scheme}://{public.netloc}"]
    if behind_tls:
        found |= {
            "SECURE_PROXY_SSL_HEADER": ("HTTP_X_FORWARDED_PROTO", "https"),
            "SESSION_COOKIE_SECURE": True,
            "CSRF_COOKIE_SECURE": True,
            "SECURE_HSTS_SECONDS": 365 * 24 * 60 * 60,
            "SECURE_HSTS_INCLUDE_SUBDOMAINS": True,
            "SECURE_HSTS_PRELOAD": True,
        }
    return found
