"""What a form's box asks for, judged by the words of its name and its label."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from cases.lib.aliases import unaccented
from cases.lib.pdf.fields import Rect


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    type: str  # text, choice, checkbox, radio or signature
    page: int  # from 1
    rect: Rect  # left, bottom, right, top, in points
    beside_signature: bool = False
    value: str = ""  # what a text box already holds, or the option that is already ticked
    options: tuple[tuple[str, str], ...] = ()  # the value that each stores, and its caption
    question: str = ""  # what a tick box answers
    lead: str = ""  # the print above the first box of a line
    max_length: int = 0
    room: tuple[float, float] | None = None  # to write in, at the smallest of its places
    covers_print: bool = False  # a small text box over a word, which is there to be circled

    @property
    def is_tick(self) -> bool:
        return self.type in ("checkbox", "radio")

    @property
    def title(self) -> str:
        """Its words for a person, who may not have the page in view."""
        if self.is_tick and len(self.options) > 1:
            return self.label
        return self.label if self.question in self.label else f"{self.question} {self.label}"

    @property
    def ticked(self) -> str:
        """What it says as the blank has it, if that is ticked."""
        if not (self.is_tick and self.value):
            return ""
        caption = dict(self.options)[self.value] or self.value
        return f"{self.label}: {caption}" if len(self.options) > 1 else self.title


FACTS = {
    "full_name": "Full name",
    "first_name": "First name",
    "last_name": "Last name",
    "address": "Street address",
    "city": "City",
    "state": "State",
    "zip": "ZIP code",
    "county": "County",
    "phone": "Phone",
    "email": "Email",
    "language": "Language",
    "household_size": "Household size",
    "monthly_income": "Monthly income",
    "case_number": "Case number",
}

# The first that matches wins, so "Email address" and "Address: city" are not the street.
_MEANINGS = {
    "case_number": r"case (number|num|no|id)|^case$|numero de caso",
    "email": r"e ?mail|correo electronico",
    "phone": r"(tele|cell)?phone|tel|cell|mobile|telefono",
    "language": r"language|idioma",
    "household_size": r"(household|family|hh) size|(number of|how many) (people|persons)",
    "monthly_income": r"monthly (gross |household )*income|ingresos? mensual(es)?",
    "zip": r"zip(code)?|postal",
    "county": r"county|parish|condado",
    "city": r"city|town|ciudad",
    "state": r"state$|^estado$",
    "address": r"address|addr|street|direccion|domicilio",
    "full_name": r"(full|legal) ?name|first and last|nombre (completo|y apellidos?)",
    "first_name": r"(first|given) ?name|fname|primer nombre",
    "last_name": r"(last|family) ?name|lname|surname|apellidos?",
}
_PLAIN_NAME = (
    r"^((print|your|applicant|client|customer|head of household|s) )*(name|nombre)( of applicant)?$"
)
# Someone else's, one row of a list, or a second value: the household's fact would be wrong here.
_NOT_OURS = (
    r"employer|employment|landlord|spouse|child|children|parent|member|person|representative|rep"
    r"|provider|school|doctor|company|bank|worker|agency|office|emergency|anyone|who|other|another"
    r"|previous|prior|former|maiden|different|mailing|alternate|second|work|birth|apt|apartment"
    r"|line 2|(address|addr|name|phone) [2-9]|row|fax|type|empleador|conyuge|representante"
)
_SIGNATURE = r"signature|sign|signed|sig|initials|firma|firmado"
_ATTESTATION = (
    r"attest\w*|certify|swear|perjury|declare|declaration|agree|consent|acknowledge\w*|authorize"
    r"|i understand|witness|today s date|todays date|certifico|declaro"
)
_CONSENT = r"permission|i allow|(share|release) (my|our)|opt (in|out)|autorizo|acepto|permiso"
_SSN = r"ssns?|ss (no|num|number)|soc(ial)? sec(urity)? (no|num|numbers?)|itin|seguro social"


def is_attestation(field: Field) -> bool:
    """A signature, its date, or a sworn statement: only the household may fill these."""
    asked = " ".join([field.question, *(x for _, x in field.options)]) if field.is_tick else ""
    words = words_of(f"{field.name} {field.label} {asked}")
    return (
        is_signature(field)
        or says(_ATTESTATION, words)
        or (field.is_tick and says(_CONSENT, words))
        or (field.beside_signature and says("date|fecha", words))
    )


def is_ssn(field: Field) -> bool:
    """A printed label may be a neighbour's, so it counts only where the name says nothing else."""
    name, label = (words_of(x.replace("#", " number ")) for x in (field.name, field.label))
    bare = re.search(r"\bsocial security( \d+)?$", name) is not None
    return not field.is_tick and (
        bare or says(_SSN, name) or (says(_SSN, label) and not meaning(name))
    )


def is_signature(field: Field) -> bool:
    words = words_of(f"{field.name} {field.label}")
    words = re.sub("sign language", "", words)
    return field.type == "signature" or says(_SIGNATURE, words)


def is_fillable(field: Field) -> bool:
    """It takes words from the record."""
    return not field.is_tick and is_mappable(field)


def is_mappable(field: Field) -> bool:
    return not is_attestation(field) and not is_ssn(field)


def suggest(fields: Iterable[Field]) -> dict[str, str]:
    """Field name to one of `FACTS`, for a person to confirm. An unsure box is left out."""
    suggested: dict[str, str] = {}
    seen = set()
    for field in fields:
        if field.type != "text" or not is_mappable(field):
            continue
        name = words_of(re.sub(r"\[\d+\]", "", field.name.rpartition(".")[2]))
        label = words_of(re.split(r"\(| - ", field.label)[0])
        name, label = (re.sub(r"^(txt|text|fld) | 1$", "", x) for x in (name, label))
        if says(_NOT_OURS, name) or says(_NOT_OURS, label):
            continue
        fact = meaning(name) or (meaning(label) if len(label.split()) <= 8 else None)
        # A form asks about the applicant first; the same question later is about someone else.
        if fact and (fact not in seen or fact in ("case_number", "language")):
            suggested[field.name] = fact
            seen.add(fact)
    return suggested


def meaning(words: str) -> str | None:
    found = [fact for fact, pattern in _MEANINGS.items() if says(pattern, words)]
    if {"city", "zip"} <= set(found):
        return None  # several facts in one box
    if {"first_name", "last_name"} <= set(found) or re.match(_PLAIN_NAME, words):
        return "full_name"
    return found[0] if found else None


def says(pattern: str, words: str) -> bool:
    return re.search(rf"\b(?:{pattern})\b", words) is not None


def words_of(text: str) -> str:
    plain = unaccented(text)
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", plain)
    return " ".join(words).lower()
