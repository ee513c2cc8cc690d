"""A letter that claims benefits back: the whole amount, apart from its months and instalments."""

import re

from cases.lib.page_layout import Page
from cases.lib.readings import Found
from cases.papers.reading.labels import labelled_amounts, named, tidy
from cases.papers.reading.mentions import Mention, agreed, amounts

_OVERPAYMENT = (
    r"(?:over.?(?:payment|issuance)|sobrepago|sobreemision|(?:pago|emision) (?:en exceso|excesiv.))"
)
NAMED = (
    rf"{_OVERPAYMENT}|demand (?:letter|for (?:re)?payment)|repayment (?:notice|agreement|demand)"
    r"|(?:request for|notice of) repayment"
    r"|(?:notice|letter) of (?:\w+ )?(?:claim|debt)|(?<!ment )\bclaim (?:notice|letter|demand)"
    r"|too (?:much|many) (?:\w+ ){0,2}(?:snap|benefits)|aviso de (?:reclam\w+|deuda)"
)
STATED = (
    r"(?:were|was|been|we) over.?(?:paid|issued)|claim (?:has been|was) (?:established|set up)"
    rf"|(?:established|found|determined|you have|there (?:is|was)|tiene) "
    rf"(?:\S+ ){{0,4}}{_OVERPAYMENT}"
    r"|(?:has|have|needs?|must) (?:to )?be (?:paid back|repaid)|(?:snap|benefits?) (?:was"
    r"|were) too high"
    r"|(?:must|have to|need to) (?:repay|pay (?:it |this |that )?back)|how to repay"
    r"|established a claim|\byou (?:now )?owe\b|usted (?:nos )?debe \$"
    r"|(?:received|got|(?:were|was) (?:issued|paid|given)|(?:paid|gave) you) (?:\S+ ){0,3}"
    r"(?:too (?:much|many)|more (?:\S+ ){0,7}than)"
    r"|(?:recibio|pagamos|emitimos) (?:\S+ ){0,4}(?:de mas|en exceso|mas \w+ de (?:snap|los?))"
)
_CLAIM = rf"(?:{_OVERPAYMENT}|claim|debt|reclam\w+|deuda|over ?(?:paid|issued))"
_OWED = r"(?:you (?:now )?owe|owed|(?:must|to) (?:repay|pay back)|adeudad[oa]|usted (?:nos )?debe)"
_TOTAL = rf"\btotal\b.*(?:{_CLAIM}|{_OWED}|due)|(?:{_CLAIM}|{_OWED}).*\btotal"
_LABEL = rf"{_CLAIM}|{_OWED}|(?:amount|balance) due"
_LEADS_UP = (
    rf"(?:{_CLAIM}|{_OWED})(?: us)?$|{_CLAIM}.* (?:amount of|is|totals?|totaling|es de|monto de)$"
    rf"|(?:{_CLAIM}|{_OWED}) (?:of|for|by|de|por|is)$"
)
_FOLLOWS = (
    rf"(?:(?:in|en|de) (?:\w+ ){{1,3}})?(?:too much|more|de mas|en exceso)\b|(?:\w+ )?{_CLAIM}"
)
_A_PART = (
    r"monthly|(?:each|per|a|every) (?:of \w+ )?months?\b|minimum|install"
    r"|mensual|(?:al|por|cada) mes"
    r"|\b(?:if|under|over(?! ?(?:pa|iss))|less than|previous|prior|paid to date|si|fee)\b"
)


def amount_owed(pages: list[Page]) -> Found | None:
    figures = [
        figure
        for page in pages
        for figure in labelled_amounts(page)
        if len(figure.before.split()) < 7 and figure.mention.end + 1 >= len(figure.mention.run.text)
    ]
    # The foot of a table of months.
    footed = [
        figure.mention
        for figure in figures
        if re.fullmatch("totale?s?", tidy(figure.beside)) and re.search(_CLAIM, figure.column)
    ]
    told = [pair for page in pages for pair in _in_sentences(page)]
    tiers = (
        named(figures, _TOTAL, _A_PART) + footed,
        [mention for mention, is_total in told if is_total],
        named(figures, _LABEL, _A_PART) + [mention for mention, _ in told],
    )
    return agreed(*([m for m in tier if m.amount and m.amount > 0] for tier in tiers))


def _in_sentences(page: Page) -> list[tuple[Mention, bool]]:
    """Each amount that running text calls the debt, and whether it calls it the total."""
    found = []
    for sentence in page.sentences:
        read_to = 0
        for mention in amounts(sentence):
            lead = tidy(sentence.folded[read_to : mention.start])
            after = tidy(re.split(r"[$,;]", sentence.folded[mention.end :])[0])
            near = " ".join([*lead.split()[-8:], *after.split()[:7]])
            is_total = bool(re.search(r"\b(?:a|un) total (?:of|de)$", lead))
            is_debt = re.search(_LEADS_UP, lead) or re.match(_FOLLOWS, after)
            # "It has dropped from $900 to $600."
            if lead == "to" and re.search(rf"{_CLAIM}.* from ", sentence.folded[: mention.start]):
                is_debt = re.search(_CLAIM, sentence.folded)
            if is_total and re.search(f"{_CLAIM}|{_OWED}", sentence.folded):
                is_debt = is_debt or re.search(rf"(?:{_CLAIM}|{_OWED})(?! (?:because|when))", lead)
            if is_debt and not re.search(_A_PART, near):
                found.append((mention, "total" in near))
            read_to = mention.end
    return found
