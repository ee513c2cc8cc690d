"""Gives an empty database its tables in one step, where migrating would take seconds.

tests/processes/test_new_tables.py holds the result to what the migrations leave.
"""

from django.core.management.sql import emit_post_migrate_signal
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder


def create(loader: MigrationLoader, targets: list[tuple[str, str]]) -> None:
    """As if migrated up to `targets`. All is made, or nothing."""
    steps = dict.fromkeys(step for last in targets for step in loader.graph.forwards_plan(last))
    apps, records = loader.project_state(targets).apps, MigrationRecorder(connection).migration_qs
    with connection.schema_editor() as editor:
        for model in (records.model, *apps.get_models()):
            if model._meta.can_migrate(connection):
                editor.create_model(model)
        records.bulk_create(records.model(app=app, name=name) for app, name in steps)
        # Django's own rows: content types and permissions.
        emit_post_migrate_signal(0, False, connection.alias, apps=apps)
