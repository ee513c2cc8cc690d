"""Tells what kind of paper this is by the weight of its vocabulary."""

import re

from cases.lib.page_layout import LIST_MARK, Page
from cases.papers.reading.agency_letters import PROGRAMS
from cases.papers.reading.shutoffs import threatens_shut_off

_ENOUGH, _CLEAR_LEAD = 4, 2
_TITLE_CELLS = 14
_PERSONAL = 6

# Each kind's titles count most when they stand as a heading; each cue counts once.
_TITLES = {
    "pay_stub": r"pay ?(?:check )?(?:stub|statement|slip|advice)|(?:earnings?|wage) statement"
    r"|payroll advice"
    r"|statement of earnings|(?:talon|recibo|comprobante) de (?:pago|nomina|sueldo)",
    "notice": r"notice of (?!award|unemployment|financial|monetary)"
    r"|renewal|recertification|redetermination"
    r"|verification (?:request|checklist)"
    r"|request for (?:information|verification)|(?:interim|periodic) report|aviso de|renovacion"
    r"|(?:disconnect\w*|shut-? ?off|interview|appointment|denial|termination)"
    r" (?:notice|letter|confirm)"
    r"|over-?issuance|abawd|countable months?\b|time.limit|work (?:requirement|rules)",
    "utility_bill": r"(?:utility|electric|gas|water|energy|sewer) (?:bill|statement)"
    r"|factura de (?:luz|gas|agua|elec|ener)",
    "benefit_letter": r"benefit (?:award|verification|determination)|award (?:letter|notice)"
    r"|(?:insurance|benefits?|pension|compensation) award|(?:financial|wage) determination"
    r"|notice of award|^social security administration|veterans affairs$"
    r"|monetary (?:benefit )?determination|cost.of.living|carta de (?:verificacion de )?beneficios",
    "shelter_cost": r"(?:lease|rental) agreement|residential lease|rent receipt|mortgage statement"
    r"|recibo de (?:renta|alquiler)|contrato de (?:arrendamiento|alquiler)",
    "medical_cost": r"(?:patient|medical|hospital) (?:statement|bill)"
    r"|(?:pharmacy|prescription) receipt",
    "child_care_cost": r"(?:child|day) ?care (?:receipt|statement|invoice)",
    "identity": r"driver'?s? licen[sc]e|identification card|^passport"
    r"|(?:birth certificate|certificate of (?:live )?birth)",
    "no_income_statement": r"(?:no|zero).income (?:statement|declaration|affidavit)"
    r"|(?:statement|declaration) of (?:no|zero) income",
    "representative_designation": r"(?:designation"
    r"|appointment) of (?:an )?(?:authorized )?representative|representative designation",
    "work_hours": r"time ?sheet|(?:volunteer|work) hours (?:log|record|verification)",
    "other": r"(?:employment|wage|income) verification$|verification of employment"
    r"|assistance application|(?<!your )(?<!re: )application for (?:\w+ ){0,3}(?:assistance"
    r"|benefits)|bank statement|form w-?2|wage and tax statement",
}
_CUES = {
    "pay_stub": (
        (2, r"\bnet (?:pay|check|amount|earnings)|take.home|(?:pago|sueldo|salario) neto|neto a"),
        (
            2,
            r"\bgross (?:pay|earn|wages)|total (?:gross|earnings|pay\b)"
            r"|(?:pago|sueldo|salario|total) bruto",
        ),
        (2, r"\bytd\b|year.to.date|acumulado"),
        (2, r"pay (?:period|begin|end)|period (?:begin|start|end)|periodo de pago|week ending"),
        (2, r"\b(?:pay|check|advice|deposit) date|payday|date paid|fecha de pago"),
        (1, r"\bhours\b|\bhoras\b"),
        (1, r"withh[eo]ld|\bwages\b|\bearnings\b"),
        (1, r"\bfica\b|federal (?:income )?(?:tax|withh)|oasdi|overtime|\bregular\b"),
        (1, r"deductions|deducciones"),
    ),
    "notice": (
        (3, rf"\b(?:{'|'.join(PROGRAMS.values())})\b"),
        (2, r"\brenew|recertif|redetermin|re-?apply|apply again|renov|certification period"),
        (2, r"\bcase (?:number|no\b|name|id|#)|\bcase:|client (?:id|number|no\b)|numero de caso"),
        (1, r"(?:fair|state) hearing|audiencia"),
        (1, r"\byour application|su solicitud"),
        (1, r"\beligib|\bqualify|\bdenied|household|elegib|\bhogar"),
        (1, r"\bnotice\b|\baviso\b"),
        (1, r"interview|entrevista|proof of|comprobante"),
        (
            1,
            r"\byour? (?:\w+ ){0,2}(?:coverage|benefits|case|approved|must)"
            r"|\bsus? (?:beneficios|cobertura)",
        ),
        (1, r"(?:human|social|family|children) services|servicios sociales|\bebt\b"),
    ),
    "utility_bill": (
        (2, r"\bkwh\b|\btherms?\b|\b[cm]cf\b|meter (?:read|number|#)|gallons|medidor"),
        (2, r"service address|service (?:period|for|location)|direccion de(?:l)? servicio"),
        (2, r"(?:amount|total|balance|payment) due|please pay|you owe|total (?:a pagar|adeud)"),
        (1, r"electric|\bgas\b|\bwater\b|utilit|\bpower\b|\benergy\b|sewer"),
        (2, r"propane|(?:heating|fuel) oil|kerosene|natural gas|wastewater"),
        (1, r"late (?:fee|charge|payment)|penalty|delinquent|past due|cargo por (?:mora|atraso)"),
        (
            1,
            r"(?:water|sewer|utility|utilities|power|electric|gas|light|energy) (?:district|works"
            r"|authority|department|co\b|company|coop|co-op|association|board)",
        ),
        (1, r"\busage\b|consum(?:ption|o)\b|\breadings?\b|\bmeter\b"),
        (1, r"previous (?:balance|bill)|current charges|billing (?:period|date)|saldo anterior"),
    ),
    "benefit_letter": (
        (4, r"social security administration|veterans affairs|administracion del seguro social"),
        (
            2,
            r"unemployment|\bpension\b|supplemental security income|retirement|annuity|desempleo"
            r"|workers'? comp",
        ),
        (
            2,
            r"(?:monthly|weekly) (?:\w+ ){0,3}(?:benefit|amount|payment)"
            r"|(?:beneficio|pago) mensual|(?:receive|get|paid) \$[\d,.]+ (?:per|a|each) month",
        ),
        (
            2,
            r"(?:weekly|maximum) benefit (?:amount|rate)|benefit year|base period"
            r"|beneficio semanal",
        ),
        (1, r"\baward|entitle|claimant|beneficiary|claim number"),
    ),
    "shelter_cost": (
        (2, r"landlord|lessor|arrendador"),
        (2, r"\btenant|lessee|inquilino"),
        (2, r"monthly rent|escrow"),
    ),
    "medical_cost": (
        (2, r"\bpatient\b"),
        (2, r"\bcopay|\brx\b|date of service"),
        (1, r"amount due|you owe"),
    ),
    "child_care_cost": (
        (2, r"(?:child|day) ?care|preschool"),
        (2, r"tuition"),
        (1, r"amount (?:paid|due)"),
    ),
    "other": (
        (3, r"to whom it may concern"),
        (3, r"(?:has been|is|was) employed (?:by|with|at)"),
    ),
}
_SHUT_OFF = (
    r"(?:shut|turn|cut) off your|disconnect your|be (?:shut off|disconnected|turned off)"
    r"|service will be (?:discontinued|terminated)"
)
_METERED = (
    r"\bkwh\b|therms|\b[cm]cf\b|gallons|usage|reading|(?:billing|service) period"
    r"|bill(?:ing)? date\b"
)
_GREETING = (
    r"^(?:dear|estimad[oa]|querid[oa]|hello|hi|good morning)\b|^(?:mrs?|ms|sra?)\.? .{2,30}[,:]"
    r"|^(?:sincerely|thank you,|yours|cordialmente|atentamente|respectfully|(?:\w+ )?regards)"
)
_BUSINESS = rf"{_CUES['notice'][0][1]}|{_SHUT_OFF}"


def kind_of(pages: list[Page]) -> str | None:
    """The kind, or None when no kind is clearly ahead."""
    pages = [page for page in pages if page.words][:2]
    if not pages:
        return None
    text = "\n".join(sentence.folded for page in pages for sentence in page.sentences)
    headings = [
        sentence.folded
        for sentence in pages[0].sentences[:_TITLE_CELLS]
        if len(sentence.words) <= 9
        and not (sentence.text.endswith(".") or LIST_MARK.match(sentence.folded))
        and not re.match(r"(?:we|i) (?!need)", sentence.folded)
    ]
    scores = {
        kind: sum(weight for weight, cue in _CUES.get(kind, ()) if re.search(cue, text))
        + _title_weight(kind) * any(re.search(title, heading) for heading in headings)
        for kind, title in _TITLES.items()
    }
    # A stub or a lease may name a utility and a cut-off too.
    is_a_utilitys = max(scores, key=lambda kind: scores[kind]) in ("utility_bill", "notice")
    if (is_a_utilitys and threatens_shut_off(pages)) or any(
        re.search(
            r"(?:disconnect\w*|shut-? ?off|turn-? ?off|termination) notice|notice of disconn"
            r"|notice (?:before|of) (?:\w+ )?(?:cut|shut|turn)-? ?off|cut-?off notice"
            r"|before disconn|(?:discontinuance|termination|suspension) of (?:\w+ )?service"
            r"|aviso de (?:desconexion|corte)",
            h,
        )
        for h in headings
    ):
        return "notice"
    # A notice talks about bills, stubs and awards; those seldom name a program and a case too.
    if re.search(_CUES["notice"][0][1], "\n".join(headings)) and scores["notice"] >= 5:
        scores["notice"] += 3
    elif not re.search(_CUES["notice"][0][1], text):
        scores["notice"] -= 1
    # So does a caseworker's letter, which has neither a title nor labelled fields.
    is_titled = any(re.search(t, h) for k, t in _TITLES.items() if k != "notice" for h in headings)
    if not is_titled and re.search(_GREETING, text, re.MULTILINE) and re.search(_BUSINESS, text):
        scores["notice"] += _PERSONAL
    # A bill may threaten a shut-off too, but it also says what was used.
    if re.search(_SHUT_OFF, text) and not re.search(_METERED, text):
        scores["notice"] += _PERSONAL
    best, second = sorted(scores, key=lambda kind: -scores[kind])[:2]
    return best if scores[best] >= max(_ENOUGH, scores[second] + _CLEAR_LEAD) else None


def _title_weight(kind: str) -> int:
    # An application form uses every word that a notice does.
    return 14 if kind in ("other", "no_income_statement", "representative_designation") else 4
