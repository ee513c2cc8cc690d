"""For queries that every board asks. Django takes far longer to write their SQL than to run it.

`build` is a module's function that returns a QuerySet. Its SQL is kept for the day, for those
arguments. Its rows are never kept. It must not read the time of day, and cannot run a query.
"""

from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache
from typing import Any, NoReturn, TypeVar, TypeVarTuple

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model, QuerySet
from django.db.models.expressions import RawSQL
from django.db.models.sql.compiler import SQLCompiler
from django.utils import timezone

from cases.ledger.actors import Actor
from cases.models import Site

Row = TypeVar("Row")
Given = TypeVarTuple("Given")
PLAIN = (type(None), int, str, date)

# For `household__in=IDS`: the ids come with each call, so one SQL serves any of them.
IDS = RawSQL("{ids}", ())


@dataclass(frozen=True)
class _Sight:
    """All that `build` is told of a person, and so all that its SQL can depend on."""

    all_sites: bool
    site_id: int | None

    @property
    def site(self) -> Model:
        return Site(pk=self.site_id)


@dataclass(frozen=True)
class _Written:
    rows: QuerySet[Any, Any]
    compiler: SQLCompiler
    sql: str
    params: Any

    def about(self, ids: Iterable[int]) -> str:
        return self.sql.replace(IDS.sql, ",".join(f"{pk:d}" for pk in ids) or "NULL")


def rows(
    build: Callable[[*Given], QuerySet[Any, Row]], *given: *Given, ids: Iterable[int] = ()
) -> list[Row]:
    """As `list(build(*given))`."""
    written = _write(build, tuple(map(_key, given)), timezone.localdate())
    # The compiler is private to Django. It also knows how to make objects of the columns.
    compiler, sql = copy(written.compiler), written.about(ids)
    vars(compiler).update(
        connection=connections[DEFAULT_DB_ALIAS], as_sql=lambda: (sql, written.params)
    )
    fresh = written.rows.all()
    vars(fresh.query).update(get_compiler=lambda *_, **__: compiler)
    return list(fresh)


def first(
    build: Callable[[*Given], QuerySet[Any, Row]], *given: *Given, ids: Iterable[int] = ()
) -> Row | None:
    """For a query that `build` has cut to one row."""
    return next(iter(rows(build, *given, ids=ids)), None)


def count(
    build: Callable[[*Given], QuerySet[Any, Any]], *given: *Given, ids: Iterable[int] = ()
) -> int:
    """As `build(*given).count()`."""
    written = _write(build, tuple(map(_key, given)), timezone.localdate())
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT COUNT(*) FROM ({written.about(ids)}) AS found", written.params)
        return int(cursor.fetchone()[0])


def _key(given: object) -> object:
    if isinstance(given, PLAIN) and not isinstance(given, datetime):
        return given
    if isinstance(given, Actor):
        return _Sight(given.all_sites, None if given.all_sites else given.site.pk)
    raise TypeError(f"SQL cannot be kept for a {type(given).__name__}.")


@lru_cache(maxsize=300)  # a site uses about twenty, and each search four more
def _write(
    build: Callable[..., QuerySet[Any, Any]], given: tuple[object, ...], today: date
) -> _Written:
    with connection.execute_wrapper(_refuse):
        found = build(*given)
        compiler = found.query.get_compiler(DEFAULT_DB_ALIAS)
        return _Written(found, compiler, *compiler.as_sql())


def _refuse(*_: object) -> NoReturn:
    raise TypeError("This query's result would be kept in another's SQL.")
