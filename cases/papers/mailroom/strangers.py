"""The pages of a household's paper that are another household's."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from cases.lib import storage
from cases.lib.page_layout import Page
from cases.lib.refusal import Refusal
from cases.models import Document, Household, Proposal
from cases.papers.limits import MAX_SCAN_PAGES
from cases.papers.mailroom import matching
from cases.papers.mailroom.addressees import Marks, marks
from cases.papers.mailroom.matching import OnRecord, Sign
from cases.papers.reading.pdfs import pdf_pages


@dataclass(frozen=True)
class Stranger:
    page: int  # From 1.
    households: frozenset[int]
    sure: bool  # Otherwise a person may know better, as with a lease that two households signed.


def typed_pages(document: Document) -> list[Page]:
    """Its text layer, which needs no worker. None, of a file that cannot be opened."""
    try:
        return pdf_pages(storage.read(document.file, document.sha256, "it"), MAX_SCAN_PAGES)
    except Refusal:
        return []


def sites_of(document: Document) -> frozenset[int]:
    return frozenset(filter(None, (document.site_id, document.first_site)))


def in_unchecked(proposal: Proposal, household: Household) -> list[Stranger]:
    """By all that is known so far: a person may check a paper before it has been read."""
    document = proposal.document
    if document.pages == 1:
        return []
    texts = [page.text for page in proposal.reading.pages]
    if not texts:
        seen = list(document.scan_pages.exclude(words=None))  # they are read in order
        rest = typed_pages(document)[len(seen) :] if len(seen) < document.pages else []
        texts = [page.text for page in seen] + [page.text for page in rest]
    return among(texts, household, sites_of(document) | {household.site_id})


def households(found: Iterable[Stranger]) -> set[int]:
    return {pk for stranger in found for pk in stranger.households}


def among(texts: list[str], household: Household, sites: Collection[int]) -> list[Stranger]:
    return among_each([(texts, household)], sites)[0]


def among_each(
    papers: Sequence[tuple[list[str], Household]], sites: Collection[int]
) -> list[list[Stranger]]:
    """The sites are searched once, and only if some page is in doubt."""
    doubted = [(_in_doubt(texts, household), household) for texts, household in papers]
    if not (pages := [page for own, _ in doubted for page in own]):
        return [[] for _ in papers]
    known = matching.search(pages, sites)
    return [_among(own, household, known) if own else [] for own, household in doubted]


def _in_doubt(texts: list[str], household: Household) -> list[Marks]:
    """All its pages, or none if each bears the household's own case number."""
    if len(texts) < 2:
        return []
    pages = list(map(marks, texts))
    numbers = list(household.enrollments.values_list("case_number", flat=True))
    return [] if all(_bears(page, numbers) or not page.printed for page in pages) else pages


def _among(pages: list[Marks], household: Household, known: OnRecord) -> list[Stranger]:
    names = {x for name in matching.people_of(household) for x in matching.ways_to_write(name)}
    street, found = matching.street_of(household.address), []
    for number, (page, signs) in enumerate(
        zip(pages, matching.signs_on_pages(pages, known), strict=True), 1
    ):
        if signs.pop(household.pk, Sign.NAME) > Sign.NAME or not signs:
            continue
        sign, named = max(signs.values()), names & (page.printed - page.in_a_role)
        others = Household.objects.filter(pk__in=[pk for pk in signs if signs[pk] == sign])
        theirs = page.printed & {
            pair
            for other in others
            for name in matching.people_of(other)
            for pair in matching.ways_to_write(name)
        }
        if named and (sign == Sign.NAME or (sign == Sign.ADDRESS and named - theirs)):
            continue
        if sign == Sign.NUMBER:
            sure = bool(theirs) or not named  # else the number may be on the wrong record
        else:
            next_door = street in {matching.street_of(other.address) for other in others}
            sure = sign == Sign.ADDRESS and not named and not next_door
        found.append(Stranger(number, frozenset(other.pk for other in others), sure))
    return found


def _bears(page: Marks, numbers: list[str]) -> bool:
    return any(matching.same_number(a, b) for a in page.case_numbers for b in numbers if b)


def pages_are(numbers: Sequence[int]) -> str:
    """As in "Pages 2 and 3 are"."""
    *first, last = map(str, numbers)
    return f"Pages {', '.join(first)} and {last} are" if first else f"Page {last} is"
