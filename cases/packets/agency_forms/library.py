"""An office's blank agency forms: adding one, mapping its boxes, and retiring it."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.db import transaction

from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.lib import storage
from cases.lib.refusal import Refusal
from cases.models import AgencyForm, Role, Site
from cases.packets import acroform
from cases.packets.agency_forms import contents, suggestions
from cases.packets.form_facts import Field, is_fillable, suggest
from cases.papers.files import prepare

MAX_BOXES = 950  # the mapping page posts one value for each that is mapped, and Django takes 1,000
_PERSONAL = {"full_name", "first_name", "last_name", "address", "phone", "email", "case_number"}


def add(
    data: bytes,
    file_name: str,
    *,
    name: str,
    programs: Sequence[str],
    purposes: Sequence[str],
    state: str = "",
    actor: Actor,
    now: datetime,
    site: Site | None = None,
) -> AgencyForm:
    """The form comes with suggestions, and is not used until a person saves its mapping."""
    site = site or actor.site
    actor.require(Role.CASEWORKER, at=site.pk)
    prepared = prepare(data, file_name)
    found = _list(prepared.data, file_name) if prepared.extension == ".pdf" else []
    if not any(map(is_fillable, found)):
        raise Refusal(
            f"{file_name} has no boxes to type in. Download the fillable PDF from the agency's "
            "site: a scan or a printed copy has none."
        )
    if sum(map(is_fillable, found)) > MAX_BOXES:
        raise Refusal(
            f"{file_name} has more than {MAX_BOXES} boxes. Add only the pages that you use."
        )
    meant = suggest(found)
    if used := next((b for b in found if b.value and meant.get(b.name) in _PERSONAL), None):
        raise Refusal(
            f"{file_name} is already filled in (“{used.label}”), and every household would get "
            "those answers. Add a blank copy."
        )
    stored, digest = storage.keep("forms", prepared.data, "pdf")
    with transaction.atomic():
        form = AgencyForm.objects.create(
            site=site,
            name=name,
            programs=list(programs),
            purposes=list(purposes),
            state=state,
            file=stored,
            sha256=digest,
            pages=prepared.pages,
            boxes=[asdict(box) for box in found],
            mapping=suggestions.for_form(found),
        )
        log.record(None, "form", f"Added the form {name}", actor=actor, now=now, sha256=digest)
    return form


def _list(pdf: bytes, file_name: str) -> list[Field]:
    """Also fills every box now, so that nothing fails with a household at the counter."""
    try:
        found = acroform.list_fields(pdf)
        if 0 < sum(map(is_fillable, found)) <= MAX_BOXES:
            tried = {box.name: box.options[0][0] if box.options else "x" for box in found}
            acroform.fill(pdf, tried, found)
    except Exception as error:  # pypdf answers a malformed file with any kind of error
        raise Refusal(f"The boxes of {file_name} are damaged. Download it again.") from error
    return found


def blank(form: AgencyForm) -> bytes:
    return storage.read(form.file, form.sha256, f"the form “{form.name}”")


def boxes(form: AgencyForm) -> list[Field]:
    """An earlier release kept too little of each box, so its forms are read again."""
    if any("options" not in box for box in form.boxes):
        with suppress(Refusal):  # a form whose file is lost must still open, to be removed
            return list(_read_again(blank(form)))
    return [Field(**{key: _tuples(value) for key, value in box.items()}) for box in form.boxes]


@lru_cache(maxsize=4)
def _read_again(pdf: bytes) -> tuple[Field, ...]:
    return tuple(acroform.list_fields(pdf))


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value


def version(form: AgencyForm) -> str:
    """Names the mapping that a page shows."""
    state = json.dumps([form.sha256, form.mapping, bool(form.mapped_at)], sort_keys=True)
    return hashlib.sha256(state.encode()).hexdigest()[:16]


class Stale(Refusal):
    pass


def save_mapping(
    form: AgencyForm,
    mapping: Mapping[str, str],
    *,
    actor: Actor,
    now: datetime,
    seen: str | None = None,
) -> None:
    """Puts the form into use. `seen` is the `version` that the person was shown."""
    actor.require(Role.CASEWORKER)
    known = {box.name: box for box in boxes(form)}
    for name, stored in mapping.items():
        if not contents.for_box(stored, known.get(name)):
            raise Refusal(f"The box {name} cannot be filled with {stored}.")
    with transaction.atomic():
        held = AgencyForm.objects.select_for_update().defer("boxes").filter(pk=form.pk).first()
        if held is None or seen not in (None, version(held)):
            raise Stale("This form's mapping has changed since you opened it.")
        if not mapping:
            raise Refusal("Choose a fact for at least one box.")
        form.mapping, form.mapped_at = dict(mapping), now
        form.save(update_fields=["mapping", "mapped_at"])
        text = f"Mapped the form {form.name}"
        log.record(None, "form", text, actor=actor, now=now, mapping=form.mapping)


def remove(form: AgencyForm, *, actor: Actor, now: datetime) -> None:
    """Copies that households have signed are their own documents, and stay."""
    actor.require(Role.CASEWORKER)
    with transaction.atomic():
        log.record(None, "form", f"Removed the form {form.name}", actor=actor, now=now)
        form.delete()
        transaction.on_commit(lambda: storage.discard([str(form.file.name)]), robust=True)
