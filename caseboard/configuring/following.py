"""The web application, which follows the saved settings."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.core.signals import request_started
from django.core.wsgi import get_wsgi_application


def application() -> Callable[..., Iterable[bytes]]:
    # Django's middleware reads the public address once, so a new address needs it built anew.
    built_for = lru_cache(maxsize=1)(lambda address: get_wsgi_application())
    built_for(settings.CASEBOARD_URL)
    from caseboard.configuring import saved  # its model needs Django set up

    request_started.connect(saved.follow)

    def answer(*request: Any) -> Iterable[bytes]:
        return built_for(settings.CASEBOARD_URL)(*request)

    return answer
