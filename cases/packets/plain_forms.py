"""Papers for a household to sign when the agency's own form is not at hand.

They are in English, for the agency. Each paragraph is repeated in the household's language
where there is a translation, so that nobody signs what they cannot read.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial

from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from cases.lib import bilingual
from cases.packets import translating
from cases.packets.letters import Ink, Letter, Table, render_letter
from cases.rules import hearing_words

_LINES = "\n\n".join(["_" * 82] * 3)


@dataclass(frozen=True)
class Filer:
    name: str
    address: str
    phone: str
    case_number: str
    program_label: str
    agency: str
    office_name: str
    members: str = ""
    language: str = ""


def request_words(program: str, purpose: str) -> list[str]:
    """The title and paragraphs of the plain request, in the active language."""
    if purpose == "interim":
        words = [
            _("Interim report for %(program)s"),
            _("These are my household's answers for its %(program)s report."),
        ]
    elif purpose == "application":
        words = [
            _("Application for %(program)s"),
            _("I apply for %(program)s for my household."),
        ]
    else:
        words = [
            _("Request to renew %(program)s"),
            _("I ask to renew my household's %(program)s benefits."),
        ]
    words += [
        _("Please count the day you receive this as the day I filed."),
        _(
            "This is not the agency's form, and the agency may still need its own form. If so, "
            "please send it to me, and tell me of any interview or proof that you need."
        ),
    ]
    return [text % {"program": program} for text in words]


def renewal_request(
    filer: Filer,
    purpose: str = "renewal",
    answers: Callable[[], list[Table]] | None = None,
    ink: Ink | None = None,
) -> bytes:
    def words() -> list[str]:
        true = _("These answers are true and complete, as far as I know.")
        return [*request_words(filer.program_label, purpose), *([true] if answers else ())]

    return _to_sign(filer, words, answers or list, ink)


def no_income_statement(filer: Filer) -> bytes:
    return _to_sign(
        filer,
        lambda: [
            _("Statement of no income"),
            _(
                "No one in my household has had income in the last 30 days. That includes wages, "
                "self-employment, unemployment, Social Security, SSI, pensions and child support."
            ),
            _("We have been paying for housing, food and utilities in this way:"),
            _LINES,
            _(
                "This statement is true and complete, as far as I know. I will report new income "
                "as the program requires."
            ),
        ],
    )


def representative_designation(filer: Filer) -> bytes:
    names = {"office": filer.office_name, "program": filer.program_label}
    return _to_sign(
        filer,
        lambda: [
            _("Designation of an authorized representative"),
            _(
                "I choose %(office)s to act for my household in its %(program)s case. It may "
                "complete, sign and file applications and renewal forms, send proofs, report "
                "changes that I tell it about, receive copies of notices, speak with the agency "
                "and take part in interviews."
            )
            % names,
            _(
                "It may not use my benefits or my benefit card, and must keep my information "
                "private. I may have to repay benefits paid because of wrong information that it "
                "gives for me."
            ),
            _(
                "This lasts until I, or my representative, tell the agency that it has ended. The "
                "agency may also need its own form, or my representative's signature."
            ),
        ],
    )


def hearing_request(filer: Filer, notice_date: date, reason: str, keep_benefits: bool) -> bytes:
    words = hearing_words.about_a_notice(
        filer.program_label, notice_date, reason, keep_benefits=keep_benefits
    )
    return request(filer, hearing_words.TITLE, words)


def request(filer: Filer, title: str, paragraphs: Sequence[str]) -> bytes:
    language = translating.language_of(filer.language)
    words = [translating.stacked(language, text) for text in (title, *paragraphs)]
    return _to_sign(filer, lambda: words)


def _to_sign(
    filer: Filer,
    words: Callable[[], list[str]],
    tables: Callable[[], list[Table]] = list,
    ink: Ink | None = None,
) -> bytes:
    """`words` gives the title, then the paragraphs. It and `tables` run once per language."""
    with translation.override("en"):
        english, ours = words(), tables()
    with translation.override(filer.language or "en"):
        translated, theirs = words(), tables()
        by_machine = _(translating.MACHINE_MADE)
    title, *paragraphs = map(bilingual.paired, english, translated)
    if by_machine != translating.MACHINE_MADE:
        paragraphs.insert(0, by_machine)
    # An unknown fact keeps its row, to be written in.
    facts = (
        (gettext_noop("To"), filer.agency),
        (gettext_noop("Name"), filer.name),
        *([(gettext_noop("For"), filer.members)] if filer.members else []),
        (gettext_noop("Address"), filer.address),
        (gettext_noop("Phone"), filer.phone),
        (gettext_noop("Case number"), filer.case_number),
        (gettext_noop("Program"), filer.program_label),
        (gettext_noop("Prepared with help from"), filer.office_name),
    )
    label = partial(bilingual.label, filer.language)
    return render_letter(
        Letter(
            title,
            tuple((label(name), value) for name, value in facts),
            tuple(paragraphs),
            sign_line=True,
            sign_labels=(label(gettext_noop("Signature")), label(gettext_noop("Date"))),
            tables=tuple(map(_paired, ours, theirs)),
            ink=ink,
            language=filer.language,
        )
    )


def _paired(ours: Table, theirs: Table) -> Table:
    rows = zip(ours.rows, theirs.rows, strict=True)
    paired = tuple((bilingual.paired(a[0], b[0]), bilingual.paired(a[1], b[1])) for a, b in rows)
    return Table(bilingual.paired(ours.title, theirs.title, " / "), paired)
