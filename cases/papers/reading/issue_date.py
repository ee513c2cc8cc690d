"""The day that an agency's letter was written."""

import re
from itertools import chain

from cases.lib.page_layout import Page
from cases.lib.readings import Found
from cases.papers.reading.bills import letter_date
from cases.papers.reading.labels import Labelled, labelled_dates
from cases.papers.reading.letter_text import as_one_page
from cases.papers.reading.mentions import CLOCK, agreed

_ITS_OWN = (
    r"\b(?:billed|today|generated|issued|prepared|printed|mailed|sent|created|produced|written"
    r"|dated|run|emitid[oa]|enviad[oa])(?: on| date| el| to \w+)?$|\b(?:statement|correspondence"
    r"|decision|action) date$|^(?:date|fecha) (?:of|del?) .*(?:letter|notice|decision"
    r"|determination|aviso|carta)$"
)
_PROSE = re.compile(r"^[a-z]|\b(?:[Yy]our?|[Ww]e)\b")
_ANOTHERS = (
    r"due|\bby\b|before|birth|dob|period|\bend|effective|deadline|interview|appo?i?n?t|through"
    r"|thru|until|appli|receiv|filed|start|begin|\bfrom\b|\bto\b|last|expir|\brev|paid|pay\b"
    r"|limite|hasta|\bcita|entrevista|solicitud|venc|nacim|when\b|close|return|respon|since"
)


def issue_date(pages: list[Page]) -> Found | None:
    own = [as_one_page([page]) for page in pages[:2]]
    return next(filter(None, chain(map(letter_date, own), map(_unlabelled, own[:1]))), None)


def _unlabelled(page: Page) -> Found | None:
    """The one date in its heading that nothing else claims, or else the one by the signature."""
    prose = (x.top for x in page.sentences if len(x.words) > 8 and x.text.endswith("."))
    body = min(prose, default=0)
    days = [day for day in labelled_dates(page) if day.mention.has_year and not _is_claimed(day)]
    heading = [
        day
        for day in days
        if day.mention.run.top < body
        and len(day.before.split()) < 7
        and (day.is_named(_ITS_OWN) or not CLOCK.search(day.after))
    ]
    signed = [day for day in days if day.row >= len(page.rows) - 4 and _is_alone(day)]
    return agreed(
        [day.mention for day in heading if day.is_named(_ITS_OWN)],
        [day.mention for day in heading if not _PROSE.search(day.mention.run.text)],
        [day.mention for day in signed],
    )


def _is_claimed(day: Labelled) -> bool:
    is_title = re.search(r"notice|letter|aviso", day.above) and not day.above.endswith(":")
    is_its_own = day.is_named(r"correspondence|date sent|^date .*mail")
    return (
        day.is_named(_ANOTHERS)
        and not is_its_own
        and bool(day.before or day.beside or not is_title)
    )


def _is_alone(day: Labelled) -> bool:
    is_bare = not day.before or day.is_named(rf"{_ITS_OWN}|^date$|^fecha$")
    return is_bare and len(day.mention.run.text) <= day.mention.end + 1
