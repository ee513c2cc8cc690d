"""Addresses for cards. A page has hundreds, and `reverse` works each one out from the start."""

from functools import cache

from django.urls import reverse


def address(name: str, pk: int | None = None) -> str:
    """Of a route that takes one id, or none."""
    return reverse(name) if pk is None else _with_zero(name).replace("/0/", f"/{pk}/")


@cache
def _with_zero(name: str) -> str:
    return reverse(name, args=[0])
