from decimal import Decimal

import pytest

from cases.models import Enrollment
from tests.cases.imports.files import load


@pytest.mark.parametrize(
    ("program", "cell", "stored", "warns"),
    [
        ("HEAP", "450", 450, False),
        ("LIHEAP", "$450 a year", 450, False),
        ("LIHEAP", "450/season", 450, False),
        ("LIHEAP", "$450 one-time", 450, False),
        ("LIHEAP", "$45 a month", 45, True),
        ("SNAP", "$450 a year", Decimal("37.50"), False),
        ("SNAP", "450/season", None, True),
    ],
)
def test_liheap_keeps_the_seasons_amount(db, now, program, cell, stored, warns):
    report = load(f"id,name,program,ends,monthly_benefit\n1,Ana Ruiz,{program},2027-04-30,{cell}\n")
    assert Enrollment.objects.get().monthly_benefit == stored
    assert bool(report.warnings) == warns


def test_each_programs_own_column_is_read_its_own_way(db, now):
    load("id,name,SNAP amount,HEAP amount\n1,Ana Ruiz,1200/yr,450/yr\n")
    stored = dict(Enrollment.objects.values_list("program", "monthly_benefit"))
    assert stored == {"snap": 100, "liheap": 450}
