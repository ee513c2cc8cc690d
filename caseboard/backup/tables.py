"""Tables as JSON lines that either database can load.

The models are those of the migrations that were applied, not those of the code. So a database
can be saved before it is upgraded, and an old archive is loaded into the schema that it had.
"""

import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.core.management.color import no_style
from django.db import DataError, connection, models, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils.duration import duration_iso_string

from caseboard import new_tables
from cases.lib.batches import batched
from cases.lib.refusal import Refusal

Table = type[models.Model]
Migration = tuple[str, str]
SIGN_INS = "sessions.session"  # left out: whoever held the archive could use them


@contextmanager
def one_moment() -> Iterator[None]:
    """Every read inside sees the same database, and no writer waits for it."""
    if connection.in_atomic_block:
        yield
        return
    # Not `atomic`, which on SQLite takes the write lock.
    begin = "BEGIN" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(begin)
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def applied() -> list[Migration]:
    loader = MigrationLoader(connection)
    return sorted(set(loader.applied_migrations) & set(loader.graph.nodes))


def as_of(migrations: list[Migration]) -> dict[str, Table]:
    loader = MigrationLoader(None, replace_migrations=False)
    if unknown := set(migrations) - set(loader.graph.nodes):
        name = ".".join(min(unknown))
        raise Refusal(f"This backup was made by a later version of Caseboard ({name}). Upgrade.")
    state = loader.project_state(migrations)
    return {
        table._meta.label_lower: table
        for table in state.apps.get_models(include_auto_created=True)
        if table._meta.managed and not table._meta.proxy and table._meta.label_lower != SIGN_INS
    }


def _fields(table: Table) -> list[Any]:
    return [field for field in table._meta.local_fields if field.column and not field.generated]


def _plain(value: object) -> str:
    # Django's own encoder drops microseconds, which the audit hashes cover.
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return duration_iso_string(value) if isinstance(value, timedelta) else str(value)


def dump(table: Table) -> Iterator[bytes]:
    """A line of column names, then a line for each row."""
    names = [field.attname for field in _fields(table)]
    yield json.dumps(names).encode() + b"\n"
    rows = table._base_manager.order_by("pk").values_list(*names)
    for batch in batched(rows.iterator(500)):
        yield "".join(json.dumps(row, default=_plain) + "\n" for row in batch).encode()


def last_id(table: Table) -> int:
    """The highest id ever given. An erased household's must never be given again."""
    name, key = table._meta.db_table, table._meta.auto_field
    if key is None:
        return 0
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", [name])
        else:
            cursor.execute(
                "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", [name, key.column]
            )
        return int((cursor.fetchone() or [0])[0] or 0)


@contextmanager
def created(migrations: list[Migration], tables: Iterable[Table]) -> Iterator[None]:
    """Makes the tables, empty, to be loaded in one transaction. If that fails, none is left."""
    try:
        new_tables.create(MigrationLoader(None, replace_migrations=False), migrations)
        with transaction.atomic():
            names = [table._meta.db_table for table in tables]
            connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), names))
            yield
    except BaseException:
        _drop_all()
        raise


def _drop_all() -> None:
    cascade = "" if connection.vendor == "sqlite" else " CASCADE"
    with connection.constraint_checks_disabled(), connection.cursor() as cursor:
        for name in connection.introspection.table_names():
            cursor.execute(f"DROP TABLE {connection.ops.quote_name(name)}{cascade}")


def load(table: Table, lines: Iterator[bytes], last: int) -> None:
    """By plain INSERT, so that no `save` or `auto_now` changes a value."""
    by_name = {field.attname: field for field in _fields(table)}
    fields = [by_name[name] for name in json.loads(next(lines))]
    quote, name = connection.ops.quote_name, table._meta.db_table
    columns = ", ".join(quote(field.column) for field in fields)
    insert = f"INSERT INTO {quote(name)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    with connection.cursor() as cursor:
        for batch in batched(lines):
            try:
                cursor.executemany(insert, [_prepared(fields, line) for line in batch])
            except DataError as error:  # SQLite keeps text of any length, and NULs
                raise Refusal(f"This database refuses a value in {name}: {error}") from error
        if not (last and (key := table._meta.auto_field)):
            return
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [name])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [name, last])
        else:
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [name, key.column, last]
            )


def _prepared(fields: list[Any], line: bytes) -> list[Any]:
    return [
        field.get_db_prep_save(field.to_python(value), connection)
        for field, value in zip(fields, json.loads(line), strict=True)
    ]
