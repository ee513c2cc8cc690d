"""Telling a request that never left from one whose answer was lost."""

from ssl import SSLCertVerificationError

import requests
from urllib3.exceptions import ConnectTimeoutError, SSLError

from cases.messages.outbox.send_errors import NotSent, TryLater, Unknown

TIMEOUT = 20


def fate_of(error: requests.RequestException, service: str) -> Exception:
    if isinstance(error, ValueError):
        return NotSent(f"The address set for {service} is not a web address")
    cause = getattr(error.args[0], "reason", None) if error.args else None
    # urllib3 files refused connections and unknown hosts under its connect timeout too.
    unopened = isinstance(cause, ConnectTimeoutError)
    # As on a Wi-Fi network that wants a sign-in first.
    untrusted = isinstance(cause, SSLError) and isinstance(cause.args[0], SSLCertVerificationError)
    if unopened or untrusted:
        return TryLater(f"{service} could not be reached")
    return Unknown(f"{service} did not answer")
