"""The proofs that running text asks for, clause by clause."""

import re
from collections.abc import Iterator

from cases.papers.reading.clauses import Clause, clauses
from cases.papers.reading.letter_text import Line
from cases.papers.reading.proof_tally import Tally
from cases.papers.reading.proof_words import OTHER, PAPER, UNCLEAR, Item, items
from cases.papers.reading.stances import (
    Stance,
    depends,
    is_conditional,
    is_waived,
    stance_of,
    turn_in,
)

# Almost any paper may prove these, so the papers named next are ways and no further proofs.
PROVED_BY_ANYTHING = {"address", "identity"}

_NEXT_ITEM = re.compile(
    r"(?:and )?(?:the )?(?:first|second|third|fourth|other|last|final(?:ly)?|lastly|one(?= is)|next"
    r"|(?:el |la |lo )?(?:primer|segund|tercer|otr)[oa])\b"
)
_ALSO = re.compile(r"\b(?:also|too|as well|in addition|additional|tambien|ademas)\b")
_THE_SAME = re.compile(r"\b(?:same (?:goes|is true|for|with)|likewise|lo mismo)\b")
_RESUMES = re.compile(r", (?:and|along with|plus|as well as|y|junto con) ")
_REFERS_BACK = re.compile(
    r"\b(?:it|them|these|those|both|proof|copies|l[oa]s (?:necesit|envi)\w+)\b"
)
_UNDOES = re.compile(r"(?:\bnot|n't|\bno|\bis done|\bresuelto)\.$")
_TAKES_BACK = re.compile(
    r"(?:please )?(?:ignore|disregard|skip|never mind|forget) th\w+\b(?! letter| notice)"
)


class Sentences:
    def __init__(self, tally: Tally) -> None:
        self.tally = tally
        self.last = Stance.UNKNOWN  # Whether the letter last asked for papers or set them aside.
        self.named: list[Item] = []  # What the last sentence asked for.
        self.lacking: list[Item] = []  # Not received, and not yet asked for again.
        self.topics: list[Item] = []  # What the paragraph speaks of without naming a paper.
        self.wants_papers = False  # The paragraph asks for some.

    def read(self, line: Line, under: Stance, subjects: list[Item]) -> Stance:
        """Takes in a sentence, and gives the stance that leads on from it.

        `subjects` are what its paragraph or its list's item is about.
        """
        before, self.named = self.named, []
        leading = Stance.UNKNOWN
        if line.apart or line.mark:
            self.topics, self.wants_papers = [], False
        if _TAKES_BACK.match(line.text):
            self.tally.withdraw(before)
        for clause, stance, then in self._stances(line, under):
            is_listed = clause.link == ";" or bool(re.match(r"[^:]{0,40}:", clause.text))
            found = items(line.run, clause.start, clause.end, is_listed and stance is Stance.ASKS)
            if stance in (Stance.ASKS, Stance.ASIDE):
                found = self._certain(line, clause, stance, found)
            if leading is Stance.ASKS and (resumed := _RESUMES.search(clause.text)):
                self.tally.doubt(items(line.run, clause.start + resumed.end(), clause.end))
            if stance is Stance.ASKS and not _are_ways(found, before + subjects, line):
                about = subjects or _fronted(line, clause)
                self._request(clause, _resolved(found, about, line), then)
            elif stance is Stance.WAYS:
                self._ways(clause, found, subjects)
            elif stance is Stance.LACKS:
                self.lacking += found
                self.tally.doubt([item for item in found if item.is_paper and item.kind != UNCLEAR])
            elif stance is Stance.UNKNOWN and under not in (Stance.ASIDE, Stance.WAYS):
                self._mention(line, clause, found)
            elif stance is Stance.ASIDE and is_waived(clause):
                self.tally.waive(found)
            if stance in (Stance.ASKS, Stance.ASIDE):
                self.last = stance
            if stance is not Stance.UNKNOWN and not (leading is Stance.ASKS and self.named):
                leading = Stance.ASKS if stance is Stance.LACKS and not found else stance
        if self.named and _is_hedged(line):
            self.tally.withdraw(self.named)
        if self.wants_papers:
            self.tally.speak_of(self.topics)
        return leading

    def _certain(self, line: Line, clause: Clause, stance: Stance, found: list[Item]) -> list[Item]:
        """Those to which the stance surely applies."""
        if (turn := turn_in(line.text, clause, stance)) is None:
            return found
        is_handed_on = re.search(r"\b(?:it|them)\b", line.text[turn : clause.end])
        unsure = [x for x in found if x.start >= turn or (is_handed_on and stance is Stance.ASIDE)]
        self.tally.note([item for item in unsure if item.is_paper])
        return [item for item in found if item not in unsure]

    def _stances(self, line: Line, under: Stance) -> Iterator[tuple[Clause, Stance, Clause | None]]:
        """Each clause with its stance in this sentence, and the clause after it."""
        parts = clauses(line.text)
        own = [stance_of(part) for part in parts]
        is_open = under is Stance.ASKS or self.tally.promised
        previous = Stance.UNKNOWN
        for index, (part, stance) in enumerate(zip(parts, own, strict=True)):
            if (index and depends(parts[0])) or (stance is Stance.LACKS and self.tally.is_decided):
                stance = Stance.ASIDE
            elif stance is Stance.UNKNOWN and not part.supposed:
                is_added = self.last is Stance.ASKS and _ALSO.match(line.text) and not part.has_verb
                counts_off = (
                    is_open and _NEXT_ITEM.match(line.text) and not (part.link or part.past)
                )
                # "Print your statement, and get it to me."
                is_handed_on = part.is_order and Stance.ASKS in own[index + 1 :]
                if is_added or counts_off or is_handed_on:
                    stance = Stance.ASKS
                elif not part.has_verb:
                    stance = Stance.ASKS if _is_the_exception(part, line) else previous
            previous = stance
            yield part, stance, parts[index + 1] if parts[index + 1 :] else None

    def _request(self, clause: Clause, found: list[Item], then: Clause | None) -> None:
        if not found and _REFERS_BACK.search(clause.text):
            self._ask_again()
        self.wants_papers |= bool(PAPER.search(clause.text))
        self.topics += [item for item in found if not item.is_paper]
        proves = re.match(r"show (?:us|me|that)|verify|prove", clause.text)
        papers = [item for item in found if item.is_paper or proves]
        if self.tally.is_decided:
            is_plain = re.search(r"proof|verif|\bsend|provide|submit|comprob|envie", clause.text)
            papers = [item for item in papers if is_plain and item.kind != UNCLEAR]
        # What stands before "I need" may be anything: "your letter told me all I need".
        verb = re.search(r"\b(?:i|we)(?: \w+)? need", clause.text)
        unsure = [item for item in papers if verb and item.start < clause.start + verb.start()]
        if clause.actor == "agency" and re.search(
            r"\bto verify\b(?!.* (?:proof|cop))", clause.text
        ):
            unsure += [
                item
                for item in papers
                if item.start > clause.start + clause.text.index("to verify")
            ]
        if is_conditional(clause, then):
            unsure += papers[-1:]
        if not re.search(
            r"\bto (?!see|have)\w+|\bpara\b|so that|(?:current|name,) address", clause.text
        ):
            unsure += [item for item in found if item not in papers and item.kind != OTHER]
        self.tally.doubt(unsure)
        self.tally.ask([item for item in papers if item not in unsure])
        self.named += papers

    def _ask_again(self) -> None:
        self.tally.ask([item.surely() for item in self.lacking])
        self.lacking = []

    def _ways(self, clause: Clause, found: list[Item], subjects: list[Item]) -> None:
        if clause.is_order and (proved := [x for x in found if x.kind in PROVED_BY_ANYTHING]):
            self.tally.ask(proved[:1])  # "Send one of these to show where you live."
        elif subjects and clause.is_order:  # Under the heading "Residence".
            self.tally.ask([item.surely() for item in subjects])
        elif self.lacking and clause.is_order:  # "We could not verify income. Send one of these."
            self._ask_again()
        elif self.last is not Stance.ASIDE and not self.tally.asked:
            papers = [item for item in found if item.is_paper and item.kind != UNCLEAR]
            is_one = len({x.kind for x in papers}) == 1 and "accept" in clause.text
            if is_one and self.last is Stance.ASKS and not self.tally.is_decided:
                self.tally.ask(papers)
            self.tally.doubt(papers)

    def _mention(self, line: Line, clause: Clause, found: list[Item]) -> None:
        """A paper is named, and nothing says whether it is wanted."""
        if clause.supposed and re.search(r"deduc|(?:not|n't) count", line.text):
            return  # The standard warning about costs that go unproved.
        is_of_a_cost = re.search(r"(?:receipt|statement).* (?:what|how much) ", line.text)
        is_added = is_of_a_cost or _THE_SAME.search(line.text)
        papers = [x for x in found if x.is_paper and (x.kind != UNCLEAR or is_added)]
        if line.mark or line.is_fragment or _ALSO.search(line.text):
            self.tally.doubt(papers)
        else:
            self.tally.note(papers)
        if line.text[-1] == "." and not clause.supposed:
            self.topics += found


def _is_hedged(line: Line) -> bool:
    """A clause sets something aside and names nothing, so it may mean what the rest asks for."""
    return any(
        (stance_of(part) is Stance.ASIDE or _UNDOES.search(part.text))
        and not items(line.run, part.start, part.end)
        for part in clauses(line.text)
        if not re.search(r"\b(?:no|any)thing\b", part.text)
    )


def _is_the_exception(clause: Clause, line: Line) -> bool:
    """As in "I need nothing but your lease"."""
    before = line.text[: clause.start]
    return clause.link in ("just", "only") or (
        clause.link in ("but", "except") and bool(re.search(r"\b(?:no|any|every)thing\b", before))
    )


def _are_ways(found: list[Item], asked: list[Item], line: Line) -> bool:
    """After "We need proof of residence", "Send a lease or a bill" asks for nothing more."""
    is_choice = bool(found) and not any(item.is_sure for item in found)
    return is_choice and any(x.kind in PROVED_BY_ANYTHING for x in asked) and not line.apart


def _fronted(line: Line, clause: Clause) -> list[Item]:
    """What a paper is of may come first, as in "For your wages, send the letter"."""
    first = clauses(line.text)[0]
    is_about_it = first.link in ("because", "since") or not first.has_verb
    return (
        items(line.run, first.start, first.end, True) if is_about_it and first is not clause else []
    )


def _resolved(found: list[Item], subjects: list[Item], line: Line) -> list[Item]:
    """A bare "send the invoice" is about the one thing that was just spoken of."""
    if len({item.kind for item in subjects}) != 1 or _ALSO.search(line.text[:24]):
        return found
    return [subjects[0].surely() if item.kind == UNCLEAR else item for item in found]
