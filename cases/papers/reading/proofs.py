"""The proofs that a letter asks for. A list that may be short or too long is only offered."""

import re
from dataclasses import dataclass, field, replace
from itertools import groupby

from cases.lib.page_layout import Page
from cases.lib.readings import Found, Place, Reading
from cases.papers.reading.clauses import Clause, clauses
from cases.papers.reading.letter_text import Line, as_one_page, lines
from cases.papers.reading.proof_words import (
    OTHER,
    PAPER,
    UNCLEAR,
    Item,
    items,
    kinds_in,
    may_be_a_proof,
)
from cases.papers.reading.stances import Stance, stance_of

_POINTS = re.compile(
    r"following|below|\bthese\b|\bhere\b|siguiente|\bestos\b|abajo|continuacion|\bitems?\b"
    r"|\bthings?\b|\bcosas?\b|documents?\b|documentos|papers|proofs\b|information"
)
_ONLY_MARKED = re.compile(
    r"\b(?:marked|ticked|marcad[oa]s?|an x|una x|check ?marks?)\b|(?:the|only|each) checked"
    r"|(?:items?|documents?|box(?:es)?|proofs?|those|ones|verifications?) (?:\w+ ){0,2}checked"
)
_HEADS_A_LIST = re.compile(
    r"^¿?(?:what|which|que)\b.*\b(?:need|send|bring|include|provide|missing|goes with|necesit|enviar|traer|llevar|entregar|mandar)"
    r"|^(?:proofs?|documents?|documentation|verifications?|items?|papers|comprobantes|pruebas)"
    r"(?: (?:to|that|we|you|for|que) .*| checklist)?:?$|checklist$|^¿?(?:what|que)\??$"
)
_NEEDED = re.compile(
    r"yes|si|x|need|falta \w+|(?:still )?(?:needed|required|missing|due|outstanding)|not (?:yet )?received|pending"
    r"|please send|incomplete|falta|pendiente|necesario|requerido|no recibido"
)
_NOT_NEEDED = re.compile(
    r"no|n/a|none|ok|(?:already )?(?:received|verified|complete|on file|recibid[oa]|verificad[oa]|have it)\b.{0,25}"
    r"|(?:not|no longer|does not) (?:needed|required|applicable|apply|requested).{0,20}|waived|done|no (?:es necesario|se \w+|aplica)"
)
_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5, "dos": 2, "tres": 3, "cuatro": 4}
_SO_MANY = re.compile(
    rf"\b({'|'.join(_COUNTS)}) (?:\w+ )?(?:things|items|papers|documents|pieces|cosas|documentos)"
)
_NEXT_ITEM = re.compile(
    r"(?:and )?(?:the )?(?:first|second|third|fourth|other|last|final(?:ly)?|lastly|one(?= is)|next"
    r"|(?:el |la |lo )?(?:primer|segund|tercer|otr)[oa])\b"
)
# "If you want to keep your benefits" holds for every household, and "if you moved" does not.
_ALWAYS_SO = re.compile(
    r"\b(?:want|wish|would like|like to|quiere|desea|can|could|possible|have ?n[o']t (?:already|yet))"
    r"\b(?!'t)|^you (?:will|would|send|bring|get)\b"
)
_WITHDRAWN = re.compile(r"already|on file|(?:not|n't) (?:need|requir)|came in|received it")
_RESUMES = re.compile(r", (?:and|along with|plus|as well as|y|junto con) ")
_A_PROOF = re.compile(r"(?:proof|verification|copy|copies) of|(?:comprobante|prueba|copia)s? de")
_YES_OR_NO = re.compile(r"(?:(?:do|must|should|will|can) i|¿(?:tengo que|debo|necesito))\b.*\?")
_OF_PAPERS = (
    r"proof|verif|bring|send|provide|attach|include|still|missing|outstanding|needed|pendiente"
)
_ON_RECORD = re.compile(r"\$|___|\b\d{5}\b|address:? \d")
_BOX_HEAD = r"\b(?:not \w+|need(?:ed)?|required|missing|yes|no|have|received|on file)\b"
_ALSO = re.compile(r"\b(?:also|too|as well|in addition|additional|tambien|ademas)\b")
_BOX = re.compile(r"\[ ?([x✓✔]?) ?\]|([☑☒])|[☐□]")


@dataclass
class _Findings:
    asked: dict[str, Place] = field(default_factory=dict)
    doubted: dict[str, Place] = field(default_factory=dict)
    count: int = 0
    promised: int = 0  # "I need three things."
    ticks_unclear: bool = False
    has_list: bool = False
    passing: dict[str, Place] = field(default_factory=dict)  # Named in some other sentence.

    def ask(self, line: Line, found: list[Item], offset: int = 0) -> None:
        self.count += len(found)
        for item in found:
            kept = self.asked if item.is_sure and item.kind != UNCLEAR else self.doubted
            words = line.run.part(offset + item.start, offset + item.end)
            kept.setdefault(item.kind, Place.of(words))

    def doubt(self, line: Line, found: list[Item], offset: int = 0) -> None:
        self.ask(line, [replace(item, is_sure=False) for item in found], offset)


@dataclass
class _List:
    """The lines under a heading or a request."""

    stance: Stance = Stance.UNKNOWN
    lead: str = ""
    item: Line | None = None  # The latest.
    subjects: list[Line] = field(default_factory=list)  # Items that name no paper, so far.

    def begin_row(self, first: Line) -> None:
        """A table's next row says nothing more about the item over it."""
        if self.item and not self.item.mark and first.left < self.item.left + first.run.height:
            self.item = None


def read_proofs(pages: list[Page], reading: Reading) -> None:
    page = as_one_page(pages)
    # A decision names papers mostly as its reasons, unless it leaves something to do.
    is_decided = reading.notice_kind in ("overpayment", "shutoff") or (
        reading.notice_kind in ("approval", "denial") and "due_date" not in reading.values
    )
    found = _Walk(lines(page), is_decided, page.by_ocr).findings()
    if other := found.asked.pop(OTHER, None):
        message = f'It also asks for something else: "{other.text.strip(".,;:")}". See the letter.'
        reading.warn("asks_more", message)
    # Beside a list of what is wanted, the rest of the letter only explains.
    unsure = found.doubted if found.has_list else found.passing | found.doubted
    doubted = {kind: place for kind, place in unsure.items() if kind not in found.asked}
    doubted.pop(OTHER, None)
    if found.ticks_unclear:
        code, message = "ticks_unclear", "The ticks on this list could not be read. Check them."
    elif doubted:
        words = next(iter(doubted.values())).text.strip(".,;:")
        code, message = "list_unsure", f'Check this list against the letter, at "{words}".'
    elif found.count < found.promised:
        code, message = "list_unsure", "The letter asks for more than is ticked here. Check it."
    elif reading.notice_kind == "proofs" and not (found.asked or other):
        code, message = "no_list", "What it asks for could not be told. Tick it in."
    else:
        return reading.put("proofs", _listed(found.asked))
    reading.warn(code, message, "proofs")
    doubted.pop(UNCLEAR, None)
    likely = doubted | found.asked
    return reading.put("likely_proofs", _listed(likely) if likely else None)


def _listed(places: dict[str, Place]) -> Found:
    return Found(sorted(places), [places[kind] for kind in sorted(places)])


class _Walk:
    """Goes down a letter, keeping in mind which list or request each line belongs to."""

    def __init__(self, body: list[Line], is_decided: bool, by_ocr: bool) -> None:
        self.body, self.is_decided, self.by_ocr = body, is_decided, by_ocr
        self.found, self.under = _Findings(), _List()
        self.last = Stance.UNKNOWN  # Whether it last asked for papers, or set them aside.
        self.box_heads: list[str] = []  # Over two columns of boxes, such as "have" and "need".
        self.has_ticks = any(x.mark == "ticked" and items(x.text, True) for x in body)
        self.may_be_ticked = by_ocr or any(_ONLY_MARKED.search(x.text) for x in body)

    def findings(self) -> _Findings:
        had_status = False
        for _, in_row in groupby(self.body, lambda line: line.row):
            row = list(in_row)
            status = _status(row, self.box_heads)
            if row[0].whole_row.count(" ") < 9 and not _BOX.search(row[0].whole_row):
                self.box_heads = re.findall(_BOX_HEAD, row[0].whole_row) or self.box_heads
            if status is None and had_status and len(row) > 1 and not row[0].apart:
                self.found.doubt(row[0], items(row[0].text, True))
                continue
            if len(row) > 1 and all(x.opens and x.run.text[0].isupper() for x in row):
                self.under.begin_row(row[0])
            had_status = status is not None or (had_status and not row[0].apart)
            for line in row if status is None else []:
                self._line(line, row)
            if status and not self.is_decided:
                named = next(
                    (x for x in row if items(x.text, True)), max(row, key=lambda x: len(x.text))
                )
                self._item(named, Stance.ASKS)
        return self.found

    def _line(self, line: Line, row: list[Line]) -> None:
        under = self.under
        is_prose = line.text[-1] in ".?" and (line.apart or len(line.text.split()) > 20)
        in_list = (under.stance is not Stance.UNKNOWN or _A_PROOF.match(line.text)) and not is_prose
        if line.mark == "unticked" and not self._boxes_are_bullets(line):
            under.item = line
        elif under.item and _is_detail(line, under.item):
            self._detail(line)
        elif line.mark == "ticked" and under.stance is not Stance.ASIDE and not self.is_decided:
            self._item(line, Stance.ASKS)
        elif (
            line.opens
            and _is_fragment(line)
            and (line.mark or (in_list and items(line.text, True)))
        ):
            self._unticked_item(line)
        elif len(row) == 1 or not all(x.opens for x in row) or not _is_fragment(line):
            self._sentence(line, row)
        elif _HEADS_A_LIST.search(line.text):
            self.under = _List(Stance.ASKS, line.text)
        else:
            self._mention(line, items(line.text), 0)

    def _boxes_are_bullets(self, line: Line) -> bool:
        """With no box ticked, they are the household's to tick, or the ticks were not seen."""
        if self.has_ticks or self.is_decided:
            return False
        if self.may_be_ticked and self.under.stance is not Stance.ASIDE and kinds_in(line.text):
            self.found.ticks_unclear = True
        return not self.may_be_ticked and bool(items(line.text, True))

    def _unticked_item(self, line: Line) -> None:
        if self.under.stance is not Stance.ASKS or not _ONLY_MARKED.search(self.under.lead):
            self._item(line, self.under.stance)
        elif not self.has_ticks and kinds_in(line.text):
            self.found.ticks_unclear = True

    def _item(self, line: Line, stance: Stance) -> None:
        first, *rest = clauses(line.text)
        if stance is Stance.UNKNOWN and not self.is_decided:
            stance = self._unheaded(line)
        found = items(line.text, is_listed=stance is Stance.ASKS)
        # "Rent: $410" tells what the agency has on record.
        if (
            _ON_RECORD.search(line.whole_row)
            and line.mark != "ticked"
            and not PAPER.search(line.text)
        ):
            return self.found.doubt(line, found if line.mark and stance is Stance.ASKS else [])
        if not (found or line.mark):
            return
        if stance is not Stance.UNKNOWN or line.mark:
            self.under.item = line
        if stance is Stance.ASIDE or _ends_in_status(line.text) is False:
            return
        if any(_WITHDRAWN.search(clause.text) for clause in rest):
            return
        if stance is Stance.WAYS:
            if not self.found.asked and re.search(r"send|provide|bring|need", self.under.lead):
                self._mention(line, found, 0)
        elif stance is not Stance.ASKS:
            self._mention(line, found, 0)
        elif any(x.supposed and not _ALWAYS_SO.search(x.text) for x in (first, *rest)):
            self.found.doubt(line, found)
        elif not found and self.under.stance is stance and may_be_a_proof(line.text):
            self.found.doubt(line, [Item(UNCLEAR, 0, len(line.text), True)])
        else:
            own = items(line.text[: first.end], is_listed=True)
            self.found.ask(line, own or found)
            self.found.has_list = self.found.has_list or bool(found)

    def _unheaded(self, line: Line) -> Stance:
        """A list of papers is a request, unless the words over it say otherwise."""
        if not any(x.is_paper and x.kind not in (OTHER, UNCLEAR) for x in items(line.text)):
            self.under.subjects.append(line)
            return Stance.UNKNOWN
        self.under.stance = Stance.ASKS
        for earlier in self.under.subjects:
            self.found.ask(earlier, items(earlier.text, is_listed=True))
        return Stance.ASKS

    def _detail(self, line: Line) -> None:
        """It says how to meet the item over it, unless it plainly asks for more."""
        if self.under.item and self.under.item.mark == "unticked":
            return
        item = self.under.item
        # Any paper may prove an address or who someone is. Other proofs are of their own kind.
        has_ways = item and kinds_in(item.text) & {"address", "identity"}
        if not _is_fragment(line):
            if not has_ways or re.search(r"\b(?:also|tambien)\b", line.text):
                self._request(line)
        elif item and not items(item.text, True):
            self._item(line, self.under.stance)
        elif item and self.by_ocr and line.opens and line.left < item.run.left + item.run.height:
            self._item(line, self.under.stance)  # OCR dropped its bullet.

    def _question(self, line: Line) -> None:
        """The answer to "Do I need to send my lease?" says whether it is asked for."""
        answer = "".join(x.text for x in self.body[self.body.index(line) + 1 :][:1])
        papers = [item for item in items(line.text) if item.is_paper and item.kind != UNCLEAR]
        if re.match(r"yes|si\b[.,]", answer):
            self.found.ask(line, papers)
        elif not re.match(r"not?\b|only", answer):
            self._mention(line, papers, 0)

    def _sentence(self, line: Line, row: list[Line]) -> None:
        if _YES_OR_NO.match(line.text):
            self.under = _List()
            return self._question(line)
        is_first = self.under.lead == self.body[self.body.index(line) - 1].text
        if line.apart and self.under.stance in (Stance.ASIDE, Stance.WAYS):
            if not (is_first and _is_fragment(line)):
                self.under = _List()
        stance, named = self._request(line)
        text, under = line.text, self.under
        is_heading = line.opens and not line.mark and text[-1] != "." and len(text.split()) < 9
        if is_heading and _HEADS_A_LIST.search(text) and stance is not Stance.ASIDE:
            stance = Stance.ASKS
        if Stance.ASKS in (stance, under.stance) and (count := _SO_MANY.search(text)):
            self.found.promised = _COUNTS[count[1]]
        if re.search(r"\b(?:questions|preguntas)\b", text) and not PAPER.search(text):
            stance = Stance.UNKNOWN
        leads_on = text[-1] == ":" or _POINTS.search(text) or _HEADS_A_LIST.search(text)
        is_heading_of_papers = is_heading and ":" not in text and re.search(_OF_PAPERS, text)
        if stance is Stance.ASKS and not named and (leads_on or is_heading_of_papers):
            self.under = _List(stance, text)
            if text[-1] == ":" and re.search(r"proof|verif|document|comprobante|prueba", text):
                self.found.promised = max(self.found.promised, not self.is_decided)
        elif len(row) > 1 and all(x.opens for x in row):
            return
        elif text[-1] == ":" or (
            is_heading
            and ("," not in text or line.run.text.isupper())
            and stance in (Stance.ASIDE, Stance.WAYS)
        ):
            goes_on = named and re.search(r"(?:and|with) (?:these|the following)", text)
            if stance is Stance.ASKS and not goes_on:
                stance = Stance.WAYS
            if stance is Stance.WAYS and under.item and under.item.mark:
                return
            if stance is not Stance.UNKNOWN or len(text.split()) > 4:
                self.under = _List(stance, text)
        elif stance is Stance.ASIDE and line.opens and line.apart and not line.mark:
            self.under = _List()
        elif (
            line.apart
            and (under.item or under.subjects or is_heading)
            and ":" not in text
            and not line.mark
        ):
            self.under = _List()

    def _request(self, line: Line) -> tuple[Stance, bool]:
        """Takes in a sentence. Gives the stance that leads on from it, and if it named a proof."""
        leading, named, is_supposed = Stance.UNKNOWN, False, False
        parts = clauses(line.text)
        # "Print your statement, and get it to me."
        is_handed_on = any(stance_of(x) is Stance.ASKS and not items(x.text) for x in parts[1:])
        for index, clause in enumerate(parts):
            stance = self._stance(clause, line)
            is_listed = line.text[: clause.start].endswith(("; ", "; and "))
            if stance is Stance.UNKNOWN and index and not clause.has_verb and not clause.supposed:
                stance = leading  # The next item of a list with semicolons.
            if clause.supposed and not index:
                is_supposed = not _ALWAYS_SO.search(clause.text)
            elif is_supposed:
                stance = Stance.ASIDE
            found, offset = items(clause.text), clause.start
            if is_handed_on and stance is Stance.UNKNOWN and not (index or clause.supposed):
                stance = Stance.ASKS if clause.is_order else stance
            if leading is Stance.ASKS and (resumed := _RESUMES.search(clause.text)):
                self.found.doubt(line, items(clause.text[resumed.end() :]), offset + resumed.end())
            if stance is Stance.ASKS:
                found = items(clause.text, is_listed or bool(re.match(r"[^:]{0,40}:", clause.text)))
                # "For your wages, send the letter" says first what the paper is of.
                if index == 1 and not parts[0].has_verb and any(x.kind == UNCLEAR for x in found):
                    if subjects := items(parts[0].text, is_listed=True):
                        self.found.ask(line, subjects)
                        found = [x for x in found if x.kind != UNCLEAR]
                self._asked(line, clause, found, parts[index + 1 : index + 2])
                named = named or any(item.is_paper for item in found)
            elif stance is Stance.WAYS and self.last is not Stance.ASIDE and not self.found.asked:
                self._mention(line, found, offset)
            elif stance in (Stance.LACKS, Stance.UNKNOWN):
                if (
                    stance is Stance.UNKNOWN
                    and leading is Stance.ASKS
                    and not (named or clause.link)
                ):
                    found = items(clause.text, is_listed=True)
                self._mention(line, found, offset)
            if stance in (Stance.ASKS, Stance.ASIDE):
                self.last = stance
            if stance is not Stance.UNKNOWN and (leading is not Stance.ASKS or not named):
                leading = Stance.ASKS if stance is Stance.LACKS and not found else stance
        return (Stance.ASIDE if self.is_decided and leading is Stance.LACKS else leading), named

    def _stance(self, clause: Clause, line: Line) -> Stance:
        stance = stance_of(clause)
        if stance is Stance.LACKS and self.is_decided:
            return Stance.ASIDE
        counts_off = (self.under.stance is Stance.ASKS or self.found.promised) and _NEXT_ITEM.match(
            line.text
        )
        is_added = self.last is Stance.ASKS and _ALSO.match(line.text) and not clause.has_verb
        if (
            stance is Stance.UNKNOWN
            and (counts_off or is_added)
            and not (clause.link or clause.past)
        ):
            return Stance.ASKS
        return stance

    def _asked(
        self, line: Line, clause: Clause, found: list[Item], then: tuple[Clause, ...]
    ) -> None:
        papers = [x for x in found if x.is_paper]
        if self.is_decided:
            is_plain = re.search(
                r"proof|verif|\bsend|provide|submit|comprobante|envie", clause.text
            )
            papers = [x for x in papers if x.kind != UNCLEAR and is_plain]
        # What stands before "I need" may be anything: "your letter told me all I need".
        verb = re.search(r"\b(?:i|we)(?: \w+)? need", clause.text)
        if early := [item for item in papers if verb and item.start < verb.start()]:
            self.found.doubt(line, early, clause.start)
            papers = papers[len(early) :]
        if papers and then and then[0].supposed and not _ALWAYS_SO.search(then[0].text):
            self.found.doubt(line, [papers.pop()], clause.start)
        self.found.ask(line, papers, clause.start)
        if re.match(r"show (?:us|me|that)|verify|prove", clause.text):
            self.found.ask(line, found, clause.start)
        elif not self.is_decided and not re.search(r"\bto (?!see|have)\w+|\bpara\b", clause.text):
            subjects = [item for item in found if not item.is_paper and item.kind != OTHER]
            self.found.doubt(line, subjects, clause.start)

    def _mention(self, line: Line, found: list[Item], offset: int) -> None:
        """A paper is named, and nothing says whether it is wanted."""
        is_aside = self.is_decided or self.under.stance in (Stance.ASIDE, Stance.WAYS)
        if not is_aside and (line.mark or len(line.text.split()) > 3):
            is_of_a_cost = re.search(r"(?:receipt|statement).* (?:what|how much) ", line.text)
            papers = [x for x in found if x.is_paper and (x.kind != UNCLEAR or is_of_a_cost)]
            is_pointed = line.mark or _is_fragment(line) or _ALSO.search(line.text)
            if is_pointed:
                self.found.doubt(line, papers, offset)
            elif re.search(r"\b(?:your?|i|we|me|us|sus?|usted|le)\b", line.text):
                for item in papers:
                    words = line.run.part(offset + item.start, offset + item.end)
                    self.found.passing.setdefault(item.kind, Place.of(words))


def _status(row: list[Line], box_heads: list[str]) -> bool | None:
    """Whether a table's row is marked as needed, if it is marked either way."""
    if not any(kinds_in(line.text) or PAPER.search(line.text) for line in row):
        return None
    text = row[0].whole_row
    boxes = list(_BOX.finditer(text))
    ticks = [bool(box[1] or box[2]) for box in boxes]
    if len(boxes) == len(box_heads) == 2 and not text[boxes[0].end() : boxes[1].start()].strip():
        return any(t and _NEEDED.fullmatch(head) for t, head in zip(ticks, box_heads, strict=True))
    if len(boxes) == 1 and boxes[0].end() == len(text):
        return ticks[0]
    if len(boxes) > 1 and not any(ticks) and boxes[0].start():
        return False
    for line in row if len(row) > 1 else []:
        if line.opens and _NOT_NEEDED.fullmatch(line.text):
            return False
        if line.opens and _NEEDED.fullmatch(line.text):
            return True
    return None


def _ends_in_status(text: str) -> bool | None:
    tail = re.split(r": | - | \(", text)[-1].strip(".)")
    return False if tail != text and _NOT_NEEDED.fullmatch(tail) else None


def _is_fragment(line: Line) -> bool:
    """It names a thing, and says nothing about it."""
    first, *rest = clauses(line.text)
    if first.is_order or (rest and not items(first.text, True)):
        return False
    head = re.split(r"[,:(]| - |\b(?:that|which|who|you|que|for|from|of|showing)\b", first.text)[0]
    says = re.search(
        r"^(?:we|i|please|usted)\b|\b(?:is|are|was|will|would|could|must|may|can|has|have)\b", head
    )
    own = stance_of(replace(first, text=head)) if head else Stance.UNKNOWN
    if line.text[-1] == "." and stance_of(first) is Stance.ASKS and first.has_verb:
        return False
    return (
        bool(head or line.text.startswith("who"))
        and not says
        and not first.supposed
        and own is Stance.UNKNOWN
    )


def _is_detail(line: Line, item: Line) -> bool:
    """Text that runs on from an item, is set in from it, or stands in a column beside it."""
    if line.mark in ("ticked", "unticked") or (line.apart and not line.mark):
        return False
    indent = line.left - item.left
    if line.mark:
        return indent > 0.9 * item.run.height
    return not line.opens or indent > (0.9 if item.mark else 1.4) * item.run.height
