import json

import pytest
from django.core.management import CommandError, call_command

from cases.imports import estimate_file

FULL = {
    "state": "OH",
    "on": "2027-01-15",
    "certified": False,
    "liquid_assets": 40,
    "people": [
        {
            "age": 34,
            "disabled": False,
            "pregnant": False,
            "work_hours": 60,
            "incomes": [{"source": "wages", "monthly": 900}],
        }
    ],
    "costs": {
        "shelter": 100,
        "utilities": "heating",
        "utility_allowance": 400,
        "dependent_care": 0,
        "medical": 0,
        "child_support_paid": 0,
    },
}


@pytest.fixture
def run(tmp_path, capsys):
    def run(content, *options, encoding="utf-8"):
        path = tmp_path / "households.json"
        path.write_text(content if isinstance(content, str) else json.dumps(content), encoding)
        call_command("estimate", str(path), *options)
        printed = capsys.readouterr().out
        return json.loads(printed) if options else printed

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_prints_json_without_a_database(run, encoding):
    [found] = run([FULL], "--json", encoding=encoding)
    # 900 - 180 - 217 = 503; 500 - 251 = 249; 306 - 77
    assert found.pop("steps")["net_income"] == 254
    assert found == {
        "snap": 229,
        "expedited": False,
        "liheap": True,
        "assumed": [],
        "people": [{"medicaid": True, "wic": False, "time_limit": True}],
    }


def test_it_prints_the_working(run):
    printed = run([FULL])
    assert "SNAP: $229." in printed
    assert "20% of $900 [7 CFR 273.9(d)(2)]" in printed
    assert "HEAP: yes" in printed


def test_what_is_left_out_is_listed(run):
    [found] = run([{"on": "2027-01-15", "people": [{"age": 30}]}], "--json")
    assert (found["snap"], found["expedited"]) == (306, True)
    for name in ("No state", "liquid_assets", "shelter", "utilities", "work_hours", "incomes"):
        assert name in " ".join(found["assumed"])


def test_missing_figures_are_among_the_assumptions(run):
    guam, early = run([FULL | {"state": "gu"}, FULL | {"on": "2025-06-01"}], "--json")
    assert "no SNAP figures for GU" in guam["assumed"][0]
    assert "for June 2025" in early["assumed"][0]


@pytest.mark.parametrize(
    ("good", "bad", "message"),
    [
        ('"shelter": 100', '"shelter": -100', "costs, shelter: -100 is not a number from 0"),
        ('"shelter": 100', '"shelter": "100"', 'costs, shelter: "100" is not a number'),
        ('"shelter": 100', '"shelter": NaN', "costs, shelter: NaN"),
        ('"shelter": 100', '"shelter": 1e400', "costs, shelter: 1E+400"),
        ('"shelter": 100', '"shelter": ' + "9" * 5000, "costs, shelter: 999"),
        ('"shelter": 100', '"shelter": 1, "shelter": 2', "costs, shelter: is given twice"),
        ('"shelter"', '"sheltre"', 'costs: "sheltre" is not a field. Did you mean "shelter"?'),
        ('"age": 34', '"age": true', "person 1, age: true is not a number"),
        ('"age": 34,', "", "person 1, age: is missing"),
        ('"pregnant": false', '"pregnant": 0', "person 1, pregnant: 0 is not true or false"),
        ('"wages"', '"lottery"', 'person 1, income 1, source: "lottery" is not one of wages'),
        ('"heating"', '["heating"]', "costs, utilities: a list is not one of"),
        ('"OH"', '"ZZ"', 'state: "ZZ" is not'),
        ('"2027-01-15"', '"2027-02-30"', 'on: "2027-02-30" is not a date'),
        ('"2027-01-15"', '"9999-01-01"', 'on: "9999-01-01" is not a date'),
        (json.dumps(FULL["people"]), "[]", "people: list from 1 to 50"),
        (json.dumps(FULL["people"]), "[34]", "person 1: must be an object"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_field_is_named_and_nothing_is_printed(run, capsys, good, bad, message):
    text = json.dumps(FULL)
    with pytest.raises(CommandError) as refusal:
        run(f"[{text}, {text.replace(good, bad)}]")
    assert str(refusal.value).startswith(f"Household 2, {message}")
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("content", "message"),
    [("", "not JSON"), ("[{]", "line 1"), ("{}", "a list"), ("[" * 200_000, "too deeply")],
    ids=["empty", "broken", "object", "deep"],
)
def test_a_bad_file_is_refused(run, content, message):
    with pytest.raises(CommandError, match=message):
        run(content)


def test_a_file_past_the_limit_is_refused(run, monkeypatch):
    monkeypatch.setattr(estimate_file, "MOST_BYTES", 2**20)
    with pytest.raises(CommandError, match="over 1 MB"):
        run(" " * 2**20 + "[]")
