"""Made-up households, built and worked through the real services."""

from datetime import date, timedelta
from decimal import Decimal
from itertools import count

from django.utils import timezone

from caseboard.demo import papers
from cases.decisions import answering, menu
from cases.ledger import casefile, catching_up, standing
from cases.ledger.actors import Actor
from cases.models import Decision, Enrollment, Household, Site
from cases.papers.storing import Details, add_document
from nightdesk import nights, queueing

_serial = count(1)


def enrol(code="HL-004", program="snap", ends=date(2027, 1, 31), *, site=None, home=None, **fields):
    """An enrollment, at risk on the `now` fixture's day. `home` sets the household's fields."""
    details = {
        "first_name": "Rosa",
        "last_name": "Vega",
        "phone": "+16145550104",
        "address": "12 Sample Street",
        "city": "Columbus",
        "state": "OH",
        "zip": "43215",
        "county": "Franklin",
        "size": 3,
    }
    household, _ = Household.objects.get_or_create(
        site=site or Site.first(), code=code, defaults=details | (home or {})
    )
    fields = {"case_number": f"5{household.pk:06}", "monthly_benefit": Decimal(412)} | fields
    row = household.enrollments.create(program=program, ends=ends, **fields)
    standing.reassess([household.pk], timezone.now())
    row.refresh_from_db()
    return row


def paper(household, kind, days_old=3, *, rework=False, **details):
    """A typed document. A stub is a month's pay unless `details` says otherwise."""
    dated = timezone.localdate() - timedelta(days_old)
    if kind == "pay_stub":
        details = {"gross": Decimal(1800), "frequency": "monthly"} | details
    data = papers.benefit_letter(f"{kind} {next(_serial)}", dated, Decimal(1))
    document, _ = add_document(
        household,
        data,
        f"{kind}.pdf",
        Details(kind, dated, **details),
        actor=Actor.operator(),
        now=timezone.now(),
        rework=rework,
    )
    return document


def complete(row):
    """Gives an enrollment all the papers that its packet needs."""
    for kind in ("signed_form", "pay_stub", *(["utility_bill"] * (row.program == "liheap"))):
        paper(row.household, kind)
    row.refresh_from_db()
    return row


def run_night():
    night = nights.start(actor=Actor.operator(), now=timezone.now())
    return nights.report(queueing.run_night(night))


def case(row):
    return casefile.load_one(row.pk, timezone.localdate())


def asked(row):
    """The open decision, or None."""
    return Decision.objects.filter(enrollment=row.pk, state="open").first()


def lane(row):
    catching_up.catch_up(timezone.now())
    return Enrollment.objects.get(pk=row.pk).lane


def click(row, choice, actor, **values):
    """A button if the card has it, else its menu. Returns once the desk has caught up."""
    catching_up.catch_up(timezone.now())
    decision = asked(row)
    if decision and choice in decision.choices:
        decision = answering.answer(decision.pk, choice, values, actor=actor, now=timezone.now())
    else:
        decision = menu.act(row.pk, choice, values, actor=actor, now=timezone.now())
    queueing.settle()
    row.refresh_from_db()
    decision.refresh_from_db()
    return decision
