import pytest

from cases.packets import acroform
from cases.packets.agency_forms import suggestions
from cases.packets.form_facts import Field
from tests import renewal_form

YES_NO = (("1", "Yes"), ("2", "No"))


def suggested(*names, **box):
    kind = "radio" if "options" in box else "text"
    boxes = [Field(x, x, kind, 1, (0, 0, 99, 9), **box) for x in names]
    return suggestions.for_form(boxes).get(names[-1])


@pytest.mark.parametrize(
    ("instruction", "first"),
    [
        ("List the others. Do not include yourself.", "person2.name"),
        ("List everyone, starting with yourself.", "person1.name"),
    ],
)
def test_the_first_row_is_the_applicants_only_where_the_form_says_so(instruction, first):
    assert (
        suggestions.for_form(acroform.list_fields(renewal_form.blank(instruction)))["NameRow1"]
        == first
    )


@pytest.mark.parametrize(
    ("question", "content"),
    [
        ("Is anyone pregnant?", "anyone_pregnant=yes,no"),
        ("Are you pregnant?", "person1.pregnant=yes,no"),
        ("Was anyone pregnant in the last 3 months?", "anyone_pregnant=yes,"),
        ("Do you pay for child care?", "dependent_care.paid=yes,no"),
        ("Does anyone help you pay for child care?", None),
        ("Is anyone on strike?", None),
    ],
)
def test_a_question_gets_only_the_answers_that_the_record_has_for_it(question, content):
    assert suggested("Group1", options=YES_NO, question=question) == content


def test_buttons_whose_captions_contradict_their_values_are_left_to_a_person():
    assert suggested("Homeless", options=(("No", "Yes"), ("Yes", "No"))) is None


@pytest.mark.parametrize(
    ("names", "content"),
    [
        (("Employer.1", "Name.1"), "job2.name"),
        (("person2_job1_employer",), "person2.job1.employer"),
        (("OtherIncomeAmount3",), "unearned3.gross"),
        (("ChildCareAmount1",), "dependent_care.amount"),
        (("ChildCareAmount2",), None),
        (("VehicleOwner2", "Amount2"), None),
    ],
)
def test_a_box_is_placed_in_its_table_by_its_name_and_its_neighbours(names, content):
    assert suggested(*names) == content
