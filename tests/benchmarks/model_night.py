"""A night of ten made-up cases on the configured model, beside the same night on `local`.

    CASEBOARD_MODEL=openai:NAME CASEBOARD_MODEL_URL=URL python -m tests.benchmarks.model_night

The fallback is off, and every case is tried, where a real night gives up after three failures.
"""

import argparse
import json
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, date, datetime
from decimal import Decimal
from unittest import mock

import time_machine
from django.conf import settings
from django.core.management import call_command

from tests.benchmarks.configured_model import use_configured_model

TONIGHT = datetime(2027, 1, 8, 7, tzinfo=UTC)


def enrol_ten():
    from cases.ledger.actors import Actor
    from cases.models import Income
    from cases.papers.letters import NoticeDetails, add_notice
    from tests.cast import complete, enrol, paper

    def letter(row, kind, **says):
        details = NoticeDetails(row.program, date(2027, 1, 4), kind, **says)
        add_notice(row.household, details, actor=Actor.operator(), now=TONIGHT, rework=False)

    complete(enrol("SNAP, complete"))
    complete(enrol("Medicaid, complete", "medicaid", date(2027, 1, 20)))
    complete(enrol("LIHEAP, complete", "liheap", date(2027, 1, 20)))
    enrol("no signed form")
    paper(enrol("no pay stub").household, "signed_form")
    old = enrol("an old pay stub").household
    paper(old, "signed_form"), paper(old, "pay_stub", days_old=100)
    raised = enrol("a raise")
    Income.objects.create(household=raised.household, monthly=Decimal(1200))
    complete(raised)
    enrol("no end date", ends=None)
    letter(complete(enrol("proof asked for")), "proofs", asks=("identity",), due=date(2027, 1, 14))
    letter(enrol("denied", "medicaid"), "denial", ends=date(2027, 1, 31))


def night_on(hosted, seconds):
    """Each case's ending, and the night's report. It runs in a process and database of its own."""
    use_configured_model(seconds)
    call_command("migrate", verbosity=0)
    from cases.models import AuditEntry, Decision, Filing
    from nightdesk import hosting
    from nightdesk.agent import running
    from tests.cast import run_night

    settings.CASEBOARD_MODEL_AT_NIGHT, settings.CASEBOARD_MODEL_FALLBACK = hosted, "none"
    build = running.build_agent

    def overheard(*args):
        from strands.hooks import MessageAddedEvent

        agent = build(*args)
        if hosted:
            agent.hooks.add_callback(MessageAddedEvent, lambda event: say(event.message))
        return agent

    with (
        time_machine.travel(TONIGHT),
        mock.patch.object(hosting, "MOST_FAILURES", 11),
        mock.patch.object(running, "build_agent", overheard),
    ):
        enrol_ten()
        started = time.perf_counter()
        report = run_night()
        report["seconds"] = time.perf_counter() - started
    refused = AuditEntry.objects.filter(action="refused")
    report["refusals"] = Counter(entry.reason for entry in refused)
    report["passed_the_gate"] = (
        Filing.objects.count() + Decision.objects.exclude(state=Decision.State.OPEN).count()
    )
    endings = {
        x.enrollment.household.code: {
            "same": (x.kind, x.choices, x.packet and (x.packet.pages, x.packet.documents)),
            "kind": x.kind,
            "card": x.question,
        }
        for x in Decision.objects.order_by("pk")
    }
    return endings, report


def say(message):
    for block in message["content"]:
        [(kind, said)] = block.items()
        if kind == "toolUse":
            said = [said["name"], said["input"]]
        elif kind == "toolResult":
            said = said["content"][0]["text"]
        print(f"  {message['role']}: {json.dumps(said, default=str)[:400]}", flush=True)


def outcome(ours, theirs):
    if ours["kind"] == "failed":
        return ours["card"]
    if ours["same"] != theirs["same"]:
        return "A different ending"
    return "The same packet" if ours["kind"] == "file_packet" else "The same question"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=900, help="the limit for one case")
    seconds = parser.parse_args().seconds
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as apart:
        local, base = apart.submit(night_on, False, seconds).result()
        endings, report = apart.submit(night_on, True, seconds).result()
    outcomes = {name: outcome(endings[name], local[name]) for name in local}
    for name, ending in outcomes.items():
        print(f"\n{name} ({local[name]['kind']}): {ending}")
        if endings[name]["kind"] != "failed" and endings[name]["card"] != local[name]["card"]:
            print(f"  local: {local[name]['card']}\n  model: {endings[name]['card']}")
    print()
    for ending, count in Counter(outcomes.values()).most_common():
        print(f"{count:3}  {ending}")
    for reason, count in report["refusals"].most_common():
        print(f"{count:3}  refused: {reason}")
    print(f"Filed or answered without a person: {report['passed_the_gate']}")
    for figure in ("model_calls", "seconds"):
        print(f"{figure}: {report[figure]:.0f}, {report[figure] / base[figure]:.1f} times local's")
    print(f"tokens: {report['tokens']}; local uses {base['tokens']}")


if __name__ == "__main__":
    main()
