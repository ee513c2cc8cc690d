from datetime import date

import pytest

from cases.lib import person_names, values

PEOPLE = [("Ana Vega",), ("John Smith",), ("John Smith Jr", "Jack"), ("José Peña-Ruiz",)]


@pytest.mark.parametrize(
    ("written", "index"),
    [
        *(("ANA VEGA", 0), ("Vega, Ana", 0), ("Ana", 0), ("Ana M. Vega", 0), ("Ana (diner)", 0)),
        *(("John Smith", 1), ("John Smith, Jr.", 2), ("Jack", 2), ("Jose Pena Ruiz", 3)),
        *(("John", None), ("Vega", None), ("Ana María Vega", None), ("Ben Vega", None), ("", None)),
    ],
)
def test_a_name_means_one_person_or_nobody(written, index):
    assert person_names.whose(written, PEOPLE) == index


@pytest.mark.parametrize(
    ("text", "year"),
    [("3/14/1951", 1951), ("3/14/51", 1951), ("3/14/21", 2021), ("3/14/2051", 2051)],
)
def test_only_a_short_year_is_moved_to_the_last_century(text, year):
    assert values.parse_birth_date(text, date(2027, 1, 8)) == date(year, 3, 14)
