"""A letter's deadline, interview and covered days. A date in doubt is left blank."""

import re
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise

from cases.lib.page_layout import Page
from cases.lib.readings import Caution, Reading
from cases.papers.reading.clauses import clause_at, clauses
from cases.papers.reading.date_cues import APPEAL, CHANGED, SHUT_OFF, WANTS
from cases.papers.reading.date_order import by_elimination
from cases.papers.reading.date_roles import (
    DUE,
    ENDS,
    INTERVIEW,
    OTHER,
    STARTS,
    UNCLEAR,
    UNRELATED,
    Dated,
    dated,
)
from cases.papers.reading.labels import tidy
from cases.papers.reading.letter_text import as_one_page
from cases.papers.reading.mentions import (
    CLOCK,
    MONTH,
    agreed,
    dates,
    in_year,
    is_range,
    next_such_day,
)

__all__ = ["Dated", "read_dates"]

_NOT_THEIR_END = re.compile(
    r"^(?!.*\b(?:used|because|porque)\b).*(?:(?:36|three|3|tres).(?:months?|years?|meses|anos)"
    r"(?<!3 months)(?<!three months)(?<!tres meses)|waiver|exemption|exencion|certifica)"
    r"|rest of (?:your|the)|other (?:household )?(?:members|people)|resto de|los demas"
)
_RELATIVE = re.compile(
    r"(?:within|dentro de(?: los)?) (?:\w+ )?\(?(?P<days>\d{1,3})\)? (?:\w+ )?(?:days|dias) (?:of"
    r"|from|after|de"
    r"|a partir)"
    r".{0,30}(?:notice|letter|aviso|carta)"
)
_SEASON = re.compile(
    r"\bapplications\b.* (?:accepted|taken)|(?:accept|tak)\w+ (?:new )?applications"
)
_GRACE = 7  # Days for the post, weekends and holidays.
_MONTH_ONLY = re.compile(rf"(?:\bin|\ben|end of|month:?|mes:?|\bby) (?:{MONTH})(?: de)? 20\d\d")
_DAY_FIRST = re.compile(r"(?<![\d/])(?:1[3-9]|2\d|3[01])/(?:0?[1-9]|1[0-2])/20\d\d")
_OWED = re.compile(r"\b(?:must|needs?|due|please|deadline|you (?:\w+ )?have|deben?|necesit|tiene)")
_MOVES_IT = re.compile(
    r"\b(?:(?:it|that)(?: date| deadline)?(?: back)? (?:to|until)|make it|is now)$"
)
_WITHDRAWN = re.compile(
    r"nothing (?:\w+ ){0,2}(?:need|have) to do|set .{1,20} aside|(?:disregard|ignore) (?:that|it)"
)
_NOTHING_TO_DO = re.compile(
    r"nothing (?:\w+ ){0,4}to do|(?:not|n't) (?:need|have) to do anything|no action is|hacer nada"
)
_DEMANDS = re.compile(
    r"\b(?:must|needs?|needed|required|due|please|deadline|last day|giv\w+ you|deben?"
    r"|(?:you|i|we)(?:'ll| \w+)? (?:have (?:to|until)|ask)|necesit\w+|tiene|favor|limite"
    r"|(?:no|not) later than|on or before|a mas tardar)\b|:$"
)
_ASIDE = re.compile(
    r"\b(?:need not|(?:not|n't) worry|no need)\b|\b(?:form|letter|notice) (?:shows|gives|lists)"
    r"|, (?:who|which|whose|where)\b|\b(?:earlier|old|previous|first|last) (?:letter|notice|form)"
)
_TOLD = re.compile(r"\b(?:your?|i|we|me|us|please|usted|sus?|le)\b")
_DAY_ONLY = re.compile(
    r"\b(?:by|before|until|than|to) (?:\w+day,? )?the \d\d?(?:st|nd|rd|th)\b"
    rf"(?! (?:day )?of (?:the|each|every|{MONTH})| day)"
)


def read_dates(pages: list[Page], issued: date | None, reading: Reading) -> None:
    page = as_one_page(pages)
    found = [
        placed
        for one in dated(page, reading.notice_kind == "approval")
        if (placed := _with_year(_as_cut_off(one, reading), issued, reading))
        and not _is_out_of_place(placed, issued, reading)
    ]
    if issued:
        found = by_elimination(found, page, issued, reading.notice_kind)
    ahead = [x for x in found if not issued or x.mention.value >= issued.isoformat()]
    _read_interview([x for x in ahead if x.role == INTERVIEW], reading)
    _choose(ENDS, _last_days([x for x in found if x.role == ENDS], found, reading), reading)
    _read_deadline(ahead, page, reading)
    if reading.notice_kind == "approval":
        starts = [x for x in found if x.role == STARTS]
        first = min((x.mention.value for x in starts), default="")
        _choose(STARTS, [x for x in starts if x.mention.value == first], reading)
    for one in found:
        if one.role == DUE and one not in ahead and "received" not in one.mention.run.folded:
            printed = one.mention.words.text.strip(".,")
            message = f"The notice names a deadline that had already passed: {printed}."
            reading.warn("missed", message)
    if any(_DAY_FIRST.search(sentence.folded) for sentence in page.sentences):
        _doubt_numbers(reading)
    if DUE not in reading.values:
        _explain_no_deadline(page, reading)


def _doubt_numbers(reading: Reading) -> None:
    """Beside 27/03/2027, 04/05/2027 is probably not in April."""
    for key, found in list(reading.values.items()):
        if re.search(r"\d/\d", "".join(place.text for place in found.places[:1])):
            del reading.values[key]
            reading.warn(
                "day_first", "The letter may put the day before the month. Type it in.", key
            )


def _as_cut_off(one: Dated, reading: Reading) -> Dated:
    """What a utility terminates is its service, so that day is one to act by."""
    is_cut_off = reading.notice_kind == "shutoff" and "termination date" in one.mention.run.folded
    return replace(one, role=DUE) if is_cut_off and one.role == ENDS else one


def _with_year(one: Dated, issued: date | None, reading: Reading) -> Dated | None:
    mention = one.mention
    if mention.has_year or not mention.day:
        return one
    printed = mention.words.text.strip(".,")
    if not issued:
        if one.role in (DUE, ENDS, INTERVIEW):
            message = f'"{printed}" has no year, and the notice has no date.'
            reading.warn("no_year", message, one.role)
        return None
    # A day that fell shortly before the notice has passed, and is not next year's.
    is_granted = one.role == ENDS and reading.notice_kind == "approval"
    day = next_such_day(mention.day, issued - timedelta(0 if is_granted else 120))
    if day and (day - issued).days > (90 if one.is_past else 366):
        day = in_year(day, day.year - 1)
    note = Caution("year_inferred", f'"{printed}" has no year. This one follows the notice.')
    return replace(one, mention=replace(mention, day=day), note=one.note or note) if day else None


def _is_out_of_place(one: Dated, issued: date | None, reading: Reading) -> bool:
    """A claim's months, the three-year clock and the others' coverage are nobody's last day."""
    day, purpose = one.mention.day, reading.notice_kind
    if not day or (issued and abs((day - issued).days) > 1200):
        return True
    if one.role != INTERVIEW and one.mention.found() == reading.values.get("notice_date"):
        return True
    if one.role == DUE and purpose == "proofs" and _SEASON.search(one.mention.run.folded):
        return True  # whoever is asked for proofs has applied already
    if one.role != ENDS:
        return False
    lead = one.mention.run.folded[: one.mention.start]
    if purpose in ("overpayment", "approval") and issued:
        return day < issued
    if purpose == "overpayment":
        return not re.search(r"\bwill\b|ran?\b", lead)
    if purpose == "time_limit":
        return bool(_NOT_THEIR_END.search(re.split(r", |; ", lead)[-1]))
    return purpose == "shutoff"


def _standing(candidates: list[Dated]) -> list[Dated]:
    """One told in the past tense gives way to any that is not."""
    return [x for x in candidates if not x.is_past] or candidates


def _read_interview(candidates: list[Dated], reading: Reading) -> None:
    own = reading.values.get("notice_date")
    others = [x for x in candidates if x.mention.found() != own]
    if own and reading.notice_kind != "interview":
        others = [x for x in others if not (x.is_past and x.mention.value == own.value)]
    _choose(INTERVIEW, [x for x in others if x.is_new] or _standing(others), reading)
    # A lone "Date:" under an interview's heading may be the letter's or the interview's.
    if own and candidates and not others and reading.notice_kind == "interview":
        del reading.values["notice_date"]
        reading.warn("twofold", f"{own.value} may be the letter's date or the interview's.")


def _last_days(ends: list[Dated], found: list[Dated], reading: Reading) -> list[Dated]:
    # "Paid through July 31" and "ineligible on August 1" say the same.
    eves = {x.mention.day + timedelta(1) for x in ends if x.mention.day}
    ends = _standing([x for x in ends if x.mention.day not in eves])
    if reading.notice_kind != "approval":
        # A period that has yet to begin is the one that a renewal would give.
        issued = reading.plain().get("notice_date")
        coming = [
            x.mention for x in found if issued and x.role == STARTS and x.mention.value > issued
        ]
        first = min((x.mention.day for x in ends if x.mention.day), default=date.max)
        return [
            x
            for x in ends
            if not any(is_range(start, x.mention) for start in coming)
            and not (
                reading.notice_kind == "renewal" and ((x.mention.day or first) - first).days > 170
            )
        ]
    # A first month at one amount runs on into the rest of the period.
    starts = {
        x.mention.day - timedelta(1)
        for x in found
        if x.mention.day and x.role in (STARTS, OTHER, UNRELATED)
    }
    return [x for x in ends if x.mention.day not in starts] or ends


def _read_deadline(ahead: list[Dated], page: Page, reading: Reading) -> None:
    is_decided = reading.notice_kind in ("approval", "denial")
    ahead = _without_replaced(ahead)
    deadlines = [x for x in ahead if x.role == DUE and (not is_decided or _sets_a_task(x))]
    was_moved = any(x.is_new or CHANGED.search(x.mention.run.folded) for x in deadlines)
    standing = _standing(deadlines) if was_moved else deadlines
    known = _days([x for x in ahead if x.role != UNCLEAR or x.is_past or _is_a_stamp(x, reading)])
    unclear = [day for day in _days(ahead) if day not in known]
    if not standing:
        told = [
            x for x in ahead if x.mention.value in unclear and _TOLD.search(x.mention.run.folded)
        ]
        if told and not is_decided:
            reading.warn("deadline_unsure", f"{_days(told)[0]} may be a deadline. Check it.", DUE)
            _offer_first(told, reading)
    elif doubt := _doubt(standing, unclear, was_moved, page, reading):
        reading.warn("deadline_unsure", f"{doubt} Choose it.", DUE)
        _offer_first(standing + [x for x in ahead if x.mention.value in unclear], reading)
    else:
        # Of several things to do, the first is the next deadline.
        first, *others = days = _days(standing)
        if others:
            message = f"The notice gives more than one: {', '.join(days)}."
            reading.warn("several_dates", message, DUE)
        _choose(DUE, [x for x in standing if x.mention.value == first], reading)


def _offer_first(possible: list[Dated], reading: Reading) -> None:
    """Until a person chooses, the case is raised for the first day that it may be."""
    first = [x.mention for x in possible if x.mention.value == _days(possible)[0]]
    reading.put(f"likely_{DUE}", agreed(first))


def _without_replaced(found: list[Dated]) -> list[Dated]:
    """In "I have extended that to May 3", "that" is the date before it."""
    replaced = [
        old.mention.value
        for old, new in pairwise(found)
        if old.role in (DUE, UNCLEAR)
        and new.role == DUE
        and new.is_new
        and _MOVES_IT.search(tidy(new.mention.run.folded[: new.mention.start]))
    ]
    return [x for x in found if x.is_new or x.mention.value not in replaced]


def _sets_a_task(one: Dated) -> bool:
    """Once a case is decided, most of a letter's days are for payments, cards and hearings."""
    text = one.mention.run.folded
    is_an_order = any(clause.is_order or clause.supposed for clause in clauses(text))
    return not one.is_past and bool(is_an_order or _OWED.search(text) or len(text.split()) < 8)


def _doubt(
    standing: list[Dated], unclear: list[str], was_moved: bool, page: Page, reading: Reading
) -> str | None:
    """Why the first of these may not be the household's next deadline."""
    day = _days(standing)[0]
    likeliest = _days([x for x in standing if x.is_new] or _standing(standing))[0]
    if len(choices := sorted({day, likeliest, *(x for x in unclear if x < day)})) > 1:
        return f"The deadline may be {' or '.join(choices)}."
    firsts = [x for x in standing if x.mention.value == day]
    if not any(map(_is_plainly_asked, firsts)):
        if later := _days(standing)[1:]:
            return f"The deadline may be {day} or {later[0]}."
        if any(_NOTHING_TO_DO.search(sentence.folded) for sentence in page.sentences):
            return f"{day} may be a deadline, but the letter says there is nothing to do."
    is_withdrawn = any(_WITHDRAWN.search(sentence.folded) for sentence in page.sentences)
    if (was_moved or unclear or is_withdrawn) and all(x.is_past and not x.is_new for x in standing):
        return f"The deadline was {day}, and may have been moved."
    ends = reading.plain().get(ENDS)
    if ends and day > ends and reading.notice_kind in ("renewal", "interim"):
        return f"{day} is after benefits end, so there may be an earlier deadline."
    if words := _sooner_in_days(page, day, reading) or _day_without_month(page, day):
        return f'The deadline may be {day} or "{words}".'
    return None


def _is_plainly_asked(one: Dated) -> bool:
    """It stands in a label, an order, a demand or a condition, and not in an aside to one."""
    run = one.mention.run
    clause = clause_at(run.folded, one.mention.start)
    lead = clause.until(one.mention.start).text
    if one.is_new or (len(run.words) < 11 and not run.text.endswith(".")):
        return True
    is_asked = clause.is_order or clause.supposed or _DEMANDS.search(clause.text)
    is_fronted = len(lead.split()) < 4 and not clause.start
    return bool(is_asked or is_fronted or SHUT_OFF.search(tidy(lead))) and not _ASIDE.search(lead)


def _days(found: list[Dated]) -> list[str]:
    return sorted({one.mention.value for one in found})


def _is_a_stamp(one: Dated, reading: Reading) -> bool:
    """A date in no sentence, that may be when the letter was written, printed or sent on."""
    run = one.mention.run
    if one.mention.value == reading.plain().get("notice_date"):
        return True
    has_hour = CLOCK.search(run.folded, one.mention.end)
    return len(run.words) < 10 and bool(has_hour or "notice_date" not in reading.values)


def _sooner_in_days(page: Page, day: str, reading: Reading) -> str:
    """Beside "within 10 days of this notice", a day a month off is for something else."""
    if not (issued := reading.plain().get("notice_date")):
        return ""
    wait = (date.fromisoformat(day) - date.fromisoformat(issued)).days
    for sentence in (s for s in page.sentences if not APPEAL.search(s.folded)):
        match = _RELATIVE.search(sentence.folded)
        if match and wait > int(match["days"]) + _GRACE and not dates(sentence):
            return sentence.part(*match.span()).text.strip(".,")
    return ""


def _day_without_month(page: Page, day: str) -> str:
    for sentence in page.sentences:
        match = _DAY_ONLY.search(sentence.folded)
        if not match or re.search(rf"\b{int(day[-2:])}[a-z]|month", sentence.folded):
            continue
        clause = clause_at(sentence.folded, match.start())
        if (clause.actor != "agency" or WANTS.search(clause.text)) and not dates(sentence)[1:]:
            return sentence.part(*match.span()).text.strip(".,")
    return ""


def _choose(key: str, candidates: list[Dated], reading: Reading) -> None:
    days = _days(candidates)
    if len(days) > 1:
        reading.warn("several_dates", f"The notice gives more than one: {', '.join(days)}.", key)
    if len(days) != 1:
        return
    reading.put(key, agreed([one.mention for one in candidates]))
    if key not in reading.values:
        reading.warn("illegible", "This date is too unclear to read. Type it in.", key)
    elif (note := candidates[0].note) and all(one.note for one in candidates):
        reading.warn(note.code, note.message, key)


def _explain_no_deadline(page: Page, reading: Reading) -> None:
    for sentence in (s for s in page.sentences if not APPEAL.search(s.folded)):
        for code, pattern in (("days_only", _RELATIVE), ("month_only", _MONTH_ONLY)):
            if match := pattern.search(sentence.folded):
                words = sentence.part(*match.span()).text.strip(".,")
                reading.warn(code, f'The notice gives no day, only "{words}".', DUE)
