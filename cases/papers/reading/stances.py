"""What a clause does with the papers that it names: asks for them, or sets them aside."""

import re
from enum import Enum

from cases.papers.reading.clauses import Clause


class Stance(Enum):
    ASKS = "asks"
    LACKS = "lacks"  # "We have not received it": a request, unless it is why the case closed.
    WAYS = "ways"  # "A lease will do": how to meet the request before it.
    ASIDE = "aside"  # Not needed, already in hand, or only a possibility.
    UNKNOWN = "unknown"


_GIVE = (
    r"(?:send|provide|attach|include|submit|bring|enclose|upload|give|show|turn in|return|mail|fax"
    r"|e-?mail|drop (?:off|by)|put in|hand in|furnish|supply|forward|gather|tuck|slip|verify|prove|add|clip|staple|get me|get us)"
)
_GIVE_IN_SPANISH = (
    r"(?:(?:envi[ea]|entregue|adjunte|anexe|incluya|presente|traiga|proporcione|mande|muestre|suba"
    r"|devuelva|(?:envi|entreg|adjunt|present|proporcion|mand|mostr|comprob)ar|traer|incluir|llevar|lleve)"
    r"(?:nos|me)?(?:l[oa]s?)?|darnos|tenga (?:a (?:la )?mano|list\w+)|ha(?:ga|cer)(?:nos|me)? llegar)"
)
_HANDS_OVER = re.compile(
    r"^(?:\W*|(?:have|did) you )(?:included?|attach(?:ed)?|enclosed?)\b.*\?|"
    rf"(?:^|\b(?:please|kindly|must|to|should|also|and|then|just|you|you'll|you will) |[,:] ){_GIVE}\b"
    rf"(?! (?:you|date)\b)|\b(?!show|add|give){_GIVE} (?:us |me )?(?:your|an?|the|all|proof|copies)\b"
    r"|\bget .{2,70} to (?:us|me)|\blet (?:me|us) (?:have|see)"
    r"|\bhave .{3,90}(?:ready|handy|(?:on|at) hand|with you|nearby)\b"
    r"|\b(?:ask|have) (?!for)(?:\S+ ){1,4}(?:for an? (?!receipt)|(?:to )?(?:sign|write|fill out|print)\b)"
    r"|\b(?:must|should|to) be (?:furnished|provided|submitted|sent|received|returned|attached"
    rf"|included|verified|enclosed|brought|shown|turned in|uploaded)|\baccompany|must come with|^remember (?:your|the)|\b(?:is|are) attached for\b|\b{_GIVE_IN_SPANISH}\b"
)
_WANTS = re.compile(
    r"\b(?:needs?|needed|requires?|required|requested|requesting|missing|outstanding|lacking|lacks"
    r"|still due|asking (?:you|for)|(?<!^)ask (?:that|you|for)|waiting (?:for|on)|(?:would|'d) like"
    r"|(?:i|we|it)(?: \w+)? wants?|(?:must|have to) (?:have|receive|see|get|verify)"
    r"|necesit(?:a|an|o|amos|are|aremos)|faltan?|(?:necesari|requerid|solicitad|pendiente)[oa]?s?"
    r"|le pido|se requieren?|(?:only|one|last) (?:thing|item|piece)|that leaves|(?:what|all that) (?:is left|remains))\b"
)
_LACKS = re.compile(
    r"(?:\bnot|n't|\bnever|yet to) (?!forget)(?:\w+ ){0,2}(?:receive|got|get|have(?! to)|seen?|find|arrive"
    r"|come|came|includ|attach|enclos|verif|confirm)|(?:did not|didn't|failed to|have not|haven't"
    rf"|forgot to) (?:{_GIVE}|sent)|\bno (?:hemos|he) recibido|\bno (?:recibimos|tenemos|entrego)"
)
_CANNOT_GO_ON = re.compile(
    r"(?:cannot|can't|unable|no (?:podemos|puedo)).*\b(?:without|until|sin)\b"
)
_WAIVED = re.compile(
    r"^not (?!only|later)|(?:\bnot|n't|\bno longer|\bnever) (?!forget)(?:\w+ ){0,2}(?:need|have to|requir|necessary|ask|request"
    r"|looking|worry|bother|trouble|want)|\bneed(?:n't| not| no)\b|no difference|\bno (?:need|reason|call) "
    rf"|(?:do not|don't) (?:re-?)?{_GIVE}(?! (?:\w+ )?orig)|\bnothing\b|^(?:no|neither|nor) (?=\w+"
    r"(?: \w+)*? (?:is|are|do|needed|required)\b)|\b(?:skip|ignore|disregard|never mind|(?<!t )(?<!not )forget|optional"
    r"|without (?:proof|sending)|none of (?:that|those|these)|at home\b|no (?:verification|proof|receipts|papers)"
    r"|unnecessary|waived)\b|\bno (?:\w+ ){0,2}(?:necesit|tiene que|envi[ea]|mande|traiga"
    r"|hacen? falta|necesari|requi|requer|estamos pidiendo|vuelva)"
)
_IN_HAND = re.compile(
    r"\balready\b|\bon file\b|\bin (?:your|the|our|my) (?:case )?(?:file|folder)|\bthanks?\b"
    r"|taken care of|settled|all (?:i|we) need to know|just what|(?:been|was|were) (?:scanned|confirmed|copied)"
    r"|\b(?:have|has) come in|rec'd|\bin order\b(?! to| for)|on record|^completed|\bcame too"
    r"|^(?:we|i)(?:'ve| have| do have| now have| still have| also have)(?! (?:to|until|not|yet)\b)"
    r"(?! (?:\w+ed|put|set)\b)|^(?:we|i)(?:'ve| have| also| was able to| were able to| can| could)* "
    r"(?:received|got|used|use|looked|look|checked|check|counted|verified|verify|confirmed|confirm"
    r"|reviewed|copied|found|saw|accepted|compared|returned|enclosed)\b"
    r"|\b(?:came (?:in|through|with)|(?:was|were) (?:with|in|attached)|arrived|reached (?:us|me)|(?:was|were|been) (?:received|verified))"
    r"|(?:^|[-:(] ?)(?:received|verified|recibid[oa]s?)\b|(?:items?|documents?) received"
    r"|\bya (?:\w+ )?(?:ten(?:go|emos)|contamos|recibi|entrego|envio|estan?)|^recibi(?:mos)?\b|gracias"
    r"|expediente|llegaron"
)
_POSSIBLE = re.compile(
    r"\b(?:may|might|could|sometimes|often|usually)(?: \w+){0,2} (?:ask|need|request|require|want"
    r"|have to|bring|help|mail|send)|(?:\bif|\bwhether|\bwhen) (?:needed|necessary|requested|asked|applicable)"
    r"|^(?:we|i)(?:'ll| will) (?:send|mail|tell|let|write|ask|give|check|contact)"
    r"|\b(?:ordinarily|normally|sometimes|would (?:be asking|have (?:asked|needed)))\b|'d be asking"
    r"|\byou (?:may|can) also|\basks? (?:you )?about|^(?:households|people|clients) (?:that|who)"
    r"|\byou(?:'ll| will) (?:get|receive|be asked)|hearing(?! aid)|appeal|audiencia"
    r"|\b(?:report|tell us|let us know|avise\w*|informe\w*)\b.*\b(?:chang|if|when|cambi|si)"
    r"|^(?:keep|save|guarde|write|escriba|anote)\b|paying|\bpay (?:your|the|what|this|that)"
    r"|\b(?:help(?:ed)? with|toward|(?:credit|appear|show)\w* (?:up )?(?:on|to)) your"
    r"|\bpod(?:emos|ria\w*) (?:pedir|solicitar)|es posible que|pediremos|tal vez|quiza"
)
_WAYS = re.compile(
    r"^(?:some )?(?:examples?|ejemplos?)\b|(?:types|kinds|forms) of (?:proof|verif|doc)|suggest|^(?:for (?:example|instance)|por ejemplo|such as)"
    r"|\baccept(?:ed|able|s)?\b|\b(?:one|any|either) of(?::| (?:these|the following|those))"
    r"|\b(?:will|would) (?:do|work|be (?:fine|enough|plenty|perfect))\b|\b(?:is|are) (?:fine|enough|ok|all right)"
    r"|(?<!who )(?<!that )\bworks(?: too| as well| fine)?\.|\b(?:you|this|it|that) (?:can|may|could) (?:\w+ )?"
    r"(?:use|send|be|bring|show|give|provide|submit)\b|\b(?:sirven?|basta|acepta\w+)\b"
    r"|puede (?:ser|usar|enviar|mandar|presentar|traer)|\buno de (?:los|estos)"
)


_ALWAYS_SO = re.compile(
    r"\b(?:want|wish|would like|like to|quiere|desea|can|could|possible|have ?n[o']t (?:already|yet))"
    r"\b(?!'t)|^you (?:will|would|send|bring|get)\b"
)
_GIVEN = re.compile(
    r"\byou (?:also |already )?(?:did get|gave|returned|sent|attached|brought|provided|submitted|turned in|left|showed|uploaded|enclosed|emailed|dropped off|mailed)"
)
_FAULT = re.compile(r"\b(?:only|too|not|expired|old|blurr\w+|unreadable|cut off|cannot)\b|n't")


def depends(clause: Clause) -> bool:
    """ "If you moved" is true of some households, and "if you want to keep your benefits" of all."""
    return clause.supposed and not _ALWAYS_SO.search(clause.text)


def stance_of(clause: Clause) -> Stance:
    text = clause.text
    if _CANNOT_GO_ON.search(text):
        return Stance.ASKS
    orders = None if clause.actor == "agency" else _HANDS_OVER.search(text)
    asks = min(filter(None, (orders, _WANTS.search(text))), key=re.Match.start, default=None)
    # "Send the bills that you have not already sent" is decided by what comes first.
    cues = [
        (match.start(), rank, stance)
        for rank, (match, stance) in enumerate(
            (
                (_WAIVED.search(text), Stance.ASIDE),
                (_POSSIBLE.search(text), Stance.ASIDE),
                (_LACKS.search(text), Stance.LACKS),
                (_WAYS.search(text), Stance.WAYS),
                (_IN_HAND.search(text), Stance.ASIDE),
            )
        )
        if match and not (asks and asks.end() + 1 < match.start() and stance is not Stance.WAYS)
    ]
    if cues:
        stance = min(cues, key=lambda cue: cue[:2])[2]
        return Stance.UNKNOWN if clause.supposed and stance is Stance.LACKS else stance
    if not asks and _GIVEN.search(text) and not _FAULT.search(text):
        return Stance.ASIDE
    if not asks or clause.supposed:
        return Stance.UNKNOWN
    return Stance.LACKS if clause.past else Stance.ASKS
