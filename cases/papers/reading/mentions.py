"""Dates and amounts as they are printed, in English and Spanish."""

import re
from calendar import monthrange
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from functools import cached_property

from cases.lib.page_layout import Run
from cases.lib.readings import Found, Place

# Below this, OCR's guess at a digit is not good enough to propose.
LEGIBLE = 0.7

_MONTH_NAMES = (
    "january jan enero ene, february feb febrero, march mar marzo, april apr abril abr, may mayo, "
    "june jun junio, july jul julio, august aug agosto ago, september sept sep septiembre "
    "setiembre, october oct octubre, november nov noviembre, december dec diciembre dic"
)
_MONTHS = {name: n for n, names in enumerate(_MONTH_NAMES.split(","), 1) for name in names.split()}
MONTH = "|".join(sorted(_MONTHS, key=len, reverse=True))
_ORDINAL_NAMES = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_ORDINALS = {name: n for n, name in enumerate(_ORDINAL_NAMES.split(), 1)}
_ORDINALS |= {f"twenty-{name}": 20 + n for name, n in _ORDINALS.items() if n < 10}
_ORDINALS |= {"thirtieth": 30, "thirty-first": 31, "primero": 1}
_ORDINAL = rf"(?P<day>{'|'.join(sorted(_ORDINALS, key=len, reverse=True))})"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th|ro|o|°)?(?!\d)"
_YEAR = r"(?P<year>(?:19|20)\d\d)(?!\d)"
_NAME = rf"(?P<month>{MONTH})(?![a-z])\.?"
_START = r"(?<![\d/$#])(?<!\d[.,])"
_FORMS = [
    re.compile(form)
    for form in (
        rf"{_START}{_YEAR}(?P<s>[-/.])(?P<month>\d\d?)(?P=s)(?P<day>\d\d?)(?!\d)",
        rf"{_START}(?P<month>\d\d?) ?/ ?(?P<day>\d\d?) ?/ ?(?P<year>(?:19|20)?\d\d)(?![\d/])",
        rf"{_START}(?<![a-z\d]-)(?<!\d:)(?P<month>\d\d?)(?P<s>[-.])(?P<day>\d\d?)(?P=s)"
        r"(?P<year>(?:19|20)?\d\d)(?![-.]?\d)",
        rf"{_START}(?P<day>\d\d?)[-/]?{_NAME}[-/]?(?P<year>(?:19|20)?\d\d)(?!\d)",
        rf"(?<![a-z]){_NAME}[ -]?{_DAY}(?:[,.]| del?)?[ -]?{_YEAR}",
        rf"{_START}{_DAY} ?(?:de |of |day of )?{_NAME},? ?(?:del? ?)?{_YEAR}",
        rf"{_START}{_DAY} ?(?:de |of ){_NAME}(?!,? ?(?:del? ?)?\d)",
        rf"(?<![a-z]){_NAME}(?:,? the)? {_DAY}(?![:/]|[,.]? ?\d\w\w\w| days)",
        rf"{_START}\b{_DAY} (?!may [a-z]){_NAME}(?!,? ?\d)",
        rf"\b{_ORDINAL} (?:day )?(?:of|de) {_NAME}(?:,? (?:de )?{_YEAR})?",
        rf"(?<![a-z]){_NAME} {_ORDINAL}\b(?:, {_YEAR})?(?=[.,;]| (?:at|to|so|and|or|if)\b|$)",
        r"(?:(?<=by )|(?<=on )|(?<=due )|(?<=than )|(?<=until )|(?<=through )|(?<=day )|(?<=day, )"
        r"|(?<=to )|(?<=before )|(?<=^))(?P<month>\d\d?)/(?P<day>\d\d?)(?![\d/]| of| /)",
    )
]
_DAY_SPANS = [
    re.compile(rf"(?<![a-z]){_NAME} (?P<first>\d\d?)(?: ?- ?| to | through ){_DAY},? {_YEAR}"),
    re.compile(
        rf"{_START}(?P<first>\d\d?)(?: ?- ?| al ){_DAY} (?:de )?{_NAME},? (?:del? )?{_YEAR}"
    ),
]
_WHOLE_MONTH = re.compile(
    rf"(?<![a-z]){_NAME},? (?:of |del? )?{_YEAR}|{_START}(?P<number>0?[1-9]|1[0-2])/(?P<of>20\d\d)"
)
_AMOUNT = re.compile(
    r"(?<![\d,/])(?<!\d\.)(?:(?:\$ ?\**)?(?P<whole>\d{1,3}(?:[,.]\d{3})+|\d+)\.(?P<cents>\d\d)"
    r"|\$ ?(?P<spaced>\d{1,3}(?: \d{3})*) (?P<tail>\d\d)(?= |$)"
    r"|\$ ?(?P<dollars>\d{1,3}(?:,\d{3})+|\d+))(?![.,]?\d| ?%|/\d)"
)
CLOCK = re.compile(
    r"\b\d\d?(?:[: ]\d\d)? ?[ap][. ]? ?m\b|\bat (?:\d\d?:\d\d|noon|\w+ (?:o'?clock|in the))"
    r"|\d in the (?:morning|afternoon)|\ba las? \w+"
    r"|\b(?:at|between|from) \d\d?(?::\d\d|(?=[.,;](?!\d)|$| (?:and|to) \d\d?\b))"
)
RANGE = re.compile(r" ?(?:-+|~|to|through|thru|until|al?|hasta(?: el)?) ?")


@dataclass(frozen=True)
class Mention:
    run: Run
    start: int
    end: int
    day: date | None = None
    amount: Decimal | None = None
    has_year: bool = True  # If not, `day` is in a placeholder leap year.

    @cached_property
    def words(self) -> Run:
        return self.run.part(self.start, self.end)

    @property
    def legible(self) -> bool:
        return all(word.confidence >= LEGIBLE for word in self.words.words)

    @property
    def value(self) -> str:
        return self.day.isoformat() if self.day else f"{self.amount:.2f}"

    def found(self) -> Found:
        return Found(self.value, [Place.of(self.words)])


def dates(run: Run) -> list[Mention]:
    """Whole days only: a month alone is no date."""
    if not re.search(r"\d|(?:st|nd|rd|th)\b|primero", run.folded):
        return []
    taken: list[tuple[int, int]] = []
    found = []
    for start, end, year, month, day in _printed_dates(run.folded):
        if any(start < other_end and other_start < end for other_start, other_end in taken):
            continue
        taken.append((start, end))
        number = _MONTHS.get(month) or int(month)
        full_year = 2000 if not year else int(year) + 2000 * (len(year) == 2)
        try:
            when = date(full_year, number, _ORDINALS.get(day) or int(day))
        except ValueError:
            continue
        found.append(Mention(run, start, end, when, has_year=bool(year)))
    found.sort(key=lambda mention: mention.start)
    return [_with_range_year(m, after) for m, after in zip(found, [*found[1:], None], strict=False)]


def months(run: Run) -> list[Mention]:
    """Months printed with a year and no day, each as its last day."""
    days, found = dates(run), []
    for match in _WHOLE_MONTH.finditer(run.folded):
        if not any(day.start < match.end() and match.start() < day.end for day in days):
            year = int(match["year"] or match["of"])
            month = _MONTHS.get(match["month"]) or int(match["number"])
            found.append(Mention(run, *match.span(), date(year, month, monthrange(year, month)[1])))
    return found


def _printed_dates(text: str) -> Iterator[tuple[int, int, str | None, str, str]]:
    for span in (span for form in _DAY_SPANS for span in form.finditer(text)):
        yield span.start(), span.end("first"), span["year"], span["month"], span["first"]
        yield span.start("day"), span.end(), span["year"], span["month"], span["day"]
    for form in _FORMS:
        for match in form.finditer(text):
            yield *match.span(), match.groupdict().get("year"), match["month"], match["day"]


def _with_range_year(first: Mention, last: Mention | None) -> Mention:
    """In "Dec 28 - Jan 10, 2027" the first date's year follows from the second's."""
    if first.has_year or not (last and last.has_year and first.day and last.day):
        return first
    if not is_range(first, last):
        return first
    day = in_year(first.day, last.day.year - (first.day.month > last.day.month))
    return replace(first, day=day, has_year=True) if day else first


def is_range(first: Mention, last: Mention) -> bool:
    return first.run is last.run and bool(RANGE.fullmatch(first.run.folded[first.end : last.start]))


def in_year(day: date, year: int) -> date | None:
    try:
        return day.replace(year=year)
    except ValueError:
        return None


def next_such_day(day: date, earliest: date) -> date | None:
    """A day printed without its year, as it first falls from `earliest` on."""
    days = (in_year(day, year) for year in (earliest.year, earliest.year + 1))
    return next((day for day in days if day and day >= earliest), None)


def amounts(run: Run) -> list[Mention]:
    found = []
    for match in _AMOUNT.finditer(run.folded):
        whole = re.sub(r"\D", "", match["whole"] or match["spaced"] or match["dollars"])
        if len(whole) > 9:
            continue
        amount = Decimal(f"{whole}.{match['cents'] or match['tail'] or 0}")
        before, after = run.folded[: match.start()], run.folded[match.end() :]
        if re.search(r"(?<![\da-z])-\$?$", before) or re.match(r"-(?: |$)| ?cr\b", after):
            amount = -amount
        found.append(Mention(run, *match.span(), amount=amount))
    return found


def agreed(*tiers: list[Mention]) -> Found | None:
    """The value of the first tier that has any, unless its mentions disagree."""
    for tier in tiers:
        if tier:
            legible = [mention for mention in tier if mention.legible]
            return legible[0].found() if len({m.value for m in legible}) == 1 else None
    return None
