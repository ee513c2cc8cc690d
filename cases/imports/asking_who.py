"""Asking who a doubtful row is. With no answer, it replaces no other family, and is watched."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from datetime import date

from cases.imports.on_file import Known, OnFile
from cases.imports.pairing import Pairing
from cases.imports.report import Option, Problem, Question, Report, shown
from cases.lib.batches import batched
from cases.lib.phones import national
from cases.lib.refusal import Refusal
from cases.models import Enrollment
from cases.rules.names import PROGRAMS


def ask(rows: list[Pairing], held: OnFile, answers: Collection[str], report: Report) -> None:
    """`answers` are the keys of the options that a person picked."""
    taken, given, answered = {row.stored for row in rows}, set(answers), []
    unanswered = []
    for row in rows:
        if not (problem := _doubt(row, held)):
            continue
        free_holder = None if row.holder in taken else row.holder
        offered = [*filter(None, dict.fromkeys([row.stored, *row.lookalikes, free_holder]))]
        options = {_key(row, known): known for known in (*offered, None)}
        if picked := given & options.keys():
            report.answered.add(key := picked.pop())
            row.stored, row.known_as = options[key], (row.record.code, row.name)
            answered.append(row)
            continue
        report.warnings.append(problem)
        if offered:
            unanswered.append((row, options, problem))
    rows_of = Counter(row.stored for row in rows)
    if twice := next((x.stored for x in answered if x.stored and rows_of[x.stored] > 1), None):
        raise Refusal(f"Nothing was imported: only one row can be {twice}.")
    unanswered.sort(key=lambda each: (each[2].sheet, each[2].row))
    cases = _open_cases(x for _, options, _ in unanswered for x in options.values() if x)
    report.questions += [_question(*each, cases) for each in unanswered]


def _doubt(row: Pairing, held: OnFile) -> Problem | None:
    record = row.record
    if row.holder:
        fate = f"taken as {row.stored}" if row.stored else "added as a new household"
        message = (
            f"Id {record.code} belongs to {row.holder.written}, and this {record.name} may be "
            f"another family. So the row is {fate}."
        )
        return record.source.problem("household_id", message)
    if row.stored and row.stored not in row.lookalikes:
        return None
    if row.lookalikes:
        known = row.stored or row.lookalikes[0]
        added = "added as a new household. If they are one, merge them"
        same = sorted(row.shared(known) | ({"name"} if known.name == row.name else set()))
        message = (
            f"{record.name or 'This'} may be {known}: same {', '.join(same).replace('_', ' ')}. "
            f"The row is {'taken as that household' if row.stored else added}."
        )
        return record.source.problem("last_name", message)
    if not record.code and held.named(row.name):
        message = f"Another {record.name} is on file with other details. This one is added."
        return record.source.problem("last_name", message)
    return None


def _key(row: Pairing, known: Known | None) -> str:
    """It names both sides, so an answer from an old preview fits no other household."""
    ours = (known.pk, known.code, known.name) if known else None
    named = (str(row.record.source), row.record.code, row.name, ours)
    return hashlib.sha256(repr(named).encode()).hexdigest()[:16]


def _open_cases(among: Iterable[Known]) -> dict[int, list[str]]:
    found = defaultdict(list)
    for batch in batched({known.pk for known in among}):
        for row in Enrollment.objects.filter(household__in=batch, closed_on=None).order_by("pk"):
            found[row.household_id].append(_case(row.program, row.case_number, row.ends))
    return found


def _question(
    row: Pairing, options: dict[str, Known | None], problem: Problem, cases: dict[int, list[str]]
) -> Question:
    record = row.record
    own = [
        _case(e.program, e.values.get("case_number", ""), e.values.get("ends"))
        for e in record.enrollments
    ]
    return Question(
        f"{record.name} ({record.code})" if record.code else record.name,
        _details(record.values, own),
        [
            Option(key, str(x), _details(x.details, cases[x.pk]))
            if x
            else Option(key, "A new household", "")
            for key, x in options.items()
        ],
        str(row.stored or "a new household"),
        problem,
    )


def _case(program: str, number: str, ends: date | None) -> str:
    parts = (PROGRAMS[program], number and f"case {number}", ends and f"until {shown(ends)}")
    return " ".join(part for part in parts if part)


def _details(values: dict[str, str], cases: list[str]) -> str:
    contact = (national(values.get("phone", "")), values.get("address"), values.get("email"))
    return ", ".join(filter(None, (*contact, *cases)))
