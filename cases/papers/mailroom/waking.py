"""Telling the worker that a paper is due. `cases` knows it only by a setting."""

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string


def wake_reader() -> None:
    transaction.on_commit(lambda: import_string(settings.CASEBOARD_WAKE_READER)(), robust=True)
