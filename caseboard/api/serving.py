"""One request: who it is from, whether they have asked too often, and whether it is a retry."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponseNotAllowed
from django.http.response import HttpResponseBase
from django.urls import Resolver404, get_resolver
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

from caseboard.api import errors, rate, retries, tokens
from caseboard.api.errors import Failure
from caseboard.api.gate import ROOT
from cases.ledger.actors import Actor
from cases.ledger.audit import looks
from cases.lib import unwritable

NO_TOKEN = "Send a token that has not been revoked, as Authorization: Bearer TOKEN."


def answer(request: HttpRequest) -> HttpResponseBase:
    try:
        response = _answer(request)
    except Exception as error:
        response = errors.reply(error)
    add_never_cache_headers(response)
    return response


def _answer(request: HttpRequest) -> HttpResponseBase:
    request.get_host()
    if request.path_info == f"{ROOT}openapi.json":
        return _route(request)
    actor = request.auth = _bearer(request)  # type: ignore[attr-defined]
    rate.count(actor, timezone.now())
    looks.save()
    if request.method == "GET":
        return _route(request)
    if unwritable.importing(after=unwritable.BRIEFLY):
        raise errors.unwritten(unwritable.BUSY)
    return retries.once(request, actor, lambda: _route(request))


def _bearer(request: HttpRequest) -> Actor:
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer" and (actor := tokens.bearer(secret.strip(), timezone.now())):
        return actor
    raise Failure(401, NO_TOKEN)


def _route(request: HttpRequest) -> HttpResponseBase:
    resolver = get_resolver("caseboard.api.urls")
    try:
        found = resolver.resolve(request.path_info)
    except Resolver404:  # a redirect would lose a write's body
        found = resolver.resolve(request.path_info.removesuffix("/"))
    request.resolver_match = found
    view: Callable[..., Any] = found.func
    response: HttpResponseBase = view(request, *found.args, **found.kwargs)
    if isinstance(response, HttpResponseNotAllowed):
        allowed = response["Allow"]
        response = errors.reply(Failure(405, f"This address takes only {allowed}."))
        response["Allow"] = allowed
    return response
