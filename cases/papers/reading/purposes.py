"""What a letter is for: by its title, or else by the first thing that it states."""

import re
from itertools import pairwise

from cases.papers.reading import overpayments, time_limits
from cases.papers.reading.clauses import Clause, clauses
from cases.papers.reading.letter_text import Line
from cases.papers.reading.mentions import dates, months
from cases.papers.reading.purpose_shapes import Shape, standing, suggested

_WORK = (
    r"work (?:requirement|rules?\b)|community engagement|(?:requisitos?|reglas?) de trabaj"
    rf"|participacion comunitaria|{time_limits.NAMED}|(?:three|3) months.* unless.* work"
)
_INTERIM = (
    r"(?:interim|periodic|semi-?annual|(?:six|6|12|twelve)-? ?month|quarterly"
    r"|mid-? ?(?:certification|point|period|year)|simplified|eligibility status"
    r"|halfway) (?:change )?(?:report(?!ing(?! form))|contact|review|form|check)|\bsar ?7\b"
    r"|(?:half-?way|midway|middle|midpoint|six-month mark)\b.*\breport\b"
    r"|\breport\b.*(?:half-?way|midway|midpoint|six-month mark)"
    r"|(?:informe|reporte) (?:provisional|intermedio|periodico|semestral|interino|de (?:seis meses"
    r"|mitad))"
)
_MEETING = r"(?:interview|appointment)"
_MISSED = (
    rf"missed (?:[\w-]+ ){{0,4}}{_MEETING}|(?:unable to|could not"
    rf"|not able to) (?:\w+ ){{1,4}}{_MEETING}|not had your (?:\w+ )?{_MEETING}"
    rf"|{_MEETING} not (?:kept|completed)|(?:entrevista|cita) (?:perdida|no realizada)"
)
_RENEWAL = r"(?:renewal|recertification|redetermination|re-?application|review)"
# In order: a title that fits two is the first of them.
_TITLES = {
    "shutoff": r"disconnect|shut-? ?off|(?:termination of|terminate) (?:\w+ )?service"
    r"|service termination|service will be (?:discont|termin)|desconexion"
    r"|aviso de (?:corte|suspension del? servicio)",
    "overpayment": overpayments.NAMED,
    "work": _WORK,
    "missed_interview": _MISSED,
    "denial": r"denial|denied|\bterminat(?:ion|ed)|discontinuance|closure|closing|ineligib"
    r"|adverse action|cancellation|\b(?:de)?negad[oa]|(?:de)?negacion|\bterminacion|cierre"
    r"|descontinua",
    "approval": r"approval(?! period|.* end|.* expir)|approved|been renewed|award"
    r"|continued eligibility|aprobad[oa]|aprobacion(?!.* (?:termin|venc))|^welcome to",
    "interim": _INTERIM,
    "interview": rf"{_MEETING} (?:notice|letter|confirm|sched|remind|required|needed)"
    rf"|(?:notice of|scheduled your) (?:\w+ ){{0,2}}{_MEETING}"
    rf"|{_RENEWAL} {_MEETING}|^(?:your|su)? ?(?:\w+ ){{0,2}}(?:interview|entrevista)$"
    r"|(?:aviso|carta) de (?:cita|entrevista)|cita para",
    "proofs": r"verification|checklist|request for (?:\w+ )?(?:information|proof|contact|document)"
    r"|(?:information|proofs?|document\w*|items?) (?:is |we )?(?:request|need|require)|incomplete"
    r"|need (?:more|proof|some|additional)|missing (?:information|doc|proof)|pending|verificacion"
    r"|solicitud de (?:informacion|comprobantes|documentos|pruebas)|necesitamos mas|incompleta"
    r"|pendientes?",
    "renewal": r"renew|recertif|redetermin|expiration|re-?apply|apply again|re-?application|renov"
    r"|renuev|vencimiento|(?:eligibility|annual|yearly) review|re-?verif|re-?evaluat"
    r"|period (?:is )?(?:ending|ends)|keep your|run out|about to (?:end|expire)|su revision"
    r"|review (?:is )?due|por (?:terminar|vencer)",
}
_TIME_TO_RENEW = (
    r"time (?:again )?(?:to|for (?:your|our|the)(?: \w+)?) (?:renew|recertif|re-?apply|review"
    rf"|redeter)|(?:up|due) for (?:\w+ ){{0,2}}{_RENEWAL}|(?:hora|momento|toca"
    r"|tiempo) (?:de )?(?:renovar|recert)"
)
_HAS = r"(?:is|are|was|were|been|have|has|'ve|am)(?: now| also| therefore)?"
_THEIRS = (
    r"\b(?:case|benefits|coverage|snap|medica\w+|medi-cal|assistance|calfresh|stamps|application)"
)
_ITS = r"(?:your|the|\w+'s) (?:[\w-]+ ){0,4}"
# What a letter states as so. In order, for a sentence that states two.
_STATEMENTS = {
    "shutoff": r"(?:service|gas|electricity|power|water|heat) (?:\w+ ){1,4}(?:disconnect|shut off"
    r"|turned off)|(?:shut off|turn off|disconnect) your|(?:shut|cut) you off|(?:pull|lock"
    r"|remove) (?:the|your) meter"
    r"|(?:cortar|desconectar)\w* (?:el|su)",
    "overpayment": overpayments.STATED,
    "denial": rf"\b{_HAS} (?:denied|turned down|rejected)|{_THEIRS}.* (?:is|are) (?:closing|ending"
    rf"|stopping)|{_THEIRS}.*\b{_HAS} (?:being )?(?:closed|terminated|discontinued|cancell?ed"
    r"|stopped)|\b(?:we|i)(?:'ve|'m| have| are| am)?(?: had to| must| have to)? (?:denied|deny"
    rf"|denying|closed|closing|ended|ending|stopped|stopping) {_ITS}(?:case|appl|benefit|cover"
    r"|snap|medic|food|re)|\byour (?:\w+ ){0,2}(?:benefits|coverage|case|snap|medicaid"
    r"|assistance) (?:has |have )?(?:ended|stopped|closed|(?:is|are) (?:ending|stopping"
    r"|closing))\b|(?:are|is) (?:(?:not|no longer) eligible|ineligible)"
    r"|(?:was|is|been|can) ?not (?:be )?approved|^denial (?:code|reason)|income is.* too high"
    r"|unable to continue|(?:do(?:es)? not|don't|no longer) qualif|earns? (?:more than|too much)"
    r"|income is (?:now )?too high|(?:unable|not able) to approve|could not approve"
    r"|action: (?:termin|den|clos)|\b(?:fue|sido|esta|hemos|se) (?:de)?(?:negad[oa]|nego"
    r"|cerrad[oa]|rechazad[oa])|(?:ya )?no (?:califica|es elegible|reune)",
    "approval": rf"\b(?:{_HAS}|we|i) (?:approved|renewed|recertified|(?<=been )(?:certified"
    r"|granted)|awarded)\b(?! (?:\w+ ){0,2}last| (?:\w+ ){0,3}only)"
    r"|(?:^|that )(?:you|your(?: \w+){1,3}|the(?: \w+){1,3} (?:below|above|listed))"
    r"(?: still)? (?:qualif(?:y|ies)|(?:are|is"
    r"|remains?) (?:still )?eligible)|^(?:\w+ ){1,3}qualifies for"
    r"|(?:action|status|decision): (?:approv|eligible)|been found eligible"
    r"|application (?:has been|was|is) accepted|^you're (?:eligible|approved)"
    r"|(?:usted|hogar) (?:es elegible|califica)|^your (?:\w+ ){1,2}will continue\."
    rf"|{_RENEWAL} (?:went through|is (?:now )?(?:complete|done|finished))|signed off on"
    r"|(?:answer|decision)(?: \w+){0,6} is yes"
    r"|able to (?:approve|renew)|completed the (?:\w+ )?review.*|\b(?:fue|sido|hemos|estan?"
    r"|quedo) (?:aprobad|aceptad|renovad)|\b(?:aprobamos|aprobo|aprobe|renovamos)\b",
    "work": rf"{_WORK}|{time_limits.USED}",
    "missed_interview": rf"{_MISSED}|(?:did not|didn't|failed to) (?:keep|attend|complete|answer"
    rf"|come|show|appear|call)(?: \w+){{1,6}} {_MEETING}|(?:tried|called|phoned|rang"
    rf"|to reach)\b.*{_MEETING}|{_MEETING}.*(?:no answer|did not|didn't|not able to reach"
    r"|could not reach|missed)|(?:falto a|no asistio a|no se presento a|perdio"
    r"|no contesto.*) (?:su|la) (?:entrevista|cita)",
    "interim": _INTERIM,
    "renewal": rf"{_TIME_TO_RENEW}|(?:must|needs? to|have to|please) (?:be )?(?:renew|recertif"
    rf"|re-?apply|apply again)|{_RENEWAL} (?:form|packet|application|(?:is|was) (?:now )?due)"
    r"|(?:renew|recertify|re-?apply) (?:by|between|before|your|now)"
    rf"|(?:complete|finish|submit|return) your (?:\w+ )?{_RENEWAL}|(?:debe|que|toca) renovar"
    r"|renueve|(?:must|need to) (?:\w+ ){1,2}a new application|(?:eligibility"
    r"|case) must be reviewed|(?:renewal|recertification) is coming"
    r"|(?:check|see|find out) (?:whether|if|that) you (?:are )?still"
    r"|(?:formulario|solicitud|paquete) de (?:renovacion|recertificacion)",
}
# These count only in a letter that states none of those.
_HINTS = {
    "interview": rf"(?:do|hold) the {_MEETING}|{_MEETING} (?:is|has been|will be)"
    rf"|(?:scheduled|set up|booked|arranged|have|need|moved|for|step is) (?:\w+ ){{1,4}}{_MEETING}"
    r"|(?<!completo )(?<!completar )su (?:entrevista|cita)|una (?:entrevista|cita)",
    "proofs": r"(?:only|one) thing|not (?:yet )?complete|incomplete|needs? (?:more|proof"
    r"|the following|a few|some|two|three)|still (?:need|missing|outst)"
    r"|(?:cannot|can't) (?:finish|decide|complete|process)|necesit(?:amos|o)|falta",
    "approval": r"(?<!were )\bapproved\b|(?:are|is) (?:now )?(?:enrolled|covered)"
    r"|notice of eligibility|(?:coverage|benefits) (?:will )?(?:begin|began|start|took effect"
    r"|is effective)|aprobad",
    "denial": r"\b(?:is|was|been) (?:denied|ineligible)\b",
    "shutoff": r"shut-? ?off|disconnect",
    "overpayment": overpayments.NAMED,
    "renewal": _TITLES["renewal"] + r"|certification (?:period )?(?:ends|will end|expires)",
}
_NOT_SO = re.compile(
    r"\b(?:may|might|could(?! not)|would|can(?!not|'t)|whether|once|as (?:though|if)|looks like"
    r"|when(?! (?:i|we) need)|until"
    r"|before|puede|podria)\b(?! \d)|^(?:applications|households|some|most|many|certain|all|adults"
    r"|people|anyone|algun[oa]s|ciert[oa]s)\b"
)
_DONE = re.compile(
    r"thank|(?:we|i)(?: have|'ve)? (?:received|got|reviewed|have your)|(?:came in|arrived)|gracias"
    r"|recibi(?:mos)?\b|(?:cannot|can't|to|can) (?:finish|complete|process) your|working on"
    r"|you (?:did|sent|returned|turned|filed|submitted|mailed)(?! not)"
)
_NO_SHOW = (
    rf"\b(?:had|was|were)\b.*{_MEETING}.*(?:did not|didn't|no answer|no one|not to reach|not able"
    r"|unable|could not|couldn't)|missed each other|llame.*entrevista.*\bno "
)
_IN_TIME = (
    r"(?:renew|recertify|re-?apply) by .* to keep|because your (?:certification|approval) period"
)
_FAILED = (
    r"\byou (?:did not|didn't|failed|have not)|we (?:did not|have not) (?:receive|get)|approved\b"
)
_LATER = r"\bwill (?:have|send|mail|need|get|receive|$)|'ll\b|enviaremos"
_AN_AGENCYS = r"\bcase\b|your (?:\w+ )?application|\bcaso|snap\b|solicitud|applicant"
_TURNED_DOWN = re.compile(r"(?:application|renewal|solicitud)\b.*(?:denied|negad)|denied your")
_WILL_STOP = re.compile(
    r"\bwill (?:end|stop|close|(?:not|no longer) be eligible|be (?:closed|term|discont|cancel))"
    r"|terminara"
)


def purpose_of(body: list[Line], shape: Shape, is_a_threat: bool) -> str | None:
    """A letter about any work rule is "work", whatever its program."""
    body = [line for line in body if line.mark != "unticked"]
    texts, titles = [line.text for line in body], _titles(body)
    titled = [name for title in titles if (name := _titled(title))]
    # A form lists every outcome, and one is ticked.
    ticked = [_titled(" ".join(x.text.split()[:3])) for x in body if x.mark == "ticked"]
    titled = [name for name in ticked if name in ("approval", "denial")] + titled
    stated = standing(_stated([x for x in texts if x not in titles or not titled]), shape, texts)
    purpose = next(iter(titled + stated), None) or suggested(shape, texts) or _hinted(texts, shape)
    if is_a_threat and not re.search(_AN_AGENCYS, " ".join(texts)):
        return "shutoff"
    # Under the title "Recertification", there may be nothing left to do.
    if purpose == "renewal" and titled and stated[:1] in (["approval"], ["denial"]):
        return purpose if "renewal" in _stated(texts) else stated[0]
    if purpose == "proofs" and titled[1:2] in (["work"], ["overpayment"]):
        return titled[1]
    if purpose in (None, "denial", "proofs", "overpayment") and _is_a_utilitys(" ".join(texts)):
        return "shutoff"
    if purpose == "denial" and not any(map(_TURNED_DOWN.search, texts)):
        subtitled = any(
            over in titles and under in titles and re.search(time_limits.NAMED, under)
            for over, under in pairwise(texts)
        )
        return "work" if subtitled or time_limits.is_the_reason(texts) else purpose
    return purpose


def _is_a_utilitys(text: str) -> bool:
    """It collects a debt for power, gas or water, and has no case or application."""
    owes = re.search(
        r"past.due|overdue|delinquent|arrears|unpaid balance|be shut off|vencido|atrasad", text
    )
    serves = re.search(r"electric|\bgas\b|\bwater\b|\bpower\b|\bmeter\b|\bluz\b", text)
    return bool(owes and serves and not re.search(_AN_AGENCYS, text))


def _titles(body: list[Line]) -> list[str]:
    """Headings over the first full sentence. Those further down head only a part."""
    found = []
    for line in body[:45]:
        text, size = line.text, len(line.text.split())
        if size > 12 or (text[-1] in ".:" and size > 3 and not text.startswith("re:")):
            if _fitting(_STATEMENTS, text) or (size > 7 and not line.mark and text[-1] == "."):
                break
        elif (
            not line.mark
            and text[-1] != ":"
            and not ((dates(line.run) or months(line.run)) and "notice" not in text)
        ):
            found.append(text)
    return found


def _titled(title: str) -> str | None:
    names = _fitting(_TITLES, title)
    is_double = names[:1] in (["proofs"], ["interview"]) and re.search(r" (?:and|y|&) ", title)
    return "renewal" if is_double and "renewal" in names else next(iter(names), None)


def _fitting(patterns: dict[str, str], text: str) -> list[str]:
    return [purpose for purpose, pattern in patterns.items() if re.search(pattern, text)]


def _stated(texts: list[str]) -> list[str]:
    found: list[str] = []
    has_reason = any(
        re.match(
            r"(?:the )?reasons?\b|you (?:did not|failed)|why\b(?!.*(?:get|letter))|here is why"
            r"|motivo|razon",
            x,
        )
        for x in texts
    )
    for text in texts:
        is_supposed = any(part.supposed for part in clauses(text))
        said = {name for name, pattern in _STATEMENTS.items() if _says(name, pattern, text)}
        if (
            _WILL_STOP.search(text)
            and not is_supposed
            and (has_reason or "because" in text or "porque" in text)
        ):
            said.add("denial")
        if re.search(_NO_SHOW, text) and not is_supposed:
            said.add("missed_interview")
        found += [purpose for purpose in _STATEMENTS if purpose in said]
    # A renewal or a report also says what was approved, and what is ending.
    is_time = any(re.search(_TIME_TO_RENEW, text) and "will" not in text for text in texts)
    is_in_time = any(re.search(_IN_TIME, text) for text in texts) and "renewal" in found
    if is_time or (is_in_time and not any(re.search(_FAILED, text) for text in texts)):
        return [purpose for purpose in found if purpose not in ("approval", "denial")]
    return found


def _says(purpose: str, pattern: str, text: str) -> bool:
    parts = clauses(text)
    is_supposed = any(part.supposed for part in parts)
    return any(
        _is_meant(
            purpose, f"{_link(part, text)} {part.text[: match.start()]}".lstrip(), is_supposed
        )
        for part in parts
        if (match := re.search(pattern, part.text))
    )


def _link(part: Clause, text: str) -> str:
    """In "before you are approved", nothing is approved yet."""
    before = re.search(r"\b(before|until|as though) $", text[: part.start])
    return before[1] if before else part.link


def _is_meant(purpose: str, lead: str, is_supposed: bool) -> bool:
    if purpose == "shutoff":
        return not lead.startswith("if ")
    if purpose in ("renewal", "interim"):
        return not (_DONE.search(lead) or _NOT_SO.search(lead) or re.search(_LATER, lead))
    if purpose == "denial" and re.search(r"(?:\bnot|n't) $", lead):
        return False
    if purpose == "approval" and re.search(r"\bnot\b|n't|\bno\b|\bun$", lead):
        return False
    return not (is_supposed or _NOT_SO.search(lead) or re.search(_LATER, lead))


def _hinted(texts: list[str], shape: Shape) -> str | None:
    texts = [text for text in texts if not re.search(r"^(?:if|si) |thank|gracias", text)]
    decided = () if shape.has_deadline else ("approval", "denial")
    for names in (
        ("interview", "proofs"),
        ("shutoff", "overpayment", "renewal", *decided),
    ):
        for text in texts:
            for name in (name for name in _fitting(_HINTS, text) if name in names):
                if name not in ("approval", "renewal", "denial") or _says(name, _HINTS[name], text):
                    return name
    is_sent_for = any(re.search(r"\b(?:send|bring|envie|mande|traiga)\b", text) for text in texts)
    return "proofs" if shape.has_deadline and is_sent_for else None
