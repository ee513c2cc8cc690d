"""The papers that a household signs, with its facts already on them."""

import hashlib
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal

from django.conf import settings

from cases.ledger.actors import Actor
from cases.ledger.casefile import Case
from cases.ledger.statements import latest_answers, made
from cases.lib.languages import language_code, language_name
from cases.lib.phones import national
from cases.lib.refusal import Refusal
from cases.models import AgencyForm
from cases.packets import acroform, plain_forms, statement
from cases.packets.agency_forms import extra_page, filling, library, sample
from cases.packets.agency_forms.rows import Row
from cases.packets.form_heading import filer
from cases.papers import plain_or_not
from cases.rules import plain_statements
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
    ticked: tuple[str, ...] = ()  # what the blank had already ticked, in the form's own words
    has_extra_page: bool = False

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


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


def form_we_lack(case: Case) -> str:
    """An interim report counts only on the agency's form. This names it, if none is mapped."""
    is_lacking = purpose(case) == Purpose.INTERIM and agency_form(case) is None
    return plain_statements.the_form(case.facts) if is_lacking else ""


def facts(case: Case, said: Answers | None = None) -> dict[str, str]:
    """A value for each of `form_facts.FACTS`; empty where the office does not know it."""
    return dict(_home(case, said).heading)


def _home(case: Case, said: Answers | None) -> Row:
    home = said or latest_answers(case.enrollment.household)
    # Once they have said what their income is, a form that they sign must not say otherwise.
    has_said = said or (case.home and made(case.home.record))
    stated = has_said and home.monthly_income is not None
    proved = None if stated else case.verdict.period.income.monthly
    heading = _heading(home, case.enrollment.case_number, proved)
    return Row(home, case.enrollment.program, case.today, heading)


def _heading(home: Answers, case_number: str, proved: Decimal | None = None) -> dict[str, str]:
    income = home.monthly_income if proved is None else proved
    return {
        "full_name": home.name,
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
        "case_number": case_number,
    }


def form_to_sign(case: Case, said: Answers | None = None) -> Prefilled:
    """The same facts give the same bytes, which is what lets a signature name their hash."""
    if form := agency_form(case):
        return _filled(form, _home(case, said))
    return Prefilled(statement.render(case, purpose(case), said), None)


def sample_of(form: AgencyForm, today: date) -> bytes:
    return _filled(form, sample_home(next(iter(form.programs), ""), today)).data


def sample_home(program: str, today: date) -> Row:
    return Row(sample.HOUSEHOLD, program, today, _heading(sample.HOUSEHOLD, sample.CASE_NUMBER))


def _filled(form: AgencyForm, home: Row) -> Prefilled:
    boxes = library.boxes(form)
    placed = filling.fill(boxes, form.mapping, home)
    extra = extra_page.render(form.name, placed, home) if placed.needs_extra_page else b""
    data = acroform.fill(library.blank(form), placed.values, boxes, extra)
    ticked = (x.ticked for x in boxes if x.ticked and x.name not in placed.values)
    return Prefilled(data, form, tuple(ticked), bool(extra))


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
