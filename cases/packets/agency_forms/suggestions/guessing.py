"""From a box's words and row to what goes in it. An unsure box is left out."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from cases.packets.agency_forms import contents, facts, rows
from cases.packets.agency_forms.contents import OTHER
from cases.packets.agency_forms.facts import YES_NO
from cases.packets.agency_forms.option_words import answer_for, answers_for
from cases.packets.agency_forms.suggestions import cues, tables
from cases.packets.agency_forms.suggestions.tables import Placed
from cases.packets.form_facts import Field, says, suggest, words_of
from cases.rules.names import FREQUENCIES, PROGRAMS

_UNEARNED = rows.INCOMES["unearned"][1]
_CELL = 24  # points: a text box no wider holds one character


def for_form(boxes: Sequence[Field]) -> dict[str, str]:
    """Box name to content, for a person to confirm."""
    placed = list(_from_the_applicant(list(tables.place(boxes))))
    found = {x.box.name: guess for x in placed if (guess := _guess(x))}
    loose = [x.box for x in placed if x.box.name not in found and not (x.row and x.topic)]
    typed_in = (replace(box, type="text") if box.type == "choice" else box for box in loose)
    for name, fact in suggest(typed_in).items():
        found[name] = "total_income" if fact == "monthly_income" else fact
    found |= _runs(boxes, found)
    return {box.name: str(content) for box, content in contents.usable(boxes, found)}


def _from_the_applicant(placed: Sequence[Placed]) -> Iterator[Placed]:
    """Numbers people as the record does. A first row that asks for a relationship is not theirs."""
    table = [x for x in placed if x.topic == rows.PERSON]
    first = [x for x in table if (x.person or x.row) == 1]
    asks = cues.PERSON_COLUMNS["relationship"]
    lead = words_of(" ".join(x.box.lead for x in first))
    is_related = any(re.fullmatch(asks, x.heading) and not x.box.value for x in first)
    skipped = int(is_related and not says(cues.LISTS_THE_APPLICANT, lead))
    for one in placed:
        if one.topic == rows.PERSON:
            yield replace(one, person=(one.person or one.row) + skipped, row=0)
        else:
            yield one


def _guess(one: Placed) -> str:
    guessers = (_yes_or_no, _program, _in_an_income_row, _of_a_cost, _statement, _in_words)
    return next(filter(None, (guesser(one) for guesser in guessers)), "")


def _yes_or_no(one: Placed) -> str:
    box, last = one.box, one.words.rpartition(" ")[2]
    ticks = answers_for(box.options, YES_NO) if box.is_tick else ("",)
    if len(ticks) == 1 and last in YES_NO:
        ticks = (last,)
    if not any(ticks) or (one.row and one.topic):
        return ""
    name = re.sub(r" (yes|no)$", "", one.words)
    for asked in (words_of(box.question), words_of(box.label), name):
        fact = next((x for x, pattern in cues.QUESTIONS.items() if says(pattern, asked)), "")
        if fact and not says(cues.ANOTHER_QUESTION, f"{name} {words_of(box.question)}"):
            unsure = {"no": cues.WIDER, "yes": cues.NARROWER}
            sure = (
                "" if not x or says(unsure[x], f"{words_of(box.label)} {asked}") else x
                for x in ticks
            )
            return f"{_whose(fact, one.person, asked)}={','.join(sure)}"
    return ""


def _whose(fact: str, person: int, asked: str = "") -> str:
    own = facts.about(rows.HOUSEHOLD)
    if person:
        return f"person{person}.{fact}"
    if fact in own or "." in fact:
        return fact
    if says("this person", asked):
        return ""
    return f"anyone_{fact}" if says("anyone|someone|alguien", asked) else f"person1.{fact}"


def _program(one: Placed) -> str:
    box = one.box
    is_asked = says(cues.APPLYING, f"{one.words} {words_of(f'{box.question} {box.lead}')}")
    if box.is_tick and len(box.options) == 1 and is_asked:
        said = " ".join(words_of(box.options[0][1]).split()[:3])
    elif one.person and says(cues.APPLYING, one.words):
        said = one.words
    else:
        return ""
    program = answer_for(said, PROGRAMS)
    return program and f"{_whose('program', one.person)}={program}"


def _in_an_income_row(one: Placed) -> str:
    if one.topic not in rows.INCOMES or not (one.row or one.person):
        return ""
    owner = f"person{one.person}." if one.person and one.row else ""
    row, box = f"{owner}{one.topic}{one.row or one.person}", one.box
    if len(box.options) > 1 and box.is_tick:
        return f"{row}.frequency={','.join(answers_for(box.options, [*FREQUENCIES, OTHER]))}"
    if box.is_tick or box.covers_print:
        if often := _how_often(one):
            return f"{row}.frequency={often}"
        source = answer_for(one.words, rows.EARNED) if one.topic == "work" else ""
        return source and f"{row}.source={source}"
    column = _column(cues.PAY_COLUMNS, one.heading)
    is_pointless = column == "source" and one.topic in ("job", "business")  # the type of work
    return "" if is_pointless or not column else f"{row}.{column}"


def _how_often(one: Placed) -> str:
    if one.row and re.fullmatch(rf"other( ({cues.PAY_COLUMNS['frequency']}))?", one.heading):
        return OTHER
    brief = (
        x
        for x in (one.heading, words_of(one.box.label))
        if len(x) < 25 and not answer_for(x, YES_NO)
    )
    return next(filter(None, (answer_for(x, FREQUENCIES) for x in brief)), "")


def _of_a_cost(one: Placed) -> str:
    """The record has one monthly figure for each cost, which goes in its table's first row."""
    if one.topic not in rows.COSTS or max(one.row, one.person) > 1:
        return ""
    if one.box.is_tick:
        return f"{one.topic}.frequency=monthly" if _how_often(one) == "monthly" else ""
    column = _column(cues.COST_COLUMNS, one.heading)
    return column and f"{one.topic}.{column}"


def _statement(one: Placed) -> str:
    if not one.box.is_tick or len(one.box.options) != 1 or one.row:
        return ""
    caption = words_of(one.box.options[0][1])
    if said := _column(cues.STATEMENTS, caption):
        fact, _, answer = said.partition("=")
        return f"{_whose(fact, one.person)}={answer}"
    if one.topic == "unearned" and caption == "none":
        return f"{_whose('has_unearned', one.person)}=no"
    is_cost = says("paid|pay|expenses?|costs?|deductions?", f"{one.words} {caption}")
    kind = "" if is_cost or len(caption.split()) > 3 else answer_for(caption, _UNEARNED)
    if kind and (kind != OTHER or one.topic == "unearned"):
        return f"{_whose('unearned_kinds', one.person)}={kind}"
    return ""


def _in_words(one: Placed) -> str:
    if one.box.is_tick:
        return ""
    column = _column(cues.PERSON_COLUMNS, tables.bare(one.words))
    if one.person:
        return column and f"person{one.person}.{column}" if one.topic in ("", rows.PERSON) else ""
    if one.row:
        return ""
    if column.startswith("birth_date"):
        return f"person1.{column}"
    return next((x for x, pattern in cues.SINGLES.items() if says(pattern, one.words)), "")


def _column(patterns: Mapping[str, str], words: str) -> str:
    return next((key for key, pattern in patterns.items() if re.fullmatch(pattern, words)), "")


def _runs(boxes: Sequence[Field], found: Mapping[str, str]) -> dict[str, str]:
    """Where a fact's box is the first of several small ones side by side, they share it."""
    shared: dict[str, str] = {}
    for at, first in enumerate(boxes):
        if not re.fullmatch(r"[\w.]+", fact := found.get(first.name, "")) or first.name in shared:
            continue
        run = [first]
        for box in boxes[at + 1 :]:
            is_next = box.page == first.page and abs(box.rect[1] - first.rect[1]) < 3
            if not (is_next and _is_cell(box) and _is_cell(first) and box.label == first.label):
                break
            run.append(box)
        if len(run) > 2:
            shared |= {box.name: f"{fact}:{contents.SPREAD}" for box in run}
    return shared


def _is_cell(box: Field) -> bool:
    return box.type == "text" and (box.rect[2] - box.rect[0] < _CELL or 0 < box.max_length < 5)
