"""Who is asking, and what they may open."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import Http404, HttpRequest

from cases.ledger.actors import Actor
from cases.models import User

M = TypeVar("M", bound=Model)
V = TypeVar("V", bound=Callable[..., Any])


def actor(request: HttpRequest) -> Actor:
    assert isinstance(request.user, User)
    return Actor.of(request.user)


def needs(role: str) -> Callable[[V], V]:
    def guard(view: V) -> V:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if not actor(request).may(role):
                raise PermissionDenied(f"This needs the {role} role or a higher one.")
            return view(request, *args, **kwargs)

        return cast(V, guarded)

    return guard


def visible(request: HttpRequest, model: type[M], pk: int) -> M:
    """Another site's row looks exactly like one that does not exist."""
    row: M | None = cast(Any, model).objects.visible_to(actor(request)).filter(pk=pk).first()
    if row is None:
        raise Http404
    return row
