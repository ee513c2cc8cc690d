"""An agency's notice: its program, its purpose, its dates and what it asks for."""

import re
from collections import Counter
from datetime import date

from cases.lib.page_layout import TICKED, UNTICKED, Page, Run
from cases.lib.readings import Found, Place, Reading
from cases.papers.reading.approvals import read_approval
from cases.papers.reading.issue_date import issue_date
from cases.papers.reading.letter_dates import read_dates
from cases.papers.reading.letter_text import as_one_page, lines
from cases.papers.reading.overpayments import amount_owed
from cases.papers.reading.proofs import read_proofs
from cases.papers.reading.purpose_shapes import Shape
from cases.papers.reading.purposes import purpose_of
from cases.papers.reading.shutoffs import threatens_shut_off
from cases.papers.reading.time_limits import NAMED, USED, read_time_limit

PROGRAMS = {
    "snap": r"snap|supplemental nutrition|food (?:assistance|stamps?|benefits|supplement)|calfresh"
    r"|foodshare|basic food|alimentos basicos|3squaresvt|nutrition assistance"
    r"|food and nutrition services|(?:cupones|estampillas|asistencia|beneficios) (?:de"
    r"|para) (?:alimentos|comida)|asistencia (?:alimentaria|nutricional)",
    "medicaid": r"medicaid|medi-cal|medical assistance|masshealth|tenncare|apple health|ahcccs"
    r"|badgercare|soonercare|husky health|mainecare|kancare|mo healthnet|nj familycare|med-quest"
    r"|oregon health plan|health first colorado|healthy (?:michigan|indiana) plan"
    r"|hoosier healthwise|healthy louisiana|minnesota health care programs|healthy connections"
    r"|denali ?care|granite advantage|arhome|arkids|peachcare|all kids|dr\. dynasaur"
    r"|green mountain care|rite care|heritage health|centennial care|cardinal care|turquoise care"
    r"|asistencia medica",
    "liheap": r"(?:li)?heap|lieap|leap|ceap|(?:energy|heating|fuel|cooling) assistance|pipp|meap"
    r"|wheap|home heating credit|(?:asistencia|ayuda) (?:de|para|con la|para la) (?:energia"
    r"|calefaccion)|asistencia energetica",
}
_PROGRAM = re.compile("|".join(rf"\b(?P<{name}>{words})\b" for name, words in PROGRAMS.items()))
_ASIDE = re.compile(
    r"(?:can|may|might) (?:also |still )?(?:apply|qualify|be eligible|be able)"
    r"|not (?:affect|change)"
    r"|other (?:benefits|programs)\b.*(?:such as|like)|puede (?:solicitar|calificar)|no afecta|usda"
)
_WORK_RULE = re.compile(
    rf"(?P<medicaid>community engagement|participacion comunitaria)|(?P<snap>{NAMED}|{USED})"
)
CASE_LABEL = re.compile(
    r"\b(?:(?:case|client|member|recipient|medicaid|household|edg|ag|record|agency)"
    r"(?: ?(?:number|num|no\.?|id|#))*|(?:numero|num\.?|no\.?) del? (?:caso|cliente)"
    r"|caso(?: n\.?o| num(?:ero|\.)?)?)(?![a-z])[ :#]*"
)
_IDENTIFIER = re.compile(r"(?=[a-z/-]*\d)[a-z\d][a-z\d/-]{3,22}[a-z\d](?![a-z\d])")


def read_notice(pages: list[Page], reading: Reading) -> None:
    page = as_one_page(pages)
    sentences = page.sentences
    issued = issue_date(pages)
    day = date.fromisoformat(str(issued.value)) if issued else None
    # The dates help to tell the purpose, which then settles what they mean.
    draft = Reading()
    draft.put("notice_date", issued)
    read_dates([page], day, draft)
    reading.notice_kind = purpose_of(lines(page), Shape.of(draft, day), threatens_shut_off([page]))
    named = _programs(sentences)
    if reading.notice_kind == "work" and _is_about_snap(named, sentences):
        reading.notice_kind = "time_limit"
        named = [program for program in named if program[0].value == "snap"]
    if reading.notice_kind == "shutoff":
        reading.put("program", _energy_assistance(sentences))
    else:
        reading.put("program", _program(named, reading))
    reading.put("notice_date", issued)
    read_dates([page], day, reading)
    read_proofs([page], reading)
    values = reading.plain()
    if not reading.notice_kind and "interview_date" in values:
        reading.notice_kind = "interview"
    elif not reading.notice_kind and (values.get("proofs") or values.get("likely_proofs")):
        reading.notice_kind = "proofs"
    if reading.notice_kind == "time_limit":
        read_time_limit([page], reading)
    elif reading.notice_kind == "overpayment":
        reading.put("amount", amount_owed([page]))
    elif reading.notice_kind == "approval":
        read_approval(page, reading)


def _is_about_snap(named: list[tuple[Found, int]], sentences: list[Run]) -> bool:
    """Each program's work letter may speak of the other's rule."""
    rules = (match for sentence in sentences if (match := _WORK_RULE.search(sentence.folded)))
    first, programs = next(rules, None), [program.value for program, _ in named]
    if first and first["medicaid"] and programs != ["snap"]:
        return False
    if first and first["snap"] and "snap" in programs:
        return True
    return programs[:1] == ["snap"] or bool(first and "abawd" in first[0] and not programs)


def _energy_assistance(sentences: list[Run]) -> Found | None:
    """A utility names it only as help to be had, yet no other program bears on a shut-off."""
    for sentence in sentences:
        if match := re.search(rf"\b(?:{PROGRAMS['liheap']})\b", sentence.folded):
            return Found("liheap", [Place.of(sentence.part(*match.span()))])
    return None


def _programs(sentences: list[Run]) -> list[tuple[Found, int]]:
    """Those that it names, each with its weight, the heaviest first."""
    scores: Counter[str] = Counter()
    places: dict[str, Place] = {}
    naming = [sentence for sentence in sentences if _PROGRAM.search(sentence.folded)]
    # "You may also qualify for SNAP" counts only in a letter that names nothing else.
    for sentence in [x for x in naming if not _ASIDE.search(x.folded)] or naming[:1]:
        text = sentence.folded
        for match in _PROGRAM.finditer(text):
            before = text[: match.start()]
            boxes = list(re.finditer(rf"(?<!\w)(?:({TICKED})|{UNTICKED})", before))
            if boxes and not boxes[-1][1]:
                continue
            own = re.search(r"\b(?:your|su|sus|program:?|programa:?) (?:\w+ ){0,4}$", before)
            name = str(match.lastgroup)
            scores[name] += 6 if boxes else 3 if own else 1
            places.setdefault(name, Place.of(sentence.part(*match.span())))
    return [(Found(name, [places[name]]), score) for name, score in scores.most_common()]


def _program(ranked: list[tuple[Found, int]], reading: Reading) -> Found | None:
    if len(ranked) > 1 and ranked[0][1] < 3 * ranked[1][1]:
        reading.warn(
            "several_programs",
            "It names more than one program. Confirm it once for each.",
            "program",
        )
        return None
    return ranked[0][0] if ranked else None


def case_numbers(pages: list[Page]) -> list[str]:
    """Identifiers after, beside or under a label such as "Case number"."""
    found = []
    for page in pages:
        for index, row in enumerate(page.rows):
            for position, cell in enumerate(row):
                for label in CASE_LABEL.finditer(cell.folded):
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
