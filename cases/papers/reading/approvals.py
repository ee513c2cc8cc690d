"""What an approval grants from month to month, and its end where that is only a month."""

import re

from cases.lib.page_layout import UNTICKED, Page, Word
from cases.lib.readings import Found, Reading
from cases.papers.reading.labels import labelled_amounts, tidy
from cases.papers.reading.mentions import MONTH, Mention, agreed, amounts, dates, months

_LAST_MONTH = re.compile(
    r"(?:\b(?:through|thru|until|ends?|ending|expires?|hasta|termina|vence|last month(?: \w+){0,3})"
    r"|\d (?:to|-|a))(?: (?:the )?(?:end|last day) of| in| en| el mes de| finales de)?:? $"
)
_GRANTED = re.compile(
    r"benefit|amount|allotment|grant|award|receive|\bget\b|approved|eligible for|qualify for"
    r"|credit|payment|\bpay\b|added|deposit|snap|assistance|calfresh|beneficio|recibira|cantidad"
    r"|monto|aprobad|ayuda|pago"
)
_NOT_GRANTED = re.compile(
    r"income|deduct|\brent|shelter|limit|above|\bover\b|more than|exceed|premium|co ?pay|\bowe"
    r"|keep|you may|\bcan\b|could|\bif\b|wages|earn|count|allowance|maximum|balance|previous"
    r"|\bold\b|\bwas\b|from$|\bfee\b|cost|social security|pension|unemploy|winnings|resources"
    r"|child support|ingreso|alquiler|renta|super[ae]|deducc"
)
_FIRST_MONTH = re.compile(
    r"first(?! of| day)|prorat|partial|part of|initial|rest of|remain|primer|prorrat|parcial"
)
_ONGOING = re.compile(
    r"monthly|^month\b|\b(?:a|per|each|every|full) month|\bmo\b|ongoing|after that|thereafter"
    r"|onward|mensual|(?:al|por|cada) mes|en adelante"
)
_A_STRETCH = rf"(?:{MONTH}) 20\d\d (?:to |through |thru )?(?:{MONTH}) 20\d\d"
_FROM_THEN_ON = re.compile(r"starting|beginning|through|thru|\bthen\b|\bon$|a partir|regular")


def read_approval(page: Page, reading: Reading) -> None:
    # Medicaid pays no amount: the figures in its letters are incomes and premiums.
    if reading.plain().get("program") != "medicaid":
        reading.put("benefit", _benefit(page, reading))
    if "coverage_ends" not in reading.values:
        _offer_last_month(page, reading)


def _benefit(page: Page, reading: Reading) -> Found | None:
    granted = [
        (mention, words)
        for mention, words in _described(page)
        if (mention.amount or 0) > 0 and not _NOT_GRANTED.search(words)
    ]
    later = [(mention, words) for mention, words in granted if not _FIRST_MONTH.search(words)]
    named = [(mention, words) for mention, words in later if _GRANTED.search(words)]
    monthly = [(mention, words) for mention, words in later if _ONGOING.search(words)]
    end = reading.plain().get("coverage_ends")
    at_the_end = _in_line_with(page, end)
    found = agreed(
        [mention for mention, words in named if re.search(r"\btotal\b", words)],
        [mention for mention, words in later if re.search(_A_STRETCH, words)],
        [mention for mention, _ in later if mention.words.words[0] in at_the_end],
        [mention for mention, words in monthly + named if _FROM_THEN_ON.search(words)],
        [mention for mention, words in monthly if _GRANTED.search(words)],
        [mention for mention, _ in monthly],
        [mention for mention, words in named if not re.search(rf"for (?:{MONTH})\b", words)],
    )
    if granted and not found:
        reading.warn("amount_unsure", "The amount could not be told. Choose it.", "benefit")
    return found


def _in_line_with(page: Page, day: object) -> set[Word]:
    """In a schedule, the row or column of the period's last day has the amount that goes on."""
    return {
        word
        for index, row in enumerate(page.rows)
        for cell in row
        if len(row) > 1 and any(mention.value == day for mention in dates(cell))
        for other in (x for below in page.rows[index : index + 8] for x in below if len(below) > 1)
        if other in row or other.overlap(cell) > 0
        for word in other.words
    }


def _described(page: Page) -> list[tuple[Mention, str]]:
    """Each amount with the words that are its own: its part of a sentence, or its labels."""
    labels = {x.mention.words.words[0]: x for x in labelled_amounts(page)}
    found = []
    for sentence in (s for s in page.sentences if not re.match(UNTICKED, s.folded)):
        text, mentions = sentence.folded, amounts(sentence)
        joint = r", (?!20\d\d)|; | and | then | y "
        for index, mention in enumerate(mentions):
            lead = text[mentions[index - 1].end if index else 0 : mention.start]
            tail = text[mention.end : mentions[index + 1].start if mentions[index + 1 :] else None]
            lead = re.split(joint, lead, maxsplit=1)[-1] if index else lead
            tail = re.split(rf"{joint}|based| to (?!your card)", tail)[0]
            words = " ".join([*lead.split()[-14:], tail])
            if (label := labels.get(mention.words.words[0])) and len(words.split()) < 6:
                is_told = len(label.beside.split()) > 4 or label.beside.endswith(":")
                words = f"{words} {label.beside} {'' if is_told else label.column}"
            found.append((mention, tidy(words)))
    return found


def _offer_last_month(page: Page, reading: Reading) -> None:
    ends = [
        month
        for sentence in page.sentences
        for month in months(sentence)
        if _LAST_MONTH.search(sentence.folded[: month.start])
    ]
    if found := agreed(ends):
        reading.put("likely_coverage_ends", found)
        printed = found.places[0].text.strip(".,")
        reading.warn("month_only", f'The notice gives no day, only "{printed}".', "coverage_ends")
