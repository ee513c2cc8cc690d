import shutil
import socket
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import connection
from django.utils import timezone

from caseboard.backup.history import FAILED, MADE
from caseboard.pages.explain import health
from cases.ledger.audit import log
from cases.messages.outbox.queue import enqueue
from cases.models import Caseworker, Message
from nightdesk import heartbeat
from nightdesk.models import Night
from tests.cast import enrol, run_night

pytestmark = pytest.mark.usefixtures("now")


@pytest.fixture
def part(dana):
    return lambda name: {x.name: x for x in health.parts(dana, timezone.now())}[name]


def test_a_new_office_is_told_what_is_missing_and_how_to_fix_it(signed_in):
    page = signed_in.get("/status/").text
    for said in ("Not working: Worker.", "<code>caseboard serve</code>", "No night has finished"):
        assert said in page
    for said in (
        "No backup has been made",
        "or set EMAIL_URL",
        "The local model",
        connection.display_name,
    ):
        assert said in page


def test_a_worker_and_a_night_are_working_until_they_fall_silent(part, now, time_machine):
    enrol()
    run_night()
    heartbeat.beat(now)
    assert (part("Worker").state, part("Last night").state) == ("ok", "ok")
    time_machine.shift(timedelta(hours=27))
    assert (part("Worker").state, part("Last night").state) == ("bad", "bad")


def test_a_hosted_model_is_named_with_its_region_and_last_nights_trouble(part, settings):
    run_night()
    settings.CASEBOARD_MODEL = "bedrock"
    assert "nova-lite-v1:0 through bedrock, in the region us-east-2" in part("Model").text
    assert "untried" in part("Model").fix

    Night.objects.update(model="bedrock", gave_up="The model's key was refused")
    assert "key was refused" in part("Model").text

    settings.CASEBOARD_MODEL = "anthropic"
    assert part("Model").state == "bad"


def test_mail_that_failed_or_reaches_nobody_needs_a_look(part, settings, dana, now):
    settings.CASEBOARD_MAIL = True
    assert part("Mail").state == "ok"
    enqueue("email", "dana@pantry.example", "", "", key="one", site=dana.site, now=now)
    Message.objects.update(state="failed", attempts=1, sent_at=now)
    assert "may not have arrived" in part("Mail").text

    Message.objects.update(state="sent")
    Caseworker.objects.create(site=dana.site, name="Luis")
    assert "No morning message reaches Luis" in part("Mail").text


def test_a_backup_is_judged_by_its_last_try(part, dana, now):
    log.record(None, MADE, "Made a backup", actor=dana, now=now)
    assert part("Last backup").text == "Made today at 9:00 am."
    log.record(None, FAILED, "The backup failed", actor=dana, now=now)
    assert part("Last backup").state == "bad"


def test_no_secret_is_shown(signed_in, settings, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "hush")
    with socket.socket() as ours:  # a port that nothing listens on
        ours.bind(("127.0.0.1", 0))
        url = f"://hush:hush@127.0.0.1:{ours.getsockname()[1]}/0?password=hush"
        settings.REDIS_URL = f"redis{url}"
        settings.CASEBOARD_MODEL_URL = settings.CASEBOARD_SLACK_URL = f"http{url}"
        settings.CASEBOARD_MODEL, settings.CASEBOARD_MAIL = "openai", True
        settings.EMAIL_HOST_USER = settings.EMAIL_HOST_PASSWORD = "hush"
        settings.TWILIO_ACCOUNT_SID = settings.TWILIO_AUTH_TOKEN = "hush"
        page = signed_in.get("/status/").text

    assert "Redis on 127.0.0.1 does not answer" in page
    assert "or set TWILIO_FROM." in page
    assert "hush" not in page
    assert settings.SECRET_KEY not in page


@pytest.fixture
def free(monkeypatch, settings, tmp_path):
    """Megabytes left in the home and in a backup folder, whose last backup took 2,000."""
    settings.CASEBOARD_BACKUP_DIR = str(tmp_path)
    with (tmp_path / "caseboard-nightly-2027-01-07.zip").open("wb") as backup:
        backup.truncate(2000 << 20)
    left = {"Disk": 50_000, "Backup folder": 50_000}

    def usage(path):
        return SimpleNamespace(free=left["Backup folder" if path == tmp_path else "Disk"] << 20)

    monkeypatch.setattr(shutil, "disk_usage", usage)
    return left


@pytest.mark.parametrize("name", ["Disk", "Backup folder"])
def test_a_disk_needs_a_look_before_the_next_backups_would_fill_it(part, free, name):
    for megabytes, state in (6000, "ok"), (4000, "warn"), (50, "bad"):
        free[name] = megabytes
        assert part(name).state == state


def test_a_backup_folder_that_is_unplugged_is_not_working(part, settings, tmp_path):
    settings.CASEBOARD_BACKUP_DIR = str(tmp_path / "unplugged")
    assert part("Backup folder").state == "bad"
