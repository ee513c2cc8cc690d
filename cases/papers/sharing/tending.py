"""What the reading worker does about shared papers when it has nothing to read."""

from datetime import datetime

from cases.papers.sharing import looking, pieces


def tend(now: datetime) -> bool:
    """Says whether there may be more to do."""
    pieces.settle(now)
    return looking.look_next(now)
