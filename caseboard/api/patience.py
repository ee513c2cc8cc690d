"""For a write that a request can do without, but should wait its turn for."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from cases.lib import unwritable


@contextmanager
def if_possible() -> Iterator[list[str]]:
    """As `unwritable.if_possible`, but it gives up at once only during an import."""
    none: list[str] = []
    with unwritable.if_possible() if unwritable.importing() else nullcontext(none) as causes:
        try:
            yield causes
        except Exception as error:
            if not (cause := unwritable.cause(error)):
                raise
            causes.append(cause)
