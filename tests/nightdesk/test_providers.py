"""Each provider's real client, against a fake of its protocol on loopback."""

import json
import sys
from contextlib import ExitStack
from datetime import timedelta

import pytest
from django.utils import timezone

from cases.ledger import nudges
from cases.ledger.standing import reassess
from cases.models import AuditEntry, Filing, Income, Nudge
from nightdesk import nights
from nightdesk.models import Night
from tests.cast import asked, click, complete, enrol, lane, paper, run_night
from tests.family import costs, person
from tests.nightdesk.fake_providers import KEY, PROVIDERS, WORDING, fake_provider

each_provider = pytest.mark.parametrize("name", PROVIDERS)


@pytest.fixture
def provider(settings, monkeypatch, tmp_path):
    def use(name):
        if name != "bedrock":
            pytest.importorskip(name, reason=f"needs the {name} extra")
        return stack.enter_context(fake_provider(name, settings, monkeypatch, tmp_path))

    with ExitStack() as stack:
        yield use


@each_provider
def test_it_works_the_night_and_answers_apply_while_it_is_down(provider, name, dana):
    fake = provider(name)
    unsigned, ready = enrol("A"), complete(enrol("B"))

    report = run_night()

    assert (report["escalated"], report["drafted"], report["fell_back"]) == (1, 1, 0)
    assert (report["model_calls"], report["tokens"], len(fake.requests)) == (5, 600, 5)
    assert asked(unsigned).question == f"No signed form. {WORDING}"
    assert asked(unsigned).choices == ["ask_household", "sign_at_next_visit", "filed_themselves"]
    assert nights.provider_notice(Night.objects.get()) == ""

    fake.trouble = 500
    assert click(ready, "filed", dana).session.resumed_at
    assert click(unsigned, "ask_household", dana).session.resumed_at
    assert (Filing.objects.count(), len(fake.requests)) == (1, 5)


@each_provider
def test_nothing_that_names_a_household_is_sent(provider, name, now):
    fake = provider(name)
    home = {"first_name": "Zuleika", "last_name": "Okonkwo", "address": "77 Quince Alley"}
    home |= {"email": "zo@example.org", "notes": "Sleeps at Ferndale", "city": "Bexley"}
    fields = {"home": home, "case_number": "CN9081726", "notes": "Diabetic"}
    complete(enrol("HH-PACKET", **fields))
    enrol("HH-FLAG", "medicaid", member="Tobias", flag="Eviction at Quince", **fields)
    earner = enrol("HH-EARNER", **fields)
    paper(earner.household, "signed_form")
    paper(earner.household, "pay_stub", earner="Marisol", frequency="weekly")
    Income.objects.create(household=earner.household, earner="Ignatius", monthly=7777)
    person(earner.household, "Perpetua Vale", "1953-11-27", pay={"ssi": 6543}, disabled=True)
    costs(earner.household, shelter_cost=8765)
    nudges.nudge(earner, "household_replied", "Ferndale", timezone.now())
    nudges.withdraw(Nudge.objects.all(), earner.household_id, timezone.now())
    reassess([earner.household_id], now)

    assert run_night()["worked"] == 3

    sent = json.dumps(fake.requests)
    private = "Zuleika Okonkwo Quince example.org Ferndale Bexley CN9081726 Diabetic Tobias HH- "
    private += "Eviction Marisol Ignatius 7,777 6145550104 555-0104 Franklin "
    private += "Perpetua 1953-11 6,543 6543.0 8,765 8765.0"
    assert "file_on_time" in sent
    assert [word for word in private.split() if word in sent] == []


@each_provider
@pytest.mark.parametrize(
    ("trouble", "said"),
    [
        (403, "refused the key"),
        (429, "is busy"),
        (500, "error 500"),
        (307, "The model"),
        ("garbage", "The model"),
    ],
)
def test_the_local_model_takes_over_and_nothing_is_retried(provider, name, trouble, said, caplog):
    fake = provider(name)
    fake.trouble = trouble
    row = enrol()

    report = run_night()

    assert (report["escalated"], report["failed"], report["fell_back"]) == (1, 0, 1)
    assert asked(row).kind == "signature_missing"
    assert said in AuditEntry.objects.get(action="fallback").reason
    assert len(fake.requests) == 1  # nor was the redirect followed
    assert KEY not in str(list(AuditEntry.objects.values("payload"))) + caplog.text


@each_provider
def test_a_provider_that_hangs_is_left_at_the_time_limit(provider, name, settings):
    provider(name).trouble = "hang"
    settings.CASEBOARD_CASE_SECONDS, settings.CASEBOARD_MODEL_FALLBACK = 0.3, "none"
    row = enrol()
    assert run_night()["failed"] == 1
    assert "did not finish in time" in asked(row).question


def test_a_provider_that_only_chats_is_given_up_until_the_next_night(provider, time_machine):
    fake = provider("openai")
    fake.think = lambda results: "All done!"
    for code in "ABCDE":
        enrol(code)

    report = run_night()

    assert (report["escalated"], report["fell_back"], len(fake.requests)) == (5, 5, 3)
    assert nights.provider_notice(Night.objects.get()) == (
        "The model stopped without a packet or a question. The night stopped using it. "
        "The local model worked 5 cases instead, by the same rules."
    )
    time_machine.shift(timedelta(days=1))
    enrol("F")
    run_night()
    assert len(fake.requests) == 4


def test_with_no_fallback_cases_are_parked_and_trying_again_reaches_a_mended_provider(
    provider, settings, dana
):
    fake = provider("anthropic")
    fake.trouble, settings.CASEBOARD_MODEL_FALLBACK = 401, "none"
    rows = [enrol(code) for code in "ABCD"]

    report = run_night()

    assert (report["failed"], report["fell_back"], len(fake.requests)) == (4, 0, 3)
    assert "refused the key" in report["gave_up"]
    assert {(lane(row), asked(row).kind) for row in rows} == {("needs_you", "failed")}
    fake.trouble = None
    click(rows[3], "retry", dana)
    assert asked(rows[3]).question.endswith(WORDING)


def test_the_budget_stops_the_provider_and_the_rest_are_worked_locally(provider, settings):
    fake = provider("ollama")
    settings.CASEBOARD_NIGHT_TOKENS = 300
    for code in "ABCD":
        enrol(code)

    report = run_night()

    assert (report["escalated"], report["fell_back"]) == (4, 3)
    assert (report["tokens"], len(fake.requests)) == (360, 3)
    assert report["gave_up"] == "The model used the night's budget of 300 tokens"


def test_rework_by_day_draws_on_the_same_budget(provider, settings, dana):
    fake = provider("ollama")
    settings.CASEBOARD_NIGHT_TOKENS = 240
    row = enrol()
    paper(row.household, "signed_form")
    run_night()
    click(row, "file_now", dana)
    assert (lane(row), len(fake.requests)) == ("ready", 2)


def test_bedrock_defaults_to_nova_lite_in_ohio_and_takes_an_api_key(provider, monkeypatch):
    fake = provider("bedrock")
    enrol("A")
    run_night()
    path, headers, _ = fake.requests[0]
    assert path == "/model/us.amazon.nova-lite-v1%3A0/converse"
    assert "/us-east-2/bedrock/" in headers["Authorization"]

    monkeypatch.delenv("AWS_ACCESS_KEY_ID")
    monkeypatch.setenv("AWS_BEARER_TOKEN_BEDROCK", KEY)
    enrol("B")
    assert run_night()["fell_back"] == 0
    assert fake.requests[-1][1]["Authorization"] == f"Bearer {KEY}"


def test_bedrock_looks_for_a_machines_role_only_when_told_to(provider, monkeypatch):
    fake = provider("bedrock")  # which also stands in for the metadata service
    monkeypatch.delenv("AWS_ACCESS_KEY_ID")
    enrol("A")
    run_night()
    assert fake.requests == []
    assert "has no key" in Night.objects.last().provider_problem

    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "false")
    enrol("B")
    run_night()
    assert fake.requests[0][0].startswith("/elsewhere/latest/")


@pytest.mark.parametrize("name", ["anthropic", "openai"])
def test_with_no_key_and_no_address_nothing_is_sent(provider, name, settings, monkeypatch):
    fake = provider(name)  # which also stands in for the default address
    settings.CASEBOARD_MODEL_URL = ""
    monkeypatch.delenv(f"{name.upper()}_API_KEY")
    enrol()
    assert (run_night()["fell_back"], fake.requests) == (1, [])
    assert f"set {name.upper()}_API_KEY" in Night.objects.get().provider_problem


def test_a_missing_client_names_its_extra(provider, monkeypatch):
    provider("anthropic")
    monkeypatch.setitem(sys.modules, "anthropic", None)
    enrol()
    assert run_night()["fell_back"] == 1
    assert '-m pip install "caseboard[anthropic]"' in Night.objects.get().provider_problem


def test_a_model_id_may_hold_a_colon(provider, settings):
    fake = provider("ollama")
    settings.CASEBOARD_MODEL = "ollama:qwen3:8b"
    enrol()
    run_night()
    assert json.loads(fake.requests[0][2])["model"] == "qwen3:8b"


@pytest.mark.parametrize(
    ("status", "kind", "message", "said"),
    [
        (400, "Validation", "The provided model identifier is invalid.", "no model nova-typo in"),
        (400, "Validation", "with on-demand throughput isn't supported", "inference profile"),
        (403, "AccessDenied", "hush is not authorized to perform", "needs bedrock:InvokeModel"),
        (403, "AccessDenied", "Please make sure your API Key is valid.", "refused the key"),
    ],
)
def test_a_wrong_bedrock_model_or_a_missing_right_is_named(
    provider, settings, status, kind, message, said
):
    provider("bedrock").trouble = (status, f"{kind}Exception", message)
    settings.CASEBOARD_MODEL = "bedrock:nova-typo"
    enrol()
    run_night()
    notice = nights.provider_notice(Night.objects.get())
    assert said in notice and "hush" not in notice


@pytest.mark.parametrize("nova", [True, False])
def test_only_nova_is_asked_to_decode_greedily(provider, settings, nova):
    fake = provider("bedrock")
    settings.CASEBOARD_MODEL = "bedrock" if nova else "bedrock:us.meta.llama3-3-70b-instruct-v1:0"
    enrol()
    run_night()
    sent = json.loads(fake.requests[0][2])
    greedy = (sent["inferenceConfig"].get("temperature"), sent.get("additionalModelRequestFields"))
    assert greedy == ((0, {"inferenceConfig": {"topK": 1}}) if nova else (None, None))


def test_nova_gets_schemas_with_only_the_top_level_keys_that_it_supports(provider):
    fake = provider("bedrock")
    enrol()
    run_night()
    tools = json.loads(fake.requests[0][2])["toolConfig"]["tools"]
    keys = {key for tool in tools for key in tool["toolSpec"]["inputSchema"]["json"]}
    assert keys == {"type", "properties", "required"}


def does_as_it_was_last_told(results):
    """As a small model does: it forgets the prompt, and repeats a result as its next arguments."""
    if not results:
        return [("household_file", {"program": "snap"})]
    if results[-1] == "This tool takes no arguments.":
        return [("household_file", {})]
    last = json.loads(results[-1])
    tool = last["then"].split()[1].strip(".")
    return [(tool, {key: last[key] for key in ("kind", "packet_hash") if key in last["then"]})]


def test_a_model_that_reads_only_the_last_answer_is_led_to_the_gate(provider):
    provider("openai").think = does_as_it_was_last_told
    enrol("A"), complete(enrol("B"))
    report = run_night()
    assert (report["escalated"], report["drafted"], report["fell_back"]) == (1, 1, 0)


def test_a_model_that_goes_round_in_circles_is_told_the_way_and_then_stopped(provider, settings):
    fake, settings.CASEBOARD_MODEL_FALLBACK = provider("openai"), "none"
    fake.think = lambda results: [("household_file", {}), ("match_evidence", {})][
        : 2 - bool(results)
    ]
    row = enrol()
    assert (run_night()["failed"], len(fake.requests)) == (1, 3)
    assert "repeated itself" in asked(row).question
    last = json.loads(fake.requests[-1][2])["messages"][-1]
    assert "Call escalate_decision with the kind signature_missing." in str(last)
