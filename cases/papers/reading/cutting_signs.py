"""What one page shows of where it belongs: its number, its heading, and whom it is for."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import pairwise, takewhile
from statistics import median

from cases.lib.page_layout import LIST_MARK, Page, Run, fold
from cases.papers.reading.bills import letter_date
from cases.papers.reading.blanks import own_rows
from cases.papers.reading.kinds import kind_of
from cases.papers.reading.mentions import Mention, dates
from cases.papers.reading.names import is_name

_COUNT = r"(?P<n>\d\d?)(?: ?(?:of|de|/) ?(?P<of>\d\d?))?"
_PAGE = re.compile(
    rf"(?<!see )(?<!on )(?<!to )(?<!la )(?<![a-z])"
    rf"(?:page|pagina|pag\.|pg\.?|hoja):? ?{_COUNT}(?!\d)"
)
_BARE_PAGE = re.compile(rf"[-\[(]? ?{_COUNT} ?[-\])]?")
_GREETING = re.compile(
    r"(?:(?:dear|hello|hi|good (?:morning|afternoon)|estimad[oa/()s@]+|querid[oa]|hola)\b,? ?"
    r"|(?:mrs?|ms|miss|sra?|senora?)\.? (?=\S+(?: \S+)?[,:]$))(?P<name>[^,:]*)"
    r"|to whom it may|a quien (?:corresponda|pueda)"
)
_TOWN = re.compile(r"[A-Za-z]{2}[,.]? ?(?:[A-Z]{2}|, [A-Z][a-z]+),? ?\d{5}(?:-\d{4})?\b")
_SENDER = re.compile(
    r"\b(?:depart[a]?ment|dept|county|condado|state of|estado de|commonwealth|city of|office"
    r"|oficina|division|administra|agency|commission|services|servicios|community action"
    r"|cent(?:er|ro)"
    r"|inc\b|llc|ltd|corp|company|co-?op|bank|clinic|hospital|pharmacy|school|university|district"
    r"|authority|electric|energy|power|gas\b|water|utilit|apartments|properties|management)"
)
_TITLE = re.compile(
    r"\b(?:notice|aviso|notificacion|statement|declaracion|receipt|recibo|invoice|factura|bill"
    r"|agreement|contrato|lease|application|solicitud|letter|carta|form|formulario|report|informe"
    r"|request|licen[sc]e|identification|certificate|passport|pay ?stub|payroll|time ?sheet"
    r"|verification|renewal|recertification|designation|authorization|affidavit|fax|facsimile)\b"
)
# Headings of what comes behind a first page.
_SEQUEL = re.compile(
    r"\bcontinu(?:ed|acion|ation)\b|\bcont'?d\b|\(cont\.?\)"
    r"|^(?:appendix|addendum|attachment|exhibit|anexo|apendice|section|seccion|part|parte|step|paso)"
    r" (?:\d+|[a-z]|[ivx]+)\b|record of an electronic signature|^signatures$|^firmas$"
)
_SMALL_PRINT = re.compile(
    r"\brights?\b|\bderechos?\b|\bhearings?\b|\baudiencia|\bappeal|\bapela|discrimina|privac"
    r"|(?:do not|don't) agree|disagree|no esta de acuerdo|language (?:assist|help|serv)|interpret"
    r"|(?:important|additional|more|general) information|informacion (?:importante|adicional)"
    r"|terms and conditions|(?:understanding|about|pay|read) your bill|ways to pay|voter regis"
)
_MORE_FOLLOWS = re.compile(
    r"continued|continua\b|(?:next|following) page|(?:other|reverse) side|\bthe back\b|turn over"
    r"|^\W*over\W*$|al dorso|al reverso|(?:pagina siguiente|siguiente pagina)"
)
_CLOSING = re.compile(
    r"(?:\w+ ){0,2}(?:sincerely|respectfully|regards|wishes|truly|atentamente|cordialmente)\b"
)
_EDITION = re.compile(r"\b(?:rev|revised|revisado|edition|omb|birth|dob|nacimiento)\b")
_NUMBER = re.compile(
    r"\b(?P<label>case|caso|client|account|cuenta|record|claim|household|employee)e?"
    r"(?: ?(?:number|num|no|n\.?o|id)\b\.?)*[ :#]*"
    r"(?P<number>[a-z]{0,4}-?\d[a-z\d/-]{2,}(?: \d{3,4}\b(?![/-]))*|$)"
)
_SAME_LABEL = {"caso": "case", "cuenta": "account"}
_ADDRESSEE = re.compile(
    r"(?:(?:case|client|customer|employee|patient|tenant|applicant) name|account holder|claimant"
    r"|(?:employee|tenant|customer|client|patient)(?=:)|received from|head of household"
    r"|nombre del (?:caso|cliente|empleado)|emplead[oa](?=:))(?:: ?|$)"
)
_ANYONE = re.compile(r"(?:(?:full )?name|nombre|recipient|employee|tenant|customer)(?:: ?|$)")
_WORD = re.compile(r"[^\W\d_]{2,}")
_NOT_A_NAME = {"mr", "mrs", "ms", "miss", "sr", "sra", "senor", "senora", "or", "and", "the", "de"}
_NOT_A_NAME |= {"sir", "madam", "customer", "client", "cliente", "applicant", "member", "household"}
_SPANISH = {"de", "la", "el", "su", "sus", "que", "para", "los", "usted", "del", "por", "en"}
_ENGLISH = {"the", "your", "you", "to", "of", "and", "we", "for", "is", "if", "by", "in"}
_LOOKALIKES = str.maketrans("oilsb", "01158", " -/")


@dataclass(frozen=True)
class Count:
    """A printed page number."""

    page: int
    of: int | None
    bare: bool  # A lone figure, which may be something else.


class Signs:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.rows = own_rows(page)
        self.cells = [cell for row in self.rows for cell in row]
        self.text = " ".join(cell.folded for cell in self.cells)
        self.vocabulary = set(_WORD.findall(self.text))
        self.body = [row for row in self.rows if not all(map(_count, row))]
        # What stands above the first paragraph. One long line may be a slogan or an address.
        prose = [any(map(_is_prose, row)) for row in self.body[:24]]
        depth = len(list(takewhile(lambda pair: not all(pair), pairwise([*prose, False]))))
        self.head = [cell for row in self.body[:depth] for cell in row if not _is_prose(cell)]
        self.top = [cell for row in self.body[:4] for cell in row if cell in self.head]

    @cached_property
    def kind(self) -> str | None:
        return kind_of([self.page])

    @cached_property
    def count(self) -> Count | None:
        edges = [cell for row in self.rows[-5:] + self.rows[:3] for cell in row] + self.head
        counts = filter(None, map(_count, edges))
        return min(counts, key=lambda count: (count.bare, not count.of), default=None)

    @cached_property
    def greeting(self) -> re.Match[str] | None:
        cells = (cell for row in self.body[:24] for cell in row if cell.text[0].isupper())
        return next(filter(None, (_GREETING.match(cell.folded) for cell in cells)), None)

    @cached_property
    def addresses(self) -> list[Run]:
        """The last line of each address in its heading."""
        return [cell for cell in self.head if _TOWN.search(cell.text)]

    @cached_property
    def days(self) -> set[date]:
        """The dates in its heading."""
        cells = (cell for cell in self.head if not _EDITION.search(cell.folded))
        return {
            found.day for cell in cells for found in dates(cell) if found.day and found.has_year
        }

    @cached_property
    def dated(self) -> str | None:
        """The date that it gives itself."""
        if found := letter_date(self.page) if self.days else None:
            return str(found.value)
        days = (day for cell in self.head for day in dates(cell) if day.day in self.days)
        return next((day.value for day in days if _is_dateline(day)), None)

    @cached_property
    def all_days(self) -> set[date]:
        return {mention.day for cell in self.cells for mention in dates(cell) if mention.day}

    @cached_property
    def sender(self) -> bool:
        return any(_is_heading(cell) and _SENDER.search(cell.folded) for cell in self.top)

    @cached_property
    def title(self) -> str:
        cells = (cell for row in self.body[:8] for cell in row if cell in self.head)
        return " ".join(c.folded for c in cells if _is_heading(c) and _TITLE.search(c.folded))

    @cached_property
    def headline(self) -> bool:
        """Something at its top is in much larger type than the rest."""
        return any(cell.height > 1.5 * median(c.height for c in self.cells) for cell in self.top)

    @cached_property
    def opens(self) -> bool:
        """It says who sent it, whom it is for or what it is, as a first page does."""
        says = self.sender, self.title, self.headline, self.greeting, self.addresses, self.names
        return any(says) or bool(self.numbers)

    @cached_property
    def numbers(self) -> set[tuple[str, str]]:
        """Case and account numbers, each with what it is called."""
        found = set()
        for cell in self.cells:
            for match in _NUMBER.finditer(cell.folded):
                near = [] if match["number"] or match.start() > 12 else self._beside(cell)
                for text in [match["number"], *(other.folded for other in near)]:
                    if re.fullmatch(r"[a-z]{0,4}-?\d[a-z\d/ -]{2,}", text) and not _is_day(text):
                        label = _SAME_LABEL.get(match["label"], match["label"])
                        found.add((label, text.translate(_LOOKALIKES)))
                        break
        return found

    @cached_property
    def names(self) -> list[set[str]]:
        """Whom it greets, or names in its heading, each as a set of words."""
        return self.addressees + self._named(_ANYONE)

    @cached_property
    def addressees(self) -> list[set[str]]:
        """Those of them whom the page is surely for. A form's "Name" may be a child's."""
        greeted = _name_words(self.greeting["name"] or "") if self.greeting else None
        return self._named(_ADDRESSEE) + ([greeted] if greeted else [])

    def _named(self, labels: re.Pattern[str]) -> list[set[str]]:
        found = []
        for cell in self.head:
            if label := labels.match(cell.folded):
                rest = cell.text[label.end() :]
                near = [rest] if rest else [other.text for other in self._beside(cell)]
                found += [fold(text) for text in near if is_name(text)][:1]
        return list(filter(None, map(_name_words, found)))

    def _beside(self, cell: Run) -> list[Run]:
        """Where a label's value may be: to its right, or under it."""
        index, row = next((n, row) for n, row in enumerate(self.rows) if cell in row)
        under = [c for r in self.rows[index + 1 : index + 2] for c in r if c.overlap(cell) > 0]
        return row[row.index(cell) + 1 :][:1] + under[:1]

    @cached_property
    def language(self) -> str:
        spanish, english = (len(self.vocabulary & words) for words in (_SPANISH, _ENGLISH))
        return "es" if spanish > english + 2 else "en" if english > spanish + 2 else ""

    @cached_property
    def addresses_the_reader(self) -> bool:
        return bool(self.vocabulary & {"you", "your", "usted", "su", "sus"})

    @cached_property
    def is_letter(self) -> bool:
        return bool(self.greeting or self.addresses or self.addresses_the_reader)

    @cached_property
    def is_form(self) -> bool:
        return bool(re.search(r"_{5}|\bsignature\b|\bfirma\b|sign here", self.text))

    @cached_property
    def is_sequel(self) -> bool:
        return any(_SEQUEL.search(cell.folded) for row in self.body[:3] for cell in row)

    @cached_property
    def is_small_print(self) -> bool:
        """It opens with rights, help in other languages, or the back of a bill."""
        return any(_SMALL_PRINT.search(cell.folded) for row in self.body[:3] for cell in row)

    @cached_property
    def starts_mid_sentence(self) -> bool:
        """A word or two in small letters may be a logo."""
        first = self.body[0][0] if self.body else None
        return bool(
            first
            and re.match(r"[a-z]+(?:[,.]|,? \S+ |,? \S+\.)", first.folded)
            and first.text[0].islower()
        )

    @cached_property
    def starts_with_text(self) -> bool:
        """A sentence or a list's item comes first, or straight under a subheading."""
        cells = [cell for row in self.body[:2] for cell in row]
        return any(_is_prose(cell) or LIST_MARK.match(cell.folded) for cell in cells)

    @cached_property
    def says_more_follows(self) -> bool:
        return any(_MORE_FOLLOWS.search(cell.folded) for row in self.body[-3:] for cell in row)

    @cached_property
    def is_signed_off(self) -> bool:
        return any(_CLOSING.match(cell.folded) for row in self.body[-8:] for cell in row)

    @cached_property
    def is_full(self) -> bool:
        """Its text reaches the foot of the page, a footer aside."""
        depths = (row[0].words[0].shown[3] for row in self.body)
        return sum(0.6 < depth < 0.9 for depth in depths) > 2

    @cached_property
    def footer(self) -> set[str]:
        """The lines at its foot, less their figures, which may count pages."""
        cells = (cell for row in self.body[-4:] for cell in row if cell.words[0].shown[3] > 0.9)
        lines = (re.sub(r"[\W\d_]|\bpage\b|\bof\b", "", cell.folded) for cell in cells)
        return {line for line in lines if len(line) > 4}


def _count(cell: Run) -> Count | None:
    match = None if _is_prose(cell) else _PAGE.search(cell.folded)
    if bare := not match:
        match = None if 0.08 < cell.words[0].shown[1] < 0.9 else _BARE_PAGE.fullmatch(cell.folded)
    if not match or not 0 < int(match["n"]) <= int(match["of"] or 99):
        return None
    return Count(int(match["n"]), int(match["of"] or 0) or None, bare and match[0].isdigit())


def _name_words(name: str) -> set[str]:
    return set(_WORD.findall(name)) - _NOT_A_NAME


def _is_prose(cell: Run) -> bool:
    if cell.text.isupper():
        return len(cell.words) > 7 and bool(re.search(r"\b(?:your?|we|usted|sus?)\b", cell.folded))
    small = sum(word.text[0].islower() for word in cell.words)
    return small > 5 or (small > 2 and cell.text[-1] == "." and small > len(cell.words) / 2)


def _is_heading(cell: Run) -> bool:
    opens = cell.text.lstrip(".*# ")[:1].isupper()
    return opens and (cell.text[-1] not in ".:?" or cell.folded.endswith(("inc.", "co.")))


def _is_dateline(day: Mention) -> bool:
    """As in "Toledo, March 3, 2027"."""
    text = day.run.folded
    return day.end == len(text) and bool(re.fullmatch(r"[a-z .]{3,25}, (?:a )?", text[: day.start]))


def _is_day(text: str) -> bool:
    return bool(re.fullmatch(r"\d\d?[/-]\d\d?[/-]\d{2,4}|\d{4}-\d\d-\d\d", text))
