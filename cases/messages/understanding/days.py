"""The day that a text names, counted from the day on which it was sent."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from cases.lib.dates import MONTHS

AHEAD = 60  # days. An interview is booked weeks ahead at most, so a later date is a slip
BEHIND = 45
_DAY_NAMES = (
    "monday mon lunes, tuesday tue tues martes, wednesday wed weds miercoles, "
    "thursday thu thur thurs jueves, friday fri viernes, saturday sat sabado, sunday sun domingo"
)
_WEEKDAYS = {x: n for n, names in enumerate(_DAY_NAMES.split(",")) for x in names.split()}
_NEAR = {
    **dict.fromkeys(["today", "this morning", "this afternoon", "hoy", "esta manana"], 0),
    **dict.fromkeys(["tomorrow", "tomorow", "tommorow", "tmrw", "tmr", "manana"], 1),
    **dict.fromkeys(["yesterday", "last night", "ayer", "anoche"], -1),
    **{"pasado manana": 2, "antier": -2, "anteayer": -2, "明天": 1, "ngay mai": 1},
}
_MONTH, _DAY = "|".join(MONTHS), r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?: (?:de |del )?(?P<year>20\d\d))?"
_WEEKDAY = rf"(?:this |este )?(?P<weekday>{'|'.join(_WEEKDAYS)})"
_DATES = (
    r"(?P<first>\d\d?)[/-](?P<second>\d\d?)(?:[/-](?P<year>(?:20)?\d\d))?",
    r"(?P<year>20\d\d)-(?P<month>\d\d)-(?P<day>\d\d)",
    rf"(?P<month>{_MONTH}) ?(?:the )?{_DAY}{_YEAR}",
    rf"(?:the )?{_DAY} ?(?:of |de )?(?P<month>{_MONTH}){_YEAR}",
    r"(?P<month>\d\d?) ?月 ?(?P<day>\d\d?) ?[日号號]",
    r"(?:ngay )?(?P<day>\d\d?) thang (?P<month>\d\d?)",
    rf"(?:(?:the|el dia|el) |(?=\d+[a-z])|(?<=[a-z] )){_DAY}",
)
_FORMS = [
    re.compile(form)
    for form in (
        *(rf"(?:(?P<near>today|tomorrow|hoy|manana) )?(?:{_WEEKDAY} )?{x}" for x in _DATES),
        rf"(?P<near>{'|'.join(_NEAR)})(?: {_WEEKDAY})?",
        _WEEKDAY,
    )
]
_LEAD = re.compile(r"^(?:(?:on|for|para|ngay) )?(?:el (?!\d+$|dia)(?:dia )?)?")
_HOUR = r"\d\d?(?::\d\d|[0-5]\d)?"
_HALF = "(?:[ap] ?m|(?:de|en|por) la (?:manana|tarde)|in the (?:morning|afternoon))"
_TIME = re.compile(
    rf"(?:^| )(?:(?:at|@|a las?) ?(?:{_HOUR}|noon)(?: ?{_HALF})?|{_HOUR} ?[ap] ?m|\d\d?:\d\d"
    rf"|between {_HOUR}( ?[ap]m)? and {_HOUR}( ?[ap]m)?"
    rf"|{_HALF}|(?<!this )(?:morning|afternoon))(?= |$)"
)


@dataclass(frozen=True)
class Calendar:
    sent_on: date
    month_first: bool  # else 2/3 may be either, and counts only if just one of them is near

    def coming(self, words: str) -> date | None:
        return self._among(words, range(AHEAD + 1))

    def past(self, words: str) -> date | None:
        return self._among(words, range(0, -BEHIND - 1, -1))

    def _among(self, words: str, offsets: range) -> date | None:
        """All of the words must be the day, and perhaps its hour."""
        words = _LEAD.sub("", _TIME.sub("", words).strip())
        match = next(filter(None, (form.fullmatch(words) for form in _FORMS)), None)
        if match is None:
            return None
        parts = {name: text for name, text in match.groupdict().items() if text}
        if parts.keys() == {"weekday"}:
            offsets = offsets[1:7]  # today's own name may mean a week away
        elif "day" in parts and "month" not in parts:
            offsets = offsets[:28]
        days = (self.sent_on + timedelta(n) for n in offsets)
        fitting = [day for day in days if self._fits(day, parts)]
        return fitting[0] if len(fitting) == 1 else None

    def _fits(self, day: date, parts: dict[str, str]) -> bool:
        numbers = {name: int(text) for name, text in parts.items() if text.isdigit()}
        month = MONTHS.get(parts.get("month", "")) or numbers.get("month", day.month)
        pair = (numbers.get("first", day.month), numbers.get("second", day.day))
        may_swap = not self.month_first or pair[0] > 12
        return (
            (month, numbers.get("day", day.day)) == (day.month, day.day)
            and (pair == (day.month, day.day) or (may_swap and pair == (day.day, day.month)))
            and numbers.get("year", day.year) % 100 == day.year % 100
            and _WEEKDAYS.get(parts.get("weekday", ""), day.weekday()) == day.weekday()
            and ("near" not in parts or _NEAR[parts["near"]] == (day - self.sent_on).days)
        )
