"""What a text asks of the texting itself.

Any reasonable way to say stop counts (47 CFR 64.1200(a)(10)). No list of words can hold them all,
so a text that is not wholly understood pauses texts until a person has read it.
"""

import re
from collections.abc import Iterable

from cases.lib.aliases import plain
from cases.messages.understanding import short_answers
from cases.messages.understanding.folding import folded

STOP, START, HELP, WRONG_NUMBER = "stop", "start", "help", "wrong number"
HELP_WORDS = {"help": "", "info": "", "ayuda": "es", "informacion": "es"}  # and their language
_START_WORDS = {"start", "unstop", "comenzar", "empezar", "iniciar", "inicio", "alta", "reanudar"}

_POLITE = (
    "please|pls|plz|thanks|thank you|thank u|thx|ok|okay|just|now|sorry|hi|hello|can you|could you"
    "|i said|gracias|por favor|porfa|ya|hola|disculpe|perdon"
)
_SURELY_STOP = "st+o+p+( ?all| it| this| these| them)?|unsub(scribe)?|opt ?out|alto|basta"
_MAYBE_STOP = "cancel|end|quit|revoke|no more|parar|paren?|para|detener|cancelar|baja|no mas|salir"
_TEXTS = "(te?xts?|messages?|msgs?|reminders|sms|notifications|alerts)"
_TO_TEXT = "(te?xt|messag|contact|bother|harass)"
_SMALL = "( (me|us|the|these|this|those|your|all|any|more|with|of|to|get|getting|receive))*"
_MENSAJES = "(mensajes?|textos?|sms|recordatorios|avisos)"
_NOT_DENIED = "(?<!dont )(?<!not )(?<!never )(?<!did you )(?<!whyd you )(?<!they )(?<!no )"
_DO_NOT = "(?<!you )(?<!they )(?<!i )(dont|do not|never)"
_ASKS_TO_STOP = (
    rf"{_NOT_DENIED}(stop|quit|cease|cancel|end)( sending)?{_SMALL} ({_TEXTS}|{_TO_TEXT}ing)",
    rf"{_NOT_DENIED}(stop|quit) (sending|writing){_SMALL}( stuff| anything| them)?$",
    r"^stop (i|im|we|bye|and|or|you|u)|^[1-5] stop$",
    rf"^(i )?(want|need|asked|told) (you|this|it|these|them|the {_TEXTS}) to stop$",
    rf"{_DO_NOT}( ever)? {_TO_TEXT}e?( (me|us|this|any ?more|again)|$)",
    rf"(dont|do not|no longer) (want|wish|send){_SMALL} ({_TEXTS}|be texted|be contacted)",
    rf"(no more|enough){_SMALL} {_TEXTS}",
    rf"(?<!dont want to )(unsubscribe|opt(ing)? (me |us )?out( of{_SMALL} {_TEXTS}|$))",
    rf"{_NOT_DENIED}(remove|take) (me|us|my number) (off|from)( of)? \w+ (\w*t\w*xt\w* )?lists?",
    r"^(remove me|take me off|(remove|delete|lose) (my|this) number)$|leave (me|us) alone",
    r"(revoke|withdraw)( my)? consent",
    rf"no (me |nos )?(mande|envie|vuelvan? a (manda|envia)r)\w* (mas$|nada|(\w+ )?{_MENSAJES})",
    r"no (me|nos) (vuelvan? a )?(escrib(a[ns]?|ir)|(contact|molest|texte)(e[ns]?|ar))",
    rf"{_NOT_DENIED}(dej|par)(e|en|a) de (mandar|enviar|escribir|textear|molestar)\w*",
    rf"no (quiero|deseo|queremos)( (recibir|que me \w+|mas|sus|estos|los))* {_MENSAJES}",
    rf"no mas {_MENSAJES}|^(quiero darme|denme|deme) de baja$",
    r"(quit|borr|elimin|saqu)\w+ (mi numero|de (la|su) lista)",
)
_BEFORE_WRONG = "you|u|youve|have|has|got|reached|this|is|its|thats|i think|the|a|my|este|es|el|un"
_SAYS_WRONG_NUMBER = (
    rf"^(({_BEFORE_WRONG}) )*wrong (phone )?(number|num)(?! (on|in|of|for (my|the|our))\b)",
    rf"^(you|u|youve) (({_BEFORE_WRONG}) )*wrong person",
    rf"^(({_BEFORE_WRONG}|tienen?) )*(numero (equivocado|incorrecto)|persona equivocada)",
    r"se (ha |han )?equivoc\w+ de (numero|persona)$",
    r"(nobody|no one)( here| lives here)? (by|with) that name|no hay nadie con ese nombre",
)
_NOT_ME = "(this (is not|isnt)|i ?a?m not|no (soy|es|conozco a)|(dont|do not) know( any| a)?)"
_OTHER_NUMBER = r"\d{4}|\b(i (tried|called|gave|sent|typed|dialed)|called that|llame)\b"


def meaning(body: str, names: Iterable[str] = ()) -> str:
    """One of the four above, or nothing. `names` are the given names that this number is for."""
    whole, clauses = plain(body), _clauses(body)
    if whole in _START_WORDS:
        return START
    if whole in HELP_WORDS:
        return HELP
    # On a shared phone, "this is not Rosa" may come from the other household.
    [name, *others] = [*dict.fromkeys(map(plain, names))] or [""]
    not_them = [rf"^{_NOT_ME} {name}$", rf"no {name} here"] if name and not others else []
    if _found([*_SAYS_WRONG_NUMBER, *not_them], clauses) and not re.search(_OTHER_NUMBER, whole):
        return WRONG_NUMBER
    asks = _found([f"^(({_SURELY_STOP}) ?)+$", *_ASKS_TO_STOP], clauses)
    return STOP if asks or short_answers.asks_to_stop(folded(body)) or says_only_stop(body) else ""


def says_only_stop(body: str) -> bool:
    """Words such as "quit" and "para" mean stop only when nothing else is said."""
    if short_answers.answer(folded(body)) == STOP:
        return True
    return _found([f"^(({_SURELY_STOP}|{_MAYBE_STOP}) ?)+$"], [" ".join(_clauses(body))])


def _clauses(body: str) -> list[str]:
    parts = re.split(r"[.,;:!?\n]", re.sub("['’]", "", body).replace("#", " number "))
    bare = (" ".join(re.sub(rf"\b({_POLITE})\b", "", plain(part)).split()) for part in parts)
    return list(filter(None, bare))


def _found(patterns: Iterable[str], clauses: list[str]) -> bool:
    return any(re.search(rf"\b({pattern})\b", clause) for pattern in patterns for clause in clauses)
