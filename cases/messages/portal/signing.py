"""Ending an interview: the household signs its prefilled forms by typing its name, or does not."""

from collections.abc import Mapping
from datetime import datetime

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext_noop

from cases.interview import progress as interviews
from cases.interview import signed_answers
from cases.interview.progress import Progress
from cases.ledger import standing
from cases.ledger.actors import Actor
from cases.ledger.casefile import Case
from cases.lib import bilingual
from cases.lib.refusal import Refusal
from cases.lib.values import tidy
from cases.messages.contacts import heard_from
from cases.messages.owed import needs
from cases.messages.portal import calls
from cases.messages.portal.calls import HOUSEHOLD
from cases.messages.portal.signer import Offer, Signer
from cases.messages.voice import voice_for
from cases.models import Household, Role
from cases.models.households import fold
from cases.packets.agency_forms import prefill
from cases.rules import answers
from cases.rules.names import PROGRAMS

INTENT = gettext_noop(
    "I have read this form, and it is true as far as I know. Typing my name is my signature, "
    "the same as signing on paper. Please file it for me."
)
LONGEST_NAME = 100


class NotSigned(Refusal):
    """`code` is name, changed or not_offered."""

    def __init__(self, code: str) -> None:
        super().__init__(f"The form was not signed ({code}).")
        self.code = code


def unsigned(cases: list[Case]) -> dict[str, Case]:
    """By program, the case whose form is still to be signed."""
    return {x.enrollment.program: x for x in reversed(cases) if "signed_form" in needs(x)}


def case_of(due: list[Case], program: str) -> Case | None:
    """The one whose form speaks for every member in that program."""
    own = [case for case in due if case.enrollment.program == program]
    return unsigned(own).get(program) or next(iter(own), None)


def allowed(case: Case) -> bool:
    rule = case.facts.pack.find(f"{case.enrollment.program}.electronic_signature", case.today)
    owed = case.verdict.period.obligation
    in_time = owed is not None and (owed.signed_from or case.today) <= case.today
    return bool(rule and rule.value and in_time and not prefill.form_we_lack(case))


def offers(progress: Progress, only: str = "") -> list[Offer]:
    """Each form that is not signed yet, or that was signed with other answers."""
    earlier, programs = answers.read(progress.earlier), {*unsigned(progress.cases)}
    for case in progress.cases:
        if signed_answers.needs_signing_again(case, earlier, progress.said):
            programs.add(case.enrollment.program)
    found = (case_of(progress.cases, x) for x in PROGRAMS if x in programs and only in ("", x))
    return [
        Offer(case, prefill.form_to_sign(case, progress.said), allowed(case))
        for case in filter(None, found)
    ]


def digest(form: prefill.Prefilled) -> str:
    return form.sha256


def shown(offered: list[Offer]) -> str:
    """What a signature names: each form that it is for."""
    return "".join(digest(x.form) for x in offered if x.allowed)


def sign(
    household: Household,
    program: str,
    name: str,
    seen: str,
    now: datetime,
    *,
    actor: Actor = HOUSEHOLD,
    read: str = "",
) -> None:
    """`seen` is what was `shown`, and `read` the digest of all the answers.

    With no program it signs each form that may be signed here. An actor who is not the
    household is the person at the counter, in front of whom they sign.
    """
    actor.require(Role.VOLUNTEER, at=household.site_id)
    actor.require_person("Signing")
    name = " ".join(tidy(name).split())
    if len(name) > LONGEST_NAME or sum(map(str.isalpha, name)) < 2:
        raise NotSigned("name")
    progress = interviews.of(household, now)
    if not (offered := [x for x in offers(progress, program) if x.allowed]):
        raise NotSigned("not_offered")
    if shown(offered) != seen or read not in ("", progress.digest):
        raise NotSigned("changed")
    language = voice_for(household).of_forms
    signer = Signer(name, bilingual.label(language, INTENT, "\n"), language, actor, now)
    with translation.override("en"):
        copies = {x.program: signer.copy_of(x, progress) for x in offered}
        with transaction.atomic():
            standing.lock(household.pk)
            fresh = interviews.of(household, now)
            if fresh.version != progress.version:  # of two taps, one signs
                raise NotSigned("changed" if offers(fresh, program) else "not_offered")
            forms = {x.program: signer.keep(x, copies[x.program]) for x in offered}
            _finish(fresh, forms, actor, now)
            if not _is_on_record(name, fresh):
                text = (
                    f"{name} signed, and that is not the name on record. Check that they may sign"
                )
                row = offered[0].case.enrollment
                calls.tell_caseworker(household, "household_replied", text, now, row)


def send_unsigned(
    household: Household, seen: str, now: datetime, *, actor: Actor = HOUSEHOLD
) -> None:
    """For a call, or a form that will be signed on paper. `seen` is the answers' digest."""
    actor.require(Role.VOLUNTEER, at=household.site_id)
    with transaction.atomic():
        standing.lock(household.pk)
        progress = interviews.of(household, now)
        if not progress.cases:
            raise NotSigned("not_offered")
        if progress.digest != seen:
            raise NotSigned("changed")
        _finish(progress, {}, actor, now)


def _finish(progress: Progress, forms: Mapping[str, int], actor: Actor, now: datetime) -> None:
    household = progress.held.household
    interviews.finish(progress, forms, actor=actor, now=now)
    where = "on their page" if actor == HOUSEHOLD else f"with {actor.name}"
    heard_from(household, f"{'Signed' if forms else 'Answered'} {where}", now)
    standing.reassess([household.pk], now, rework=True)


def _is_on_record(name: str, progress: Progress) -> bool:
    """A middle name or a second surname, added or left out, is still the same person."""
    typed, known = set(fold(name.replace("-", " ")).split()), progress.before
    parts = [fold(x.replace("-", " ")).split() for x in (known.first_name, known.last_name)]
    return any(parts) and all(typed & set(words) for words in parts if words)
