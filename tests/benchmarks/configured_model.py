"""Starts Django in a scratch home, with only the model's settings taken from the environment."""

import os

import django
from django.conf import settings

KEYS = ("AWS_", "ANTHROPIC_", "OPENAI_", "OLLAMA_")


def use_configured_model(seconds):
    given = dict(os.environ)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    os.environ.update({name: value for name, value in given.items() if name.startswith(KEYS)})
    settings.CASEBOARD_MODEL = given["CASEBOARD_MODEL"]
    settings.CASEBOARD_MODEL_URL = given.get("CASEBOARD_MODEL_URL", "")
    settings.CASEBOARD_CASE_SECONDS = seconds
