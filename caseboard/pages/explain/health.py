"""Each part of the installation in plain words. An address is shown by its host alone,
because the rest of a URL can hold a password."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from importlib.util import find_spec
from urllib.parse import urlsplit

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection
from django.template.defaultfilters import filesizeformat, pluralize

from caseboard import disk_space
from caseboard.backup.history import last_backup, standing_failure
from caseboard.filters import moment
from cases.ledger.actors import Actor
from cases.lib.install_hints import install_command
from cases.lib.listing import first_few
from cases.lib.refusal import Refusal
from cases.models import Caseworker, Message
from cases.office.folder import standing
from nightdesk import digest_readers, hosting, nights, review, stalls

BACKUP_OVERDUE = timedelta(days=2)
KEYS = {name: hosting.KEYS[name] for name in ("anthropic", "openai")}  # Bedrock has other ways in
WORDS = {"ok": "Working", "": "Not set up", "warn": "Needs a look", "bad": "Not working"}


@dataclass(frozen=True)
class Part:
    name: str
    state: str  # a key of WORDS, and the class of its tag
    text: str
    fix: str = ""

    @property
    def word(self) -> str:
        return WORDS[self.state]

    @property
    def fix_parts(self) -> list[tuple[str, bool]]:
        """Each piece of the fix, and whether it is a command: those stand between backticks."""
        return [(words, place % 2 == 1) for place, words in enumerate(self.fix.split("`"))]


def parts(actor: Actor, now: datetime) -> list[Part]:
    return [
        _worker(now),
        _last_night(actor, now),
        _model(actor),
        _database(),
        _documents(),
        _disk(),
        _broker(),
        _backup(now),
        *_backup_folder(),
        *_watched_folder(actor, now),
        _tried(_mail(actor), "email", actor),
        _tried(_slack(), "slack", actor),
        _tried(_texts(), "sms", actor),
        _address(),
    ]


def _host(url: str) -> str:
    return urlsplit(url).hostname or "an address that cannot be read"


def _worker(now: datetime) -> Part:
    if stall := stalls.find(now):
        return Part("Worker", "bad", stall.effect, stall.fix)
    return Part("Worker", "ok", "Every queue is moving, so nights run and clicks take effect.")


def _last_night(actor: Actor, now: datetime) -> Part:
    name, night = "Last night", nights.last_finished()
    run = "Run the night from the board, and leave Caseboard on overnight."
    if night is None or night.finished_at is None:
        return Part(name, "warn", "No night has finished yet.", run)
    counts = review.tally(review.jobs_of(night, actor))
    text = (
        f"Ended {moment(night.finished_at)}: {counts['worked']} worked, {counts['failed']} failed."
    )
    if now - night.finished_at > nights.OVERDUE:
        return Part(name, "bad", f"{text} The next one is overdue.", run)
    if counts["failed"]:
        return Part(name, "warn", text, "Each failed case is under Needs you, with its reason.")
    return Part(name, "ok", text)


def _model(actor: Actor) -> Part:
    provider, model_id = hosting.chosen()
    if provider == "local":
        return Part("Model", "ok", "The local model. It uses no network, region or key.")
    url, budget = settings.CASEBOARD_MODEL_URL, settings.CASEBOARD_NIGHT_TOKENS
    at_night = (
        (f" A night may use {budget:,} tokens." if budget else " There is no token budget.")
        + " If it fails, the case "
        + ("goes to the local model." if hosting.falls_back() else "is put under Needs you.")
    )
    text = (
        f"{model_id} through {provider}"
        + (f", in the region {hosting.region()}" if provider == "bedrock" else "")
        + (f", at {_host(url)}." if url else ".")
        + (at_night if hosting.works_cases() else " Nights use the local model.")
    )
    if provider != "bedrock" and not find_spec(provider):
        return Part("Model", "bad", text, f"Run `{install_command(provider)}`.")
    if provider in KEYS and not (url or hosting.variable(KEYS[provider])):
        return Part(
            "Model", "bad", text, f"It has no key. Give one in Settings, or set {KEYS[provider]}."
        )
    if not hosting.works_cases():
        return Part("Model", "ok", text)
    night = nights.last_finished()
    if night and night.model == settings.CASEBOARD_MODEL:
        if notice := nights.provider_notice(night, review.jobs_of(night, actor)):
            fix = "Check the provider's key, model name and limits. The next night tries it again."
            return Part("Model", "warn", f"{text} Last night: {notice}", fix)
        if night.jobs.filter(model_calls__gt=0).exists():
            return Part("Model", "ok", text)
    fix = "The last night did not use it, so it is untried. Look again after one that has work."
    return Part("Model", "warn", text, fix)


def _database() -> Part:
    if connection.vendor == "sqlite":
        return Part("Database", "ok", "SQLite, in Caseboard's home folder on this computer.")
    host = connection.settings_dict["HOST"] or "this computer"
    return Part("Database", "ok", f"{connection.display_name} on {host}.")


def _documents() -> Part:
    if not settings.CASEBOARD_S3_BUCKET:
        return Part("Documents", "ok", "In Caseboard's home folder on this computer.")
    text = f"In the S3 bucket {settings.CASEBOARD_S3_BUCKET}."
    try:
        default_storage.check()  # type: ignore[attr-defined]
    except Refusal as refusal:
        return Part("Documents", "bad", text, str(refusal))
    return Part("Documents", "ok", text)


def _room(name: str, room: disk_space.Room, fix: str) -> Part:
    text = f"{filesizeformat(room.free)} is free for {room.folder}."
    if room.backup:
        text += f" A backup takes {filesizeformat(room.backup)}."
    if room.is_low:
        state = "bad" if room.is_full else "warn"
        return Part(name, state, f"The disk is nearly full. {text}", fix)
    return Part(name, "ok", text)


def _disk() -> Part:
    fix = "Make room now. On a full disk no click, paper or backup can be saved."
    return _room("Disk", disk_space.in_home(), fix)


def _backup_folder() -> list[Part]:
    """Only one that the office chose. The home's own is part of its disk."""
    if not (settings.CASEBOARD_BACKUP_DIR and settings.CASEBOARD_BACKUPS_KEPT):
        return []
    if room := disk_space.for_backups():
        return [_room("Backup folder", room, "Make room there, or lower CASEBOARD_BACKUPS_KEPT.")]
    text = f"{settings.CASEBOARD_BACKUP_DIR} is not there, so the next backup will fail."
    fix = "Plug its drive in, or choose another folder in Settings."
    return [Part("Backup folder", "bad", text, fix)]


def _watched_folder(actor: Actor, now: datetime) -> list[Part]:
    if not standing.is_on():
        return []
    name, folder = "Watched folder", standing.as_seen_by(actor, now, 0)
    text = f"Sheets and scans are taken from {settings.CASEBOARD_WATCH_DIR}."
    if folder.fault:
        return [Part(name, "bad", text, folder.fault)]
    if waiting := folder.count + folder.for_others:
        fix = f"{waiting:,} {pluralize(waiting, 'file is,files are')} waiting. The board says why."
        return [Part(name, "warn", text, fix)]
    last = standing.lately_taken(actor, 1)
    when = f"The last came {moment(last[0].file.seen_at)}." if last else "None has come lately."
    return [Part(name, "ok", f"{text} {when}")]


def _broker() -> Part:
    if not settings.REDIS_URL:
        return Part("Broker", "ok", "Built in. Work is queued inside this one program.")
    from kombu.exceptions import OperationalError

    from nightdesk import broker

    text = f"Redis on {_host(settings.REDIS_URL)}"
    try:
        broker.ping()
    except (OperationalError, ValueError, TypeError) as error:  # the last two: a bad option
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            fix = "Use the name on its certificate. For a private authority, end REDIS_URL with"
            text += " has a certificate that is not trusted."
            return Part("Broker", "bad", text, f"{fix} `?ssl_ca_certs=/path/to/ca.pem`.")
        fix = "Start Redis, or correct REDIS_URL. Work is saved meanwhile."
        return Part("Broker", "bad", f"{text} does not answer.", fix)
    return Part("Broker", "ok", f"{text}.")


def _backup(now: datetime) -> Part:
    made, fix = last_backup(), "Press Send a test, under Backups in Settings, to make one."
    if failure := standing_failure():
        good = f"The last good one was made {moment(made)}." if made else "None has been made."
        text = f"The backup failed {moment(failure.at)}. {good}"
        return Part(
            "Last backup", "bad", text, "Send a test, under Backups in Settings, gives the reason."
        )
    if made is None:
        return Part("Last backup", "warn", "No backup has been made.", fix)
    if now - made > BACKUP_OVERDUE:
        return Part("Last backup", "warn", f"The last was made {moment(made)}.", fix)
    return Part("Last backup", "ok", f"Made {moment(made)}.")


def _tried(part: Part, channel: str, actor: Actor) -> Part:
    """A channel that is set up is judged by the last message that it was given."""
    if settings.CASEBOARD_DEMO:
        return Part(part.name, "", "The demo sends nothing. Its messages are shown in the outbox.")
    tried = Message.objects.visible_to(actor).filter(channel=channel, attempts__gt=0)
    last = tried.order_by("sent_at", "pk").exclude(sent_at=None).last() if part.state else None
    if last and last.state in (Message.State.QUEUED, Message.State.FAILED, Message.State.UNKNOWN):
        text = f"{part.text} The last message may not have arrived."
        return Part(part.name, "warn", text, "The outbox gives the reason.")
    return part


def _mail(actor: Actor) -> Part:
    if not settings.CASEBOARD_MAIL:
        fix = "Fill in Mail under Settings, or set EMAIL_URL and CASEBOARD_FROM_EMAIL."
        return Part("Mail", "", "No morning message or other email is sent.", fix)
    text = f"Sent through {settings.EMAIL_HOST or 'this computer'}."
    workers = Caseworker.objects.visible_to(actor).select_related("user")
    if unreached := [worker.name for worker in workers if not digest_readers.email_of(worker)]:
        text += f" No morning message reaches {first_few(unreached, 5)}."
        return Part("Mail", "warn", text, "Add an email address under Caseworkers in the admin.")
    return Part("Mail", "ok", text)


def _slack() -> Part:
    if not settings.CASEBOARD_SLACK_URL:
        fix = "Set CASEBOARD_SLACK_URL to a channel's incoming webhook."
        return Part("Slack", "", "No morning message goes to Slack.", fix)
    return Part("Slack", "ok", "Morning messages go to one channel, with initials for names.")


def _texts() -> Part:
    names = ("TWILIO_ACCOUNT_SID", "TWILIO_AUTH_TOKEN", "TWILIO_FROM")
    if missing := [name for name in names if not getattr(settings, name)]:
        state = "warn" if len(missing) < len(names) else ""
        return Part(
            "Texts",
            state,
            "No texts are sent.",
            f"Fill in Texting under Settings, or set {', '.join(missing)}.",
        )
    return Part("Texts", "ok", "Sent through Twilio.")


def _address() -> Part:
    if settings.CASEBOARD_URL:
        return Part("Links", "ok", f"Links in messages lead to {_host(settings.CASEBOARD_URL)}.")
    text = "Links in morning messages work only on this computer, and households get no link."
    return Part("Links", "", text, "Give a public address in Settings, or set CASEBOARD_URL.")
