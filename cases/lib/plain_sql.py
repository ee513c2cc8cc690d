"""Reading whole rows by plain SQL. For a few rows, building a queryset costs more than the read."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model


def select(
    tables: Sequence[type[Model]], rest: str, params: Sequence[Any], also: str = "NULL"
) -> list[tuple[Any, ...]]:
    """An instance of each table for each row, then the value of `also`. `rest` starts at FROM."""
    parts = [_reading(table) for table in tables]
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(x for x, _ in parts)}, {also} {rest}", params)
        found = cursor.fetchall()
    return [(*(read(values) for _, read in parts), values.pop()) for values in map(list, found)]


@cache
def _reading(table: type[Model]) -> tuple[str, Callable[[list[Any]], Model | None]]:
    """Its columns, and a function that takes their values off the front of a row."""
    fields, quote = table._meta.concrete_fields, connection.ops.quote_name
    names, name = [field.attname for field in fields], table._meta.db_table
    columns = [field.get_col(name) for field in fields]
    converters = [
        (place, convert, column)
        for place, column in enumerate(columns)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]

    def read(row: list[Any]) -> Model | None:
        values, row[: len(names)] = row[: len(names)], []
        if values[0] is None:  # an outer join found none
            return None
        database = connections[DEFAULT_DB_ALIAS]
        for place, convert, column in converters:
            values[place] = convert(values[place], column, database)
        return table.from_db(DEFAULT_DB_ALIAS, names, values)

    return ", ".join(f"{quote(name)}.{quote(str(x.column))}" for x in fields), read
