import tomllib
from datetime import date
from decimal import Decimal

import pytest

from cases.rules import deadlines, money, pack

TODAY = date(2027, 1, 8)
STATE_ONLY = {
    *("snap.office", "medicaid.office", "liheap.office", "snap.interim_after_status_loss"),
    *("liheap.season", "liheap.winter_crisis", "liheap.poverty_percent", "liheap.pipp"),
    "snap.request_hearing_rolls_forward",
}


@pytest.fixture
def packs_folder(tmp_path, monkeypatch):
    (tmp_path / "federal.toml").write_bytes((pack.FOLDER / "federal.toml").read_bytes())
    monkeypatch.setattr(pack, "FOLDER", tmp_path)
    pack.load.cache_clear()
    yield tmp_path
    pack.load.cache_clear()


@pytest.mark.parametrize("state", sorted(pack.packed_states()))
def test_a_pack_holds_only_known_rules_each_with_a_source_and_a_status(state):
    rules = pack.load(state).rules
    assert set(rules) <= set(pack.load("TX").rules) | STATE_ONLY
    for rule in (rule for dated in rules.values() for rule in dated):
        assert rule.source
        assert rule.status in ("checked", "second-hand", "unchecked", "setting")


def test_a_rule_that_was_not_checked_says_to_confirm_it():
    [report, *_] = deadlines.all_deadlines(
        "snap", date(2027, 7, 31), date(2026, 8, 1), pack.load("CA")
    )
    assert report.source.endswith("(confirm with the agency)")
    assert "confirm" not in pack.load("OH")["snap.interim"].citation


def test_a_state_with_no_pack_gets_the_federal_one_and_says_so():
    assert "federal rules only" in pack.load("TX").warning(TODAY)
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
