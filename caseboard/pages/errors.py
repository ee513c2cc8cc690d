"""What a person sees when a request cannot be done."""

import sys

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults

from caseboard.middleware import whole_page_sign_in
from caseboard.pages.unwritable import explain
from cases.lib import unwritable
from cases.lib.refusal import Refusal


def problem(request: HttpRequest, title: str, text: str, status: int) -> HttpResponse:
    if request.headers.get("HX-Request"):
        return HttpResponse(text, content_type="text/plain; charset=utf-8", status=status)
    return render(request, "problem.html", {"title": title, "text": text}, status=status)


class ShowRefusals(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return problem(request, "Not done", str(error), 400) if isinstance(error, Refusal) else None


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Most often the sign-in ran out, or was made again in another tab."""
    if request.headers.get("HX-Request") and not request.user.is_authenticated:
        return whole_page_sign_in(request)
    return problem(request, "Not saved", "This page is too old. Reload it and try again.", 403)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, "Not allowed", str(exception) or "Your role does not allow this.", 403)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return problem(request, "Not saved", "That text is far too long. Shorten it.", 400)
    if isinstance(exception, TooManyFilesSent):
        most = settings.DATA_UPLOAD_MAX_NUMBER_FILES
        return problem(request, "Not saved", f"Add at most {most} files at once.", 400)
    return defaults.bad_request(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    """An error in middleware comes straight here."""
    if cause := unwritable.cause(sys.exception()):
        return explain(request, cause)
    return defaults.server_error(request)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(
        request,
        "Not found",
        "There is nothing here. It may have been moved, merged or removed.",
        404,
    )
