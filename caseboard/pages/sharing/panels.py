"""Shared papers, in the Inbox and in the board's line about it."""

from typing import Any

from django.http import HttpRequest

from caseboard.pages.access import actor
from cases.papers.sharing import splitting

SHOWN = 10


def for_board(request: HttpRequest) -> dict[str, Any]:
    return {"files_to_split": splitting.count_files(actor(request))}


def for_mail(request: HttpRequest) -> dict[str, Any]:
    who = actor(request)
    if not (count := splitting.count_files(who)):
        return {}
    digests = splitting.first_files(who, SHOWN)
    papers = list(splitting.raised(who).filter(sha256__in=digests).select_related("household"))
    by_file = ([paper for paper in papers if paper.sha256 == digest] for digest in digests)
    return {"files_to_split": count, "shared_files": list(filter(None, by_file))}
