import json

from cases.lib.readings import Reading
from cases.papers.reading.choices import on_page, open_keys
from cases.papers.reading.reader import read
from tests.cases.papers.reading.papers import notice, pdf


def offered(reading, key):
    return [(choice.found.value, choice.before) for choice in on_page(reading, key)]


def test_each_date_is_offered_once_earliest_first_with_its_lead_in():
    reading = notice(
        "A worker is free on April 2, 2027. The lobby opens again on 03/20/2027. "
        "Remember April 2, 2027."
    )
    stored = Reading.from_json(json.loads(json.dumps(reading.to_json())))
    assert offered(stored, "due_date") == [
        ("2027-03-03", "Notice date:"),
        ("2027-03-20", "The lobby opens again on"),
        ("2027-04-02", "A worker is free on"),
    ]
    last = on_page(stored, "due_date")[-1]
    assert last.sentence == "A worker is free on April 2, 2027."
    assert last.found.places[0].text == "April 2, 2027."


def test_a_day_with_no_year_follows_the_paper_unless_it_has_just_passed():
    reading = notice("We wrote on February 20. Think of March 18. Next comes July 1.")
    assert [day for day, _ in offered(reading, "due_date")][1:] == ["2027-03-18", "2027-07-01"]
    assert offered(reading, "coverage_ends")[0][0] == "2027-02-20"
    december = read(b"SNAP renewal\nNotice date: December 20, 2026\nThink of January 4.", "a.txt")
    assert offered(december, "due_date")[-1][0] == "2027-01-04"


def test_a_day_with_no_year_is_not_offered_from_an_undated_paper():
    assert offered(read(b"Think of January 4.", "a.txt"), "due_date") == []


def test_what_cannot_be_the_answer_is_left_out():
    reading = notice("Ana was born 05/06/1988. A credit of -$12.00 and $0.00 leaves $1,204.50.")
    assert offered(reading, "coverage_ends") == [("2027-03-03", "Notice date:")]
    assert [amount for amount, _ in offered(reading, "benefit")] == ["1204.50"]
    assert offered(reading, "program") == []
    reading.warn("illegible", "Too unclear.", "benefit")
    assert offered(reading, "benefit") == []


def test_a_figure_in_a_table_is_led_by_its_label():
    table = [(50, 100, "Regular"), (200, 100, "640.00"), (300, 100, "5,120.00")]
    table += [(200, 200, "Paid on"), (300, 200, "Printed")]
    table += [(200, 212, "03/05/2027"), (300, 212, "03/04/2027")]
    reading = read(pdf(table), "stub.pdf")
    assert offered(reading, "gross") == [("640.00", "Regular"), ("5120.00", "Regular")]
    assert offered(reading, "pay_date") == [("2027-03-04", "Printed"), ("2027-03-05", "Paid on")]


def test_the_open_keys_are_its_kinds_blanks_and_doubts():
    reading = notice("It is time to renew. Return the renewal form by March 15, 2027.")
    assert open_keys(reading) == ["coverage_ends"]
    reading.warn("year_inferred", "No year.", "due_date")
    reading.warn("no_list", "No list.", "proofs")
    assert open_keys(reading) == ["coverage_ends", "due_date"]
    assert open_keys(Reading("pay_stub")) == ["pay_date", "gross"]
    assert open_keys(Reading()) == []
