"""Made-up letters, written and labelled by a model, that the reader was developed on."""

import json
from pathlib import Path

import pytest

from cases.papers.reading.pdfs import pdf_pages
from cases.papers.reading.plain_text import text_pages
from cases.papers.reading.reader import interpret
from tests.benchmarks import reading as benchmark

FOLDER = Path(benchmark.__file__).with_name("letters")
LETTERS = json.loads((FOLDER / "labels.json").read_text("utf-8"))


@pytest.mark.parametrize("letter", LETTERS, ids=lambda letter: letter["file"])
def test_a_letter_reads_the_same_as_text_as_its_stored_pdf_and_wrapped(letter):
    data = (FOLDER / letter["file"]).read_bytes()
    for form, convert in benchmark.TEXT_AS.items():
        reading = interpret((pdf_pages if form == "pdf" else text_pages)(convert(data)))
        misses = [value for value in benchmark.judged(letter, reading) if value[2] != "right"]
        assert not misses, form


def test_the_benchmark_counts_a_date_that_is_later_than_the_truth(capsys):
    letter = next(letter for letter in LETTERS if "due_date" in letter["expect"])
    reading = interpret(text_pages((FOLDER / letter["file"]).read_bytes()))
    benchmark.report(
        [(letter | {"expect": letter["expect"] | {"due_date": "2020-01-01"}}, reading)]
    )
    assert "1 later than the truth, 0 earlier" in capsys.readouterr().out
