"""Brings the database up to this version, after backing it up."""

import sys

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from filelock import FileLock

from caseboard import new_tables
from cases.lib.refusal import Refusal


def lock() -> FileLock:
    """The web server, a worker and the schedule often start together on an empty home."""
    settings.CASEBOARD_HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
    return FileLock(settings.CASEBOARD_HOME / "migrate.lock")


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def apply_migrations() -> None:
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def migrate() -> None:
    with lock():
        executor = MigrationExecutor(connection)
        loader = executor.loader
        ours = {step for step in loader.applied_migrations if step[0] in ("cases", "nightdesk")}
        if later := ours - set(loader.disk_migrations):
            raise Refusal(
                f"This database was upgraded by a later version of Caseboard ({min(later)[1]}). "
                "Install that version, or restore the backup that it made before upgrading."
            )
        if not executor.migration_plan(loader.graph.leaf_nodes()):
            return
        if not connection.introspection.table_names():
            new_tables.create(loader, loader.graph.leaf_nodes())
            return
        if ours:
            from caseboard.backup import nightly

            path = nightly.before_upgrade(timezone.now())
            sys.stderr.write(f"Backed up to {path} before upgrading the database.\n")
        apply_migrations()
