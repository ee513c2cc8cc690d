"""From a request to `cases.imports.sync`, and back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from ninja import Status

from caseboard.api import access
from caseboard.api.errors import Failure
from caseboard.api.households.shapes import HouseholdChange, HouseholdIn
from cases.imports.sync import saving
from cases.imports.sync.sent import CONFLICT, CREATED, Outcome, Sent
from cases.ledger import sites
from cases.ledger.actors import Actor
from cases.models import Household, MergedCode, Role, Site

ELSEWHERE = "Another site has a household with this id. Say which site you mean, in `site`."


def as_sent(code: str, site: Site, given: HouseholdChange) -> Sent:
    values = given.model_dump(exclude_unset=True)
    cases, people = values.pop("enrollments", []), values.pop("people", [])
    return Sent(code, site, values, cases, people, given.version)


def add_or_update(request: HttpRequest, items: Sequence[HouseholdIn]) -> list[dict[str, Any]]:
    actor = access.actor(request)
    actor.require(Role.CASEWORKER)
    named = {name: sites.named(name, actor) or actor.site for name in {x.site for x in items}}
    unclear = _only_elsewhere(actor, [x.household_id for x in items if not x.site])
    clear = [x.site or x.household_id not in unclear for x in items]
    sent = [
        as_sent(x.household_id, named[x.site], x) for x, ok in zip(items, clear, strict=True) if ok
    ]
    saved = iter(saving.save(sent, actor=actor, now=timezone.now()))
    outcomes = [next(saved) if ok else _unclear() for ok in clear]
    return _told([x.household_id for x in items], outcomes)


def _only_elsewhere(actor: Actor, codes: list[str]) -> set[str]:
    """Adding it here could make a twin, and changing it there could hit another family."""
    if not actor.all_sites:
        return set()
    every = Household.objects.filter(site__in=Site.objects.all(), code__in=codes)  # for the index
    merged = MergedCode.objects.filter(code__in=codes, left_site=None)
    held = {*every.values_list("code", "site"), *merged.values_list("code", "household__site")}
    return {code for code, _ in held if (code, actor.site.pk) not in held}


def _unclear() -> Outcome:
    outcome = Outcome()
    outcome.refuse(CONFLICT, "site", ELSEWHERE)
    return outcome


def update(request: HttpRequest, item: Sent, within: str = "") -> Status[Any]:
    """`within` is where the request's own fields are in a household's."""
    (outcome,) = saving.save([item], actor=access.actor(request), now=timezone.now())
    for remarks in (outcome.errors, outcome.warnings):
        remarks[:] = [replace(x, field=x.field.removeprefix(within)) for x in remarks]
    return alone(_told([item.code], [outcome]))


def _told(codes: list[str], outcomes: list[Outcome]) -> list[dict[str, Any]]:
    """With no version: sent back, it would overwrite values that the sender has never read."""
    return [
        {"household_id": code, "id": x.household, "result": x.result}
        | {"errors": x.errors, "warnings": x.warnings}
        for code, x in zip(codes, outcomes, strict=True)
    ]


def alone(told: list[dict[str, Any]]) -> Status[Any]:
    (saved,) = told
    if errors := saved["errors"]:
        status = 409 if saved["result"] == CONFLICT else 422
        raise Failure.of_fields(status, [(x.field, x.message) for x in errors])
    return Status(201 if saved["result"] == CREATED else 200, saved)
