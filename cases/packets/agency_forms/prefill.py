"""The papers that a household signs, with its facts already on them."""

from dataclasses import dataclass
from datetime import datetime

from django.conf import settings

from cases.ledger.actors import Actor
from cases.ledger.casefile import Case
from cases.ledger.statements import latest_answers
from cases.lib.languages import language_code, language_name
from cases.lib.phones import national
from cases.lib.refusal import Refusal
from cases.models import AgencyForm
from cases.packets import plain_forms, statement
from cases.packets.agency_forms import library
from cases.packets.form_heading import filer
from cases.papers import plain_or_not
from cases.rules.answers import Answers

Purpose = AgencyForm.Purpose

PAPERS = {
    "form": "Form to sign",
    "no-income": "No-income statement",
    "designation": "Representative designation",
}


@dataclass(frozen=True)
class Prefilled:
    data: bytes
    agency_form: AgencyForm | None  # None: the plain request


def purpose(case: Case) -> str:
    owed = case.verdict.period.obligation
    if owed and owed.kind == "interim":
        return Purpose.INTERIM
    if owed and owed.title.endswith("application"):
        return Purpose.APPLICATION
    return Purpose.RENEWAL


def agency_form(case: Case) -> AgencyForm | None:
    """The newest mapped form that fits, and one for this state before one for any."""
    row, wanted = case.enrollment, purpose(case)
    state = row.household.state or settings.CASEBOARD_STATE
    mapped = row.household.site.agency_forms.exclude(mapped_at=None).filter(state__in=["", state])
    forms = mapped.defer("boxes").order_by("-state", "-pk")
    return next((f for f in forms if row.program in f.programs and wanted in f.purposes), None)


def facts(case: Case, said: Answers | None = None) -> dict[str, str]:
    """A value for each of `form_facts.FACTS`; empty where the office does not know it."""
    home = said or latest_answers(case.enrollment.household)
    proved = case.verdict.period.income.monthly
    income = home.monthly_income if proved is None else proved
    return {
        "full_name": f"{home.first_name} {home.last_name}".strip(),
        "first_name": home.first_name,
        "last_name": home.last_name,
        "address": home.address,
        "city": home.city,
        "state": home.state,
        "zip": home.zip,
        "county": home.county,
        "phone": national(home.phone),
        "email": home.email,
        "language": home.language and language_name(language_code(home.language)),
        "household_size": str(home.size or ""),
        "monthly_income": "" if income is None else f"{income:,.2f}",
        "case_number": case.enrollment.case_number,
    }


def form_to_sign(case: Case, said: Answers | None = None) -> Prefilled:
    """The same facts give the same bytes, which is what lets a signature name their hash."""
    if form := agency_form(case):
        return Prefilled(library.fill(form, facts(case, said)), form)
    return Prefilled(statement.render(case, purpose(case), said), None)


def takes_designation(case: Case) -> bool:
    rule = case.facts.pack[f"{case.enrollment.program}.signature"]
    return "representative_designation" in rule.value


def hand_out(
    case: Case, paper: str, *, actor: Actor, now: datetime, said: Answers | None = None
) -> bytes:
    """One of `PAPERS`, to print. The timeline says who saw it."""
    if paper == "form":
        data = form_to_sign(case, said).data
    elif paper == "no-income":
        data = plain_forms.no_income_statement(filer(case))
    elif takes_designation(case):
        data = plain_forms.representative_designation(filer(case))
    else:
        raise Refusal(f"For {case.enrollment.title}, the household must sign its own form.")
    text = f"Opened the prefilled {PAPERS[paper].lower()}"
    plain = paper == "form" and agency_form(case) is None
    plain_or_not.record_look(case.enrollment, text, plain=plain, actor=actor, now=now)
    return data
