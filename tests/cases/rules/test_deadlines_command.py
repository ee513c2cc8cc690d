import json

import pytest
from django.core.management import CommandError, call_command


def test_it_prints_json_without_a_database(capsys):
    call_command("deadlines", "SNAP", "--ends", "5/31/27", "--starts", "2026-06-01", "--json")
    [report, filing, *rest] = json.loads(capsys.readouterr().out)
    assert report["kind"] == "interim_report"
    assert filing == {
        "kind": "file_on_time",
        "legal_date": "2027-05-15",
        "act_by": "2027-05-14",
        "source": "7 CFR 273.14(c)(2); OAC 5101:4-7-07(F)(2)",
    }
    assert [due["kind"] for due in rest] == ["interview", "coverage_ends", "last_chance"]


def test_the_federal_caveat_stays_out_of_the_json(capsys):
    call_command("deadlines", "liheap", "--ends", "2027-03-31", "--state", "pr", "--json")
    printed = capsys.readouterr()
    assert [due["kind"] for due in json.loads(printed.out)] == ["coverage_ends"]
    assert "federal rules only" in printed.err


def test_a_pennsylvania_senior_gets_the_report_of_month_12_as_an_estimate(capsys):
    period = ("--starts", "2026-03-01", "--ends", "2028-02-29", "--state", "PA")
    call_command("deadlines", "snap", *period, "--json")
    report = json.loads(capsys.readouterr().out)[0]
    assert (report["kind"], report["act_by"]) == ("interim_report", "2027-02-01")
    assert report["estimated"]
    assert "273.12(a)(5)(iii)" in report["source"]
    call_command("deadlines", "snap", *period)
    assert capsys.readouterr().out.startswith("PA 564 due (estimate)  2027-02-01")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["wic", "--ends", "2027-01-31"], "wic"),
        (["snap", "--ends", "2027-02-30"], "--ends"),
        (["snap", "--ends", "9999-12-31"], "--ends"),
        (["snap", "--ends", "2027-01-31", "--starts", "2027-02-01"], "--starts"),
        (["snap", "--ends", "2027-01-31", "--state", "ZZ"], "--state"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("deadlines", *arguments)
