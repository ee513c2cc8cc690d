from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from cases.packets.agency_forms import contents, facts, filling, prefill, rows
from cases.packets.agency_forms.sample import HOUSEHOLD
from cases.packets.form_facts import Field
from cases.rules.answers import Answers, Member, Pay

HOME = prefill.sample_home("snap", date(2027, 1, 12))
ROSA, LUIS, ANA, _ = HOUSEHOLD.people
SSI = Pay("ssi", Decimal(900), Decimal(900))
TOTAL = Pay("", Decimal(900), Decimal(900))


def fill(*stored, said=HOUSEHOLD, **box):
    boxes = [Field(str(at), "", "text", 1, (0, 0, 9, 9), **box) for at in range(len(stored))]
    mapping = {str(at): x for at, x in enumerate(stored)}
    return filling.fill(boxes, mapping, replace(HOME, said=said))


def written(*stored, **options):
    values = fill(*stored, **options).values
    return [values.get(str(at), "") for at in range(len(stored))]


@pytest.mark.parametrize(
    ("stored", "said", "expected"),
    [
        ("homeless", Answers(), ""),
        ("lives_with_others", Answers(people=(ROSA,)), ""),
        ("anyone_pregnant", Answers(), ""),
        ("anyone_pregnant", Answers(people=(ROSA, Member("b"))), ""),
        ("anyone_pregnant", Answers(people=(ROSA,), size=2), ""),
        ("anyone_pregnant", Answers(people=(ROSA,), size=1), "No"),
        ("anyone_pregnant", Answers(people=(Member("a", pregnant=True),), size=3), "Yes"),
        ("anyone_elderly_or_disabled", Answers(people=(Member("a", disabled=False),)), ""),
        ("employed", Answers(), ""),
        ("employed", Answers(incomes=(TOTAL,)), ""),
        ("employed", Answers(incomes=(SSI,)), "No"),
        ("person1.has_unearned", Answers(people=(ROSA,), incomes=(SSI,)), ""),
        ("person3.married", HOUSEHOLD, ""),
        ("dependent_care.paid", Answers(), ""),
        ("dependent_care.paid", Answers(dependent_care=Decimal(0)), "No"),
        ("dependent_care.frequency", Answers(dependent_care=Decimal(0)), ""),
        ("pays_phone", HOUSEHOLD, ""),
    ],
)
def test_unknown_is_not_no(stored, said, expected):
    assert written(stored, said=said) == [expected]


@pytest.mark.parametrize("said", [Answers(), HOUSEHOLD, Answers(incomes=(SSI,))])
def test_every_fact_can_be_read_of_any_household(said):
    every = [
        str(contents.Content(name, about, int(about in rows.NUMBERED)))
        for about in rows.SUBJECTS
        for name in facts.about(about)
    ]
    assert all(map(contents.read, every))
    assert "None" not in written(*every, said=said)


@pytest.mark.parametrize(
    ("stored", "most", "expected"),
    [
        ("phone", 12, "614-555-0142"),
        ("phone", 10, "6145550142"),
        ("phone:area", 3, "614"),
        ("person1.birth_date", 6, "030988"),
        ("person1.birth_date:year", 2, "88"),
        ("shelter_cost.amount", 4, "1350"),
        ("shelter_cost.amount", 3, "*"),
        ("homeless", 1, "N"),
    ],
)
def test_a_short_box_takes_a_shorter_spelling_and_never_a_cut_one(stored, most, expected):
    assert written(stored, max_length=most) == [expected]
    assert fill(stored, max_length=most).needs_extra_page == (expected == "*")


def test_a_value_that_would_print_too_small_goes_to_the_extra_page():
    assert written("person1.birth_date", "email", room=(33, 10)) == ["03/09/88", "*"]


def test_a_run_of_boxes_takes_all_of_a_value_or_none():
    assert written(*["zip:each"] * 5) == list("43215")
    assert written(*["zip:each"] * 4) == [""] * 4
    assert fill(*["zip:each"] * 4).needs_extra_page


def test_a_table_of_one_persons_incomes_holds_only_theirs():
    said = replace(HOUSEHOLD, people=(ROSA, LUIS, replace(ANA, incomes=(SSI,))))
    stored = ("person2.job1.gross", "person2.job2.gross", "job1.gross", "person9.job1.gross")
    assert written(*stored, said=said) == ["310.00", "", "920.00", ""]
    assert [x.pay for x in fill(*stored, said=said).incomes] == [SSI]


def test_an_income_whose_amount_has_no_box_goes_to_the_extra_page():
    assert [x.who for x in fill("job1.employer", "job2.gross").incomes] == [ROSA]


def test_costs_fill_rows_in_order_and_the_rest_go_to_the_extra_page():
    assert written("cost1.kind", "cost1.amount") == ["Rent or mortgage", "1,350.00"]
    assert [x.cost for x in fill("cost1.amount").costs] == ["dependent_care"]


def test_an_answer_with_no_tick_box_of_its_own_is_other_or_else_on_the_extra_page():
    weekly, other, words = (f"job1.frequency{x}" for x in ("=weekly", "=other", ":other"))
    assert written(weekly, other, words) == ["", "X", "Every two weeks"]
    assert written("job1.frequency=biweekly", other, words) == ["X", "", ""]
    assert (len(fill(weekly).leftovers), len(fill(weekly, words).leftovers)) == (1, 0)


def test_a_drop_down_goes_by_its_labels_and_guesses_nothing():
    def choose(stored, *options):
        box = Field("a", "", "choice", 1, (0, 0, 9, 9), options=options)
        filled = filling.fill([box], {"a": stored}, HOME)
        return filled.values["a"], bool(filled.leftovers)

    assert choose("household_size", ("4", "3"), ("5", "4")) == ("5", False)
    assert choose("person1.birth_date:month", ("1", "Feb"), ("2", "Mar")) == ("2", False)
    assert choose("person3.relationship", ("a", "Stepchild"), ("b", "Foster child")) == (
        "Off",
        True,
    )
