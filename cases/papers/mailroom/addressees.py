"""What a page's text says of whom it is for. It knows no household."""

import re
from dataclasses import dataclass, field

from cases.lib import page_layout
from cases.lib.person_names import fold
from cases.papers.reading.agency_letters import CASE_LABEL

Pair = tuple[str, str]

_HEAD = 8  # lines at the top, where a name by itself is the addressee's
_REACH = 4  # a row of labels comes before its row of values
_CASE_LABEL = re.compile(rf"{CASE_LABEL.pattern}(?:(?:is|es) )?")
_IDENTIFIER = re.compile(r"(?<![a-z\d$,.])(?=[a-z/-]*\d)[a-z\d][a-z\d/-]{3,22}[a-z\d](?![a-z\d])")
_SPACED = re.compile(r"[a-z]{0,3} ?\d+(?: \d+)+")
_FOR = re.compile(
    r"(?:^(?:\d\. )?(?:to|for|para|re|attn|(?:full |case )?name|nombre)(?: ?:|$)"
    r"|\b(?:dear|estimad[oa](?:/a|\(a\))?|employee(?:'s)?|associate|payee|emplead[oa]|customer"
    r"|cliente?|account (?:holder|name)|titular|patient|paciente|tenants?|inquilin[oa]|resident"
    r"|recipient|beneficiary|claimant|applicant|head of household|case name|bill(?:ed)? to"
    r"|paid to|pay to|order of|(?:stub|statement|prepared|service) for|received from)\b)"
    r"(?: name| info\w*)?[ :]*(?:(?:mr|mrs|ms|miss|sr|sra)\b\.? )?"
)
_ROLE = (
    r"(?:land(?:lord|lady)|lessor|owner|manager|employer|supervisor|case ?worker|specialist"
    r"|(?:your|eligibility) worker|representative|agent|notary|witness|doctor|physician|provider"
    r"|nurse|arrendador|propietari[oa]|empleador|medic[oa]|trabajadora? (?:social|del? caso))"
)
_ROLE_BEFORE = re.compile(
    rf"(?:\b(?:{_ROLE}(?:'s)?|dra?|payable to|remit to|(?:prepared|approved|signed) by)\b"
    r"|^(?:from|worker|contact)(?= ?:|$))(?: name| signature| is)?[ :.,]*"
)
_ROLE_AFTER = re.compile(rf"(?:^|[,(-] ?[\"“]?(?:the )?)(?:\w+ )?(?:{_ROLE}|m\.?d)\b[.\"”)]*(?!\w)")
_STREET = re.compile(r"\b\d{1,6} [a-z]|p\.? ?o\.? box")


def words(text: str) -> list[str]:
    return fold(text.replace("-", " ").replace(",", " ")).split()


def pairs(written: list[str]) -> set[Pair]:
    """Two steps allow for a middle name or initial."""
    return {pair for step in (1, 2) for pair in zip(written, written[step:], strict=False)}


@dataclass
class Marks:
    printed: set[Pair] = field(default_factory=set)
    addressed: set[Pair] = field(default_factory=set)  # after "Dear", "Employee" and the like
    heading: set[Pair] = field(default_factory=set)  # by itself at the top, or over an address
    in_a_role: set[Pair] = field(default_factory=set)  # a landlord, an employer, a doctor
    identifiers: set[str] = field(default_factory=set)
    case_numbers: set[str] = field(default_factory=set)  # the identifiers that have such a label


def marks(text: str) -> Marks:
    lines = [line for raw in text.splitlines() if (line := page_layout.fold(" ".join(raw.split())))]
    found = Marks(printed=pairs(words(text)))
    for index, line in enumerate(lines):
        below = lines[index + 1 : index + 1 + _REACH]
        found.identifiers.update(_IDENTIFIER.findall(line))
        for label in _CASE_LABEL.finditer(line):
            rest = line[label.end() :]
            spots = [rest] if rest or len(line.split()) > 4 else below
            numbers = (x for spot in spots for x in (_IDENTIFIER.match(spot), _SPACED.match(spot)))
            found.case_numbers.update([number[0] for number in numbers if number][:1])
        for label in _FOR.finditer(line):
            rest = line[label.end() :]
            for name in [rest] if rest or label.start() else filter(_is_short, below):
                found.addressed |= pairs(words(name)[:4])
        for label in _ROLE_BEFORE.finditer(line):
            found.in_a_role |= pairs(words(line[label.end() :] or "".join(below[:1]))[:3])
        for label in _ROLE_AFTER.finditer(line):
            if label.start():
                found.in_a_role |= pairs(words(line[: label.start()])[-3:])
            elif index and label.end() == len(line) and _is_short(lines[index - 1]):
                found.in_a_role |= pairs(words(lines[index - 1]))  # a title under a signature
        street = _STREET.search(line)
        name = line[: street.start()] if street else line
        if _is_short(name) and (index < _HEAD or street or _STREET.match("".join(below[:1]))):
            found.heading |= pairs(words(name))
    found.addressed -= found.in_a_role
    return found


def _is_short(line: str) -> bool:
    """Enough to be a name and nothing else."""
    return len(line.split()) <= 4 and not re.search(r"[\d:]", line)
