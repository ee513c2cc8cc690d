"""Caseboard on Amazon Bedrock AgentCore Runtime. docs/agentcore.md says how to deploy it.

The runtime checks who may call. This server checks nobody, so never expose its port.
"""

# Django is set up before its models are imported.
# ruff: noqa: E402

import argparse
import json
import logging
import os
import sys
import threading
from collections.abc import Callable
from typing import Any

import django
from bedrock_agentcore.runtime import BedrockAgentCoreApp
from starlette.responses import JSONResponse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "caseboard.settings")
django.setup()

from django.conf import settings
from django.core import checks
from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection, connections
from django.utils import timezone

from caseboard import schema
from cases.decisions.answering import answer
from cases.ledger.actors import Actor
from cases.lib.refusal import Refusal
from cases.models import User
from cases.office.board_json import board_json
from nightdesk import nights, queueing
from nightdesk.models import Night

Payload = dict[str, Any]
RUNTIME = Actor("AgentCore")
app = BedrockAgentCoreApp()
logger = logging.getLogger("caseboard.agentcore")


def night(payload: Payload) -> Payload:
    now = timezone.now()
    if _field(payload, "dry_run", bool, False):
        return nights.dry_run(now)
    wait = _field(payload, "wait", bool, True)
    started = nights.start(actor=RUNTIME, now=now)
    # While a task is open, /ping says HealthyBusy and the runtime keeps the session alive.
    task = app.add_async_task("night")
    if wait:
        return _work(started, task)
    threading.Thread(target=_guarded, args=[lambda: _work(started, task)]).start()
    return {"night": started.pk, "started": True}


def _work(started: Night, task: int) -> Payload:
    try:
        return {"night": started.pk, **nights.report(queueing.run_night(started))}
    finally:
        app.complete_async_task(task)


def board(payload: Payload) -> Payload:
    return board_json(_person(payload) if "as" in payload else RUNTIME, timezone.now())


def decide(payload: Payload) -> Payload:
    decision_id, choice = _field(payload, "decision", int), _field(payload, "choice", str)
    values = _field(payload, "values", dict, {})
    if not all(isinstance(value, str) for value in values.values()):
        raise Refusal('Each of "values" must be text.')
    actor = _person(payload)
    try:
        decision = answer(decision_id, choice, values, actor=actor, now=timezone.now())
    finally:
        # A refused answer may have found its card out of date, and asked for a fresh one.
        queueing.settle()
    return {"decision": decision.pk, "done": decision.done}


ACTIONS = {"night": night, "board": board, "decide": decide}
TYPES = {bool: "true or false", int: "a whole number", str: "text", dict: "an object"}


def _field(payload: Payload, name: str, kind: type, default: object = None) -> Any:
    value = payload.get(name, default)
    if type(value) is not kind or (isinstance(value, str) and not value.isprintable()):
        raise Refusal(f'"{name}" must be {TYPES[kind]}.')
    return value


def _person(payload: Payload) -> Actor:
    name = _field(payload, "as", str)
    user = User.objects.filter(username=name, is_active=True).first()
    if user is None:
        raise Refusal(f'There is no active user "{name}".')
    return Actor.of(user)


def _dispatch(payload: object) -> Payload:
    if not isinstance(payload, dict) or payload.get("action") not in list(ACTIONS):
        raise Refusal(f'Send a JSON object whose "action" is one of {", ".join(ACTIONS)}.')
    return ACTIONS[payload["action"]](payload)


def _guarded(work: Callable[[], Payload]) -> JSONResponse:
    """The library would put an exception's text, which may quote a household, in its reply."""
    try:
        return JSONResponse(json.loads(json.dumps(work(), cls=DjangoJSONEncoder)))
    except Refusal as refusal:
        # With an error status, the runtime would keep the reason from the caller.
        return JSONResponse({"error": str(refusal)})
    except Exception as error:
        logger.exception("An invocation failed")
        return JSONResponse({"error": f"Caseboard failed ({type(error).__name__})."}, 500)
    finally:
        connections.close_all()


@app.entrypoint
def invoke(payload: object) -> JSONResponse:
    return _guarded(lambda: _dispatch(payload))


def problems() -> list[str]:
    lasting = {
        "DATABASE_URL to a PostgreSQL database": connection.vendor == "postgresql",
        "CASEBOARD_S3_BUCKET": settings.CASEBOARD_S3_BUCKET,
        "CASEBOARD_SECRET_KEY to the web server's": os.environ.get("CASEBOARD_SECRET_KEY"),
    }
    found = [f"This disk does not last: set {name}." for name, ok in lasting.items() if not ok]
    found += [error.msg for error in checks.run_checks(tags=["caseboard"])]
    if not found and schema.is_behind():
        # Sessions start side by side on separate machines, so none of them may migrate.
        found.append("The database is older than this version. Run `caseboard migrate` first.")
    return found


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8080)
    options = parser.parse_args()
    if wrong := problems():
        sys.exit("\n".join(wrong))
    connections.close_all()
    app.run(options.port, options.host)
