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
    r"|e-?mail|drop (?:off|by)|put in|hand in|furnish|supply|forward|gather|tuck|slip|verify|prove"
    r"|add|clip|staple|get me|get us)"
)
_GIVE_IN_SPANISH = (
    r"(?:(?:envi[ea]|entregue|adjunte|anexe|incluya|presente|traiga|proporcione|mande|muestre|suba"
    r"|devuelva|(?:envi|entreg|adjunt|present|proporcion|mand|mostr|comprob)ar|traer|incluir"
    r"|anexar|subir|llevar|lleve)(?:nos|me)?(?:l[oa]s?)?|darnos|tenga (?:a (?:la )?mano|list\w+)"
    r"|ha(?:ga|cer)(?:nos|me)? llegar)"
)
_HANDS_OVER = re.compile(
    r"^(?:\W*|(?:have|did) you )(?:included?|attach(?:ed)?|enclosed?)\b.*\?"
    r"|(?:^|\b(?:please|kindly|must|to|should|also|and|then|just|you|you'll|you will) "
    rf"|[,:] ){_GIVE}\b(?! (?:you|date)\b)|\b(?!show|add|give|prove|verify){_GIVE} (?:us "
    r"|me )?(?:your|an?|the|all|proof|copies)\b|\bget .{2,70} to (?:us|me)"
    r"|\blet (?:me|us) (?:have|see)|\bhave (?:.{3,90})?(?:ready|handy|(?:on|at) hand|with you"
    r"|nearby|available)\b|\b(?:ask|have) (?!for)(?:\S+ ){1,4}(?:for an? (?!receipt)"
    r"|(?:to )?(?:sign|write"
    r"|fill (?:out|in)|complete|print)\b)|\b(?:must|should|to) be (?:furnished|provided|submitted"
    r"|sent|received|returned|attached|included|verified|enclosed|brought|shown|turned in"
    r"|uploaded)|\baccompan[yi]|must come with|^remember (?:your|the)|\b(?:is|are) attached for\b"
    rf"|\b(?<!para )(?<!vino a ){_GIVE_IN_SPANISH}\b"
)
_WANTS = re.compile(
    r"\b(?:needs?|needed|requires?|required|requested|requesting|missing|outstanding|lacking|lacks?"
    r"|still due|(?:proofs?|verifications?) of .* (?:is|are) due|asking (?:you|for)"
    r"|(?<!^)ask (?:that|you|for)|waiting (?:for|on)|(?:would"
    r"|'d) (?:like|help me)|(?:i|we|it)(?: \w+)? wants?|(?:must|have to) (?:have|receive|see|get"
    r"|verify)|necesit(?:a|an|o|amos|are|aremos)|faltan?|(?:necesari|requerid|solicitad"
    r"|pendiente)[oa]?s?|le pido|se requieren?|(?:only|one|last) (?:thing|item|piece)|that leaves"
    r"|(?:what|all that) (?:is left|remains))\b"
)
_LACKS = re.compile(
    r"(?:\bnot|n't|\bnever|yet to) (?!forget)(?:\w+ ){0,2}(?:receive|got|get|have(?! to)|seen?"
    r"|find|arrive|come|came|includ|attach|enclos|verif|confirm)|(?:did not|didn't|failed to"
    rf"|have not|haven't|forgot to) (?:{_GIVE}|sent)|\bno (?:hemos|he) recibido"
    r"|\bno (?:recibimos|tenemos|entrego)"
)
_CANNOT_GO_ON = re.compile(
    r"(?:cannot|can't|unable|(?:not |in)complete|no (?:podemos|puedo)).*\b(?:without|until|sin)\b"
)
_WAIVED = re.compile(
    r"^not (?!only|later|.*\b(?:yet|received)\b)|^(?:instead of|rather than)"
    r"|(?:\bnot|n't|\bno longer"
    r"|\bnever) (?!forget)(?:\w+ ){0,2}(?:need|have to|requir|necessary|ask|request|looking|worry"
    r"|bother|trouble|want)|\bneed(?:n't| not| no)\b|no difference|\bno (?:need|reason|call) "
    rf"|(?:do not|don't) (?:re-?)?{_GIVE}(?! (?:\w+ )?orig)|\bnothing\b"
    r"|^(?:no|neither|nor) (?=.*\b(?:is|are|do|needed|required)\b)|\b(?:skip|ignore|disregard"
    r"|never mind|do without|(?<!t )(?<!not )forget|optional|without (?:proof|sending)"
    r"|none of (?:that|those|these)|at home\b|no (?:verification|proof|receipts|papers)"
    r"|unnecessary|waived)\b|\bno (?:\w+ ){0,2}(?:necesit|tiene que|envi[ea]|mande|traiga"
    r"|hacen? falta|necesari|requi|requer|estamos pidiendo|vuelva)"
)
_IN_HAND = re.compile(
    r"\balready\b|\bon file\b|\bin (?:your|the|our|my) (?:case )?(?:file|folder)|\bthanks?\b"
    r"|taken care of|settled|all (?:i|we) need to know|just what|(?:been|was|were) (?:scanned"
    r"|confirmed|copied)|\b(?:have|has) come in|rec'd|\bin order\b(?! to| for)|on record"
    r"|^what we (?:already )?have\W*$|(?:was|were|did) fine|^completed|\bcame too"
    r"|^(?:we|i)(?:'ve| have| do have| now have| still have| also have)(?! (?:to|until|not"
    r"|yet)\b)(?! (?:\w+ed|put|set)\b)|^(?:we|i)(?:'ve| have| also| was able to| were able to| can"
    r"| could)* (?:received|got|used|use|looked|look|checked|check|counted|verified|verify"
    r"|confirmed|confirm|reviewed|copied|found|saw|accepted|compared|returned|enclosed)\b"
    r"|\b(?:came (?:in|through|with)|(?:was|were) (?:with|in|attached)|arrived|reached (?:us|me)"
    r"|(?:was|were|been) (?:received|verified))|(?:^|[-:(] ?)(?:received|verified|recibid[oa]s?)\b"
    r"|(?:items?|documents?) received|\bya (?:\w+ )?(?:ten(?:go|emos)|contamos|recibi|entrego"
    r"|envio|estan?|(?:verific|comprob|confirm|entreg)ad)|^recibi(?:mos)?\b|gracias|expediente"
    r"|llegaron"
)
_POSSIBLE = re.compile(
    r"\b(?:may|might|could|sometimes|often|usually)(?! you)(?: \w+){0,2} (?:ask|need|request"
    r"|require|want|have to|bring|help|mail|send)|(?:\bif|\bwhether|\bwhen) (?:needed|necessary"
    r"|requested|asked|applicable)|^(?:we|i)(?:'ll| will) (?:send|mail|tell|let|write|ask|give"
    r"|check|contact)|\b(?:ordinarily|normally|in some cases|at your next|in the future|sometimes"
    r"|would (?:be asking|have (?:asked|needed)))\b|'d be asking|\byou (?:may|can) also|can help"
    r"|(?:talk|information) about|whether to|^only (?:send|attach)|only $|\basks? (?:you )?about"
    r"|^(?:households|people|clients) (?:that|who)|\byou(?:'ll| will) (?:get|receive|be asked)"
    r"|hearing(?! aid)|appeal|audiencia|\b(?:report|tell us|let us know|avise\w*"
    r"|informe\w*)\b.*\b(?:chang|cambi|(?:if|when|si)\b)|^(?:keep|save|guarde|write|escriba"
    r"|anote)\b"
    r"|(?:keep|continue) paying|\bpay (?:your|the|what|this|that)|\b(?:help(?:ed)? with|toward"
    r"|(?:credit|appear|show)\w* (?:up )?(?:on|to)) your|\bpod(?:emos|ria\w*) (?:pedir|solicitar)"
    r"|es posible que|pediremos|tal vez|quiza"
)
_WAYS = re.compile(
    r"^(?:some )?(?:examples?|ejemplos?)\b|(?:types|kinds|forms) of (?:proof|verif|doc)|suggest"
    r"|^(?:for (?:example|instance)|por ejemplo|such as)|\baccept(?:ed|able|s)?\b"
    r"|\b(?:one|any|either) of(?::| (?:these|the following|those))|\b(?:will|would) (?:do|work"
    r"|be (?:fine|enough|plenty|perfect))\b|\b(?:is|are) (?:fine|enough|ok|all right)"
    r"|(?<!who )(?<!that )\bworks(?: too| as well| fine)?\.|\b(?:you|this|it|that) (?:can|may"
    r"|could) (?:\w+ )?(?:use|send|be|bring|show|give|provide|submit)\b"
    r"|\b(?:sirven?|basta|acepta\w+)\b|puede (?:ser|usar|enviar|mandar|presentar|traer)"
    r"|\buno de (?:los|estos)"
)


_ALWAYS_SO = re.compile(
    r"\b(?:(?:want|wish|like) to (?:keep|continue|stay|renew)|(?:quiere|desea) (?:seguir"
    r"|continuar)|can|could|possible|have ?n[o']t (?:already|yet))\b(?!'t)"
    r"|^nothing|^you (?:will|would|send|bring|get)\b"
)
_AWAITING = ("until", "once", "when", "as soon as")
_GIVEN = re.compile(
    r"\byou (?:also |already )?(?:did get|gave|returned|sent|attached|brought|provided|submitted"
    r"|turned in|left|showed|uploaded|enclosed|emailed|dropped off|mailed)"
)
_FAULT = re.compile(r"\b(?:only|too|not|expired|old|blurr\w+|unreadable|cut off|cannot)\b|n't")
_WARNS = re.compile(rf"(?:we|i) (?:have|get|receive)\b|you (?:do not|don't) {_GIVE}")
# Where a clause that sets papers aside may turn to one that is wanted, and the other way round.
_TURNS_TO_ASKING = re.compile(
    r"\b(?:except|apart from|aside from|other than|besides|save for|which leaves|in advance"
    r"|promis\w+|salvo|excepto|menos|mas que|en espera)\b"
    rf"|(?:\band|\by|,) (?:\w+ ){{0,2}}(?:{_GIVE}|needs?|wait\w*|await\w*|lack|want|falta\w*)\b"
)
_TURNS_ASIDE = re.compile(
    r"(?:\band|\by|\bas|,) (?:\w+ ){0,4}(?:never mind|keep|leave|skip|forget|hold on|already|ya)\b"
)
_ANOTHER_TIME = re.compile(
    r"\b(?:next (?:year|time|spring|summer|fall|winter|renewal|review)|last (?:time|year),? (?:i"
    r"|we)|(?:i|we) needed|used to|proximo ano|proxima vez|sometimes|now and then|occasionally"
    r"|a veces|would (?:need|ask|have to)|asked (?:me )?(?:whether|if)"
    r"|(?:some|other|many|most) (?:people|families|households|offices|programs))\b"
)


def turn_in(sentence: str, clause: Clause, stance: Stance) -> int | None:
    """From where in the sentence the clause's stance is no longer certain."""
    if stance is Stance.ASKS and _ANOTHER_TIME.search(sentence, 0, clause.end):
        return clause.start
    turn = (_TURNS_ASIDE if stance is Stance.ASKS else _TURNS_TO_ASKING).search(clause.text)
    return clause.start + turn.start() if turn else None


def is_waived(clause: Clause) -> bool:
    """Said outright, and not as a possibility."""
    return not clause.supposed and bool(_WAIVED.search(clause.text) or _IN_HAND.search(clause.text))


def depends(clause: Clause) -> bool:
    """Whether it holds for only some: "if you moved" does, "if you want benefits" does not."""
    is_later = clause.link == "when" and re.match(
        r"you (?:see|pick|visit|go|use|get care|shop)", clause.text
    )
    return bool(is_later) or (clause.supposed and not _ALWAYS_SO.search(clause.text))


def is_conditional(clause: Clause, then: Clause | None) -> bool:
    """Whether the clause after it limits it, as "even if" does not."""
    return bool(then and depends(then) and not re.search(r"(?:even|aun|incluso) $", clause.text))


def stance_of(clause: Clause) -> Stance:
    text = clause.text
    if _CANNOT_GO_ON.search(text):
        return Stance.ASKS
    if clause.link in _AWAITING and re.match(r"(?:we|i) (?:have|get|receive|see)\b", text):
        return Stance.ASKS if clause.link == "until" else Stance.LACKS
    if clause.link in ("so", "so that") and re.match(r"(?:we|i) (?:can|may) (?!not)", text):
        return Stance.UNKNOWN  # What the papers are for.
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
        is_a_warning = clause.supposed and (stance is Stance.LACKS or _WARNS.match(text))
        return Stance.UNKNOWN if is_a_warning else stance
    if not asks and _GIVEN.search(text) and not _FAULT.search(text):
        return Stance.ASIDE
    if not asks or depends(clause):
        return Stance.UNKNOWN
    return Stance.LACKS if clause.past and not _HANDS_OVER.match(text) else Stance.ASKS
