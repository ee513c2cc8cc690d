import pytest

from tests.cases.papers.reading.papers import needs_ocr


@needs_ocr
@pytest.mark.parametrize(
    ("seen", "meant"),
    [
        ("on J anuary 7, 2027", "on January 7, 2027"),
        ("byMarch15,2027.You", "by March15,2027. You"),
        ("Part B costs 185", "Part B costs 185"),
    ],
)
def test_a_month_is_one_word(seen, meant):
    from cases.papers.reading.ocr import spaced

    assert spaced(seen) == meant
