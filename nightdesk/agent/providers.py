"""The hosted model that `CASEBOARD_MODEL` names, through Strands' own providers.

Each client talks to one address and follows no redirect. None retries: the desk falls back.
"""

import os
from collections.abc import Callable
from functools import cache
from typing import Any

import httpx
from botocore.loaders import create_loader
from django.conf import settings
from strands.models import Model

from cases.lib.install_hints import install_command
from cases.lib.refusal import Refusal
from nightdesk import hosting

MOST_TOKENS = 1024  # in one reply
# Each agent has its own event loop, which a kept connection would outlive.
NO_KEEP_ALIVE = {"Connection": "close"}
# Every case gets a new client. Reading these two for each would cost more than the case does.
_certificates = cache(httpx.create_ssl_context)
_aws_descriptions = cache(create_loader)


def hosted_model() -> Model | None:
    """None if the model is `local`. Refuses if the provider's package or key is missing."""
    provider, model_id = hosting.chosen()
    if provider == "local":
        return None
    try:
        return BUILDERS[provider](model_id, settings.CASEBOARD_MODEL_URL or None)
    except ImportError:
        raise Refusal(
            f"The {provider} client is not installed: run {install_command(provider)}"
        ) from None


def _bedrock(model_id: str, url: str | None) -> Model:
    import boto3
    import botocore.session
    from botocore.config import Config
    from strands.models import BedrockModel

    from nightdesk.agent.nova import NovaModel

    core = botocore.session.Session()
    core.set_config_variable("region", hosting.region())
    core.register_component("data_loader", loader := _aws_descriptions())
    loader.search_paths[:] = dict.fromkeys(loader.search_paths)  # each session adds the same one
    # With no key, boto3 would ask a cloud's metadata address, even from a laptop.
    if os.environ.get("AWS_EC2_METADATA_DISABLED", "").lower() != "false":
        core.get_component("credential_provider").remove("iam-role")
    # A time limit cannot stop the client's thread, so its own timeouts must fall within it.
    seconds = settings.CASEBOARD_CASE_SECONDS / 2
    return (NovaModel if "amazon.nova" in model_id else BedrockModel)(
        model_id=model_id,
        boto_session=boto3.Session(botocore_session=core),
        endpoint_url=url,
        api_key=hosting.variable("AWS_BEARER_TOKEN_BEDROCK") or None,
        max_tokens=MOST_TOKENS,
        streaming=False,
        boto_client_config=Config(
            connect_timeout=min(10, seconds),
            read_timeout=seconds,
            retries={"total_max_attempts": 1},
        ),
    )


def _client_args(key: str, url: str | None) -> dict[str, Any]:
    # A server of one's own may need no key, but the clients insist on one.
    if not (hosting.variable(key) or url):
        raise Refusal(f"The model has no key: set {key}")
    return {
        "api_key": hosting.variable(key) or "none",
        "base_url": url,
        "max_retries": 0,
        "timeout": settings.CASEBOARD_CASE_SECONDS,
        "default_headers": NO_KEEP_ALIVE,
    }


def _anthropic(model_id: str, url: str | None) -> Model:
    from anthropic import DefaultAsyncHttpxClient
    from strands.models.anthropic import AnthropicModel

    arguments = _client_args("ANTHROPIC_API_KEY", url)
    arguments["http_client"] = DefaultAsyncHttpxClient(
        follow_redirects=False, verify=_certificates()
    )
    return AnthropicModel(client_args=arguments, model_id=model_id, max_tokens=MOST_TOKENS)


def _openai(model_id: str, url: str | None) -> Model:
    from openai import AsyncOpenAI, DefaultAsyncHttpxClient
    from strands.models.openai import OpenAIModel

    arguments = _client_args("OPENAI_API_KEY", url)
    arguments["http_client"] = DefaultAsyncHttpxClient(
        follow_redirects=False, verify=_certificates()
    )
    return OpenAIModel(
        client=AsyncOpenAI(**arguments),
        model_id=model_id,
        params={"max_completion_tokens": MOST_TOKENS},
    )


def _ollama(model_id: str, url: str | None) -> Model:
    from strands.models.ollama import OllamaModel

    arguments = {
        "follow_redirects": False,
        "verify": _certificates(),
        "timeout": settings.CASEBOARD_CASE_SECONDS,
        "headers": NO_KEEP_ALIVE,
    }
    return OllamaModel(url, ollama_client_args=arguments, model_id=model_id, max_tokens=MOST_TOKENS)


BUILDERS: dict[str, Callable[[str, str | None], Model]] = {
    "bedrock": _bedrock,
    "anthropic": _anthropic,
    "openai": _openai,
    "ollama": _ollama,
}
