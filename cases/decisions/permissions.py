"""Standing permissions.

One can only ask the household. So none can file, close a case, change income or stand for a
signature, and the case it answers stays on the board, in Waiting, with a follow-up date.
"""

from datetime import datetime

from django.db import transaction
from django.db.models import Q

from cases.decisions import answering, only_answer
from cases.ledger import standing
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.ledger.casefile import Case
from cases.lib.refusal import Refusal
from cases.messages import asking, switch
from cases.models import Decision, Household, Permission, Role, Site
from cases.models.decisions import BY_PERMISSION, GIVEN
from cases.rules.kinds import KINDS

ROUTINE = only_answer.ASK
TOO_CLOSE = 2  # days before a deadline: by then a person should choose whether to file at once


def is_routine(kind: str, choice: str) -> bool:
    return choice == ROUTINE and kind in KINDS and choice in KINDS[kind].choices


def _check(kind: str, choice: str, actor: Actor) -> None:
    actor.require(Role.CASEWORKER)
    if actor.user is None:
        raise Refusal("A standing permission is a person's: sign in to give one.")
    if not is_routine(kind, choice):
        raise Refusal("That answer needs a person each time. The desk may only ask the household.")


def grant(
    scope: Household | Site, kind: str, choice: str, *, actor: Actor, now: datetime
) -> Permission:
    """For one household, or a whole office. Granting it again changes nothing."""
    _check(kind, choice, actor)
    household, site = (scope, scope.site) if isinstance(scope, Household) else (None, scope)
    if not Site.objects.visible_to(actor).filter(pk=site.pk).exists():
        raise Refusal("That is another pantry's to decide.")
    key = {"site": site, "household": household, "kind": kind, "revoked_at": None}
    given = {"choice": choice, "user": actor.user, "granted_by": actor.name, "granted_at": now}
    with transaction.atomic():
        if (old := Permission.objects.filter(**key).first()) and not in_force(old):
            revoke(old.pk, actor=actor, now=now)
        permission, new = Permission.objects.get_or_create(**key, defaults=given)
        if new:
            text = f"Gave a standing permission. {permission}"
            log.record(household, "granted", text, actor=actor, now=now, permission=permission.pk)
    return permission


def answer_always(
    decision_id: int, choice: str, *, whole_office: bool, actor: Actor, now: datetime
) -> Permission:
    """Answers this card, and others like it from now on."""
    decision = Decision.objects.visible_to(actor).filter(pk=decision_id).first()
    if decision is None:
        raise Refusal(f"There is no decision {decision_id}.")
    _check(decision.kind, choice, actor)
    answering.answer(decision_id, choice, actor=actor, now=now)
    household = decision.enrollment.household
    scope = household.site if whole_office else household
    return grant(scope, decision.kind, choice, actor=actor, now=now)


def revoke(permission_id: int, *, actor: Actor, now: datetime) -> Permission:
    actor.require(Role.CASEWORKER)
    found = Permission.objects.visible_to(actor).filter(pk=permission_id)
    with transaction.atomic():
        revoked = found.filter(revoked_at=None).update(revoked_at=now, revoked_by=actor.name)
        permission = found.first()
        if permission is None:
            raise Refusal(f"There is no standing permission {permission_id}.")
        if revoked:
            text = f"Revoked a standing permission. {permission}"
            log.record(
                permission.household,
                "revoked",
                text,
                actor=actor,
                now=now,
                permission=permission.pk,
            )
    return permission


def in_force(permission: Permission) -> bool:
    if permission.kind == Permission.EVERY:
        return permission.choice == ROUTINE and switch.still_holds(permission)
    return is_routine(permission.kind, permission.choice) and switch.still_holds(permission)


def covering(case: Case, now: datetime) -> Permission | None:
    """The permission that may answer this case's question, if any."""
    held = _held(case)
    cases = standing.household_cases(case.enrollment.household_id, now) if held else []
    return _covering(case, held, cases, now)


def _held(case: Case) -> dict[str, Permission]:
    question, household = case.verdict.question, case.enrollment.household
    if question is None or not is_routine(question.kind, ROUTINE):
        return {}
    theirs = Q(site=household.site_id) & (Q(household=household) | Q(household=None))
    found = Permission.objects.filter(theirs, revoked_at=None).select_related("user")
    return {
        permission.kind: permission
        for permission in sorted(found, key=lambda permission: bool(permission.household_id))
        if in_force(permission)
    }


def _covering(
    case: Case, held: dict[str, Permission], cases: list[Case], now: datetime
) -> Permission | None:
    if Permission.EVERY in held and only_answer.is_asking(case, cases, now):
        return held[Permission.EVERY]
    question = case.verdict.question
    if question is None or not _may_answer(case, held):
        return None
    # One asking covers the household's other programs, so it must be allowed for each of them.
    for other in cases:
        row, asks = other.enrollment, other.verdict.question
        if row.pk == case.enrollment.pk or row.closed_on or row.lead_id or other.verdict.wait:
            continue
        owes = asks is not None and KINDS[asks.kind].household_owes
        if owes and (other.live or not _may_answer(other, held)):
            return None
    return held[question.kind]


def _may_answer(case: Case, held: dict[str, Permission]) -> bool:
    verdict, row = case.verdict, case.enrollment
    if verdict.question is None or verdict.question.kind not in held or verdict.needs_no_desk:
        return False
    if verdict.next and (verdict.next.act_by - case.today).days <= TOO_CLOSE:
        return False
    # Once only: a question that was undone, or has come back, is for a person.
    return not row.decisions.filter(
        cycle=row.cycle,
        obligation=verdict.obligation_key,
        kind=verdict.question.kind,
        choice=ROUTINE,
    ).exists()


def leaves_alone(click: Decision, other: Case, household: list[Case], now: datetime) -> bool:
    """Automatic asking answers for another program only if it would have asked there too."""
    if click.choice != ROUTINE or other.enrollment.lead_id == click.enrollment_id:
        return False
    return switch.answered(click) and not only_answer.is_asking(other, household, now)


def asked_after(decision_id: int, actor: Actor) -> list[int]:
    """What automatic asking answered on the heels of a person's click, and goes back with it."""
    given = Decision.objects.visible_to(actor).filter(state__in=GIVEN)
    found = given.filter(pk=decision_id).first()
    click = found and (found.parent or found)
    if click is None or switch.answered(click):
        return []
    rows = [click.enrollment_id, *click.copies.values_list("enrollment", flat=True)]
    its_own = Q(permissions__kind=Permission.EVERY) | Q(parent__permissions__kind=Permission.EVERY)
    later = given.filter(its_own, enrollment__in=rows, pk__gt=click.pk)
    return sorted({answer.parent_id or answer.pk for answer in later}, reverse=True)


def use(
    case: Case,
    decision: Decision,
    *,
    actor: Actor,
    now: datetime,
    night: int | None,
    household: list[Case] | None = None,
) -> bool:
    """Answers an open question, if a permission covers it. Call with the household locked."""
    question, held = case.verdict.question, _held(case)
    if not held or question is None or question.kind != decision.kind:
        return False
    cases = household or standing.household_cases(case.enrollment.household_id, now)
    permission = _covering(case, held, cases, now)
    if permission is None:
        if Permission.EVERY in held and only_answer.may_ask(case, cases, now):
            # Whether to file now is a person's choice, and the household need not wait for it.
            asking.ask(cases, [] if asking.under_way(case) else [case.enrollment.pk], now)
        return False
    answer_with(permission, case, decision, actor=actor, now=now, night=night)
    return True


def answer_with(
    permission: Permission,
    case: Case,
    decision: Decision,
    *,
    actor: Actor,
    now: datetime,
    night: int | None,
) -> None:
    whom = "this household" if permission.household_id else "the whole office"
    reason = f"{permission.granted_by} gave a standing permission for {whom}. {permission}."
    permission.decisions.add(decision)
    log.record(
        case.enrollment,
        "permitted",
        f"{case.enrollment.title}: used {permission.granted_by}'s standing permission",
        actor=actor,
        now=now,
        reason=reason,
        night=night,
        decision=decision.pk,
        permission=permission.pk,
        granted_by=permission.granted_by,
    )
    giver = Actor(permission.granted_by[:250] + BY_PERMISSION, permission.user)
    answering.record(case, decision, permission.choice, {}, giver, now, reason)
