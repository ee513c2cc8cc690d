"""Which hosted model is set, and how much more of it tonight may use. Imports no Strands."""

import os
from dataclasses import dataclass

from django.conf import settings
from django.db.models import F, QuerySet

from nightdesk.models import Job, Night

MOST_FAILURES = 3  # in a row
DEFAULT_MODELS = {
    "local": "",
    "bedrock": "us.amazon.nova-lite-v1:0",
    "anthropic": "claude-haiku-4-5",
    "ollama": "llama3.1",
    "openai": "gpt-4.1-mini",
}
KEYS = {
    "anthropic": "ANTHROPIC_API_KEY",
    "openai": "OPENAI_API_KEY",
    "bedrock": "AWS_BEARER_TOKEN_BEDROCK",
}


def variable(name: str) -> str:
    """One of a provider's own, from the environment or the Settings page."""
    return os.environ.get(name) or settings.CASEBOARD_SAVED_FOR_PROVIDER.get(name, "")


def chosen() -> tuple[str, str]:
    """The provider, and its model's id."""
    provider, _, model_id = settings.CASEBOARD_MODEL.partition(":")
    return provider, model_id or DEFAULT_MODELS[provider]


def at_night() -> str:
    """What works the cases. An office may keep its model for reading papers alone."""
    return str(settings.CASEBOARD_MODEL) if settings.CASEBOARD_MODEL_AT_NIGHT else "local"


def works_cases() -> bool:
    return settings.CASEBOARD_MODEL_AT_NIGHT and chosen()[0] != "local"


def region() -> str:
    return variable("AWS_REGION") or variable("AWS_DEFAULT_REGION") or "us-east-2"


def falls_back() -> bool:
    return settings.CASEBOARD_MODEL_FALLBACK == "local"


def over_budget() -> str:
    return f"The model used the night's budget of {settings.CASEBOARD_NIGHT_TOKENS:,} tokens"


@dataclass(frozen=True)
class Allowance:
    """One case's use of the provider. Rework by day draws on the latest night's budget."""

    night_id: int | None
    by_day: bool
    barred: str  # why the provider is not to be tried
    tokens: int | None  # None: no limit

    @classmethod
    def of(cls, job: Job) -> "Allowance":
        by_day = job.night_id is None
        night = Night.objects.last() if by_day else Night.objects.get(pk=job.night_id or 0)
        budget = settings.CASEBOARD_NIGHT_TOKENS
        left = budget - (night.tokens_spent if night else 0) if budget else None
        # With no fallback, "Try again" must reach a provider that has since been mended.
        barred = night.gave_up if night and (not by_day or falls_back()) else ""
        return cls(night.pk if night else None, by_day, barred, left)

    def _night(self) -> QuerySet[Night]:
        return Night.objects.filter(pk=self.night_id or 0)

    def spend(self, tokens: int) -> None:
        if tokens:
            self._night().update(tokens_spent=F("tokens_spent") + tokens)

    def succeeded(self) -> None:
        self._night().filter(failures_in_a_row__gt=0).update(failures_in_a_row=0)

    def failed(self, why: str) -> None:
        if self.by_day:
            return
        self._night().update(failures_in_a_row=F("failures_in_a_row") + 1, provider_problem=why)
        trying = self._night().filter(gave_up="")
        if why != over_budget():
            trying = trying.filter(failures_in_a_row__gte=MOST_FAILURES)
        trying.update(gave_up=why)
