"""What an approval grants: the first covered day, and the amount from month to month."""

import re
from collections.abc import Iterator

from cases.lib.page_layout import UNTICKED, Page
from cases.lib.readings import Found, Reading
from cases.papers.reading.labels import labelled_amounts, labelled_dates, tidy
from cases.papers.reading.mentions import Mention, agreed, amounts, dates, is_range, months

_PERIOD = r"certif|approved|eligib|cover|period|medica|aprobad|cobertura|vigen"
_STARTS = r"\b(?:begin|start|effective|as of|comienz|comenz|empie|inici|a partir|desde)"
_LAST_MONTH = r"(?:through|thru|until|ends?|expires?|hasta|to|-)(?: (?:the )?end of| in| en)? $"
_GRANTED = r"benefit|amount|allotment|grant|receive|\bget\b|approved|beneficio|recibira|cantidad"
_NOT_GRANTED = (
    r"income|deduct|rent|shelter|limit|above|over\b|premium|copay|owe|keep|ingreso|alquiler|renta"
    r"|first|prorat|partial|initial|primer"
)
_MONTHLY = r"month|mensual|\bmes\b"


def read_approval(pages: list[Page], reading: Reading) -> None:
    starts = sorted(_starts(pages), key=lambda mention: mention.value)
    reading.put("coverage_starts", agreed(starts[:1]))
    reading.put("benefit", _benefit(pages))
    if "coverage_ends" not in reading.values:
        _offer_last_month(pages, reading)


def _starts(pages: list[Page]) -> Iterator[Mention]:
    for page in pages:
        for label in labelled_dates(page):
            if label.mention.has_year and label.is_named(rf"{_STARTS}\w*(?: date| on| el)?$"):
                yield label.mention
        for sentence in page.sentences:
            days = dates(sentence)
            if len(days) > 1 and is_range(*days[:2]) and re.search(_PERIOD, sentence.folded):
                yield from (day for day in days[:1] if day.has_year)


def _benefit(pages: list[Page]) -> Found | None:
    told = [
        (mention, tidy(sentence.folded))
        for page in pages
        for sentence in page.sentences
        if not re.match(UNTICKED, sentence.folded)
        for mention in amounts(sentence)
    ]
    told += [(x.mention, " ".join(x.names)) for page in pages for x in labelled_amounts(page)]
    granted = [
        (mention, words)
        for mention, words in told
        if mention.amount and re.search(_GRANTED, words) and not re.search(_NOT_GRANTED, words)
    ]
    monthly = [mention for mention, words in granted if re.search(_MONTHLY, words)]
    return agreed(monthly, [mention for mention, _ in granted])


def _offer_last_month(pages: list[Page], reading: Reading) -> None:
    ends = [
        month
        for page in pages
        for sentence in page.sentences
        for month in months(sentence)
        if re.search(_LAST_MONTH, sentence.folded[: month.start])
    ]
    if found := agreed(ends):
        reading.put("likely_coverage_ends", found)
        printed = found.places[0].text.strip(".,")
        reading.warn("month_only", f'The notice gives no day, only "{printed}".', "coverage_ends")
