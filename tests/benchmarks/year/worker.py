"""One run in a process of its own, with a scratch home and its database in memory."""

import gc
import json
import os

import django
from django.conf import settings

from tests.benchmarks.year import runs


def start_django():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    settings.DATABASES["default"]["NAME"] = "file:year?mode=memory&cache=shared"
    django.setup()
    from caseboard import schema

    schema.migrate()
    gc.freeze()
    gc.set_threshold(50_000)


def run(folder, arm, seed, households, days, minutes):
    kept = folder and folder / f"{arm}-{seed}-{households}x{days}-{minutes}.json"
    if kept and kept.exists():
        return json.loads(kept.read_text())
    if arm in runs.WITH_CASEBOARD:
        start_django()
    result = runs.run(arm, seed, households, days, minutes)
    if kept:
        folder.mkdir(parents=True, exist_ok=True)
        kept.write_text(json.dumps(result))
    return result
