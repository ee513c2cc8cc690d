"""A new home gets its tables in one step. A migration that adds SQL or rows would fail here."""

import json
from contextlib import nullcontext

import pytest

from tests.office import Office, Postgres

BOTH_WAYS = """
from caseboard import schema
from caseboard.backup.tables import _drop_all
from tests.processes.database_facts import show
for make in (schema.migrate, schema.apply_migrations):
    make(), show(), _drop_all()
"""


@pytest.mark.parametrize("server", [nullcontext, Postgres], ids=["sqlite", "postgres"])
def test_one_step_leaves_what_the_migrations_do(tmp_path, server):
    with server() as database:
        office = Office(tmp_path, DATABASE_URL=database.url if database else "")
        said = office.run("shell", "-v0", "-c", BOTH_WAYS)
    created, migrated = map(json.loads, said.splitlines())
    assert "('cases', '0002_ledger')" in created["django_migrations"]
    assert created.keys() == migrated.keys()
    for name, facts in created.items():
        assert facts == migrated[name], set(facts) ^ set(migrated[name])
