"""All that a database holds, in an order that does not depend on how it was made."""

import json

from django.db import connection

# Column order and the names that Django makes up differ, and nothing reads either.
SQLITE = {
    "columns": """SELECT t.name, c.name, c.type, c."notnull", c.dflt_value, c.pk, c.hidden
        FROM sqlite_master t, pragma_table_xinfo(t.name) c WHERE t.type = 'table'""",
    "keys": """SELECT t.name, k."from", k."table", k."to", k.on_delete
        FROM sqlite_master t, pragma_foreign_key_list(t.name) k WHERE t.type = 'table'""",
    "objects": "SELECT type, tbl_name, iif(type = 'table', '', sql) FROM sqlite_master",
}
POSTGRES = {
    "columns": """SELECT table_name, column_name, data_type, character_maximum_length,
        numeric_precision, numeric_scale, is_nullable, column_default, is_identity, collation_name,
        generation_expression FROM information_schema.columns WHERE table_schema = 'public'""",
    "keys": """SELECT conrelid::regclass::text, pg_get_constraintdef(oid) FROM pg_constraint
        WHERE connamespace = 'public'::regnamespace""",
    "objects": """SELECT 'index', indexdef FROM pg_indexes WHERE schemaname = 'public'
        UNION ALL SELECT 'trigger', tgname::text FROM pg_trigger WHERE NOT tgisinternal
        UNION ALL SELECT 'view', definition FROM pg_views WHERE schemaname = 'public'
        UNION ALL SELECT 'extension', extname::text FROM pg_extension""",
}
# Their ids and times depend on the order in which they were made.
ROWS = {
    "django_migrations": "SELECT app, name FROM django_migrations",
    "django_content_type": "SELECT app_label, model FROM django_content_type",
    "auth_permission": """SELECT app_label, model, codename, name
        FROM auth_permission JOIN django_content_type t ON t.id = content_type_id""",
}


def show():
    queries = dict(SQLITE if connection.vendor == "sqlite" else POSTGRES)
    tables = connection.introspection.table_names()
    queries |= {name: ROWS.get(name, f"SELECT * FROM {name}") for name in tables}
    facts = {}
    with connection.cursor() as cursor:
        for name, query in queries.items():
            cursor.execute(query)
            facts[name] = sorted(map(repr, cursor.fetchall()))
        facts["constraints"] = sorted(
            repr((table, [each[x] for x in ("columns", "unique", "check", "index", "foreign_key")]))
            for table in tables
            for each in connection.introspection.get_constraints(cursor, table).values()
        )
    print(json.dumps(facts))
