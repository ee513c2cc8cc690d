"""A hosted model's second look at a paper. It has no tools, and only chooses among what is printed.

Its pick marks a button and fills no field, so it moves no date and no case: see docs/models.md.
"""

import asyncio
import re
from contextlib import suppress
from decimal import Decimal

from asgiref.sync import async_to_sync
from django.conf import settings
from pydantic import BaseModel, ConfigDict, ValidationError
from strands import Agent
from strands.models import Model
from strands.types.content import Message

from cases.lib.readings import Found, Reading
from cases.papers.reading.choices import Choice, on_page, open_keys
from nightdesk.agent import failures, providers
from nightdesk.agent.reader_questions import PROMPT, QUESTIONS, examples, quoted, worded

MOST_CHOICES = 30
Ballot = dict[str, dict[str, Choice]]  # For each key, its choices by value.
_VALUE = re.compile(r"\d{4}-\d\d-\d\d|\d+(?:,\d{3})*(?:\.\d\d?)?")


class Values(BaseModel):
    """A reply that answers every question at once, by key."""

    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True)

    kind: str | None = None
    notice_date: str | None = None
    due_date: str | None = None
    coverage_ends: str | None = None
    interview_date: str | None = None
    pay_date: str | None = None
    gross: str | None = None
    bill_date: str | None = None
    dated: str | None = None
    amount: str | None = None


def assist(reading: Reading) -> bool:
    """Marks the model's pick for each blank or doubt. Says whether any text left the office."""
    if reading.scam or not (ballot := ballot_for(reading)):
        return False
    model = None
    try:
        if model := providers.hosted_model():
            for key, found in _picks(model, ballot).items():
                _mark(reading, key, found)
    except Exception as error:
        reading.warn("model_failed", f"{failures.explained(error)}. Check the blanks by eye.")
    return model is not None


def ballot_for(reading: Reading) -> Ballot:
    ballot = {}
    # A year that was inferred is no doubt about which date it is, and a model made those worse.
    doubted = {caution.key for caution in reading.warnings if caution.code != "year_inferred"}
    for key in (x for x in open_keys(reading) if x in doubted or x not in reading.values):
        # The letter's own date, or any other that is spoken for, is not also a blank one.
        taken = [x for name, found in reading.values.items() if name != key for x in found.places]
        free = [x for x in on_page(reading, key) if x.found.places[0] not in taken]
        if free and key in QUESTIONS and f"likely_{key}" not in reading.values:
            ballot[key] = {str(x.found.value): x for x in free[:MOST_CHOICES]}
    return ballot


@async_to_sync
async def _picks(model: Model, ballot: Ballot) -> dict[str, Found]:
    async with asyncio.timeout(settings.CASEBOARD_CASE_SECONDS):
        answers = await _ask(model, ballot)
    picks = {key: _named(answers.get(key, ""), choices) for key, choices in ballot.items()}
    return {key: choice.found for key, choice in picks.items() if choice}


async def _ask(model: Model, ballot: Ballot) -> dict[str, str]:
    """One plain question at a time, after examples: a small model cannot fill in a form."""
    agent = Agent(
        model=model,
        system_prompt=PROMPT,
        messages=examples(),
        context_manager=False,
        callback_handler=None,
        retry_strategy=None,
    )
    answers: dict[str, str] = {}
    lines = quoted(x for choices in ballot.values() for x in choices.values())
    for key, choices in ballot.items():
        asked = len(agent.messages)
        await agent.invoke_async(worded(key, choices, lines), limits={"turns": 1})
        reply, lines = agent.messages[asked + 1], ""
        text = "".join(block.get("text", "") for block in reply["content"])
        if by_key := _by_key(reply, text):
            return answers | {name: str(value) for name, value in by_key}
        answers[key] = text
    return answers


def _by_key(reply: Message, text: str) -> Values | None:
    calls = [block["toolUse"]["input"] for block in reply["content"] if "toolUse" in block]
    with suppress(ValidationError):
        return Values.model_validate(calls[0]) if calls else Values.model_validate_json(text)
    return None


def _named(answer: str, choices: dict[str, Choice]) -> Choice | None:
    """The choice that an answer gives, unless it gives anything else as well."""
    values = {
        x if "-" in x else f"{Decimal(x.replace(',', '')):.2f}" for x in _VALUE.findall(answer)
    }
    hedged = re.search(r"\b(?:none|no|not)\b", answer, re.IGNORECASE)
    return choices.get(values.pop()) if len(values) == 1 and not hedged else None


def _mark(reading: Reading, key: str, found: Found) -> None:
    own = reading.values.get(key)
    if own and own.value == found.value:
        return
    printed = found.places[0].text.strip(".,:;")
    reading.put(f"likely_{key}", found)
    code = "model_differs" if own else "by_model"
    reading.warn(code, f"The model suggests {printed}. It can be wrong: check the paper.", key)
