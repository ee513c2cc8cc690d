"""The hosted model, if the office wants one, and a question to try it with."""

from datetime import datetime
from typing import Any
from urllib.parse import urlsplit

from django import forms

from caseboard.configuring import deriving
from caseboard.pages.settings.sections import Section, is_locked, secret
from nightdesk import hosting

PROVIDERS = {
    "local": "Built in",
    "anthropic": "Anthropic",
    "bedrock": "Amazon Bedrock",
    "openai": "OpenAI",
    "ollama": "Ollama",
}


class Model(Section):
    key, title = "model", "Model"
    about = (
        "The built-in model needs nothing, and sends nothing anywhere. A hosted one is sent each "
        "case's program, deadline and kinds of paper, and no name."
    )
    test_does = "A test asks it one question, about no household."
    NAMES = {
        "provider": "CASEBOARD_MODEL",
        "name": "CASEBOARD_MODEL",
        "address": "CASEBOARD_MODEL_URL",
        "region": "AWS_REGION",
        "reads": "CASEBOARD_SEND_DOCUMENTS",
    }

    provider = forms.ChoiceField(label="Provider", choices=PROVIDERS)
    api_key = secret("Key")
    name = forms.CharField(
        label="Model name", required=False, max_length=300, help_text="Empty for the usual one."
    )
    address = forms.URLField(
        label="Server address",
        required=False,
        assume_scheme="https",
        help_text="Only for a server of your own.",
    )
    region = forms.SlugField(label="Bedrock region", required=False, max_length=40)
    reads = forms.BooleanField(
        label="Let it help with papers and replies",
        required=False,
        help_text="It then sees sentences from them, with any names.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if is_locked(self._key_name()):
            self.fields["api_key"].help_text = "The environment has this provider's key."

    def _key_name(self) -> str:
        return hosting.KEYS.get(self.value("CASEBOARD_MODEL").partition(":")[0], "")

    def shown(self) -> dict[str, Any]:
        provider, _, name = (self.value("CASEBOARD_MODEL") or "local").partition(":")
        reads = deriving.yes("CASEBOARD_SEND_DOCUMENTS", saved=self.saved.values)
        return super().shown() | {"provider": provider, "name": name, "reads": reads}

    def has_secret(self) -> bool:
        return self._key_name() in self.saved.values

    def names(self) -> list[str]:
        return [*super().names(), *hosting.KEYS.values()]

    def clean(self) -> None:
        typed = self.cleaned_data
        if self.errors:
            return
        name = hosting.KEYS.get(typed["provider"], "")
        # A key goes only where it went before, or a test would be a way to read it.
        moved = typed["address"] and typed["address"] != self.value("CASEBOARD_MODEL_URL")
        key_is_ours = bool(name) and not is_locked(name)
        if urlsplit(typed["address"]).username:
            self.add_error("address", "Leave the password out of the address.")
        elif typed["api_key"] and is_locked(name):
            self.add_error("api_key", "The environment has this provider's key. Leave this empty.")
        elif typed["address"] and is_locked(name) and (moved or name != self._key_name()):
            self.add_error("address", "The key is in the environment, so set this there too.")
        elif key_is_ours and not typed["api_key"] and name in self.saved.values:
            if moved:
                self.add_error("api_key", "Type the key for this address.")
            else:
                typed["api_key"] = self.saved.values[name]

    def chosen(self) -> dict[str, str]:
        typed, found = self.cleaned_data, dict.fromkeys(self.names(), "")
        if typed["provider"] == "local":
            return found
        if name := hosting.KEYS.get(typed["provider"]):
            found[name] = typed["api_key"]
        return found | {
            "CASEBOARD_MODEL": ":".join(filter(None, (typed["provider"], typed["name"]))),
            "CASEBOARD_MODEL_URL": typed["address"],
            "AWS_REGION": typed["region"],
            "CASEBOARD_SEND_DOCUMENTS": "true" if typed["reads"] else "",
        }

    def summary(self) -> str:
        provider, name = hosting.chosen()
        return ", ".join(filter(None, (PROVIDERS[provider], name)))

    def test(self, now: datetime) -> str:
        from nightdesk.agent import trial  # Strands is slow to load

        return trial.ask()
