"""Finds damage to the audit chains and the stored files."""

import hashlib
from collections.abc import Iterable, Iterator
from itertools import groupby

from django.apps import apps
from django.core.files.storage import default_storage
from django.db.models import Max

from cases.ledger.audit import heads
from cases.ledger.audit.log import ERASED, entry_hash, payload_digest
from cases.lib import storage
from cases.models import AuditEntry, Chain


def chain_damage() -> Iterator[str]:
    # Heads are read first: entries added while we check lie past them, and are no damage.
    ends = {key: (n, head) for key, n, head in Chain.objects.values_list("key", "length", "head")}
    entries = AuditEntry.objects.order_by("chain_id", "number").iterator()
    for key, chain in groupby(entries, lambda entry: entry.chain_id):
        if problem := _check(list(chain), *ends.pop(key, (0, ""))):
            yield f"Audit chain {key}: {problem}."
    for key, (length, _) in ends.items():
        if length:
            yield f"Audit chain {key}: all {length} entries are missing."
    for chain_row in Chain.objects.annotate(last=Max("entries__number")).iterator():
        if (chain_row.last or 0) > chain_row.length:
            yield f"Audit chain {chain_row.key}: it has entries past its head."
    yield from head_damage(heads.kept(), "outside the database")


def head_damage(known: Iterable[heads.Head], where: str) -> Iterator[str]:
    """Catches what a chain cannot show by itself: that it was cut short, rewritten or removed."""
    first: dict[str, int] = {}
    for head, agrees in heads.compared(known):
        if not agrees:
            first[head.chain] = min(head.number, first.get(head.chain, head.number))
    for key, number in sorted(first.items()):
        yield f"Audit chain {key}: entry {number}, recorded {where}, was removed or replaced."


def _check(entries: list[AuditEntry], length: int, head: str) -> str:
    previous = ""
    erasures = [entry.number for entry in entries if entry.action == ERASED]
    for number, entry in enumerate(entries, 1):
        if entry.number != number:
            return f"entry {number} is missing"
        if entry.hash != entry_hash(entry, previous):
            return f"entry {number} was changed"
        if entry.payload is None:
            if number > max(erasures, default=0):
                return f"entry {number} was emptied, with no erasure on record"
        elif entry.digest != payload_digest(entry):
            return f"the text of entry {number} was changed"
        if number == length and entry.hash != head:
            return "its head does not match its last entry"
        previous = entry.hash
    return f"its last {length - len(entries)} entries are missing" if len(entries) < length else ""


def file_damage() -> Iterator[str]:
    """Every file that any row points to, against the row's hash where it has one."""
    for table in apps.get_models():
        hashed = any(field.name == "sha256" for field in table._meta.concrete_fields)
        for field in storage.file_fields(table):
            rows = table._base_manager.exclude(**{field: ""}).filter(**{f"{field}__isnull": False})
            columns = ["pk", field, "sha256"] if hashed and field == "file" else ["pk", field]
            for pk, name, *digest in rows.values_list(*columns).iterator():
                # The row may have been erased or cleaned up while we read.
                if (problem := _file_problem(name, *digest)) and rows.filter(pk=pk).exists():
                    yield f"{table.__name__} {pk} ({name}): {problem}."


def _file_problem(name: str, sha256: str = "") -> str:
    try:
        with default_storage.open(name, "rb") as stored:
            found = hashlib.sha256(stored.read()).hexdigest()
    except OSError:
        return "the file is missing or cannot be read"
    return "the file was changed" if sha256 and found != sha256 else ""
