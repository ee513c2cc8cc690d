"""Proposes where each paper in a scan starts.

Each page is weighed against the paper before it. A cut too many costs a click, while a join too
many can put one household's page in another's packet, so another household's number always cuts.
"""

import re
from collections.abc import Collection, Iterator

from cases.lib.page_layout import Page
from cases.papers.reading.cutting_signs import Signs

Paper = list[Signs]
# Each reason has a weight: above zero for a new paper, below it for a further page.
Reasons = Iterator[tuple[str, int]]

_LETTERS = (None, "notice", "other")
_ENCLOSED = re.compile(r"enclos|attached|adjunt|inclu(?:ded|ido)|with this (?:letter|notice)")


def propose(pages: list[Page], uncut: Collection[int] = ()) -> list[list[int]]:
    """The page numbers of each paper, in order. No paper starts at a page in `uncut`."""
    printed = [Signs(page) for page in pages if not page.blank]
    worded = any(page.cells for page in printed)
    blanks = {page.number for page in pages if page.blank}
    two_sided = len(blanks) > 1 and not any(number % 2 for number in blanks)
    papers: list[Paper] = []
    for page in printed:
        may_cut = worded and page.page.number not in uncut
        if not papers or (may_cut and _starts(page, papers[-1], two_sided)):
            papers.append([])
        papers[-1].append(page)
    return [[page.page.number for page in paper] for paper in papers]


def _starts(page: Signs, paper: Paper, two_sided: bool) -> bool:
    return _is_anothers(page, paper) or sum(dict(reasons(page, paper, two_sided)).values()) > 0


def reasons(page: Signs, paper: Paper, two_sided: bool) -> Reasons:
    yield from _numbering(page, paper)
    yield from _heading(page, paper)
    yield from _flow(page, paper)
    yield from _belonging(page, paper)
    if two_sided and page.page.number % 2 == 0 and paper[-1].page.number == page.page.number - 1:
        yield "is the back of a sheet", -4
    if abs(page.page.shape / paper[-1].page.shape - 1) > 0.15:
        yield "has another shape", 2


def _is_anothers(page: Signs, paper: Paper) -> bool:
    """It bears a different number under the same label, or is made out to someone else."""
    numbers = {number for other in paper for number in other.numbers}
    misread = page.page.by_ocr and bool(page.count and page.count.page > 1)
    rivals = [(a, b) for label, a in page.numbers for same, b in numbers if label == same]
    if rivals:
        return not any(a == b or (misread and _one_apart(a, b)) for a, b in rivals)
    if not page.names or not any(other.names or other.addresses for other in paper):
        return False
    return bool(page.addressees or page.dated) and not _shares_a_name(page, paper)


def _one_apart(one: str, other: str) -> bool:
    return len(one) == len(other) and sum(a != b for a, b in zip(one, other, strict=True)) == 1


def _shares_a_name(page: Signs, paper: Paper) -> bool:
    words = set().union(*(other.vocabulary for other in paper))
    return any(len(name & words) >= min(2, len(name)) for name in page.names)


def _shares_a_number(page: Signs, paper: Paper) -> bool:
    numbers = {number for other in paper for _, number in other.numbers}
    return any(number in numbers for _, number in page.numbers)


def _numbering(page: Signs, paper: Paper) -> Reasons:
    count, last = page.count, paper[-1].count
    if last and last.of and last.page == last.of:
        yield "follows a last page", 3
    if not count:
        if last and last.of and last.page < last.of:
            yield "more pages were promised", -2
    elif count.page == 1:
        yield "is page 1", 4 if page.opens and not count.bare else 2
    elif last and last.of and count.of and (last.of != count.of or count.page <= last.page):
        yield "is counted as part of something else", 6
    elif count.page - 1 in (last.page if last else 0, len(paper)):
        yield "is the next page", -8 if count.bare else -16
        if _shares_a_number(page, paper) or _shares_a_name(page, paper):
            yield "is the same household's next page", -8
    elif not count.bare or last:
        yield "is a later page", -4


def _heading(page: Signs, paper: Paper) -> Reasons:
    if page.greeting:
        yield "has a greeting", 5
    if page.addresses:
        yield "has an address", 2 if len(page.addresses) == 1 else 3
    if page.sender:
        yield "has a letterhead", 2
    if page.title:
        yield "has a title", 4 if page.headline else 2
    if page.dated and page.dated not in (other.dated for other in paper):
        yield "is dated", 3
    if page.days - set().union(*(other.all_days for other in paper)):
        yield "has a date of its own", 3 if page.opens or page.dated else 1
    elif page.opens and page.days and not page.days & paper[0].days:
        yield "has a date", 2
    if page.numbers and not _shares_a_number(page, paper):
        yield "has a number of its own", 2
    if page.kind not in (None, paper[0].kind) and (page.title or page.sender or page.days):
        yield "is of another kind", 1 if page.kind in _LETTERS and paper[0].kind in _LETTERS else 3
    if page.kind == "pay_stub" and page.days:
        yield "is a stub", 4
    shared, every = page.vocabulary & paper[0].vocabulary, page.vocabulary | paper[0].vocabulary
    if len(shared) > max(5, 0.65 * len(every)):
        yield "is its first page over again", 8


def _flow(page: Signs, paper: Paper) -> Reasons:
    last = paper[-1]
    if not page.cells or not last.cells:
        yield "cannot be compared", 3
    if last.is_signed_off and page.opens:
        yield "follows a closing", 2
    elif last.is_full and paper[0].kind != "pay_stub":
        yield "follows a full page", -2
    else:
        yield "follows a page with room left", 2
    if page.starts_mid_sentence:
        yield "starts in mid-sentence", -8
    elif page.starts_with_text and not (page.title and page.headline):
        yield "starts with no heading", -1
    signs = page.sender, page.dated, page.greeting, page.headline, page.addresses and page.days
    afresh = any(signs)
    if page.addresses_the_reader and paper[0].is_letter and not afresh:
        yield "goes on in the same voice", -3
    if page.is_signed_off and paper[0].is_letter and not (last.is_signed_off or afresh):
        yield "has the closing that the letter lacks", -4
    if page.is_sequel:
        yield "is headed as a further part", -7
    elif page.is_small_print and not page.greeting and paper[0].kind != "pay_stub":
        yield "is small print", -5 if page.days - paper[0].days else -8
    if last.says_more_follows and not (afresh or page.title):
        yield "was announced", -2
    if page.footer & last.footer and not (page.days - paper[0].days or page.greeting):
        yield "has the same footer", -4


def _belonging(page: Signs, paper: Paper) -> Reasons:
    """A household's own pages: a running header, a translation, an enclosed form."""
    first = paper[0]
    alike = page.kind in (*_LETTERS, first.kind)
    same = _shares_a_number(page, paper) or (alike and _shares_a_name(page, paper))
    same_day = bool(page.days & first.days) and page.days <= first.all_days
    languages = {other.language for other in paper}
    if same and same_day and page.language and first.language and page.language not in languages:
        yield "is its translation", -22
    elif page.is_form and not page.greeting and _is_enclosed(page, paper, same):
        yield "is its enclosed form", -16 if same else -9
    elif same and not (page.greeting or page.addresses) and (same_day or not page.days):
        yield "has its running header", -6


def _is_enclosed(page: Signs, paper: Paper, same_household: bool) -> bool:
    """The letter speaks of it. A form that names nobody must be spoken of by its title."""
    if paper[0].kind != "notice" or (page.days and not page.days & paper[0].all_days):
        return False
    sentences = (sentence.folded for other in paper for sentence in other.page.sentences)
    said = " ".join(sentence for sentence in sentences if _ENCLOSED.search(sentence))
    if same_household:
        return bool(said) or _shares_a_number(page, paper)
    words = set(re.findall(r"[a-z]{4,}", page.title)) & set(re.findall(r"[a-z]{4,}", said))
    return len(words) > 1 and not (page.names or page.numbers)
