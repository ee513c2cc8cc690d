"""What a letter with no title is for, by what it leaves to be done and when benefits end."""

import re
from dataclasses import dataclass
from datetime import date

from cases.lib.readings import Reading

_SOON, _A_NEW_PERIOD = 100, 140  # Days from the letter to the end of benefits.
_FORM = r"(?:form|packet|application|renewal|recertification|redetermination|report|review)"
_FORM_IS_IN = re.compile(
    rf"{_FORM}(?: \w+){{0,3}} (?:arrived|came in|reached (?:me|us)|(?:was|been) received)"
    r"|(?:thank\w*(?: you)? for(?! (?:your )?(?:call|ask|writ|question|phon|note|message))"
    r"|(?:we|i)(?: have|'ve)? (?:received|got|reviewed)|(?:we|i) have"
    rf"(?= your)|working on|went over)(?: [\w'-]+){{0,5}} {_FORM}"
    r"|(?:recibi(?:mos)?|gracias por|llego)(?: \w+){0,3} (?:formulario|solicitud|renovacion)"
)
_FORM_TO_SEND = re.compile(
    r"(?:enclosed|attached|new|fresh|blank|fill (?:in|out)|sign|signed|complete|return"
    r"|(?<=. )sending)"
    r"(?: \w+){0,3} (?:form|packet|application|papers|renewal)"
    rf"|{_FORM}(?: \w+){{0,3}} (?:enclosed|back)"
    r"|(?:llene|firme|complete|entregue|devuelva)(?: \w+){0,2} (?:formulario|solicitud|paquete)"
    r"|(?:formulario|solicitud) adjunt"
)
_AGAIN = re.compile(
    r"renew|recertif|redeterm|renov|another year|(?:every|each|once a|almost a) (?:year"
    r"|twelve months)|last (?:winter|season)|(?:yearly|annual|eligibility) review|cada ano"
)
_MEETING = re.compile(r"interview|entrevista|supposed to talk")
_NO_ONE_CAME = re.compile(
    r"voice ?mail|mailbox|no answer|(?:no one|nobody) (?:answered|picked|came)"
    r"|(?:(?:did|could|was|were) ?n[o']t|unable to|sorry not to) (?:\w+ ){0,2}(?:reach you|connect"
    r"|answer|pick up|take place|happen|make it|show|see you)|you missed|waited for you"
    r"|buzon|no (?:contesto|asistio|se presento)"
)
_HOURS_RULE = re.compile(
    r"work (?:rule|requirement)|time.limit(?:ed)? month|months.*(?:twenty|20) hours"
    r"|(?:eighty|80) hours|(?:three|3) months (?:\w+ ){0,4}(?:unless|only if)|(?:80|ochenta) horas"
)
_DEBT = re.compile(
    r"(over.?(?:pa[yi]|issu)|sobrepago)|(repay|pay (?:\w+ )?back|reembols)|(\bclaim\b|reclam)"
    r"|(\bdebt|deuda)|(agreement|acuerdo de)|(extra (?:\w+ )?benefits|de mas\b)"
)
_CLOSED = re.compile(
    r"\b(?:closed|denied|ended|terminated|re-?open|reinstat|you did not|cerrad|negad)"
)
_SUPPOSED = re.compile(r"\b(?:if|unless|once|should|si)\b")
_GRANTS = re.compile(
    r"(?:will|'ll) (?:receive|get) \$|(?:grant|benefit|payment|award) of \$[\d,.]+ (?:will|has|is)"
    r"|\$[\d,.]+ (?:a|per|each|every) month (?:from|through|starting|beginning)|recibira \$"
    r"|your (?:\w+ )?(?:benefit|grant|award)(?: \w+){0,4} (?:comes to|amounts to|will be) \$"
)
_REFUSES = re.compile(
    r"(?:over|above|exceeds?|more than|higher than) (?:the|our)(?: \S+){0,3} (?:limit|maximum)"
    r"|(?:apply again|re-?apply) (?:at )?any ?time|(?:may|can|welcome to) (?:apply again|re-?apply)"
    r"|(?:answer|decision)(?: \w+){0,6} is no\b|never (?:got|received|came|arrived)"
    r"|(?:more|higher) than(?: \S+){1,6} (?:allows|permits)"
    r"|\bif\b.*\b(?:ever|changes?|drops?|goes down)\b.*(?:apply again|re-?apply)"
    r"|supera\w* el limite|puede volver a solicitar"
)


@dataclass(frozen=True)
class Shape:
    """A letter's dates, read with no purpose in mind."""

    has_deadline: bool
    asks: bool  # It has a deadline, or may have.
    meets: bool
    days_left: int | None
    is_too_late: bool  # The deadline falls after benefits end.

    @classmethod
    def of(cls, reading: Reading, issued: date | None) -> "Shape":
        values = reading.plain()
        ends = values.get("coverage_ends")
        is_unsure = any(x.code in ("deadline_unsure", "days_only") for x in reading.warnings)
        left = (date.fromisoformat(ends) - issued).days if ends and issued else None
        has_deadline = "due_date" in values
        is_too_late = bool(ends and values.get("due_date", "") > ends)
        asks, meets = has_deadline or is_unsure, "interview_date" in values
        return cls(has_deadline, asks, meets, left, is_too_late)


def standing(stated: list[str], shape: Shape, texts: list[str]) -> list[str]:
    """Without what it states only as background: an earlier decision, or a form that is past."""
    if not shape.asks and not _says(_FORM_TO_SEND, texts):
        is_past = _says(_FORM_IS_IN, texts) if shape.meets else _says(_REFUSES, texts)
        stated = [x for x in stated if not (x == "renewal" and is_past)]
    if not shape.has_deadline or _grants(shape, texts):
        return stated
    renews = _asks_to_renew(shape, texts)
    is_only_ending = renews and not (_says(_REFUSES, texts) or any(map(_CLOSED.search, texts)))
    background = {
        "approval": renews or "renewal" in stated,
        "denial": is_only_ending or "work" in stated or _is_a_debt(texts),
    }
    return [purpose for purpose in stated if not background.get(purpose)]


def suggested(shape: Shape, texts: list[str]) -> str | None:
    """For a letter that states no purpose."""
    if _is_a_debt(texts):
        return "overpayment"
    if any(map(_MEETING.search, texts)) and _says(_NO_ONE_CAME, texts):
        return "missed_interview"
    if shape.has_deadline and _asks_to_renew(shape, texts):
        return "renewal"
    if shape.asks:
        is_work = any(map(_HOURS_RULE.search, texts)) and not _says(_FORM_IS_IN, texts)
        return "work" if is_work else None
    if shape.meets:
        return "interview"
    if _grants(shape, texts):
        return "approval"
    return "denial" if _says(_REFUSES, texts) and not _says(_FORM_TO_SEND, texts) else None


def _says(pattern: re.Pattern[str], texts: list[str]) -> bool:
    return any(
        (match := pattern.search(text)) and not _SUPPOSED.search(text[: match.start()])
        for text in texts
    )


def _is_a_debt(texts: list[str]) -> bool:
    text = " ".join(texts)
    return "$" in text and len({match.lastindex for match in _DEBT.finditer(text)}) > 2


def _grants(shape: Shape, texts: list[str]) -> bool:
    return (shape.days_left or 0) > _A_NEW_PERIOD or _says(_GRANTS, texts)


def _asks_to_renew(shape: Shape, texts: list[str]) -> bool:
    ends_soon = shape.days_left is not None and 0 <= shape.days_left <= _SOON
    signs = ends_soon, _says(_FORM_TO_SEND, texts), any(map(_AGAIN.search, texts))
    return sum(signs) > 1 and not (shape.is_too_late or _says(_FORM_IS_IN, texts))
