"""An office's own choices: its wording, further languages, and when the asking starts."""

from collections.abc import Mapping
from datetime import datetime

from django.db import transaction

from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.lib.languages import language_name
from cases.lib.refusal import Refusal
from cases.lib.values import tidy
from cases.messages.phrases import NEEDED, PHRASES
from cases.messages.voice import BLANK, shipped
from cases.models import EarlyStart, Role, Wording

LONGEST = 300
_KEPT = {"link", "date", "day"}


def check(name: str, text: str) -> str:
    text, known = tidy(text), set(BLANK.findall(PHRASES[name]))
    allowed = known | {"month_number"} if name == "date" else known
    used = set(BLANK.findall(text))
    if len(text) > LONGEST:
        raise Refusal(f"Use at most {LONGEST} characters.")
    if unknown := used - allowed:
        takes = ", ".join(f"{{{blank}}}" for blank in sorted(allowed)) or "none"
        raise Refusal(f"Caseboard cannot fill in {{{min(unknown)}}}. This phrase takes: {takes}.")
    if text and (missing := (known & _KEPT) - used):
        raise Refusal(f"Keep {{{min(missing)}}} in this phrase.")
    if text and name == "stop" and "STOP" not in text:
        raise Refusal("Keep the word STOP, which the phone company acts on.")
    return text


def save(language: str, phrases: Mapping[str, str], *, actor: Actor, now: datetime) -> int:
    """A blank phrase goes back to Caseboard's. Returns how many the language still lacks."""
    actor.require(Role.SUPERVISOR)
    given = shipped(language)
    checked = {name: check(name, phrases.get(name, "")) for name in PHRASES}
    own = {name: text for name, text in checked.items() if text and text != given.get(name)}
    with transaction.atomic():
        Wording.objects.update_or_create(
            site=actor.site, language=language, defaults={"phrases": own}
        )
        text = f"Changed the wording of messages in {language_name(language)}"
        log.record(None, "wording", text, actor=actor, now=now, phrases=own)
    return len(NEEDED - own.keys() - given.keys())


def start_early(on: bool, *, actor: Actor, now: datetime) -> None:
    actor.require(Role.SUPERVISOR)
    with transaction.atomic():
        if on:
            EarlyStart.objects.get_or_create(site=actor.site)
        else:
            EarlyStart.objects.filter(site=actor.site).delete()
        text = f"Turned {'on' if on else 'off'} asking about renewal letters without a click"
        log.record(None, "wording", text, actor=actor, now=now)
