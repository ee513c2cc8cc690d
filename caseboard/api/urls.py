"""The routes, and their description. `gate` sends requests here, not `caseboard.urls`."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.operation import Operation
from ninja.security import HttpBearer

from caseboard.api import (
    access,
    activity,
    answers,
    board,
    documents,
    errors,
    letters,
    rate,
    retries,
)
from caseboard.api.errors import Failure
from caseboard.api.gate import ROOT
from caseboard.api.households import routes as households
from cases.ledger.actors import Actor

ABOUT = f"""A token acts with its owner's present role and sites. It cannot file or sign.
Dates are ISO, money is text such as "1234.50", and phones are E.164.
A person's tokens may make {rate.MOST:,} requests in {rate.SECONDS // 60} minutes."""
_TEXT = {"type": "string"}
_KEY = {
    "name": retries.HEADER,
    "in": "header",
    "required": False,
    "schema": _TEXT,
    "description": "For a day, the same request with this key gets the first reply, and no more.",
}
_PROBLEM = {"type": "object", "properties": {"field": _TEXT, "message": _TEXT}}
_FAILURE = {
    "type": "object",
    "required": ["detail"],
    "properties": {"detail": _TEXT, "errors": {"type": "array", "items": _PROBLEM}, "sure": _TEXT},
}
_FAILED = {
    "description": "401: no token. 403: not this role, or not a token. 404: not at your sites. "
    "409: changed since you read it. 422: a wrong value. 429, 503: wait for Retry-After.",
    "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Failure"}}},
}
_IN_WORDS = {"extra_forbidden": "There is no such field.", "missing": "This is needed."}


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Actor:
        """`serving` has checked it, before anything else was done."""
        return access.actor(request)


class Api(NinjaAPI):
    def get_root_path(self, path_params: dict[str, Any]) -> str:
        return ROOT

    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__

    def get_openapi_schema(self, **options: Any) -> Any:
        described = super().get_openapi_schema(**options)
        described["components"]["schemas"]["Failure"] = _FAILURE
        for methods in described["paths"].values():
            for method, operation in methods.items():
                operation["responses"]["default"] = _FAILED
                operation["parameters"] += [_KEY] * (method != "get")
        return described


def _fail(request: HttpRequest, error: Any) -> HttpResponse:
    if isinstance(error, ValidationError):
        error = Failure.of_fields(422, [*map(_in_words, error.errors)])
    elif isinstance(error, HttpError):
        error = Failure(error.status_code, "The body cannot be read. Send JSON, in UTF-8.")
    return errors.reply(error)


def _in_words(problem: dict[str, Any]) -> tuple[str, str]:
    place = [str(step)[:100] for step in problem["loc"][1:]]
    place = place[1:] if place[:1] in (["given"], ["asked"]) else place  # the routes' own names
    text = _IN_WORDS.get(problem["type"]) or problem["msg"].removeprefix("Value error, ")
    return ".".join(place), f"{text.rstrip('.')}."


api = Api(title="Caseboard", version="1", description=ABOUT, auth=Token(), docs_url=None)
for kind in (Exception, Http404, HttpError, ValidationError):
    api.add_exception_handler(kind, _fail)
for area in (households, board, documents, letters, answers, activity):
    api.add_router("", area.router)

urlpatterns = [path(ROOT.removeprefix("/"), api.urls)]
