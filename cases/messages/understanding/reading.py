"""Reading a whole text. Unless every word of it is understood, none of it is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from cases.lib.aliases import OTHER, PROGRAMS, plain
from cases.messages.understanding import sentences, short_answers
from cases.messages.understanding.days import Calendar
from cases.messages.understanding.folding import folded, latin
from cases.rules.said import DIGITS, HELP, INTERVIEW, LOADED, SENT

YES, NO, DAY, THANKS = "yes", "no", "day", "thanks"
NOT_YET, UNSENT = "not_yet", "unsent"  # the second is plainly about sending
LONGEST = 200
_QUESTION = re.compile("[?¿؟]")
# A spreadsheet's "MA" is another word in a text, and "my EBT came" may be a new card.
_OURS = [x for x, ours in PROGRAMS.items() if ours != OTHER and len(x) > 3 and "card" not in x]
_PROGRAM = re.compile(rf"\b({'|'.join(sorted(_OURS, key=len, reverse=True))})\b")
_DIGIT = re.compile(r"(?:(?:number|numero|option|opcion) )?([1-5])(?:$| |-(?=\d+/)|(?=[a-z]{3}))")
_POLITE = re.compile(rf"^(({sentences.POLITE}) )+|( ({sentences.POLITE}))+$")
_AND = re.compile(rf"^({sentences.AND}) ")
_SHORT = {
    YES: rf"({sentences.YES})( ({sentences.THANKS}|maam|sir|senora))?",
    NO: rf"({sentences.NO})( (maam|sir|senora))?",  # "no thanks" may be about the texts
    THANKS: rf"(({sentences.OK}|great) )?({sentences.THANKS})|{sentences.OK}",
    NOT_YET: rf"({sentences.NOT_YET})( ({sentences.THANKS}|maam|sir|senora))?",
    UNSENT: rf"({sentences.UNSENT})( ({sentences.THANKS}))?",
}


@dataclass(frozen=True)
class Statement:
    said: str  # one of cases.rules.said, or of those above
    on: date | None = None
    programs: tuple[str, ...] = ()
    needs_question: bool = False  # as a digit does


def read(body: str, calendar: Calendar, name: str = "") -> tuple[Statement, ...]:
    """Empty if a person must read it. `name` is the household's own, with which it may sign."""
    words = folded(body)
    if not words or len(words) > LONGEST:
        return ()
    if _QUESTION.search(words):
        # "Can you help me?" is the one question that asks for nothing but a call.
        asked = read(_QUESTION.sub(" ", words), calendar, name)
        is_plea = re.search(r"\b(can|could|pueden?)\b", words) and len(asked) == 1
        return asked if is_plea and asked[0].said == HELP else ()
    if listed := _listed(words, calendar):
        return (listed,)
    words = latin(words)
    if name := plain(name):
        words = re.sub(rf"\b(this is|its|soy|habla) {name}\b", "hi", words)
    if digit := _DIGIT.match(bare := _POLITE.sub("", words)):
        found = _after_digit(DIGITS[digit[1]], bare[digit.end() :], calendar)
    else:
        found = _in_words(words, calendar)
    if not found and (day := calendar.coming(bare)):
        return (Statement(DAY, day, needs_question=True),)
    return found


def programs_in(body: str) -> tuple[str, ...]:
    return _without_programs(latin(folded(body)))[1]


def day_in(body: str, calendar: Calendar) -> date | None:
    """The one coming day that a text names, whatever else it says."""
    words = latin(folded(_QUESTION.sub(" ", body)))[:LONGEST].split()
    found, start = set(), 0
    while start < len(words):
        spans = ((end, " ".join(words[start:end])) for end in range(start + 5, start, -1))
        days = ((end, day) for end, span in spans if (day := calendar.coming(span)))
        start, day = next(days, (start + 1, None))
        found.add(day)
    found.discard(None)
    return found.pop() if len(found) == 1 else None


def _listed(words: str, calendar: Calendar) -> Statement | None:
    said = short_answers.answer(words)
    if not said and words[0] in DIGITS:  # they copied a line of our menu
        copied = short_answers.answer(words[1:].strip())
        said = copied if copied == DIGITS[words[0]] else ""
    if said and said != "stop":
        return Statement(said, needs_question=said in _SHORT)
    for digit in re.finditer(r"\d|ngày|ngay|明天", words):
        start = digit.start()
        if short_answers.answer(words[:start].strip()) == INTERVIEW:
            day = calendar.coming(latin(words[start:]))
            return Statement(INTERVIEW, day) if day else None
    return None


def _after_digit(said: str, rest: str, calendar: Calendar) -> tuple[Statement, ...]:
    """Words after a digit must bear it out."""
    digit = Statement(said, needs_question=True)
    rest, programs = _without_programs(_POLITE.sub("", rest))
    if re.fullmatch("((for|para|de) )?PROGRAM( only)?", rest):
        return (replace(digit, programs=programs),)
    if not rest or short_answers.answer(rest) == THANKS or (said, rest) == (HELP, "help"):
        return (digit,)
    if said == INTERVIEW and (day := calendar.coming(rest)):
        return (replace(digit, on=day),)
    if said == SENT and not re.match(r"\d", rest) and calendar.past(rest):
        return (digit,)
    found = _in_words(rest, calendar, programs)
    return found if found and found[0].said == said else ()


def _without_programs(words: str) -> tuple[str, tuple[str, ...]]:
    programs = tuple(dict.fromkeys(PROGRAMS[x] for x in _PROGRAM.findall(words)))
    marked = _PROGRAM.sub("PROGRAM", words)
    return re.sub("PROGRAM( (and |y )?PROGRAM)+", "PROGRAM", marked), programs


def _in_words(words: str, calendar: Calendar, named: tuple[str, ...] = ()) -> tuple[Statement, ...]:
    words, programs = _without_programs(words)
    programs += named
    if one := _sentence(words, calendar):
        return (replace(one, programs=programs),)
    for said, pattern in sentences.BARE.items():
        if re.fullmatch(pattern, _POLITE.sub("", words)):
            return (Statement(said, needs_question=True),)
    for said, pattern in _SHORT.items():
        if re.fullmatch(pattern, words):
            return (Statement(said, needs_question=True),)
    if len(programs) > 1:
        return ()  # which sentence is about which?
    for first, second in _pairs(words, calendar):
        if (first.said, second.said) in sentences.TOGETHER:
            return replace(first, programs=programs), replace(second, programs=programs)
    return ()


def _pairs(words: str, calendar: Calendar) -> Iterator[tuple[Statement, Statement]]:
    for gap in re.finditer(" ", words):
        first = _sentence(words[: gap.start()], calendar)
        if first and (second := _sentence(_AND.sub("", words[gap.end() :]), calendar)):
            yield first, second


def _sentence(words: str, calendar: Calendar) -> Statement | None:
    for text in dict.fromkeys([words, _POLITE.sub("", words)]):
        for said, patterns in sentences.SENTENCES.items():
            for match in filter(None, (re.fullmatch(x, text) for x in patterns)):
                if found := _dated(said, match.groupdict().get("when"), calendar):
                    return found
    return None


def _dated(said: str, when: str | None, calendar: Calendar) -> Statement | None:
    """An interview's day must be ahead, and any other must be past."""
    if when is None or (said not in (INTERVIEW, LOADED) and re.fullmatch(sentences.LATELY, when)):
        return Statement(said)
    day = calendar.coming(when) if said == INTERVIEW else calendar.past(when)
    return Statement(said, day) if day else None
