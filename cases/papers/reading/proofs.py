"""The proofs that a notice asks for: ticked or listed, and not those it gives as examples."""

import re
from collections.abc import Iterator

from cases.lib.page_layout import LIST_MARK, TICKED, UNTICKED, Page, Run, Word
from cases.lib.readings import Found, Place, Reading

_KINDS = {
    "child_care_cost": r"(?:child|dependent|day) ?care|babysit|cuidado (?:de|infantil)|guarderia",
    "medical_cost": r"medical (?:bill|expense|cost|receipt)|prescription|pharmacy"
    r"|(?:gastos|facturas|recibos) medic",
    "utility_bill": r"utilit(?:y|ies)|(?:heating|electric|gas|water|energy|fuel|power|light)"
    r"(?:ity)? (?:bill|cost|statement|expense)|servicios publicos"
    r"|(?:factura|recibo)s? de (?:la )?(?:luz|gas|agua|electricidad|calefaccion|energia)",
    "shelter_cost": r"\brent\b|rental agreement|\blease\b|mortgage|shelter|housing (?:cost|expense)"
    r"|property tax|\brenta\b|alquiler|hipoteca|(?:gastos|costos) de vivienda",
    "work_hours": r"(?:work|volunteer|training) hours|hours (?:you )?(?:worked|of work)|time ?sheet"
    r"|horas (?:de trabajo|trabajadas)",
    "income": r"income|pay ?(?:check )?(?:stub|slip)|check stub|pay ?check|wages?\b|earnings"
    r"|money (?:from (?:a |your )?(?:job|work)|you (?:get|earn|make))|(?:what|how much) you earn"
    r"|profit and loss|(?:cuanto|lo que) gana|colillas?\b|sueldo"
    r"|(?:award|benefits?) letter"
    r"|tax return|ingreso|(?:talon(?:es)?|recibos?) de (?:pago|cheque|sueldo)|salario",
    "identity": r"identity|identification|(?:photo|picture|state) id\b|driver'?s? licen|passport"
    r"|identidad|identificacion|^id\b|who you are|\bid card|licencia de (?:conducir|manej)",
    "address": r"(?<!email )address|residen(?:ce|cy|cia)|where you live|domicilio|direccion"
    r"|donde (?:usted )?vive",
}
_KIND = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()))
_ASKS = re.compile(
    r"\b(?:send|provide|attach|include|submit|bring|enclose|upload|give us|show us|turn in|return"
    r"|mail|fax|need|needs|needed|required?|requested|missing|must (?:have|receive|verify)|verify"
    r"|get .{3,50} to us"
    r"|be (?:furnished|provided|submitted|sent|received|returned|attached|included)|ready"
    r"|(?:envie|entregue|adjunte|anexe|incluya|presente|traiga|proporcione|mande|muestre)(?:nos)?"
    r"|(?:envi|entreg|adjunt|present|proporcion|mand|d|mostr)ar(?:nos)?"
    r"|necesita(?:mos)?|necesari[oa]s|requerid[oa]s)\b"
)
_PAPER = re.compile(
    r"proof|verif|cop(?:y|ies)|stub|bill|receipt|lease|statement|letter|\bid\b|licen|document"
    r"|comprobante|prueba|copia|talon|recibo|factura|contrato|identifica"
)
_NOT_ASKED = re.compile(
    r"(?:not|n't|no longer) (?:need|have|required)"
    r"|(?:do not|don't) (?:send|include|attach)(?! orig)"
    r"|no need|\b(?:may|might) (?:ask|need|request|be asked|bring|have to)|\byou can (?:bring|show)"
    r"|\bwe (?:had )?(?:asked|requested)\b|(?:did not|didn't|failed to) (?:send|give|provide)"
    r"|already (?:have|received|sent|gave)|we (?:have )?received|thank you|hearing|audiencia"
    r"|^(?:some )?examples|^ejemplos|^for example|^accept(?:ed|able)"
    r"|\bno (?:necesita|tiene que|envie)"
    r"|\bpodemos pedir|^if (?!you (?:do not|don't|want|wish))|^si (?!no)|we will (?:send|mail)"
)
_EXAMPLES = re.compile(
    r"such as|for example|\be\.g|\blike\b|examples?\b|por ejemplo|\bcomo\b|because|\bporque\b"
    r"|\b(?:to|at) (?:the|this|our) address|\bto (?:prove|show)\b|showing|that shows|\("
)
_NAMES_A_PROOF = re.compile(r"(?:proof|verification|cop(?:y|ies)) of|(?:comprobante|prueba)s? de")
_NEEDED = re.compile(r"(?:still )?(?:needed|required|missing|¿?(?:necesario|requerido))\??")
_ONLY_MARKED = re.compile(r"\b(?:marked|checked|ticked|marcad[oa]s)\b")


def read_proofs(pages: list[Page], reading: Reading) -> None:
    asked: dict[str, Place] = {}
    sentences = [sentence for page in pages for sentence in page.sentences]
    offered = [s.folded for s in sentences if not re.search(r"denied|because", s.folded)]
    boxed = any(re.match(UNTICKED, text) and _KIND.search(text) for text in offered)
    ticked = any(re.match(TICKED, s.folded) and _KIND.search(s.folded) for s in sentences)
    answers = {word: needed for page in pages for word, needed in _answers(page)}
    lead: Run | None = None  # The request that the lines below are items of.
    item: Run | None = None
    for sentence in sentences:
        text = sentence.folded
        mark = LIST_MARK.match(text)
        body = text[mark.end() if mark else 0 :].strip()
        refused, asks = _NOT_ASKED.search(body), _ASKS.search(body)
        if re.fullmatch(r"(?:examples?|ejemplos)[a-z ]*", body) and lead and not item:
            continue  # The heading of a table's second column.
        answer = answers.get(sentence.words[0])
        if re.match(UNTICKED, text) or answer is False:
            item = sentence
        elif re.match(TICKED, text) or answer:
            item = sentence
            asked = _kinds(sentence, first_only=True) | asked
        elif item and _EXAMPLES.match(body) and not body.startswith("("):
            continue
        elif refused and not (mark and lead and not asks):
            lead = lead if item and sentence.left > item.left + item.height else None
        elif lead and (mark or _is_item(sentence, item, asks=bool(asks))):
            if item and _is_detail(sentence, item):
                continue
            if boxed or ticked or _ONLY_MARKED.search(lead.folded):
                if not ticked and not boxed and _KIND.search(body):
                    return _unsure(reading)
                continue
            item = sentence
            asked = _kinds(sentence, first_only=True) | asked
        elif asks or (body.endswith(":") and _PAPER.search(body)):
            kinds = _kinds(sentence, first_only=False) if _PAPER.search(body) else {}
            asked = kinds | asked
            if not kinds and _opens_list(sentence):
                lead, item = sentence, None
            elif kinds or item:
                lead = None
        elif item and len(sentence.words) > 8 and sentence.left <= item.left + item.height:
            lead = None
    if boxed and not ticked and not asked:
        return _unsure(reading)
    if not asked and (reading.notice_kind == "proofs" or any(map(_is_left_over, sentences))):
        return reading.warn("no_list", "What it asks for could not be told. Tick it in.", "proofs")
    reading.put("proofs", Found(sorted(asked), [asked[kind] for kind in sorted(asked)]))
    return None


def _answers(page: Page) -> Iterator[tuple[Word, bool]]:
    """Each row's first word, and whether it says yes in a column headed "Needed?"."""
    heading = None
    for row in page.rows:
        for cell in row[1:]:
            if _NEEDED.fullmatch(cell.folded):
                heading = cell
            elif heading and heading.overlap(cell) > 0 and cell.folded in ("yes", "si", "no"):
                yield row[0].words[0], cell.folded != "no"


def _is_left_over(sentence: Run) -> bool:
    """It names a proof in words not understood, so "asks for nothing" would be a guess."""
    text = sentence.folded
    named = _KIND.search(text) and re.search(r"proof|stubs?\b|comprobante|talones", text)
    return bool(named and not (_NOT_ASKED.search(text) or _EXAMPLES.search(text)))


def _unsure(reading: Reading) -> None:
    reading.warn("ticks_unclear", "The ticks on this list could not be read. Check them.", "proofs")


def _opens_list(sentence: Run) -> bool:
    points = (
        r"following|below|these|siguiente|\bestos\b|what (?:we|you|to|do)|items|document|proofs?\b"
    )
    return sentence.text.endswith(":") or bool(re.search(f"{points}|verification", sentence.folded))


def _is_item(sentence: Run, item: Run | None, *, asks: bool) -> bool:
    """A list's line may have no bullet, or OCR may have dropped it."""
    if (asks or len(sentence.words) >= 16) and not _NAMES_A_PROOF.match(sentence.folded):
        return False
    if item and sentence.page == item.page and sentence.top - item.bottom > 4 * item.height:
        return False
    return bool(_KIND.search(sentence.folded)) and not re.match(
        r"(?:you|we|your \w+ (?:is|will)|report|tell|usted|(?:\w+ )?address:)(?!\w)",
        sentence.folded,
    )


def _is_detail(sentence: Run, item: Run) -> bool:
    """Text set in from an item, or in a column beside it, lists the ways to meet it."""
    indent = 1.1 if LIST_MARK.match(sentence.folded) or not LIST_MARK.match(item.folded) else 3.5
    return sentence.page == item.page and sentence.left > item.left + indent * item.height


def _kinds(sentence: Run, first_only: bool) -> dict[str, Place]:
    text = sentence.folded
    # In "a lease or a bill to prove your address" the request comes last.
    purpose = re.search(r"\b(?:to (?:prove|verify)|as proof of|para (?:comprobar|probar))\b", text)
    matches = list(_KIND.finditer(text, purpose.end())) if purpose else []
    matches = matches or list(_KIND.finditer(text))
    found: dict[str, Place] = {}
    previous = None
    for match in matches:
        since = text[previous.end() : match.start()] if previous else ""
        if previous:
            # After the first, a kind counts only as a further request, not as a way to meet one.
            fresh = re.search(r"(?:\band|\by|[,;]) (?:a )?(?:proof|comprobante|prueba)", since)
            so_far = text[matches[0].end() : match.start()]
            offered = _EXAMPLES.search(so_far) or (first_only and re.search(r":| - ", so_far))
            choice = re.search(r"\b(?:or|o)\b", since) or (
                "and" not in since and re.match(r"[^.;]{0,25}, (?:or|o) ", text[match.end() :])
            )
            if not fresh and (offered or choice or not re.search(r"\band\b|\by\b|[,;]", since)):
                continue
        elif re.search(
            r"\b(?:to|at) (?:the|this|our) $|(?:a|en) (?:la|esta) $", text[: match.start()]
        ):
            continue
        found.setdefault(str(match.lastgroup), Place.of(sentence.part(*match.span())))
        previous = match
    return found
