"""The things that a request names: each a proof, something else, or not to be told."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from cases.lib.page_layout import Run

OTHER, UNCLEAR = "other", "unclear"

_PAYS = r"(?:pa(?:y|ys|id|ying)|owes?|send|expenses?|costs?|obligation|order(?:ed)?|pag\w+)"
_SUPPORT = r"(?:(?:child|spousal|court.ordered) support|manutencion|pension alimenti\w+)"
_COMES_IN = (
    r"receiv|recib|\bget|to you|comes? in|(?:pays?|sends?) you\b|\b(?:ex\S*|father|mother) pays"
)
_RENT_IN = (
    r"\brent (?:(?:that )?you (?:collect|receive|get)|received|collected|from (?:a |your )?(?:board"
    r"|room|tenant|lodger)|(?:\w+ ){1,3}(?:pays?|paid) (?:to )?you\b)"
)
_UTILITY = (
    r"(?:heat(?:ing)?|electric(?:al|ity)?|gas|water|sewer|energy|fuel|power|light|oil|propane"
    r"|cooling|(?:tele)?phone|trash)"
)
# As in "housing and heating costs". The words after it are looked at and left for the next proof.
_SHARED_COST = r"(?=(?:,|/| and| or| &)[\w ,/]{1,40}? (?:costs?|expenses?|bills?)\b)"
# Where two fit the same words, the first is meant.
_KINDS = {
    "child_support_paid": rf"{_SUPPORT}(?![^,;.]{{0,30}}(?:{_COMES_IN}|income))"
    rf"[^,;.]{{0,30}}\b{_PAYS}\b|\b(?:pa(?:y|ys|id|ying)"
    rf"|pag\w+) (?:\w+ ){{0,3}}{_SUPPORT}|support (?:order|payments?|paid|you (?:have )?pa(?:y"
    r"|id))|pay support|(?:court )?order (?:for|of) (?:child )?support"
    r"|(?:obligated|court.ordered) (?:child )?support(?!.*receiv)",
    "child_care_cost": r"(?:child|dependent|day|after.school)[ -]?care|baby.?sitt|\bsitter|nanny"
    r"|nursery|head start|(?<!health )\w+'s care\b|preschool|after.school|day camp"
    r"|(?:watch(?:es|ing)?|look(?:s|ing)? after|car(?:es|ing) for) (?:the|your) (?:\w+ )?(?:kids"
    r"|children|child|son|daughter|baby|twins|boys|girls)|cuidado (?:de|infantil)|guarderia|ninera"
    r"|\bcuida a",
    "medical_cost": r"(?:medical|doctor|doctors'?|doctor's|dental|dentist's|hospital|clinic"
    r"|health ?care)(?: \w+)? (?:bill|expense|cost|receipt|deduction)|prescription|pharmacy"
    rf"|medical{_SHARED_COST}"
    r"|drug ?store|medicines?\b|medications?\b|co-?pays?\b|out.of.pocket|hearing aid|oxygen"
    r"|dialysis|(?:medicare|health insurance|medigap|supplement\w*)(?: \w+){0,2} premium"
    r"|(?:bills?|receipts?) (?:from|for) (?:\w+ ){0,2}(?:hospital|doctor|dentist|clinic)"
    r"|(?:gastos|facturas|recibos|cuentas) (?:de )?medic|farmacia|medicamentos|recetas",
    "utility_bill": rf"utilit(?:y|ies)|\b{_UTILITY}(?: company| co-?op| delivery| source| service"
    r"| supplier| dealer)? (?:bill|cost|statement|expense|account|invoice|receipt|ticket|slip"
    r"|vendor)|(?:bill|statement|invoice|receipt|ticket)s? (?:from"
    rf"|for) (?:\w+ ){{0,3}}{_UTILITY}\b|(?:recent|current|latest|your) {_UTILITY} *$"
    rf"|\b{_UTILITY}{_SHARED_COST}"
    r"|(?:heating|cooling) or (?:cooling|heating)|delivery (?:ticket|slip)|servicios publicos"
    r"|(?:factura|recibo|cuenta|gasto|costo)s? (?:\w+ ){0,2}del? (?:la )?(?:luz|gas|agua"
    r"|electricidad|calefaccion|energia|servicios)",
    "shelter_cost": rf"(?!{_RENT_IN})\brent\b|^housing$|for housing"
    rf"|housing{_SHARED_COST}|pago de (?:la |su )?vivienda"
    r"|(?:pay|paid|payments?) (?:to )?(?:your|the) landlord|rental (?:agreement|receipt|contract)"
    r"|\blease\b(?! (?:ends|runs|began|begins|starts))|mortgage"
    r"|(?<!the )(?<!\ba )shelter|shelter (?:cost|expense|deduction)"
    r"|housing (?:cost|expense|payment)|(?:property|real estate|school|land) tax"
    r"|home ?owner'?s'? insurance|house (?:payment|note)|\brenta\b|alquiler|arrendamiento|hipoteca"
    r"|(?:gasto|costo)s? de (?:la )?vivienda",
    "work_hours": r"(?:work|volunteer|training|participation|service|activity|program) hours"
    r"|hours (?:that )?(?:\w+ ){0,2}(?:work|volunteer|spent|put in)|hours of (?:work|\w+ing)"
    r"|(?:your|his|her|those|these|the|of|80|eighty|20|weekly|monthly|scheduled) hours"
    r"|time ?(?:sheet|card)"
    r"|(?:work|volunteer) (?:activit|log|schedule)|volunteer work|activity (?:report|log|sheet)"
    r"|qualifying activit|(?:your|of) participation|community (?:service|engagement)"
    r"|attendance (?:sheet|record|log|form)|participation (?:form|record|report)"
    r"|horas (?:de trabajo|trabaja\w*|que)|(?:sus|las) horas",
    "income": r"(?<!low.)income|pay.?(?:check )?(?:stub|slip|statement|record)|check.?stub"
    r"|\bstubs\b|(?:last|latest|final|recent|first) (?:stub|check)\b|\bpay from\b"
    r"|(?:of|final|last|monthly|weekly) pay\b"
    rf"|{_RENT_IN}"
    r"|(?:receive|collect)\w* in rent|rental income|pay ?check|wages?\b|earnings|gross pay"
    r"|money (?:coming|that comes) in|\bpaid (?:you|him|her)\b"
    r"|\b(?:your|his|her) pay\b|payroll|salary|\bdinero|money (?:from|received|(?:\w+ ){1,3}(?:get"
    r"|gets|got|earn|make|receive|gives? you))|(?:what|how much|everything) (?:\w+ ){1,2}(?:earn"
    r"|make|made|(?:is|are|was|were) paid|paid you)|profit.(?:and|&).loss|self.employ"
    r"|(?:award|benefits?)(?: verification)? (?:letter|notice)|(?:tax|federal) return"
    r"|schedule [cf]\b|\bw-?2\b|\b1099\b|pension|annuity|unemployment|workers'? comp|\bssd?i\b"
    r"|gross (?:monthly )?(?:amount|benefit)|\btips\b|commissions|royalt|survivor|alimony"
    r"|your sales|business (?:records|ledger|receipts|earn)|\bearned\b|railroad retirement"
    r"|contributions?|stipend|(?:social security|retirement|disability|\bva|veterans'?(?: affairs)?"
    r"|\bssa) (?:cola|notice|award|letter|benefit|amount|check|statement|payment)"
    rf"|{_SUPPORT}[^,;.]{{0,30}}(?:{_COMES_IN})|(?:letter|statement"
    r"|note) from (?:\w+ ){0,2}(?:employer|social security)|employer(?:'s)? (?:statement|letter"
    r"|verification|(?:to )?(?:complete|fill))|(?:of|your) employment|employment verif|(?:cuanto"
    r"|lo que) gan[ao]|colillas?\b"
    r"|sueldo|ingreso|talon(?:es)?\b|salario|desempleo|(?:recibo|comprobante)s? de (?:pago|cheque"
    r"|nomina)|declaracion de impuestos|carta (?:\w+ ){0,3}(?:empleador|patron|seguro social"
    r"|beneficios)",
    "identity": r"identity|identification(?! number)|\bi\.?d\b(?= cards?| for)|(?:^|\b(?:photo"
    r"|picture|state|your|his|her|an|valid|issued|of|or|and|tribal|current) )i\.?d\b(?! ?(?:number"
    r"|no\b|#|:|[a-z]*\d|del? ))|driver'?s?'? licen|your license|passport|who you are|identidad"
    r"|identificacion(?! del? (?:la )?(?:cuenta|caso|cliente|solicitud|aviso|miembro))"
    r"|licencia de (?:conducir|manej)|pasaporte|quien es",
    "address": r"(?<!mail )(?<!service )(?<!name and )(?<!name, )(?<!to the )(?<!at the )"
    r"(?<!to this )(?<!\bour )(?<!er's )(?<!lord's )address(?!ed"
    r"| (?:above|below|on th|shown|listed|at))|residen(?:ce|cy|cia)"
    r"|\b(?:where|that) you(?: \w+|'re)? (?:live|living)|you (?:now )?live (?:in|at)|your home is"
    r"|piece of mail|^mail (?:with|showing|addressed)|domicilio|(?<!a la )(?<!a esta )direccion"
    r"|(?:donde|que) (?:usted )?vive",
}
_KIND = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()))
_SOMETHING_ELSE = re.compile(
    r"\bbank|checking|savings|credit union|account statement|assets?\b|resources?\b|vehicle"
    r"|(?:car|truck) (?:title|registration)|social security (?:card|number)|\bssns?\b|citizen"
    r"|immigra|alien|green card|permanent resident|insurance|medicare card|burial|funeral|\btrust\b"
    r"|pregnan|school|enrollment|student|financial aid|marriage|divorce|custody|death|guardian"
    r"|birth certificate|acta de nacimiento|college|class schedule|consent|release|registration"
    r"|\bage\b|relationship|household (?:composition|members|size)|who lives|disabilit|exempt"
    r"|(?:doctor|physician|medical)(?:'s)? (?:note|statement|form|record|certif)|good cause"
    r"|from (?:a|your) (?:doctor|physician)|retirement account|\bira\b|401|stocks|\bdeed\b"
    r"|(?:shut.?off|disconnect\w*) notice|power of attorney|bancari|\bbanco|ahorros|ciudadan|migra"
    r"|(?:tarjeta|numero)s? del? seguro|embarazo|escuela|escolar|vehiculo|seguro (?:medico|de)"
)
_EITHER_WAY = re.compile(
    rf"{_SUPPORT}|landlord|arrendador|(?:supervisor|provider) (?:to )?(?:sign|complete|fill)"
    r"|same (?:goes|with|for)"
)
PAPER = re.compile(
    r"\b(?:proofs?|verifications?|cop(?:y|ies)|bills?|receipts?|lease|statements?|letters?|i\.?d"
    r"|licen[sc]e|passport|identification|document(?:s|ation)?|papers?|paperwork|records?|notes?"
    r"|print.?outs?|something|evidence|ledger|log|invoices?|certificates?|(?:activity|attendance"
    r"|employment|wage|participation) (?:report|form|sheet)|settlement|1099s?|schedule|horario"
    r"|affidavit|declaration|ticket|history|photo|(?:tax|federal) return|tickets|w-?2|agreement"
    r"|notice|piece of mail|order|comprobantes?|pruebas?|copias?|recibos?|facturas?|contrato"
    r"|identificacion|licencia|cartas?|nota|constancia|documentos?|colillas?|talon(?:es)?)\b"
    r"|stubs?\b|slips?\b|time ?(?:sheet|card)|pay ?checks|\bverify\b|\bprove\b"
)
# A paper that is described, as "a note from Ms. Ortiz" is and "the enclosed letter" is not.
_DESCRIBED = re.compile(
    r"(?:proof|verification|cop(?:y|ies)|receipts?|statements?|letter|records?|note|print.?out"
    r"|history|something|evidence|bills?|invoices?|comprobantes?|pruebas?|copias?|recibos?|carta"
    r"|nota|constancia) (?:of|from|showing|saying|that (?:shows?|says?)|for|del?|que (?:muestr"
    r"|indi[cq]|dig|dic)\w+)(?= \w)(?! (?:\w+ ){0,2}(?:you (?:to|by|before|in)|you\W*$|anything"
    r"|th(?:is|ese|em|ose)|items?|things?|documents?|papers?|forms?|following|each|everything"
    r"|proofs?"
    r"|changes?|records|pages?|notice|us|est[aeo]s?|siguientes?|documentos|cambios?|payments?\W*$"
    r"|formulario|informa\w+|answers?)\b)|(?<!for )(?<!get )\b(?:your|the|a|his"
    r"|her) (?:\w+ ){0,3}(?:bills?|receipts?|statements?|invoices?|ledger)\b"
    r"|\b(?:some|any)thing (?:with|in writing)|\b(?:how much|what) (?:\w+ ){1,3}(?:pay|paid|spend"
    r"|charge|cost|receive)"
    r"|\b(?:another|an? (?:new|clear\w*|better|fresh|current)) (?:one|copy|photo)|otra copia"
)
# Whatever else a request's verb takes as its object may be a proof in words that are not known.
_OBJECT = re.compile(
    r"\b(?:send|bring|attach|enclose|include|provide|submit|upload|(?:i|we)(?: \w+)? need|get me"
    r"|put in|(?:turn|hand) in|drop off|tuck in|mail|fax|forward|furnish|supply|(?:give"
    r"|show)(?= me| us)"
    r"|entregue|presente|incluya|anexe|envie|mande|traiga|adjunte|necesito|necesitamos)(?:me|nos"
    r"| me| us| in| along)? "
    r"(?P<what>(?:your|his|her|the|an?(?! la| little)|sus?|el|la|los|las|una?|last|this \w+'s) "
    r"(?:(?! (?:by|before|so|to|at|with|antes|para) )[^.:]){3,40})"
)
_NO_PROOF = re.compile(
    r"\b(?:forms?|application|report|packet|pages?|sheet|sign\w*|online|mail|fax|phone|person|app"
    r"|portal|call|visit|interview|letter|notice|number|questions?|upload|drop|renewal|review|help"
    r"|recert\w+|redeter\w+|agreement|payment|money order|answers?|response|reply|request|name"
    r"|date|items?|things?|documents?|papers?|proofs?|verifications?|information|following|rest"
    r"|originals?|front|nothing|none|snap|medicaid|assistance|picture|photo|card|cards|interprete"
    r"|cop(?:y|ies)|friend|lawyer|interpreter|someone|envelope|summary|list|checklist|changes?"
    r"|facts|formulario|solicitud|correo|firm\w+|linea|entrevista|documentos?|comprobantes|pruebas"
    r"|hoja|paquete|informa\w+|informe|reporte|carta|aviso|siguiente\w*|acuerdo|renovacion|papeles"
    r"|copias)\b|^\W*(?:yes|no|si)\b|\?|^(?:other|otro)?[\W_\d]*$|\bsee (?:\w+ )?(?:below"
    r"|comments?)"
)
_EXAMPLES = re.compile(
    r"such as|for (?:example|instance)|\be\.g\b|(?<!would )(?<!'d )\blike\b|\bexamples?\b"
    r"|, (?:say|whether|either)\b|por ejemplo|(?<!asi )\bcomo\b|ya sea"
    r"|(?P<dash>:| -+ |(?<=\w)--?(?= )|(?<=\w)--)"
)
_LEFT_OUT = re.compile(
    r"(?:\b(?:not|instead of|rather than|other than|except|en (?:vez|lugar) de))\b[^,;]*"
)
_AND = r"\b(?:and|along with|together with|as well as|plus|y|e|junto con|ademas de|asi como)\b| & "
_OR = re.compile(r"\b(?:or|o|u)\b")
_A_NEW_PROOF = r" (?:also )?(?:an? |some |un |una )?(?:proof|verif|something|comprobante|prueba)"
_DETAILS = re.compile(
    r"\b(?:show(?:s|ing)|including|giving|listing|stating|saying|with (?:\w+ ){0,2}(?:name|date"
    r"|amount)|que (?:muestre|diga|indique)n?)\b"
)
_GOES_ON = re.compile(r"\W*(?:with|including|showing|signed|dated|in|from|con|incluyendo)\b")
_PURPOSE = re.compile(
    r"\b(?:to (?:prove|verify|show|confirm)|as proof|para (?:comprobar|probar|verificar))\b"
)


@dataclass(frozen=True)
class Item:
    kind: str  # A proof, OTHER or UNCLEAR.
    words: Run
    start: int
    is_paper: bool = True  # "Your lease" is, and "your rent" is only a subject.
    is_sure: bool = True  # "A lease or a gas bill" may be wanted for either, or for the address.

    def surely(self) -> "Item":
        return replace(self, is_paper=True, is_sure=True)


def items(run: Run, start: int = 0, end: int | None = None, is_listed: bool = False) -> list[Item]:
    """What these words name, less their examples. A list's item needs no word such as "proof"."""
    return [
        Item(kind, run.part(start + first, start + last), start + first, is_paper, is_sure)
        for kind, first, last, is_paper, is_sure in _spans(run.folded[start:end], is_listed)
    ]


def may_be_a_proof(text: str) -> bool:
    return not _NO_PROOF.search(text)


@lru_cache(maxsize=1024)
def _spans(text: str, is_listed: bool) -> list[tuple[str, int, int, bool, bool]]:
    found: list[tuple[str, int, int, bool, bool]] = []
    has_paper, in_details = is_listed, False
    for start, end in _parts(plain := _without_asides(text)):
        part = plain[start:end]
        is_paper, goes_on = bool(PAPER.search(part)), bool(found and _GOES_ON.match(part))
        has_paper = has_paper or is_paper
        named: list[tuple[str, int, int]] = []
        is_sure = True
        if is_paper or not (in_details or goes_on):
            named, is_sure = _named(part, plain[end:])
            is_sure = is_sure and not goes_on
        found += [
            (kind, start + first, start + last, has_paper or kind == UNCLEAR, is_sure)
            for kind, first, last in named
            if not (goes_on and kind == UNCLEAR)
        ]
        in_details = bool(_DETAILS.search(part)) or (in_details and not is_paper)
    return found


def _named(part: str, rest: str) -> tuple[list[tuple[str, int, int]], bool]:
    """What one part of a list names, and whether it is plain which of them is meant."""
    # What follows the part may settle it, as "costs" does in "housing and heating costs".
    matches = [*_KIND.finditer(part)] or [
        match for match in _KIND.finditer(part + rest) if match.end() <= len(part)
    ]
    kinds = [(str(match.lastgroup), *match.span()) for match in matches]
    if not kinds:
        return _not_a_known_proof(part), True
    # In "a lease or a bill to prove your address" the request comes last.
    if purpose := _PURPOSE.search(part) or _DETAILS.search(part) or re.search(" with ", part):
        meant = _KINDS if purpose.re is _PURPOSE else ("address", "work_hours")
        last = [named for named in kinds if named[1] >= purpose.end() and named[0] in meant]
        is_of_heat = re.search(r"(?:heating|fuel|energy) bill", part[: purpose.start()])
        if last and not (is_of_heat or re.search(r"account|amount|gross", part[purpose.end() :])):
            return last[:1], True
    kind, start, end = first = kinds[0]
    rivals = [other for other in kinds if other[0] != kind and _OR.search(part, end, other[1])]
    if rivals and not re.search(r"(?:proof|verification) of (?:\w+ ){0,3}$", part[:start]):
        return [first, *rivals], False
    named = [first, *(x for x in kinds if re.search(r"(?:/| with \w* ?)$", part[: x[1]]))]
    # In "ask payroll for your time cards" the first is not the one that is meant.
    others = [x for x in kinds if x[0] not in {y[0] for y in named}]
    if not rivals and (others := [x for x in others if x[0] != "address" or not purpose]):
        return named + others, False
    return named, True


def _not_a_known_proof(part: str) -> list[tuple[str, int, int]]:
    if match := _SOMETHING_ELSE.search(part):
        return [(OTHER, *match.span())]
    if match := _EITHER_WAY.search(part) or _DESCRIBED.search(part):
        return [(UNCLEAR, *match.span())]
    if (match := _OBJECT.search(part)) and may_be_a_proof(match["what"]):
        return [(UNCLEAR, *match.span("what"))]
    return []


def _parts(text: str) -> Iterator[tuple[int, int]]:
    """Commas part a list, unless it ends in "or" and so offers a choice."""
    start = 0
    for joint in re.finditer(rf"(?<!profit )(?:{_AND})|;|$", text):
        commas = [start + comma.start() for comma in re.finditer(",", text[start : joint.start()])]
        if commas and joint[0] in ("", ";") and _OR.search(text, commas[-1], joint.start()):
            commas = [comma for comma in commas if re.match(_A_NEW_PROOF, text[comma + 1 :])]
        yield from zip([start, *commas], [*commas, joint.start()], strict=True)
        start = joint.end()


def _without_asides(text: str) -> str:
    """Examples and exceptions are blanked out, so that every offset still fits."""

    def blank(start: int, end: int) -> str:
        return text[:start] + " " * (end - start) + text[end:]

    for aside in re.finditer(r"\([^)]*\)?", text):
        before = re.split(rf"[,;]|{_AND}", text[: aside.start()])[-1]
        if _is_named(before) or "chang" in before or _EXAMPLES.search(aside[0]):
            text = blank(*aside.span())
    for aside in _LEFT_OUT.finditer(text):
        text = blank(*aside.span()) if _is_named(text[: aside.start()]) else text
    for aside in re.finditer(r"address(?=(?:,| and) (?:phone|telephone|case))", text):
        text = blank(*aside.span())
    position = 0
    while cue := _EXAMPLES.search(text, position):
        position = cue.end()
        if not cue["dash"] or _is_named(re.split(r"[,;]", text[: cue.start()])[-1]):
            position = _end_of_examples(text, position)
            text = blank(cue.start(), position)
    return text


def _is_named(text: str) -> bool:
    return bool(_KIND.search(text) or _SOMETHING_ELSE.search(text))


def _end_of_examples(text: str, start: int) -> int:
    for joint in re.finditer(rf"[,;]? ?(?:{_AND})|[,;]", text[start:]):
        so_far, rest = text[start : start + joint.start()], text[start + joint.end() :]
        is_complete = _OR.search(so_far) or "," not in so_far.strip(", ")
        is_set_off = len(joint[0]) > 1 and joint[0][0] in ",;"
        if so_far.strip(", ") and (re.match(_A_NEW_PROOF, rest) or (is_set_off and is_complete)):
            return start + joint.start()
    return len(text)
