import tomllib
from datetime import date
from decimal import Decimal

import pytest

from cases.lib.values import parse_program
from cases.rules import deadlines, money, pack
from cases.rules.names import PROGRAMS

TODAY = date(2027, 1, 8)


@pytest.fixture
def packs_folder(tmp_path, monkeypatch):
    (tmp_path / "federal.toml").write_bytes((pack.FOLDER / "federal.toml").read_bytes())
    monkeypatch.setattr(pack, "FOLDER", tmp_path)
    pack.load.cache_clear()
    yield tmp_path
    pack.load.cache_clear()


def test_every_state_and_dc_has_a_pack_whose_rules_each_have_a_source_and_a_status():
    assert pack.STATES - pack.packed_states() == {"AS", "GU", "MP", "PR", "UM", "VI"}
    for state in pack.packed_states():
        for key, dated in pack.load(state).rules.items():
            for rule in dated:
                assert rule.source and "rules.md" not in rule.source + rule.note, (state, key)
                assert rule.status in ("checked", "second-hand", "unchecked", "setting")


def test_the_first_review_is_found_without_parsing_a_pack():
    reviews = [pack.load(state).review_by for state in (*pack.packed_states(), "")]
    assert pack.first_review() == min(reviews)


@pytest.mark.parametrize(
    ("state", "names"),
    [
        ("CA", ("CalFresh", "Medi-Cal", "LIHEAP", "SAR 7")),
        ("OH", ("SNAP", "Medicaid", "HEAP", "interim report")),
        ("PA", ("SNAP", "Medical Assistance", "LIHEAP", "PA 564")),
        ("NY", ("SNAP", "Medicaid", "HEAP", "LDSS-4310")),
        ("TX", ("SNAP", "Medicaid", "CEAP", "interim report")),
        ("DC", ("SNAP", "Medicaid", "LIHEAP", "Mid-Certification")),
        ("PR", ("SNAP", "Medicaid", "LIHEAP", "interim report")),
    ],
)
def test_a_state_has_its_own_words(state, names):
    rules = pack.load(state)
    assert (*map(rules.program_name, PROGRAMS), rules.report_name) == names


def test_the_importer_knows_each_states_names():
    for rules in map(pack.load, pack.packed_states()):
        for program in PROGRAMS:
            whole = rules.find(f"{program}.name")
            assert parse_program(rules.program_name(program)) == program
            assert whole is None or parse_program(whole.value) == program


def test_a_report_with_no_source_says_that_it_is_the_federal_rule():
    period = (date(2027, 1, 1), date(2027, 12, 31))
    [report] = deadlines.interim_reports("snap", *period, pack.load("AR"))
    assert report.due.source.startswith("The federal rule, as no source was found")


def test_last_years_value_says_so_from_the_day_after_it_ran_out():
    allowance = pack.load("PA")["snap.utility_heating"]
    assert "out of date" not in allowance.cite(date(2026, 9, 30))
    assert "out of date" in allowance.cite(date(2026, 10, 1))


def test_a_rule_that_was_not_checked_says_to_confirm_it():
    [report, *_] = deadlines.all_deadlines(
        "snap", date(2027, 7, 31), date(2026, 8, 1), pack.load("CA")
    )
    assert report.source.endswith("(confirm with the agency)")
    assert "confirm" not in pack.load("OH")["snap.interim"].citation


def test_a_state_with_no_pack_gets_the_federal_one_and_says_so():
    assert "federal rules only" in pack.load("PR").warning(TODAY)
    assert pack.load("OH").warning(TODAY) == ""


def test_a_pack_warns_from_the_day_after_its_review_date():
    ohio = pack.load("OH")
    assert ohio.overdue(date(2027, 9, 30)) == ""
    assert "due for review on September 30, 2027" in ohio.overdue(date(2027, 10, 1))


def test_the_state_in_the_docs_needs_only_its_one_file(packs_folder, pytestconfig):
    text = (pytestconfig.rootpath / "docs/rules.md").read_text("utf-8")
    sample = text.split("```toml\n")[1].split("```")[0]
    (packs_folder / "mi.toml").write_text(sample, "utf-8")
    rules = pack.load("MI")
    found = deadlines.all_deadlines("snap", date(2027, 12, 31), date(2027, 1, 1), rules)
    assert (rules.name, rules.caveat) == (tomllib.loads(sample)["name"], "")
    assert [due.legal_date for due in found[:2]] == [date(2027, 6, 1), date(2027, 12, 15)]


def test_california_converts_with_its_own_factor_and_keeps_cents():
    monthly = money.convert([Decimal("400.50")], "weekly", pack.load("CA")).monthly
    assert monthly == Decimal("1734.17")


def test_each_program_has_its_own_time_to_appeal():
    def last_day(program):
        return deadlines.hearing_deadlines(date(2027, 1, 6), pack.load("OH"), program)[-1]

    assert last_day("medicaid").legal_date == date(2027, 4, 6)
    assert "42 CFR" in last_day("medicaid").source
    assert last_day("liheap").legal_date == date(2027, 2, 5)
    assert "confirm with the agency" in last_day("liheap").source
