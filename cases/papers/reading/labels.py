"""Which words on the page name a date or an amount: those before, beside, above or under it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from cases.lib.page_layout import Page, Run
from cases.papers.reading.mentions import Mention, amounts, dates, is_range

_WEEKDAY = re.compile(
    r"\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?"
    r"|lunes|martes|miercoles|jueves|viernes|sabado|domingo)$"
)
_EARLIER = re.compile(
    r"(?:previous|prior|last|old|former)(?: pay| period| check| bill| month| year| amount| rate)*"
    r"|(?:monto |periodo )?anterior"
)


@dataclass(frozen=True)
class Labelled:
    mention: Mention
    before: str  # In its own cell, since the value before it.
    beside: str  # The nearest words to its left, past any other figures.
    adjacent: bool  # No other figure stands between those words and it.
    above: str  # The words right over it, or its caption.
    column: str  # The heading of its column, past any other figures.
    after: str  # What follows it in its cell, or else the next cell.
    row: int
    section: str  # The heading that stands alone over its group of rows.

    @property
    def names(self) -> list[str]:
        """What may be its label. Words that claim it shut out those further off."""
        beside = self.beside if self.adjacent else ""
        if self.before and not (self.above and re.fullmatch(r"[a-z]{1,2}", self.before)):
            labels = [self.before]
        elif re.search(r":$|\bdate\b|\bfecha\b", beside):
            labels = [beside]
        else:
            labels = [beside, self.above]
        # "Pay date / Fecha de pago" is two names, and "The bill date is" ends in one.
        labels += [half for label in labels for half in re.split(" [/·•|] ", label)]
        names = (re.sub(r" (?:is|es|es el)$", "", tidy(label)) for label in labels)
        return [name for name in dict.fromkeys(names) if name]

    def is_named(self, pattern: str) -> bool:
        return any(re.search(pattern, name) for name in self.names)


def tidy(label: str) -> str:
    words = " ".join(re.findall(r"[a-z0-9]+", re.sub(r"'|mm/dd/y+", "", label)))
    return _WEEKDAY.sub("", words).strip()


def named(values: list[Labelled], pattern: str, but: str = "$^") -> list[Mention]:
    return [
        value.mention
        for value in values
        if value.mention.has_year
        and any(re.search(pattern, name) and not re.search(but, name) for name in value.names)
    ]


def labelled_dates(page: Page) -> list[Labelled]:
    return [value for value in _labelled(page) if value.mention.day]


def wrapped_dates(page: Page) -> list[Labelled]:
    """Dates in running text, where a line's end may part one from its label, or cut it in two."""
    return [value for value in _wrapped(page) if value.mention.day]


def wrapped_amounts(page: Page) -> list[Labelled]:
    return [value for value in _wrapped(page) if value.mention.amount is not None]


def _wrapped(page: Page) -> Iterator[Labelled]:
    for sentence in page.sentences:
        if sentence.bottom - sentence.top < 1.5 * sentence.height:
            continue
        read_to = 0
        for mention in _figures(sentence):
            before = sentence.folded[read_to : mention.start].strip()
            yield Labelled(mention, before, before, True, "", "", "", 0, "")
            read_to = mention.end


def labelled_amounts(page: Page) -> list[Labelled]:
    return [value for value in _labelled(page) if value.mention.amount is not None]


def _figures(cell: Run) -> list[Mention]:
    return sorted(dates(cell) + amounts(cell), key=lambda mention: mention.start)


def _has_words(text: str) -> bool:
    return bool(re.search(r"[a-z]{2}", text))


def _labelled(page: Page) -> Iterator[Labelled]:
    figures = {cell: _figures(cell) for cell in page.cells}
    section = ""
    for index, row in enumerate(page.rows):
        beside, adjacent = "", False
        in_row = [mention for cell in row for mention in figures[cell]]
        if not in_row:
            section = tidy(row[0].folded) if len(row) == 1 else ""
        for cell, following in zip_longest(row, row[1:]):
            read_to = 0
            for mention in figures[cell]:
                before = cell.folded[read_to : mention.start].strip()
                if _has_words(tidy(before)):
                    beside, adjacent = before, True
                else:
                    before = ""
                above, column = _over(
                    mention, in_row, page.rows[max(0, index - 25) : index], figures
                )
                if not (before or beside) and (caption := _caption(cell, page, figures)):
                    above = column = caption
                # Beside this period's figure, a table may print the last one's to compare.
                if not before and _EARLIER.fullmatch(tidy(column)):
                    read_to = mention.end
                    continue
                after = tidy(cell.folded[mention.end :]) or (following.folded if following else "")
                yield Labelled(
                    mention, before, beside, adjacent, above, column, after, index, section
                )
                read_to, adjacent = mention.end, False
            if _has_words(rest := cell.folded[read_to:].strip()):
                beside, adjacent = rest, True


def _caption(figure: Run, page: Page, figures: dict[Run, list[Mention]]) -> str:
    """Small words set under a large figure, and clearly nearer to it than any over it."""
    stack = [cell for cell in page.cells if cell.overlap(figure) > 0]
    if len(figure.words) > 5 or stack[-1:] in ([], [figure]):
        return ""
    place = stack.index(figure)
    under = stack[place + 1]
    gap = under.top - figure.bottom
    if figures[under] or gap > under.height or figure.height < 1.2 * under.height:
        return ""
    crowded = place and figure.top - stack[place - 1].bottom < gap + under.height / 2
    return "" if crowded else under.folded


def _over(
    mention: Mention,
    in_row: list[Mention],
    rows: list[list[Run]],
    figures: dict[Run, list[Mention]],
) -> tuple[str, str]:
    after_weekday = mention.start and not tidy(mention.run.folded[: mention.start])
    own = mention.run.part(0, mention.end) if after_weekday and mention.day else mention.words
    stack = [
        max(cells, key=own.overlap)
        for row in reversed(rows)
        if (cells := [cell for cell in row if cell.overlap(own) > -0.3 * own.height])
    ]
    for index, cell in enumerate(stack):
        if figures[cell] or not _has_words(cell.folded):
            continue
        heading = _share(cell, mention, in_row)
        # A heading may take two lines, as "Period" over "Ending".
        for upper in stack[index + 1 : index + 2]:
            close = cell.top - upper.bottom < 0.45 * cell.height
            if close and not figures[upper] and len(heading.split()) == 1 and len(upper.words) < 3:
                heading = f"{_share(upper, mention, in_row)} {heading}"
        near = index == 0 and own.top - cell.bottom < 2.2 * max(cell.height, own.height)
        # Words that hug the figure over them are its caption, not this one's label.
        for upper in stack[index + 1 : index + 2]:
            if figures[upper] and cell.top - upper.bottom < own.top - cell.bottom - cell.height:
                near = near and cell.text.endswith(":")
        return heading if near else "", heading
    return "", ""


def _share(heading: Run, mention: Mention, in_row: list[Mention]) -> str:
    """Headings set close together read as one cell: keep the words nearest to this value."""
    under = [other.words for other in in_row if other.words.overlap(heading) > 0]
    if (
        len(under) < 2
        or mention.words not in under
        or (mention.day and _one_range(in_row, mention))
    ):
        return heading.folded
    return " ".join(
        text
        for word, text in zip(heading.words, heading.folded.split(" "), strict=False)
        if min(under, key=lambda run: max(run.left - word.middle, word.middle - run.right))
        is mention.words
    )


def _one_range(in_row: list[Mention], mention: Mention) -> bool:
    own = [other for other in in_row if other.run is mention.run]
    return len(own) == 2 and is_range(*own)
