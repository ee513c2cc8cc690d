"""An office's blank agency forms: adding one, mapping its boxes, and retiring it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import datetime

from django.db import transaction

from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.lib import storage
from cases.lib.refusal import Refusal
from cases.models import AgencyForm, Role
from cases.packets import acroform
from cases.packets.form_facts import FACTS, Field, is_fillable, suggest
from cases.papers.files import prepare

MAX_BOXES = 950  # the mapping page posts one value for each, and Django takes 1,000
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
) -> AgencyForm:
    """The form comes with suggestions, and is not used until a person saves its mapping."""
    actor.require(Role.CASEWORKER)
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
    suggested = suggest(found)
    if used := next((b for b in found if b.value and suggested.get(b.name) in _PERSONAL), None):
        raise Refusal(
            f"{file_name} is already filled in (“{used.label}”), and every household would get "
            "those answers. Add a blank copy."
        )
    stored, digest = storage.keep("forms", prepared.data, "pdf")
    with transaction.atomic():
        form = AgencyForm.objects.create(
            site=actor.site,
            name=name,
            programs=list(programs),
            purposes=list(purposes),
            state=state,
            file=stored,
            sha256=digest,
            pages=prepared.pages,
            boxes=[asdict(box) for box in found],
            mapping=suggested,
        )
        log.record(None, "form", f"Added the form {name}", actor=actor, now=now, sha256=digest)
    return form


def _list(pdf: bytes, file_name: str) -> list[Field]:
    """Also fills every box now, so that nothing fails with a household at the counter."""
    try:
        found = acroform.list_fields(pdf)
        if 0 < sum(map(is_fillable, found)) <= MAX_BOXES:
            acroform.fill(pdf, {box.name: "x" for box in found}, found)
    except Exception as error:  # pypdf answers a malformed file with any kind of error
        raise Refusal(f"The boxes of {file_name} are damaged. Download it again.") from error
    return found


def boxes(form: AgencyForm) -> list[Field]:
    return [Field(**{**box, "rect": tuple(box["rect"])}) for box in form.boxes]


def save_mapping(
    form: AgencyForm, mapping: Mapping[str, str], *, actor: Actor, now: datetime
) -> None:
    """Puts the form into use."""
    actor.require(Role.CASEWORKER)
    fillable = {box.name for box in boxes(form) if is_fillable(box)}
    for name, fact in mapping.items():
        if name not in fillable or fact not in FACTS:
            raise Refusal(f"The box {name} cannot be filled with {fact}.")
    if not mapping:
        raise Refusal("Choose a fact for at least one box.")
    form.mapping, form.mapped_at = dict(mapping), now
    with transaction.atomic():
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


def fill(form: AgencyForm, facts: Mapping[str, str]) -> bytes:
    blank = storage.read(form.file, form.sha256, f"the form “{form.name}”")
    values = {name: facts.get(fact, "") for name, fact in form.mapping.items()}
    return acroform.fill(blank, values, boxes(form))
