"""A household signs its prefilled form by typing its name."""

import hashlib
from datetime import datetime

from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext, gettext_noop

from cases.ledger import standing
from cases.ledger.audit import log
from cases.ledger.casefile import Case
from cases.lib.refusal import Refusal
from cases.lib.values import tidy
from cases.messages.contacts import heard_from
from cases.messages.owed import needs
from cases.messages.portal import calls
from cases.messages.portal.calls import HOUSEHOLD
from cases.models import Household
from cases.models.households import fold
from cases.packets.agency_forms import prefill
from cases.packets.signed import signed_copy
from cases.papers.files import prepare
from cases.papers.storing import Details, file_under, keep_file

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


def allowed(case: Case) -> bool:
    """An interim report is all answers, and this page takes none: that one is signed on paper."""
    rule = case.facts.pack.find(f"{case.enrollment.program}.electronic_signature", case.today)
    return bool(rule and rule.value) and prefill.purpose(case) != prefill.Purpose.INTERIM


def digest(form: prefill.Prefilled) -> str:
    return hashlib.sha256(form.data).hexdigest()


def sign(household: Household, program: str, name: str, seen: str, now: datetime) -> None:
    """`seen` is the hash of the form that was shown. Call with the page's language active."""
    name = " ".join(tidy(name).split())
    if len(name) > LONGEST_NAME or sum(map(str.isalpha, name)) < 2:
        raise NotSigned("name")
    case = _offered(household, program, now)
    form = prefill.form_to_sign(case)
    if digest(form) != seen:
        raise NotSigned("changed")
    intent = "\n".join(dict.fromkeys([INTENT, gettext(INTENT)]))
    file_name = f"{case.facts.program_name} form, signed electronically.pdf"
    with translation.override("en"):
        prepared = prepare(signed_copy(form.data, name, intent, timezone.localtime(now)), file_name)
        with transaction.atomic():
            standing.lock(household.pk)
            row = _offered(household, program, now).enrollment  # of two taps, one signs
            document = keep_file(prepared, file_name, household.site, actor=HOUSEHOLD, now=now)
            details = Details("signed_form", timezone.localdate(now), program)
            file_under(household, document, details, actor=HOUSEHOLD, now=now)
            text = f"{name} signed the {case.facts.program_name} form"
            log.record(
                row,
                "signed",
                text,
                actor=HOUSEHOLD,
                now=now,
                name=name,
                intent=intent,
                form_sha256=seen,
                document=document.pk,
            )
            heard_from(household, "Signed on their page", now)
            standing.reassess([household.pk], now, rework=True)
            if not _is_on_record(name, household):
                text += ", and that is not the name on record. Check that they may sign"
                calls.tell_caseworker(household, "household_replied", text, now, row)


def _offered(household: Household, program: str, now: datetime) -> Case:
    case = unsigned(standing.household_cases(household.pk, now)).get(program)
    if case is None or not allowed(case):
        raise NotSigned("not_offered")
    return case


def _is_on_record(name: str, household: Household) -> bool:
    """A middle name or a second surname, added or left out, is still the same person."""
    typed = set(fold(name.replace("-", " ")).split())
    parts = [fold(x.replace("-", " ")).split() for x in (household.first_name, household.last_name)]
    return any(parts) and all(typed & set(words) for words in parts if words)
