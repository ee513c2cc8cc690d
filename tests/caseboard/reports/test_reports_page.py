import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caseboard.pages.reports import charts
from cases.models import Role
from cases.office.reports.tables import Table
from tests.cast import click, complete, enrol, run_night


@pytest.fixture
def denied(dana, now):
    row = complete(enrol())
    run_night()
    click(row, "filed", dana)
    click(row, "denied", dana, reason="=1+1 <b>Peña</b>")
    click(row, "close", dana)


def test_each_chart_has_its_table_and_typed_text_stays_text(signed_in, denied):
    page = signed_in.get("/reports/").text
    assert page.count('<svg class="chart"') == page.count("<table") == 3
    assert "Jan 2027, Denied: 1" in page
    assert "&lt;b&gt;Peña&lt;/b&gt;" in page
    assert "None recorded between these dates." in page

    reply = signed_in.get("/reports/lost.csv")
    assert list(csv.reader(io.StringIO(reply.content.decode("utf-8-sig")))) == [
        ["Month", "Program", "Why", "Reason given", "Cases"],
        ["2027-01", "SNAP", "Denied", "'=1+1 <b>Peña</b>", "1"],
    ]


def test_the_csv_keeps_the_pages_filter(signed_in, denied):
    assert "/reports/lost.csv?program=liheap" in signed_in.get("/reports/?program=liheap").text
    assert b"Denied" not in signed_in.get("/reports/lost.csv?program=liheap").content


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("first=2027-02-01&last=2027-01-01", "on or before"),
        ("first=2001-01-01", "at most 5 years"),
        ("first=9999-12-01&last=9999-12-31", "Check the year"),
        ("last=soon", "valid date"),
        ("program=wic", "valid choice"),
    ],
)
@pytest.mark.parametrize("path", ["/reports/", "/reports/kept.csv"])
def test_a_bad_filter_is_named(signed_in, now, path, query, said):
    reply = signed_in.get(f"{path}?{query}")
    assert reply.status_code == 400
    assert said in reply.text


def test_a_volunteer_sees_no_reports(signed_in, dana):
    dana.user.role = Role.VOLUNTEER
    dana.user.save()
    assert signed_in.get("/reports/").status_code == 403
    assert signed_in.get("/reports/kept.csv").status_code == 403


@given(st.lists(st.lists(st.integers(0, 10**9), min_size=2, max_size=2), min_size=1, max_size=120))
def test_bars_stay_inside_the_chart_and_to_one_scale(values):
    bars = {str(place): pair for place, pair in enumerate(values)}
    chart = charts.draw(Table("", "", "", (), [], ("a", "b"), bars))
    drawn = [value for pair in values[-charts.MOST_BARS :] for value in pair if value]
    top = chart.levels[-1]
    unit = (charts.BASE - top.y) / int(top.text.replace(",", ""))

    assert 2 <= len(chart.levels) <= 5
    assert [block.height for block in chart.blocks] == pytest.approx([x * unit for x in drawn])
    assert all(b.y > charts.TOP - 0.01 and b.x + b.width < chart.width for b in chart.blocks)
