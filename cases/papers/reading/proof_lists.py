"""Goes down a letter, keeping in mind which list, heading or request each line belongs to."""

import re
from dataclasses import dataclass, field
from itertools import groupby

from cases.lib.page_layout import Page
from cases.papers.reading.clauses import clauses
from cases.papers.reading.letter_text import Line, lines
from cases.papers.reading.proof_audit import audit
from cases.papers.reading.proof_sentences import PROVED_BY_ANYTHING, Sentences
from cases.papers.reading.proof_tables import box_headings, is_needed, received_heading
from cases.papers.reading.proof_tally import Tally
from cases.papers.reading.proof_words import OTHER, PAPER, UNCLEAR, Item, items, may_be_a_proof
from cases.papers.reading.stances import Stance, depends, is_conditional, stance_of

_POINTS = re.compile(
    r"following|below|\b(?:these|here|items?|things?|documents?|papers|proofs|information)\b"
    r"|siguiente|\b(?:estos|abajo|continuacion|cosas?|documentos)\b|:$"
)
_HEADS_A_LIST = re.compile(
    r"^¿?(?:what|which|que)\b(?:\??$|.*\b(?:need|send|bring|include|provide|missing|goes with"
    r"|turn in|submit|attach|give|necesit|enviar|traer|llevar|entregar|mand))|checklist$"
    r"|^(?:proofs?|documents?|documentation|verifications?|items?|papers|comprobantes"
    r"|pruebas)(?: of| (?:to|that|we|you|for|que) .*)?:?$"
    r"|^(?:please )?(?:return|send|provide|submit|bring|attach)(?: us| in)?$"
)
_OF_PAPERS = re.compile(r"proof|verif|document|comprobante|prueba")
_HANDS_IN = re.compile(
    r"bring|send|provide|attach|include|still|missing|outstanding|need(?!s)|pend"
)
_A_PROOF = re.compile(r"(?:proof|verification|copy|copies) of|(?:comprobante|prueba|copia)s? de")
_ONLY_MARKED = re.compile(
    r"\b(?:marked|ticked|marcad[oa]s?|an x|una x|check ?marks?)\b|(?:the|only|each) checked"
    r"|(?:items?|documents?|box(?:es)?|proofs?|those|ones|verifications?) (?:\w+ ){0,2}checked"
)
_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5, "dos": 2, "tres": 3, "cuatro": 4}
_SO_MANY = re.compile(
    rf"\b({'|'.join(_COUNTS)}) (?:\w+ )?(?:things|items|papers|documents|pieces|cosas|documentos)"
)
_OTHER_PART = re.compile(
    r"rights?\b|hearing|questions|help|important|remember|rules|derechos|ways|how|report|chang"
)
_YES_OR_NO = re.compile(r"(?:(?:do|must|should|will|can) i|¿(?:tengo que|debo|necesito))\b.*\?")
_AN_ANSWER = re.compile(r"(?:yes|no|si)\b")
_DONE_WITH = re.compile(r"\b(?!need|requir|request|pendi)(?:\w{3,}ed|done|so far|\w+[ai]dos):?$")
_WITHDRAWN = re.compile(r"already|on file|(?:not|n't) (?:need|requir)|came in|received it")
_NOUN_OR_VERB = re.compile(
    r"(?:pay|check|phone|log|print) (?!(?:your|the|an?|us|by|it|in|on|if|that)\b)"
    r"|mail (?:with|showing|addressed|that|from)\b"
)
_STATUS = re.compile(r"(?:no|not|ya|\w+ed (?:by|on|through|electronically))\b")
# "Rent: $410" tells what the agency has on record, or leaves a space to write in.
_ON_RECORD = re.compile(r"\$|\w.*___|\b\d{5}\b|address:? \d")


@dataclass
class _List:
    """The lines under a heading or a request."""

    stance: Stance = Stance.UNKNOWN
    lead: Line | None = None
    is_guessed: bool = False  # The words just over it do not give its stance.
    item: Line | None = None  # The latest.
    unnamed: list[Item] = field(default_factory=list)  # That item, until its details name a proof.
    subjects: list[Line] = field(default_factory=list)  # Items that name no paper, so far.


def walk(page: Page, tally: Tally) -> None:
    first = _Walk(lines(page), tally, page.by_ocr)
    first.run()
    audit(first.body, first.set_aside, tally)


class _Walk:
    def __init__(self, body: list[Line], tally: Tally, by_ocr: bool) -> None:
        self.body, self.tally, self.by_ocr = body, tally, by_ocr
        self.over = dict(zip(body[1:], body, strict=False))
        self.sentences, self.under = Sentences(tally), _List()
        self.set_aside: set[Line] = set()
        self.has_ticks = any(line.mark == "ticked" for line in body)
        self.may_be_ticked = by_ocr or any(_ONLY_MARKED.search(line.text) for line in body)

    def run(self) -> None:
        headings: list[str] = []
        received: Line | None = None
        in_checklist = False
        for row in (list(row) for _, row in groupby(self.body, lambda line: line.row)):
            received = received_heading(row) or (None if row[0].apart else received)
            needed, headings = is_needed(row, headings, received), box_headings(row) or headings
            in_checklist = needed is not None or (
                in_checklist and len(row) > 1 and not row[0].apart
            )
            named = next((x for x in row if items(x.run)), max(row, key=lambda x: len(x.text)))
            self.tally.has_list |= needed is not None
            if needed and not self.tally.is_decided:
                self._item(named, Stance.ASKS)
            elif needed is None and in_checklist:
                self.tally.doubt(items(named.run))
            elif needed is None:
                self._row(row)
            else:
                self.set_aside.update(x for x in row if not _AN_ANSWER.match(x.text))
        self._begin(Stance.UNKNOWN)

    def _begin(self, stance: Stance, lead: Line | None = None) -> None:
        self.tally.doubt(self.under.unnamed)
        self.under = _List(stance, lead)

    def _row(self, row: list[Line]) -> None:
        is_cells = len(row) > 1 and all(line.opens for line in row)
        item = self.under.item
        # A table's next row says nothing more about the item over it.
        if is_cells and item and not item.mark and row[0].left < item.left + item.run.height:
            self.under.item = item if any(x.run.text[0].islower() for x in row) else None
        for line in row:
            if line.mark == "unticked" and not self._boxes_are_bullets(line):
                self.under.item = line
                self._unticked(line, line)
            elif self.under.item and _is_detail(line, self.under.item):
                self._detail(line, self.under.item)
            elif self._is_an_item(line):
                self._listed(line)
            elif not is_cells or not _names_only(line):
                self._sentence(line, is_cells)
            elif _HEADS_A_LIST.search(line.text):
                self._begin(Stance.ASKS, line)
            elif self.under.stance is Stance.UNKNOWN and not _ON_RECORD.search(line.whole_row):
                self.tally.doubt([item for item in _proofs(items(line.run)) if item.is_paper])

    def _unticked(self, line: Line, box: Line) -> None:
        """What follows "[ ] Yes [ ] No" may hold for either answer."""
        if not _AN_ANSWER.match(box.text):
            self.set_aside.add(line)

    def _boxes_are_bullets(self, line: Line) -> bool:
        """With no box ticked, they are the household's to tick, or the ticks were not seen."""
        if self.has_ticks or self.tally.is_decided or not _proofs(items(line.run)):
            return False
        if self.may_be_ticked and self.under.stance is not Stance.ASIDE:
            self.tally.ticks_unclear = True
        return not self.may_be_ticked

    def _is_an_item(self, line: Line) -> bool:
        if line.mark == "ticked" or (line.mark and _names_only(line)):
            return True
        if line.mark:  # A whole sentence, in a list of what is wanted.
            parts = clauses(line.text)
            is_mute = all(stance_of(x) is Stance.UNKNOWN and not x.is_order for x in parts)
            # "Pay statements" and "Mail with your address" only look like orders.
            is_a_name = bool(_NOUN_OR_VERB.match(line.text))
            return (is_mute or is_a_name) and self.under.stance is Stance.ASKS
        lead = self.under.lead
        is_first = lead and lead is self.over.get(line) and lead.text[-1] != "."
        is_prose = line.text[-1] in ".?" and line.apart and not is_first
        in_list = self.under.stance is not Stance.UNKNOWN or _A_PROOF.match(line.text)
        return bool(
            in_list and line.opens and not is_prose and _names_only(line) and items(line.run)
        )

    def _listed(self, line: Line) -> None:
        stance, lead = self.under.stance, self.under.lead
        if line.mark == "ticked":
            is_wanted = stance is not Stance.ASIDE and not self.tally.is_decided
            self._item(line, Stance.ASKS if is_wanted else Stance.ASIDE)
        elif stance is Stance.ASKS and lead and _ONLY_MARKED.search(lead.text):
            self.tally.ticks_unclear |= not self.has_ticks and bool(_proofs(items(line.run)))
        else:
            self._item(line, self._unheaded(line) if stance is Stance.UNKNOWN else stance)

    def _unheaded(self, line: Line) -> Stance:
        """A list of papers is a request, unless the words over it say otherwise."""
        if self.tally.is_decided or not any(x.is_paper for x in _proofs(items(line.run))):
            self.under.subjects.append(line)
            return Stance.UNKNOWN
        self.under.stance, self.under.is_guessed = Stance.ASKS, True
        for earlier in self.under.subjects:
            self.tally.ask(items(earlier.run, is_listed=True), is_guessed=True)
        return Stance.ASKS

    def _item(self, line: Line, stance: Stance) -> None:
        under, (first, *rest) = self.under, clauses(line.text)
        found = items(line.run, 0, first.end, True) or items(line.run, is_listed=True)
        if line is not under.item:
            self.tally.doubt(under.unnamed)
        under.unnamed, under.item = [], line
        if stance is Stance.WAYS and under.lead and _HANDS_IN.search(under.lead.text):
            self.tally.doubt([] if self.tally.asked.keys() & PROVED_BY_ANYTHING else found)
        if stance is Stance.ASIDE and under.is_guessed:
            self.tally.doubt(_proofs(found))
        elif stance is Stance.ASIDE or any(_WITHDRAWN.search(clause.text) for clause in rest):
            self.set_aside.add(line)
        if stance is not Stance.ASKS or line in self.set_aside:
            return
        if (
            _ON_RECORD.search(line.whole_row)
            and line.mark != "ticked"
            and not PAPER.search(line.text)
        ):
            self.tally.doubt(found if line.mark else [])
        elif (
            depends(first) or any(map(is_conditional, (first, *rest), rest)) or _has_a_status(line)
        ):
            self.tally.doubt(found)
        elif _proofs(found) or any(item.kind == OTHER for item in found):
            is_labelled = ": " in line.text and found[0].kind != UNCLEAR
            self.tally.ask(
                [x for x in found if x.kind != UNCLEAR or not is_labelled], under.is_guessed
            )
            self.tally.has_list = True
        elif found or (under.stance is Stance.ASKS and may_be_a_proof(line.text)):
            under.unnamed = found or [Item(UNCLEAR, line.run, 0)]

    def _detail(self, line: Line, item: Line) -> None:
        """It says how to meet the item over it, unless it plainly asks for more."""
        under, subjects = self.under, items(item.run)
        if item.mark == "unticked" and (self.has_ticks or self.may_be_ticked):
            self._unticked(line, item)
            return
        if not _names_only(line):
            count = self.tally.count
            is_ways = (
                any(x.kind in PROVED_BY_ANYTHING for x in subjects) and "also" not in line.text
            )
            if not is_ways and under.stance is not Stance.ASIDE:
                self.sentences.read(line, Stance.UNKNOWN, subjects)
            under.unnamed = [] if self.tally.count > count else under.unnamed
        elif self.by_ocr and line.opens and line.left < item.run.left + item.run.height:
            self._item(line, under.stance)  # OCR dropped its bullet.
        elif not _proofs(subjects) and under.unnamed and items(line.run):
            under.unnamed = []
            self._item(line, Stance.ASKS)

    def _sentence(self, line: Line, is_cell: bool) -> None:
        if _YES_OR_NO.match(line.text):
            return self._question(line)
        if line.apart and self.under.stance in (Stance.ASIDE, Stance.WAYS):
            self._begin(Stance.UNKNOWN)
        # "Expense: day camp" over "Provide: an invoice".
        over = self.over.get(line)
        is_under = over and over.is_fragment and (not line.apart or _is_a_title(over))
        subjects = items(over.run) if over and is_under else []
        stance = self.sentences.read(line, self.under.stance, _proofs(subjects))
        text = line.text
        is_heading = line.opens and not line.mark and text[-1] != "." and len(text.split()) < 9
        is_of_papers = text[-1] == ":" and _OF_PAPERS.search(text) and stance is Stance.UNKNOWN
        if (
            is_heading
            and (is_of_papers or _HEADS_A_LIST.search(text))
            and stance not in (Stance.ASIDE, Stance.WAYS)
            and not _is_done(line, stance)
        ):
            stance = Stance.ASKS
        is_open = (
            Stance.ASKS in (stance, self.under.stance) or line.is_fragment or _SO_MANY.match(text)
        )
        if is_open and (count := _SO_MANY.search(text)):
            self.tally.promised = _COUNTS[count[1]]
        if stance is Stance.ASKS and _leads_to_papers(line, is_heading, bool(self.sentences.named)):
            self._begin(stance, line)
            if text[-1] == ":" and _OF_PAPERS.search(text) and not self.tally.is_decided:
                self.tally.promised = max(self.tally.promised, self.tally.count + 1)
        elif not is_cell:
            self._end_or_begin(line, stance, is_heading)
        return None

    def _end_or_begin(self, line: Line, stance: Stance, is_heading: bool) -> None:
        """A line that asks for no list may still end one, or head one of another sort."""
        under, text = self.under, line.text
        if is_heading and under.item and under.stance is Stance.ASIDE:
            under.is_guessed = True  # It may head a list of another sort.
        is_title = is_heading and ("," not in text or line.run.text.isupper())
        if is_heading and (stance is Stance.ASIDE or (under.item and _is_done(line, stance))):
            self._begin(stance, line)
            self.under.is_guessed = text.startswith("thank")  # It may only be polite.
        elif text[-1] == ":" or (is_title and stance is Stance.WAYS):
            if stance is Stance.ASKS:
                stance = Stance.WAYS if self.sentences.named else Stance.UNKNOWN
            is_of_the_item = stance is Stance.WAYS and under.item and under.item.mark
            is_a_name = (
                stance is Stance.UNKNOWN and len(text.split()) < 5 and not _OTHER_PART.search(text)
            )
            if not (is_a_name or (is_of_the_item and not line.apart)):
                self._begin(stance, line)
        elif line.apart and not line.mark:
            is_over = (under.item or under.subjects or is_heading) and ":" not in text
            if is_over or stance is Stance.ASIDE:
                self._begin(Stance.UNKNOWN)

    def _question(self, line: Line) -> None:
        """The answer to "Do I need to send my lease?" says whether it is asked for."""
        self._begin(Stance.UNKNOWN)
        answer = next((below.text for below, over in self.over.items() if over is line), "")
        papers = [item for item in _proofs(items(line.run)) if item.is_paper]
        if re.match(r"yes|si[.,]", answer):
            self.tally.ask(papers)
        elif not re.match(r"not?\b|only", answer):
            self.tally.note(papers)
        else:
            self.set_aside.add(line)


def _proofs(found: list[Item]) -> list[Item]:
    return [item for item in found if item.kind not in (OTHER, UNCLEAR)]


def _leads_to_papers(line: Line, is_heading: bool, has_named: bool) -> bool:
    text = line.text
    if has_named:
        return bool(re.search(r"(?:and|with) (?:these|the following).*:$", text))
    if re.match(r"(?:\w+ )?ways to|how to|where to|como ", text):
        return False
    if re.search(r"\b(?:questions|preguntas)\b", text) and not PAPER.search(text):
        return False
    is_of_papers = (
        is_heading and ":" not in text and (_OF_PAPERS.search(text) or _HANDS_IN.search(text))
    )
    return bool(_POINTS.search(text) or _HEADS_A_LIST.search(text) or is_of_papers)


def _names_only(line: Line) -> bool:
    """It names a thing, and says nothing about it."""
    first, *rest = clauses(line.text)
    if not line.is_fragment or (rest and not items(line.run, 0, first.end)):
        return False
    is_a_request = line.text[-1] == "." and first.has_verb and stance_of(first) is Stance.ASKS
    return not is_a_request and stance_of(first.until(len(line.head))) is Stance.UNKNOWN


def _is_done(heading: Line, stance: Stance) -> bool:
    """As "Documents logged" is, which may head what came in."""
    is_past = stance is Stance.UNKNOWN and _DONE_WITH.search(heading.text)
    return bool(is_past) and not items(heading.run)


def _is_a_title(line: Line) -> bool:
    return line.apart and not line.mark and line.text[-1] != "." and len(line.text.split()) < 5


def _has_a_status(line: Line) -> bool:
    """As in "Identity: we have this", where the words are not those of a checklist."""
    label, *after = re.split(r": | - | \(|\.{3,} ", line.text, maxsplit=1)
    said = clauses(after[0])[0] if after and len(label.split()) < 6 else None
    if not said or re.search(r"original|cop(?:y|ies)", said.text):
        return False
    return stance_of(said) is Stance.ASIDE or bool(_STATUS.match(said.text))


def _is_detail(line: Line, item: Line) -> bool:
    """Text that runs on from an item, is set in from it, or stands in a column beside it."""
    if line.mark in ("ticked", "unticked") or (line.apart and not line.mark):
        return False
    indent = line.left - item.left
    if line.mark:
        return indent > 0.9 * item.run.height
    return not line.opens or indent > (0.9 if item.mark else 1.4) * item.run.height
