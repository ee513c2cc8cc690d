"""How far a long step has come. An import's transaction is open, so this cannot be a row."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from caseboard.pages.access import needs
from cases.imports.report import Progress
from cases.models import Role


def _key(request: HttpRequest, pk: int) -> str:
    return f"import-progress:{request.user.pk}:{pk}"


@contextmanager
def published(request: HttpRequest, pk: int) -> Iterator[Progress]:
    key = _key(request, pk)
    try:
        yield lambda stage, done, total: cache.set(
            key, {"stage": stage, "done": done, "total": total}
        )
    finally:
        cache.delete(key)


@needs(Role.CASEWORKER)
def progress(request: HttpRequest, pk: int) -> HttpResponse:
    context = {"pk": pk, "polling": True, **cache.get(_key(request, pk), {})}
    return render(request, "imports/progress.html", context)
