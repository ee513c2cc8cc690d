"""One question to the hosted model, about nobody, to see that its settings are right."""

import asyncio

from asgiref.sync import async_to_sync
from django.conf import settings
from strands import Agent
from strands.models import Model

from cases.lib.refusal import Refusal
from nightdesk import hosting
from nightdesk.agent import failures, providers


def ask() -> str:
    try:
        model = providers.hosted_model()
        if model is None:
            return "The built-in model runs on this computer, so there is nothing to reach."
        _greet(model)
    except Exception as error:  # each provider's client has errors of its own
        raise Refusal(str(failures.explained(error))) from None
    return f"{hosting.chosen()[1]} answered."


@async_to_sync
async def _greet(model: Model) -> None:
    agent = Agent(model=model, context_manager=False, callback_handler=None, retry_strategy=None)
    async with asyncio.timeout(settings.CASEBOARD_CASE_SECONDS):
        await agent.invoke_async("Answer with one word: ready", limits={"turns": 1})
