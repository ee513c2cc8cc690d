"""Whether a signed form still says what the household's answers do."""

from collections.abc import Collection

from cases.interview import scope
from cases.ledger import answers_on_record, roster, statements
from cases.ledger.casefile import Case
from cases.models import Document, Entry
from cases.rules import answers
from cases.rules.answers import Answers


def forms_of(case: Case) -> list[Document]:
    """Those that its packet would hold."""
    proofs = (x for x in case.verdict.period.proofs if x.need == "signed_form")
    used = {paper.id for proof in proofs for paper in proof.papers}
    return [x for x in case.documents if x.pk in used and x.kind == "signed_form"]


def _statements(case: Case) -> list[Entry]:
    return statements.made(case.home.record) if case.home else []


def signed_on_screen(case: Case) -> Answers | None:
    """The answers in its form, if Caseboard took the signature."""
    forms = {x.pk for x in forms_of(case)}
    own = (x for x in _statements(case) if forms & {*x.data["forms"].values()})
    return next(map(statements.answers_in, own), None)


def lines(case: Case, said: Answers) -> set[tuple[str, str]]:
    """What its program's form says."""
    found = scope.of([case], said).sections(said)
    return {(line.label, line.value) for section in found for line in section.lines}


def corrected(case: Case, before: Answers, after: Answers) -> list[str]:
    """The labels of the lines that differ. Filling a blank corrects nothing."""
    old, new = lines(case, before), lines(case, after)
    blank = {label for label, value in old if not value}
    return sorted({label for label, value in old ^ new if value and label not in blank})


def outdated(case: Case) -> list[str]:
    """What has been corrected since its form was signed."""
    if signed := signed_on_screen(case):
        held = roster.current(case.enrollment.household)
        return corrected(case, signed, answers.read(answers_on_record.values(held)))
    # What a paper says we cannot know, only what they have told us since.
    added = max((x.added_at for x in forms_of(case)), default=None)
    later = (x for x in _statements(case) if added and x.at >= added)
    each = (corrected(case, answers.read(x.data["saw"]), statements.answers_in(x)) for x in later)
    return sorted({label for labels in each for label in labels})


def replaced(case: Case, before: Answers, after: Answers, signed: Collection[str]) -> list[int]:
    """Our own forms that new answers, or a new signature for that program, take the place of.

    An agency's form on paper may say the new thing already, so it stays.
    """
    on_screen = signed_on_screen(case) is not None
    ours = [x.pk for x in forms_of(case) if on_screen or x.plain]
    return ours if case.enrollment.program in signed or corrected(case, before, after) else []


def needs_signing_again(case: Case, before: Answers, after: Answers) -> bool:
    if signed := signed_on_screen(case):
        return lines(case, signed) != lines(case, after)
    return bool(replaced(case, before, after, ()))
