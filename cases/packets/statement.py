"""The page that a household signs when there is no agency form: all its answers, and a request."""

from dataclasses import replace

from django.utils.translation import gettext as _

from cases.interview import scope
from cases.ledger import casefile
from cases.ledger.casefile import Case
from cases.ledger.statements import latest_answers
from cases.lib.phones import national
from cases.models import Enrollment
from cases.packets import plain_forms
from cases.packets.form_heading import filer, renewing_together
from cases.packets.letters import Ink, Table
from cases.rules.answers import Answers

_IN_THE_HEADING = ("address", "phone")


def render(case: Case, purpose: str, said: Answers | None = None, ink: Ink | None = None) -> bytes:
    """With only what this case's program needs."""
    said = said or latest_answers(case.enrollment.household)
    members = renewing_together(case, said)
    others = Enrollment.objects.filter(pk__in=[x.pk for x in members if x != case.enrollment])
    asked = scope.of([case, *casefile.load(others, case.today)], said)

    def tables() -> list[Table]:
        return [
            Table(
                section.title,
                tuple(
                    (line.label, line.value or _("Not given"))
                    for line in section.lines
                    if line.key not in _IN_THE_HEADING
                ),
            )
            for section in asked.sections(said)
        ]

    own = {"name": said.name, "address": said.postal_address, "phone": national(said.phone)}
    return plain_forms.renewal_request(replace(filer(case, members), **own), purpose, tables, ink)
