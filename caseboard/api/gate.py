"""The API's requests turn off here, before sessions: no cookie, form token or page applies."""

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

ROOT = "/api/v1/"


class Gate(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponseBase | None:
        if not request.path_info.startswith("/api/"):
            return None
        from caseboard.api import serving  # slow to import, and most offices never ask

        return serving.answer(request)
