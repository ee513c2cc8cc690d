"""Records what this version offers to a program: python -m tests.released.surface VERSION

Run it once for each release. It writes tests/released/VERSION.txt, a line for each thing.
"""

import inspect
import os
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

import django
from django.contrib.admindocs.views import extract_views_from_urlpatterns
from django.core import management
from django.urls import get_resolver


def routes():
    found = extract_views_from_urlpatterns(get_resolver().url_patterns)
    return {f"route {pattern}" for _, pattern, *_ in found}


def flags():
    return {
        f"flag {name} {flag}"
        for name, app in management.get_commands().items()
        if app == "caseboard"
        for flag in management.load_command_class(app, name)
        .create_parser("caseboard", name)
        ._option_string_actions
    }


def modules():
    for package in ("cases", "nightdesk", "caseboard"):
        for found in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            if ".migrations" not in found.name and not found.name.endswith("__main__"):
                yield import_module(found.name)


def arguments(function):
    """A keyword-only one ends in =, and an optional one in ?."""
    return [
        x.name + "=" * (x.kind == x.KEYWORD_ONLY) + "?" * (x.default is not x.empty)
        for x in inspect.signature(function).parameters.values()
        if x.kind not in (x.VAR_KEYWORD, x.VAR_POSITIONAL)
    ]


def names():
    for module in modules():
        for name, thing in vars(module).items():
            if name.startswith("_") or getattr(thing, "__module__", "") != module.__name__:
                continue
            if inspect.isclass(thing):
                members = [*vars(thing), *vars(thing).get("__annotations__", ())]
                public = sorted({x for x in members if not x.startswith("_")})
                yield " ".join(["class", module.__name__, name, *public])
            elif inspect.isfunction(thing):
                yield " ".join(["def", module.__name__, name, *arguments(thing)])


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    lines = sorted({*names(), *routes(), *flags()})
    Path(__file__).with_name(f"{sys.argv[1]}.txt").write_text("\n".join(lines) + "\n", "utf-8")
