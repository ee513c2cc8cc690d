"""`caseboard X` and `python manage.py X`."""

import atexit
import gc
import io
import os
import sys
from importlib.util import find_spec
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError, ProgrammingError

from cases.lib.install_hints import install_command


def main() -> None:
    # Python's default walks all of the imported code again and again, and once more at exit.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "caseboard.settings")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
    if sys.argv[1:2] == ["demo"]:
        from caseboard.demo.isolation import enter_demo_home

        enter_demo_home()
    _check_settings()
    _check_extras()
    try:
        execute_from_command_line(["caseboard", *sys.argv[1:]])
    except (OperationalError, ProgrammingError) as error:  # from one of Django's own commands
        reason = str(error).partition("\n")[0]
        sys.exit(f"The database is not ready: {reason}. In a new home, run `caseboard migrate`.")


def _check_extras() -> None:
    from django.conf import settings

    postgres = "postgresql" in settings.DATABASES["default"]["ENGINE"]
    for name, wanted, extra, modules in (
        ("DATABASE_URL", postgres, "postgres", ("psycopg", "psycopg2")),
        ("CASEBOARD_S3_BUCKET", settings.CASEBOARD_S3_BUCKET, "s3", ("storages",)),
    ):
        if wanted and not any(map(find_spec, modules)):
            sys.exit(f"{name} needs the {extra} extra: run {install_command(extra)}")


def _check_settings() -> None:
    from django.conf import settings

    from caseboard.home import locate

    try:
        ZoneInfo(settings.TIME_ZONE)
    except OSError as error:
        sys.exit(f"Cannot use {locate()} as CASEBOARD_HOME: {error.strerror}.")
    except (ValueError, ZoneInfoNotFoundError, ImproperlyConfigured) as error:
        sys.exit(f"A setting is wrong: {error}. See docs/configuration.md.")
