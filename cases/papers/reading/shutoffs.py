"""Tells a threat to cut off a utility from the small print of an ordinary bill."""

import re
from itertools import pairwise

from cases.lib.page_layout import Page, Run
from cases.papers.reading.labels import labelled_dates, tidy
from cases.papers.reading.mentions import dates

_SERVICE = r"(?:servic\w+|electric\w*|gas|water|power|heat|lights|luz|agua|meter|deliveries)"
_STOP = r"(?:terminat|discontinu|suspen[ds]|interrupt|stop|lock|pull|remov|interrump)\w*"
CUT_OFF = (
    r"\b(?:disconnect\w*|(?:shut|turn|cut) ?off|(?:shut|turn|turned|cut)(?: \w+){0,3} off"
    rf"|desconect\w+|desconexion|cort(?:ad[oa]|ar\w*|e)|(?:{_STOP}|loss of|lose)(?: (?:of|your|the"
    rf"|el|del?|su|natural)){{0,2}} {_SERVICE}|{_SERVICE}(?:(?: \w+){{0,8}} (?:be|to|for|sera))?"
    rf" {_STOP}|end your {_SERVICE}|service off|keep your {_SERVICE} on)\b"
)
_UTILITY = (
    r"electric|\b(?:gas|water|power|meter|sewer|energy|propane|kwh|luz|agua|energia)\b|utilit"
)
_ARREARS = (
    r"past due|overdue|delinquen|arrears|unpaid|not been paid|behind|final notice|vencid|atrasad"
)
_BEHIND_BY = re.compile(r"(?:past.due|overdue|arrears|delinquent)[a-z :]{0,20}\$[1-9]")
_METERED = (
    r"\bkwh\b|therms|\b[cm]cf\b|gallons|usage|\breadings?\b|(?:billing|service) period"
    r"|(?:current|new) charges|consumo"
)
_NO_THREAT = re.compile(
    r"\b(?:not|never|cannot|wont|no|no se|no sera)(?: (?:be|being|to|longer|subject|scheduled"
    r"|for))* $|\b(?:was|were|been|fue|protect\w*(?: \w+){0,2} from|(?:requested|asked)(?: \w+)"
    r"{0,2}|for (?:this|the|our)) $"
)
_NOT_FOR_A_DEBT = re.compile(
    r"maintenance|repairs?\b|outage|flushing|upgrade|moratorium|your request|you requested"
    r"|^(?:please )?(?:turn|shut) off (?:the|your)\b"
    r"|(?:billing|cycle|payroll) cut|mantenimiento|(?:disconnect\w*|off) (?:fee|charge|valve)"
    r"|to (?:start or )?stop service"
)
_POINTS_AT_A_DAY = re.compile(
    r"\b(?:th(?:at|is) (?:day|date)|by then|date (?:shown |printed )?(?:above|below)|es[at]+ fecha)"
)
_FROM_A_DAY = re.compile(rf"{CUT_OFF}(?: \w+){{0,3}} (?:on|as (?:early|soon) as)\b")
_OR_ELSE = re.compile(r"(?:otherwise|if not|if (?:\w+ ){1,3}(?:not|dont)|failure to)\b.* will ")
_ONLY_POSSIBLE = re.compile(r"\b(?:may|might|could|can|subject to|puede|podria)\b(?! \d)")


def threatens_shut_off(pages: list[Page]) -> bool:
    """It names a day for cutting off a utility, or does nothing but collect a debt under threat."""
    sentences = [sentence for page in pages for sentence in page.sentences]
    text = " ".join(tidy(sentence.folded) for sentence in sentences)
    if not re.search(_UTILITY, text):
        return False
    days = [day for page in pages for day in labelled_dates(page)]
    labels = [name for day in days for name in day.names if len(name.split()) < 5]
    is_behind = any(_BEHIND_BY.search(sentence.folded) for sentence in sentences)
    if any(_is_a_threat(x) or (is_behind and x == "termination date") for x in labels):
        return True
    threats = [sentence for sentence in sentences if _is_a_threat(tidy(sentence.folded))]
    if not re.search(_METERED, text) and re.search(_ARREARS, text) and days:
        return bool(threats) and not re.search(r"\b(?:case|application|lease|tenant)\b", text)
    return any(_names_a_day(threat, is_behind) for threat in threats) or any(
        dates(demand) and threat in threats and _OR_ELSE.match(tidy(threat.folded))
        for demand, threat in pairwise(sentences)
        if re.search(r"\b(?:pay|paid|payment|pague|pagar)\b", demand.folded)
    )


def _is_a_threat(words: str) -> bool:
    match = re.search(CUT_OFF, words)
    if not match or _NOT_FOR_A_DEBT.search(words):
        return False
    is_denied = re.search(r"\b(?:will not|wont|cannot) be\b", match[0])
    return not (is_denied or _NO_THREAT.search(words[: match.start()]))


def _names_a_day(threat: Run, is_behind: bool) -> bool:
    """Any bill may say what could follow its own due date, and what the winter's rules are."""
    words = tidy(threat.folded)
    is_owed = is_behind or ("$" in threat.text and not re.search(r"\b(?:fee|charge)", words))
    if _ONLY_POSSIBLE.search(words) and not is_owed:
        return bool(dates(threat) and _FROM_A_DAY.search(words))
    return bool(dates(threat) or _POINTS_AT_A_DAY.search(words))
