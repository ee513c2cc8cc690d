"""An agency's notice: its program, its purpose, its dates and what it asks for."""

import re
from collections import Counter
from datetime import date

from cases.lib.page_layout import TICKED, UNTICKED, Page, Run
from cases.lib.readings import Found, Place, Reading
from cases.papers.reading.bills import letter_date
from cases.papers.reading.letter_dates import read_dates
from cases.papers.reading.proofs import read_proofs

PROGRAMS = {
    "snap": r"snap|supplemental nutrition|food (?:assistance|stamps?|benefits|supplement)|calfresh"
    r"|foodshare|basic food|3squaresvt|nutrition assistance|food and nutrition services"
    r"|(?:cupones|estampillas) (?:de|para) (?:alimentos|comida)"
    r"|asistencia (?:alimentaria|nutricional)",
    "medicaid": r"medicaid|medi-cal|medical assistance|masshealth|tenncare|apple health|ahcccs"
    r"|badgercare|soonercare|husky health|mainecare|kancare|mo healthnet|nj familycare|med-quest"
    r"|oregon health plan|health first colorado|healthy (?:michigan|indiana) plan"
    r"|hoosier healthwise|healthy louisiana|minnesota health care programs"
    r"|healthy connections|cardinal care|turquoise care|asistencia medica",
    "liheap": r"(?:li)?heap|lieap|leap|ceap|(?:energy|heating|fuel) assistance|pipp"
    r"|meap|wheap|home heating credit"
    r"|asistencia (?:de|para|con la) energia|asistencia energetica",
}
_PROGRAM = re.compile("|".join(rf"\b(?P<{name}>{words})\b" for name, words in PROGRAMS.items()))
_ASIDE = re.compile(
    r"(?:can|may|might) (?:also |still )?(?:apply|qualify|be eligible|be able)"
    r"|not (?:affect|change)"
    r"|other (?:benefits|programs)\b.*(?:such as|like)|puede (?:solicitar|calificar)|no afecta|usda"
)
# In order: a notice that fits two is the first of them.
_PURPOSES = {
    "shutoff": r"(?:disconnect\w*|shut-? ?off|termination of service) notice"
    r"|notice of (?:disconnect|shut)"
    r"|service (?:will|may) be (?:disconnected|shut off)|aviso de (?:desconexion|corte)",
    "missed_interview": r"missed (?:\w+ ){0,3}(?:interview|appointment)|entrevista perdida"
    r"|did not (?:keep|attend|complete) (?:\w+ ){1,3}(?:interview|appointment)"
    r"|(?:falto a|no asistio a|perdio) (?:su|la) (?:entrevista|cita)",
    "interim": r"(?:interim|periodic|semi-?annual|six-? ?month|mid-? ?certification) (?:report"
    r"|contact|review)"
    r"|\bsar ?7\b|(?:informe|reporte) (?:provisional|intermedio|periodico|semestral)",
    "work": r"work (?:requirement|rules)|abawd|community engagement"
    r"|(?:requisitos?|reglas) de trabajo",
    "denial": r"notice of (?:denial|termination|discontinuance|closure)"
    r"|(?:denial|termination|closure) notice"
    r"|(?<!office )(?<!offices )(?<!we )(?:is|are|was|been|have) (?:denied|closed|terminated"
    r"|discontinued)|\bwe (?:have )?(?:denied|closed|ended|stopped) your"
    r"|\byour (?:\w+ ){1,2}(?:has |have )?(?:ended|stopped)\b"
    r"|your \w+(?: \w+)? (?:is|are) ending"
    r"|(?:are|is) (?:not|no longer) eligible|\b(?:de)?negad[oa]|denegacion|aviso de terminacion",
    "approval": r"(?:is|are|was|been|have|we) (?:approved|renewed)|approval|aprobad[oa]|aprobacion",
    "proofs": r"verification (?:request|checklist)"
    r"|request for (?:\w+ )?(?:verification|information|proof)"
    r"|(?:information|proof|documents?|verifications?) (?:is )?(?:request|needed|required)"
    r"|need (?:more information|proof|the following)"
    r"|solicitud de (?:verificacion|informacion|comprobantes)"
    r"|necesitamos (?:mas informacion|comprobantes)",
    "renewal": r"renew|recertif|redetermin|expiration|re-?apply|apply again|renov|renuev"
    r"|vencimiento|eligibility review|re-?verify",
    "interview": r"interview|appointment|entrevista",
}
_TIME_TO_RENEW = re.compile(r"time to (?:renew|recertify|re-?apply)|hora de renovar")
_INTERVIEW_TITLE = re.compile(r"(?:your )?(?:\w+ )?(?:recertification|renewal) interview")
_HYPOTHETICAL = re.compile(r"\b(?:if|unless|may|once|when|until|si)\b(?! \d)")
_CASE_NUMBER = re.compile(
    r"\b(?:(?:case|client|member|recipient|medicaid|household|edg|ag|record|agency)"
    r"(?: ?(?:number|num|no\.?|id|#))*|(?:numero|num\.?|no\.?) del? (?:caso|cliente)"
    r"|caso(?: n\.?o| num(?:ero|\.)?)?)(?![a-z])[ :#]*"
)
_IDENTIFIER = re.compile(r"(?=[a-z/-]*\d)[a-z\d][a-z\d/-]{3,22}[a-z\d](?![a-z\d])")


def read_notice(pages: list[Page], reading: Reading) -> None:
    sentences = [sentence for page in pages for sentence in page.sentences]
    reading.notice_kind = _purpose(sentences)
    if reading.notice_kind != "shutoff":
        reading.put("program", _program(sentences, reading))
    issued = next(filter(None, map(letter_date, pages[:2])), None)
    reading.put("notice_date", issued)
    read_dates(pages, date.fromisoformat(str(issued.value)) if issued else None, reading)
    read_proofs(pages, reading)
    if not reading.notice_kind and reading.plain().get("proofs"):
        reading.notice_kind = "proofs"


def _program(sentences: list[Run], reading: Reading) -> Found | None:
    scores: Counter[str] = Counter()
    places: dict[str, Place] = {}
    for sentence in sentences:
        text = sentence.folded
        for match in [] if _ASIDE.search(text) else _PROGRAM.finditer(text):
            before = text[: match.start()]
            boxes = list(re.finditer(rf"(?<!\w)(?:({TICKED})|{UNTICKED})", before))
            if boxes and not boxes[-1][1]:
                continue
            own = re.search(r"\b(?:your|su|sus|program:?|programa:?) (?:\w+ ){0,4}$", before)
            name = str(match.lastgroup)
            scores[name] += 6 if boxes else 3 if own else 1
            places.setdefault(name, Place.of(sentence.part(*match.span())))
    ranked = scores.most_common(2)
    if len(ranked) == 2 and ranked[0][1] < 3 * ranked[1][1]:
        reading.warn(
            "several_programs",
            "It names more than one program. Confirm it once for each.",
            "program",
        )
        return None
    return Found(ranked[0][0], [places[ranked[0][0]]]) if ranked else None


def _purpose(sentences: list[Run]) -> str | None:
    stated = [
        s.folded
        for s in sentences
        if not (_HYPOTHETICAL.search(s.folded) or re.match(UNTICKED, s.folded))
    ]
    titles = [text for text in stated[:14] if len(text.split()) <= 10 and not text.endswith(".")]
    titles = [text for text in titles if not re.search(r"\d\d", text) or "notice" in text]
    if any(map(_INTERVIEW_TITLE.fullmatch, titles)):
        return "interview"
    # A renewal letter also says what was approved, and what will be closed.
    in_passing = ("approval", "denial") if any(map(_TIME_TO_RENEW.search, stated)) else ()
    for texts in (titles, stated):
        for purpose, pattern in _PURPOSES.items():
            if texts is stated and purpose in in_passing:
                continue
            if any(re.search(pattern, text) for text in texts):
                return purpose
    return None


def case_numbers(pages: list[Page]) -> list[str]:
    """Identifiers after, beside or under a label such as "Case number"."""
    found = []
    for page in pages:
        for index, row in enumerate(page.rows):
            for position, cell in enumerate(row):
                for label in _CASE_NUMBER.finditer(cell.folded):
                    spots = [(cell, label.end())]
                    if label.end() == len(cell.folded) and len(cell.words) < 5:
                        below = [c for r in page.rows[index + 1 : index + 2] for c in r]
                        near = row[position + 1 : position + 2] + [
                            c for c in below if c.overlap(cell) > 0
                        ]
                        spots = [(other, 0) for other in near]
                    found += [number for spot in spots if (number := _identifier(*spot))][:1]
    return list(dict.fromkeys(found))


def _identifier(cell: Run, start: int) -> str | None:
    match = _IDENTIFIER.match(cell.folded, start)
    if not match or re.fullmatch(r"\d+[/-]\d\d?[/-]\d{1,4}|(?:1-)?\d{3}-\d{3}-\d{4}", match[0]):
        return None
    return cell.text[start : match.end()].upper()
