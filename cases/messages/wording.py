"""An office's own choices: its wording, further languages, and when the asking starts."""

from collections.abc import Mapping
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.lib.languages import language_code, language_name
from cases.lib.refusal import Refusal
from cases.lib.values import tidy
from cases.messages import chases, machine_made
from cases.messages.phrases import NEEDED, PHRASES
from cases.messages.voice import BLANK, COMMA, offered, shipped
from cases.models import EarlyStart, Role, Site, Wording

LONGEST = 300
_KEPT = {"link", "date", "day"}


def in_english(language: str) -> dict[str, str]:
    """Each phrase that can be worded in this language."""
    return PHRASES | machine_made.phrases("en") if offered(language) else PHRASES


def check(name: str, text: str) -> str:
    english = PHRASES.get(name) or machine_made.phrases("en")[name]
    text, known = tidy(text), set(BLANK.findall(english))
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
    if text and name in ("weekdays", "months"):
        names, wanted = COMMA.split(text), COMMA.split(english)
        if len(names) != len(wanted) or len({*names} - {""}) != len(wanted):
            raise Refusal(f"Give {len(wanted)} names, with commas, starting with {wanted[0]}.")
    return text


def save(
    language: str,
    phrases: Mapping[str, str],
    *,
    actor: Actor,
    now: datetime,
    site: Site | None = None,
) -> int:
    """A blank phrase goes back to Caseboard's. Returns how many the language still lacks."""
    site = site or actor.site
    actor.require(Role.SUPERVISOR, at=site.pk)
    given = shipped(language) | offered(language)
    checked = {name: check(name, phrases.get(name, "")) for name in in_english(language)}
    with transaction.atomic():
        row, _ = Wording.objects.get_or_create(site=site, language=language)
        # A word that the office wrote stays its own, though the machine chose the same.
        own = {
            name: text
            for name, text in checked.items()
            if text and (text != given.get(name) or text == row.phrases.get(name))
        }
        if own != row.phrases:
            Wording.objects.filter(pk=row.pk).update(phrases=own)
            text = f"Changed the wording of messages in {language_name(language)}"
            log.record(None, "wording", text, actor=actor, now=now, phrases=own)
    return len(NEEDED - own.keys() - given.keys())


def turn_on(site: Site, language: str, *, actor: Actor, now: datetime) -> None:
    """A machine-made language. Asks that waited for it go out in the next round."""
    code = language_code(language)
    with transaction.atomic():
        _choose(site, code, True, actor, now)
        waiting = chases.live().filter(no_route=True, enrollment__household__site=site)
        typed = waiting.values_list("enrollment__household__language", flat=True).distinct()
        spellings = [each for each in typed if language_code(each) == code]
        theirs = waiting.filter(enrollment__household__language__in=spellings)
        theirs.update(check_on=timezone.localdate(now))


def turn_off(site: Site, language: str, *, actor: Actor, now: datetime) -> None:
    """A message that has not left is dropped at its last check, and becomes a call."""
    with transaction.atomic():
        _choose(site, language_code(language), False, actor, now)


def _choose(site: Site, language: str, on: bool, actor: Actor, now: datetime) -> None:
    actor.require(Role.SUPERVISOR, at=site.pk)
    name = language_name(language)
    if not offered(language):
        raise Refusal(f"Caseboard has no machine-made {name} to turn on or off.")
    row, _ = Wording.objects.get_or_create(site=site, language=language)
    if Wording.objects.filter(pk=row.pk).exclude(turned_on=on).update(turned_on=on):
        text = f"Turned {'on' if on else 'off'} machine-made {name} at {site.name}"
        log.record(None, "wording", text, actor=actor, now=now)


def start_early(on: bool, *, actor: Actor, now: datetime, site: Site | None = None) -> None:
    site = site or actor.site
    actor.require(Role.SUPERVISOR, at=site.pk)
    with transaction.atomic():
        if on:
            EarlyStart.objects.get_or_create(site=site)
        else:
            EarlyStart.objects.filter(site=site).delete()
        text = f"Turned {'on' if on else 'off'} asking about renewal letters without a click"
        log.record(None, "wording", text, actor=actor, now=now)
