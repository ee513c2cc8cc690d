"""The web server, with or without the embedded worker."""

import signal
import socket
from collections.abc import Callable
from contextlib import nullcontext

from waitress import create_server
from waitress.adjustments import Adjustments

from caseboard import workers
from caseboard.checks import refuse_unsafe_serving
from caseboard.configuring import following
from cases.lib.refusal import Refusal
from nightdesk import giving_way

LARGEST_REQUEST = 300 * 1024 * 1024


def _listen(host: str, port: int) -> list[socket.socket]:
    """Waitress would bind with SO_REUSEADDR, which on Windows shares a port that is in use."""
    return [
        socket.create_server(address, family=family)
        for family, _, _, address in Adjustments(host=host, port=port).listen
    ]


def serve(host: str, port: int, *, web_only: bool, ready: Callable[[str], None]) -> None:
    refuse_unsafe_serving(host)
    try:
        server = create_server(
            giving_way.someone_waits()(following.application()),
            sockets=_listen(host, port),
            threads=8,
            max_request_body_size=LARGEST_REQUEST,
            # Only the scheme is taken from a proxy. Whoever lies about it exposes only themselves.
            trusted_proxy="*",
            trusted_proxy_headers={"x-forwarded-proto"},
        )
    except (OSError, ValueError, OverflowError) as error:
        raise Refusal(f"Cannot listen on {host}:{port}: {error}. Try another --port.") from error
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with nullcontext() if web_only else workers.embedded():
        shown = f"[{host}]" if ":" in host else host
        ready(f"http://{shown}:{getattr(server, 'effective_port', port)}/")
        server.run()
