"""Every failure as JSON, with a plain message."""

import logging
from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.core.exceptions import (
    BadRequest,
    DisallowedHost,
    ObjectDoesNotExist,
    RequestDataTooBig,
    SuspiciousOperation,
)
from django.http import Http404, JsonResponse
from django.http.multipartparser import MultiPartParserError

from cases.decisions.answering import Outdated
from cases.ledger.actors import NotAllowed
from cases.ledger.doubts import Unsure
from cases.lib import unwritable
from cases.lib.refusal import Refusal

MOST_LISTED = 100
logger = logging.getLogger(__name__)


class Failure(Refusal):
    def __init__(self, status: int, message: str, wait: int = 0, **more: Any) -> None:
        super().__init__(message)
        self.status, self.wait, self.more = status, wait, more

    @classmethod
    def of_fields(cls, status: int, problems: Sequence[tuple[str, str]]) -> "Failure":
        """Each is a field's name, and what is wrong with it."""
        errors = [{"field": name, "message": text} for name, text in problems[:MOST_LISTED]]
        name, text = problems[0]
        more = f" And {len(problems) - 1:,} more." * (len(problems) > 1)
        return cls(status, f"{name}: {text}{more}" if name else text + more, errors=errors)


def unwritten(cause: str) -> Failure:
    return Failure(503, f"Not done. {cause}", wait=5 if cause == unwritable.BUSY else 300)


def reply(error: BaseException) -> JsonResponse:
    failure = _as_failure(error)
    response = JsonResponse({"detail": str(failure), **failure.more}, status=failure.status)
    if failure.wait:
        response["Retry-After"] = str(failure.wait)
    if failure.status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def _as_failure(error: BaseException) -> Failure:
    if cause := unwritable.cause(error):
        return unwritten(cause)
    match error:
        case Failure():
            return error
        case NotAllowed():
            return Failure(403, str(error))
        case Outdated():
            return Failure(409, str(error))
        case Unsure():
            return Failure(
                422, f"Not saved. {error} If that is right, send `sure`.", sure=str(error)
            )
        case Refusal():
            return Failure(422, str(error))
        case Http404() | ObjectDoesNotExist():  # such as one erased during the request
            return Failure(404, "There is nothing at this address.")
        case RequestDataTooBig():
            most = (settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0) / 2**20
            return Failure(413, f"This request is over {most} MB. Send less at a time.")
        case DisallowedHost():
            return Failure(400, "Caseboard does not answer to this host name.")
        case SuspiciousOperation() | MultiPartParserError() | BadRequest():
            return Failure(400, "This request cannot be read.")
    logger.error("An API request failed", exc_info=error)
    return Failure(500, "Something went wrong in Caseboard. Try again, then look in its log.")
