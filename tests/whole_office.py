"""A site with a row in every table, for the tests that must hold for models yet to be written."""

import uuid
from datetime import date, time
from decimal import Decimal

from django.apps import apps
from django.db import connection, models
from django.utils import timezone

from cases.ledger.actors import Actor
from cases.lib import storage
from cases.messages import notes
from cases.models import AuditEntry, Chain, ScanPage, Site, User
from tests import cast

OURS = ("cases", "nightdesk")
# Fields that take only certain words, and do not list them.
WORDS = {
    "Proposal.kind": "pay_stub",
    "Proposal.said_kind": "pay_stub",
    "Nudge.kind": "call_household",
    "Permission.kind": "income_stale",
    "Permission.choice": "ask_household",
}


def our_models():
    return [table for table in apps.get_models() if table._meta.app_label in OURS]


def number_rows_from(first):
    """Gives the next row of every table this id, so that one id fits any address."""
    with connection.cursor() as cursor:
        for table in our_models():
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table._meta.db_table])
            cursor.execute(
                "INSERT INTO sqlite_sequence VALUES (%s, %s)", [table._meta.db_table, first - 1]
            )


def make_site(word):
    """One household with a packet parked and a question open. `word` is in all its texts."""
    before = {table: set(table.objects.values_list("pk", flat=True)) for table in our_models()}
    site = Site.objects.create(name=f"{word} pantry")
    User.objects.create_user(f"{word}-staff".lower(), first_name=f"{word} staff", site=site)
    home = {"last_name": word, "address": f"1 {word} Road", "notes": f"{word} notes"}
    ready = cast.complete(cast.enrol(f"{word}-1", site=site, home=home, case_number=f"{word}77"))
    cast.enrol(f"{word}-1", "liheap", date(2027, 1, 15), site=site)
    notes.add_note(
        ready.household, f"{word} called", reached=True, actor=Actor.operator(), now=timezone.now()
    )
    cast.run_night()
    for table in our_models():
        if table not in (AuditEntry, Chain) and hasattr(table, "SITE") | _has_parent(table):
            _a_row(table, before, word)
    ready.refresh_from_db()
    return ready


def _has_parent(table):
    return any(field.is_relation for field in table._meta.concrete_fields)


def _a_row(table, before, word):
    """One that the services made, or else one made up from the fields."""
    found = table.objects.exclude(pk__in=before[table]).order_by("pk").first()
    if found:
        return found
    values = {}
    for field in table._meta.concrete_fields:
        if field.is_relation:
            if not field.null or field.related_model.__name__ == "Household" or table is ScanPage:
                values[field.name] = _a_row(field.related_model, before, word)
        elif isinstance(field, models.FileField):
            values[field.name], digest = storage.keep("documents", _pdf(word, table), "pdf")
        elif not (field.auto_created or field.has_default() or field.null):
            values[field.name] = _a_value(field, word)
    if "file" in values and "sha256" in values:
        values["sha256"] = digest
    (row,) = table.objects.bulk_create([table(**values)])
    return row


def _pdf(word, table):
    return cast.papers.benefit_letter(f"{word} {table.__name__}", date(2027, 1, 2), Decimal(1))


def _a_value(field, word):
    if field.choices:
        return field.flatchoices[0][0]
    if (name := f"{field.model.__name__}.{field.name}") in WORDS:
        return WORDS[name]
    kinds = (
        (models.DateTimeField, timezone.now()),
        (models.DateField, timezone.localdate()),
        (models.TimeField, time(9, 30)),
        (models.UUIDField, uuid.uuid4()),
        (models.BooleanField, False),
        (models.JSONField, {}),
        (models.BinaryField, b"\x00\xff"),
        (models.IntegerField | models.DecimalField | models.FloatField, 1),
    )
    text = f"{word} {field.name}"[: field.max_length]
    return next((value for kind, value in kinds if isinstance(field, kind)), text)
