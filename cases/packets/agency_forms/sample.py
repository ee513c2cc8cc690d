"""A made-up household, to see a mapping at work before anyone signs a form."""

from datetime import date
from decimal import Decimal

from cases.rules.answers import Answers, Member, Pay

CASE_NUMBER = "SAMPLE-001"
_JOBS = (
    Pay("wages", Decimal(1978), Decimal(920), "biweekly", "Sample Bakery"),
    Pay("wages", Decimal(1333), Decimal(310), "weekly", "Example Motors"),
)


def _member(
    name: str, born: date, relationship: str, job: Pay | None = None, hours: int = 0
) -> Member:
    return Member(
        name,
        name,
        "Sample",
        born,
        relationship,
        disabled=False,
        pregnant=False,
        student=False,
        work_hours=hours,
        incomes=(job,) if job else (),
    )


HOUSEHOLD = Answers(
    first_name="Rosa",
    last_name="Sample",
    address="12 Example Street",
    city="Columbus",
    state="OH",
    zip="43215",
    county="Franklin",
    phone="+16145550142",
    email="rosa@example.org",
    language="es",
    homeless=False,
    size=4,
    people=(
        _member("Rosa", date(1988, 3, 9), "self", _JOBS[0], 130),
        _member("Luis", date(1986, 11, 23), "spouse", _JOBS[1], 87),
        _member("Ana", date(2016, 7, 4), "child"),
        _member("Mateo", date(2022, 1, 30), "child"),
    ),
    shelter_cost=Decimal(1350),
    utilities="heating",
    dependent_care=Decimal(520),
    medical_cost=Decimal(0),
    child_support_paid=Decimal(0),
    liquid_assets=Decimal(240),
)
