"""A second look at a letter, blind to its layout: each paper that it names is accounted for."""

import re
from collections.abc import Iterator

from cases.papers.reading.clauses import Clause, clauses
from cases.papers.reading.letter_text import Line
from cases.papers.reading.proof_sentences import PROVED_BY_ANYTHING
from cases.papers.reading.proof_tally import Tally
from cases.papers.reading.proof_words import OTHER, UNCLEAR, Item, items
from cases.papers.reading.stances import Stance, depends, is_conditional, stance_of

_PROOF = re.compile(r"\b(?:proofs?|verifications?|comprobantes?|pruebas?)\b")
_FOR_SOME = re.compile(r"chang|cambi|\bif\b|\bsi\b|\b(?:yes|whether|none)\b")
_FOR_ALL = re.compile(
    r"\b(?:whatever|either way|or not?|regardless|even (?:if|when)|no matter|aunque)\b"
)
# In "we will decide after you send your lease", what is set aside is not the lease.
_HANGS_ON = re.compile(r"\b(?:by \w+ing|(?:after|before|until|once) your?)\b|ing .* by \w+ \d")
_HANDED = re.compile(r"\b(?:attach|enclos(?!ed \w)|adjunt|without your)")
_MORE = re.compile(r"\b(?:also|too|as well|tambien|ademas)\b")
_WHAT = re.compile(r"(?:what|type|proof of): ")


def audit(body: list[Line], set_aside: set[Line], tally: Tally) -> None:
    """`set_aside` are the lines that a box, a column or a heading says are not wanted."""
    is_empty = not tally.asked.keys() - {OTHER}
    takes_any_paper = bool(tally.asked.keys() & PROVED_BY_ANYTHING)
    for line in (line for line in body if line not in set_aside):
        for clause, stance in _standing(line):
            found = items(line.run, clause.start, clause.end)
            is_handed = bool(_HANDED.search(clause.text))
            known = [item for item in found if item.kind not in (OTHER, UNCLEAR)]
            papers = [item for item in known if item.is_paper or (is_empty and is_handed)]
            if stance is Stance.UNKNOWN and is_handed:
                tally.doubt(papers)
            elif stance is not Stance.ASKS:
                tally.doubt(papers if is_empty else [])
            elif not found:
                tally.doubt([] if tally.asked else _unnamed(line, clause))
            elif not takes_any_paper or _FOR_ALL.search(line.text) or _MORE.search(line.text):
                tally.doubt(papers, is_requested=True)
        # "What: wages" is a request's subject, wherever the request stands.
        if _WHAT.match(line.text):
            tally.doubt([x for x in items(line.run) if x.kind != UNCLEAR])


def _standing(line: Line) -> Iterator[tuple[Clause, Stance]]:
    """The clauses that are neither set aside nor only for some households."""
    parts, stance = clauses(line.text), Stance.UNKNOWN
    is_for_all = _FOR_ALL.search(line.text)
    if depends(parts[0]) and not is_for_all:
        return
    for part, then in zip(parts, [*parts[1:], None], strict=True):
        own = stance_of(part)
        stance = stance if own is Stance.UNKNOWN and not part.has_verb else own
        if stance is Stance.ASIDE and _HANGS_ON.search(part.text):
            yield part, Stance.UNKNOWN
        elif stance is not Stance.ASIDE and (
            is_for_all or not (part.supposed or is_conditional(part, then))
        ):
            yield part, stance


def _unnamed(line: Line, clause: Clause) -> list[Item]:
    """A bare "send proof" asks for something, though it does not say of what."""
    proof = _PROOF.search(line.text, clause.start, clause.end)
    if not proof or _FOR_SOME.search(line.text):
        return []
    return [Item(UNCLEAR, line.run.part(*proof.span()), proof.start())]
