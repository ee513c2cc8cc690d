"""Making and keeping the signed copy of each form that one signature is for."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from cases.interview.progress import Progress
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.ledger.casefile import Case
from cases.messages.portal.calls import HOUSEHOLD
from cases.models.papers import Look
from cases.packets import statement
from cases.packets.agency_forms import prefill
from cases.packets.letters import Ink
from cases.packets.signed import signed_copy
from cases.papers.files import Prepared, prepare
from cases.papers.storing import Details, file_under, keep_file


@dataclass(frozen=True)
class Offer:
    """One program's form, filled with the interview's answers."""

    case: Case
    form: prefill.Prefilled
    allowed: bool

    @property
    def program(self) -> str:
        return self.case.enrollment.program


@dataclass(frozen=True)
class Signer:
    name: str
    intent: str
    language: str
    actor: Actor
    now: datetime

    def copy_of(self, offer: Offer, progress: Progress) -> Prepared:
        at, inked = timezone.localtime(self.now), None
        if offer.form.agency_form is None:
            ink = Ink(self.name, at.date())
            inked = statement.render(offer.case, prefill.purpose(offer.case), progress.said, ink)
        witness = "" if self.actor == HOUSEHOLD else self.actor.name
        more = {"language": self.language, "witness": witness}
        data = signed_copy(offer.form.data, self.name, self.intent, at, inked=inked, **more)
        return prepare(data, _file_name(offer))

    def keep(self, offer: Offer, copy: Prepared) -> int:
        row, actor, now = offer.case.enrollment, self.actor, self.now
        document = keep_file(copy, _file_name(offer), row.household.site, actor=actor, now=now)
        document.look = Look.DONE  # we made it, from this household's record alone
        plain = offer.form.agency_form is None
        details = Details("signed_form", timezone.localdate(now), offer.program, plain=plain)
        document, _ = file_under(row.household, document, details, actor=actor, now=now)
        log.record(
            row,
            "signed",
            f"{self.name} signed the {offer.case.facts.program_name} form",
            actor=actor,
            now=now,
            name=self.name,
            intent=self.intent,
            form_sha256=offer.form.sha256,
            document=document.pk,
        )
        return document.pk


def _file_name(offer: Offer) -> str:
    return f"{offer.case.facts.program_name} form, signed electronically.pdf"
