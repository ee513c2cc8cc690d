"""A sentence's clauses, each with who acts in it and whether it is an order, supposed or past."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

Actor = Literal["household", "agency", "other"]

# What a household is told to do, as an order begins.
_ORDERS = (
    r"send|return|submit|provide|give|bring|mail|fax|upload|attach|include|enclose|turn|drop|get"
    r"|call|phone|contact|complete|finish|fill|sign|renew|recertify|re-?apply|apply|respond|reply"
    r"|pay|tell|let|show|ask|request|file|report|make|keep|have|come|choose|use|go|log|be sure"
    r"|remember|try|take|put|write|do not|don't|disregard|ignore|gather|add|tuck|clip|staple|hand"
    r"|look|read|answer|check|print|stop|visit|leave|forward|(?:no )?(?:envi[ea]|entregue|devuelva"
    r"|mande|traiga|presente|llame|llene|complete|firme|pague|adjunte|incluya|proporcione|renueve"
    r"|comuniquese|pida|solicite|tenga|haga|anexe)(?:[a-z]{2,5})?"
)
_NOUN_FOLLOWS = (
    r"(?:you|date|number|stubs?|checks?|slips?|records?|bills?|of|or \w+ bill|showing)\b"
)
_AUXILIARY = (
    r"(?:(?:must|will|shall|should|can|could|would|may|might|is|are|was|were|has|have|had|do|does"
    r"|did|needs?|wo)(?:n't|not)?|ends?|expires?|stops?|runs?|remains?|closes?|ended|expired|gave"
    r"|said|asked|told|came|arrived|comes?|arrives?|reach(?:es|ed)?)\b"
)
_SUPPOSING = r"if|unless|should(?= you)|in case|si|a menos que|en caso de que"
_JOINING = (
    r"as long as|as soon as|so long as|provided(?: that)?|so that|because|since|although|though"
    r"|as(?= (?:i|we|you)\b)|while|when|once|until(?= (?:i|we)\b)|but|so|otherwise|then|however"
    r"|porque|pero|cuando|aunque|asi que|para que"
)
_LINK = rf"(?:^|(?<=[,;:(] )|(?<=\()|(?<= - )|\b(?P<link>{_SUPPOSING}|{_JOINING}|and|or|y|o) )"
_NOT_A_NOUN = rf"(?!(?:we|i|you|that|which|who|by|before|until|{_SUPPOSING}|{_JOINING})\b)"
_THING = (
    r"(?:the|your|a|an|our|my|this|these|those|all|both|any|it|they|that|everything|nothing|there"
    rf"|his|her|he|she|someone|anyone)\b(?:'s| {_NOT_A_NOUN}[\w'/-]+){{0,7}}? {_AUXILIARY}"
)
_SPANISH_VERB = (
    r"(?:(?:usted|yo|no|ya|le|les|se|lo|la|los|las|tambien|todavia|aun) )*"
    r"(?:\w+(?:[aei]r|dr)(?:emos|an?)(?<!para)(?<!primera)(?<!manera)(?<!tercera)(?<!cartera)"
    r"|(?:envi|mand|llam|avis|revis|tom|comunic)are|decidire|tendre|\w{3,}[aei]mos(?<!ultimos)"
    r"(?<!proximos)|deben?|tienen?|pueden?|necesit[oa]n?|tengo|recibi|debo|espero)\b"
)
_HEAD = re.compile(
    rf"{_LINK}(?=(?:please|kindly|por favor|favor de|{_THING}|{_SPANISH_VERB}|(?:we|i|you)\b"
    rf"|(?:(?:just|also|simply|then) )?(?P<order>{_ORDERS})\b(?! {_NOUN_FOLLOWS})))"
    rf"|\b(?P<bare>{_SUPPOSING}|because|porque|but|pero|except|(?<=, )so|(?<=, )just|(?<=, )only) "
    rf"|(?<=; )|\b(?=(?:we|i)\b(?!\.|-\d)|you(?:'\w+| (?:still |also |now )?{_AUXILIARY})"
    r"|please\b)"
)
# "The form (that) we sent you" and "anything you have" describe a thing, and begin no statement.
_OPENS_A_STATEMENT = re.compile(
    r"(?:^|[,;:(-]|\d|\b(?:please|now|today|yet|still|also|meantime|first|second|third|finally"
    r"|afraid|sorry|know|note|means?|sure|remember|think|hope|after|before|until|time|news"
    r"|(?:know|note|you|means?|sure|remember|ask|say|shows?|is|sorry) that)) ?$"
)
_AGENCY = re.compile(
    r"(?:we|i)\b|(?:the|our|my|this|your|an?|el|su|la) (?:[\w-]+ ){0,2}(?:county|agency|department"
    r"|office|(?:case ?)?worker|state|unit|staff|specialist|supervisor|program|division|team"
    rf"|condado|departamento|oficina|agencia|trabajadora?) (?:{_AUXILIARY}|le |\w+ra\b)"
    r"|(?:(?:yo|no|ya|le|les|se|lo|la|los|las|tambien|todavia|aun) )*"
    r"(?:\w+[aei]mos|\w+[aeid]re|necesito|tengo|recibi|debo|espero|doy|pienso|voy a)\b"
)
_OTHERS = (
    r"(?:the|your|his|her|su) (?:[\w-]+ ){0,2}(?:law|employer|landlord|doctor|company|vendor"
    r"|supplier|utility|provider|bank|school|plan|empleador|patron)"
)
_OF_ANOTHER = re.compile(
    rf"^{_OTHERS} (?:{_AUXILIARY}|(?:promised|agreed|tiene|debe|\w+ra)\b)"
    rf"|(?:asked|told) {_OTHERS} to|{_OTHERS},? (?:who|which) (?:will|should)"
)
_PAST = re.compile(
    r"\b(?:was|were|had|did|wasn't|weren't|didn't|asked|told|gave|offered|wondered|dije|said|says"
    r"|lists|failed|missed|sent|mailed|wrote|requested|pedimos|pedia?|pidio|decia|debia|era|tenia"
    r"|falto|perdio|vencio|vencia|no (?:asistio|entrego|envio|devolvio))\b"
)
_NOT_YET = re.compile(
    r"\b(?:must|will|should|needs?|please|be|is|are|have until|has to|have to|now|deben?)\b"
)
_VERB = re.compile(rf"\b(?:{_ORDERS}|we|i|you|please|\w+ed)\b(?! {_NOUN_FOLLOWS})|\b{_AUXILIARY}")


@dataclass(frozen=True)
class Clause:
    start: int
    end: int
    text: str  # From its subject on.
    link: str  # The word that ties it to the rest, such as "if" or "but".

    @cached_property
    def actor(self) -> Actor:
        if _OF_ANOTHER.search(self.text):
            return "other"
        return "agency" if _AGENCY.match(self.text) else "household"

    @property
    def supposed(self) -> bool:
        return bool(re.fullmatch(_SUPPOSING, self.link)) or self.link == "should"

    @property
    def is_order(self) -> bool:
        return bool(
            re.match(rf"(?:please |kindly )?(?:{_ORDERS})\b(?! {_NOUN_FOLLOWS})", self.text)
        )

    @property
    def has_verb(self) -> bool:
        """One in "the bills that you are paying" does not count."""
        main = re.split(r" (?:you|that|which|who)\b", self.text)[0]
        return self.is_order or bool(re.search(rf"^you\b|\b(?:we|i|{_AUXILIARY})\b", main))

    @cached_property
    def past(self) -> bool:
        """Its first verb tells: "send the form that was mailed" is an order."""
        told = _PAST.search(self.text)
        if not told or self.supposed or self.is_order:
            return False
        return not _NOT_YET.search(self.text[: told.start()])

    def until(self, position: int) -> "Clause":
        return Clause(self.start, position, self.text[: position - self.start], self.link)


@lru_cache(maxsize=512)
def clauses(sentence: str) -> tuple[Clause, ...]:
    """`sentence` is folded text. A clause that only describes a thing stays in its main clause."""
    heads = {0: (0, "")}  # Where each subject starts: where its link starts, and that link.
    for head in _HEAD.finditer(sentence):
        link = head["link"] or head["bare"] or ""
        link = link or (";" if sentence[: head.end()].endswith("; ") else "")
        if (head.end() not in heads and _is_a_head(head, link)) or (link and head.end() in heads):
            heads[head.end()] = head.start(), link
    starts = sorted(heads)
    ends = [heads[start][0] for start in starts[1:]] + [len(sentence)]
    return tuple(
        Clause(start, end, sentence[start:end], heads[start][1])
        for start, end in zip(starts, ends, strict=True)
        if end > start
    ) or (Clause(0, len(sentence), sentence, ""),)


def _is_a_head(head: re.Match[str], link: str) -> bool:
    before, after = head.string[: head.start()], head.string[head.end() :]
    if link in ("and", "or", "y", "o") and not before.endswith("; "):
        # "Your lease and your bill have arrived" has one verb.
        if link in ("and", "or") and not _VERB.search(before):
            return False
        # "We will review it and mail the result" has one subject.
        return not head["order"] or (before.endswith(", ") and not re.search(r"\bwill\b", before))
    if link or after.startswith("please") or _OPENS_A_STATEMENT.search(before):
        return True
    return bool(
        re.match(r"you (?:must|need to|have (?:to|until))|(?:we|i)(?: must| will|'ll)", after)
    )


def clause_at(sentence: str, position: int) -> Clause:
    found = clauses(sentence)
    return next((clause for clause in reversed(found) if clause.start <= position), found[0])
