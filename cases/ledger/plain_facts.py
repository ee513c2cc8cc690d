"""One case's rows, as the plain values that the rules read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any

from django.utils import timezone

from cases.ledger import homes, statements, told, words_on_record
from cases.ledger.authorities import on_record
from cases.ledger.roster import Roster
from cases.models import Agency, Decision, Document, Enrollment, Entry, Income, Notice, Nudge
from cases.models.people import FLAGS
from cases.rules import applications, filing_places, fold
from cases.rules import facts as plain
from cases.rules.authority import DESIGNATION, Authority, signs_until
from cases.rules.changes.history import COSTS
from cases.rules.fold import Record
from cases.rules.income import WAGES, job_paying
from cases.rules.kinds import CHOICES, PORTAL
from cases.rules.names import MATTER_LETTERS
from cases.rules.pack import Pack
from cases.rules.work import medicaid


@dataclass(frozen=True)
class Home:
    """What all of a household's cases share."""

    roster: Roster
    record: Record[Entry]
    incomes: Sequence[Income]
    documents: list[Document]
    has_snap: bool

    @cached_property
    def authorities(self) -> list[Authority]:
        return on_record(self.record, self.documents)


def of(
    row: Enrollment,
    record: Record[Entry],
    home: Home,
    letters: Sequence[Notice],
    nudges: Sequence[Nudge],
    decisions: Sequence[Decision],
    agency: Agency | None,
    pack: Pack,
    today: date,
) -> plain.Facts:
    """The letters, nudges and decisions are those that no entry has settled."""
    roster, household = home.roster, row.household
    estimated = homes.home(roster, today, certified=home.has_snap)
    whose = homes.someone(roster.anyone(row.member), today) if row.program == "medicaid" else None
    answers = [_answer(x, home.documents) for x in decisions if _is_a_fact(x)]
    case_ids = {row.pk, *(x.subject for x in record.entries)}
    void = statements.void_forms(home.record, case_ids)
    documents = [x for x in home.documents if _counts(x, row) and x.pk not in void]
    applied = any(record.held("applying_since")) and next(filter(None, record.held("starts")), None)
    return plain.Facts(
        program=row.program,
        pack=pack,
        known_since=row.known_since,
        **_period(row, record),
        flag=row.flag.strip(),
        size=household.size,
        elderly_or_disabled=homes.elderly_or_disabled(roster, today, pack),
        benefit=row.monthly_benefit,
        expansion_adult=row.expansion_adult
        or bool(whose and medicaid.is_expansion_adult(estimated, whose, pack)),
        work_exemption=row.work_exemption,
        lost_status_on=row.lost_status_on,
        pipp_reverify_on=row.pipp_reverify_on,
        earnings=tuple(
            plain.Earning(x.monthly, x.earner, x.source)
            for x in sorted(home.incomes, key=lambda x: (x.earner, x.source, x.monthly))
        ),
        papers=tuple(_papers(documents, home, row.program, pack)),
        letters=tuple(_letter(x) for x in letters if x.kind not in MATTER_LETTERS),
        nudges=tuple(map(_nudge, nudges)),
        answers=(
            *applications.as_answers(None if row.closed_on else row.applying_since, row.applied_on),
            *(x for x in answers if not x.is_of_a_matter),
        ),
        cover=_cover(row, agency, roster) + filing_places.corrected(row.program, today, pack),
        closed=row.closed_on is not None,
        doubts=tuple(_doubt(x, row) for x in record.open(fold.DOUBTED)),
        accepted=frozenset(record.settled["reports"]),
        home=estimated,
        people=tuple(homes.someone(x, today) for x in roster.residents),
        whose=whose,
        city=household.city,
        language=household.language,
        has_snap=home.has_snap,
        first_covered=date.fromisoformat(applied) if applied else None,
        history=told.history_of(record, home.record, roster, home.documents, pack),
        matter_letters=tuple(
            _matter_letter(x, roster, today) for x in letters if x.kind in MATTER_LETTERS
        ),
        matter_answers=tuple(x for x in answers if x.is_of_a_matter),
        proposal=statements.proposal(home.record, case_ids),
        words=words_on_record.still_open(record),
        estimated_from=_estimated_from(record),
    )


def _estimated_from(record: Record[Entry]) -> date | None:
    by = record.set_by.get("ends")
    return date.fromisoformat(by.data["period"]["ends"]) if by and "by_word" in by.data else None


def _matter_letter(x: Notice, roster: Roster, today: date) -> plain.MatterLetter:
    about = homes.someone(roster.anyone(x.person), today) if x.kind == "time_limit" else None
    said = (x.months_used, x.stops_on, x.amount)
    return plain.MatterLetter(x.pk, x.dated, x.kind, x.due, about, *said)


def _is_a_fact(decision: Decision) -> bool:
    """One that ended a period speaks through its entry."""
    applied = decision.state == Decision.State.APPLIED
    return applied and CHOICES[decision.choice].stores not in ("renewal", "closure")


def _period(row: Enrollment, record: Record[Entry]) -> dict[str, Any]:
    """While a new date is in doubt, the rules follow the old one."""
    if record.sure is record.values:
        return {"starts": row.starts, "ends": row.ends, "estimated": row.ends_estimated}
    days = {name: record.sure.get(name) for name in ("starts", "ends")}
    sure = {name: day and date.fromisoformat(day) for name, day in days.items()}
    return sure | {"estimated": record.sure.get("ends_estimated", False)}


def _doubt(x: Entry, row: Enrollment) -> plain.Doubt:
    moves_end = "ends" in x.claims and x.subject == row.pk
    return plain.Doubt(x.pk, x.data["question"], x.data["text"], moves_end)


def _nudge(x: Nudge) -> plain.Nudge:
    theirs = x.from_household or x.kind == "household_replied"
    return plain.Nudge(x.pk, x.kind, x.text, x.raised_on, theirs, x.filing_id)


def _papers(
    documents: Sequence[Document], home: Home, program: str, pack: Pack
) -> Iterator[plain.Paper]:
    """A designation counts only if it names the office for this program, and until it ends."""
    sound = {_shows(x) for x in documents if x.dated and not x.shared}
    for document in documents:
        if document.shared and _shows(document) in sound:
            continue  # it is on file by itself too
        paper = _paper(document, home.roster, pack)
        if paper.kind != DESIGNATION:
            yield paper
        elif until := signs_until(home.authorities, paper.id, program):
            yield replace(paper, until=until)


def _shows(x: Document) -> tuple[object, ...]:
    return x.kind, x.dated, x.gross, x.earner.casefold()


def _counts(document: Document, row: Enrollment) -> bool:
    for_one_program = document.kind in ("signed_form", "representative_designation")
    if for_one_program and document.program not in ("", row.program):
        return False
    return document.confirmed and document.pk not in row.spent_forms


def _paper(x: Document, home: Roster, pack: Pack) -> plain.Paper:
    added, earner = timezone.localdate(x.added_at), home.earner_for(x.earner)
    whose = home.whose_paper(x.earner) if x.earner or x.hours is not None else None
    jobs = [row for row in whose.incomes if row.source == WAGES] if whose else []
    if len(jobs) > 1 and x.kind == "pay_stub" and x.gross and x.frequency and "(" not in earner:
        paid = [plain.Earning(row.monthly, row.earner) for row in jobs]
        earner = job_paying(x.gross, x.frequency, paid, pack) or earner
    own = (x.hours, whose.person.key if whose else "", x.held_back, bool(x.plain))
    return plain.Paper(
        x.pk, x.kind, added, x.dated, x.gross, x.frequency, earner, *own, shared=x.shared
    )


def _letter(x: Notice) -> plain.Letter:
    return plain.Letter(x.pk, x.dated, x.kind, x.due, tuple(x.asks), x.interview_on, x.confirmed)


def holds_nothing(x: Decision, documents: Sequence[Document]) -> bool:
    """Whether it sent a plain statement as an interim report. A corrected paper corrects this."""
    sent = x.choice in ("filed", "send") and PORTAL not in x.values
    if not (sent and x.obligation.startswith("interim")):
        return False
    forms = x.covers.get("forms", ())
    said = [paper.plain for paper in documents if paper.pk in forms and paper.plain is not None]
    return all(said) if said else "plain" in x.covers


def _answer(x: Decision, documents: Sequence[Document]) -> plain.Answer:
    recorded = timezone.localdate(x.answered_at)
    return plain.Answer(
        id=x.pk,
        kind=x.kind,
        choice=x.choice,
        on=date.fromisoformat(x.values["on"]) if x.values.get("on") else recorded,
        obligation=x.obligation,
        values={**x.values, "recorded": recorded.isoformat()},
        gaps=tuple(x.covers.get("gaps", ())),
        outstanding=tuple(x.covers.get("outstanding", ())),
        letters=tuple(x.covers.get("letters", ())),
        nudges=tuple(x.covers.get("nudges", ())),
        papers=tuple(x.covers.get("forms", ())) if x.choice in plain.FILING_CHOICES else (),
        evidence=x.covers.get("evidence", ""),
        saw=x.covers.get("saw", {}),
        holds_nothing=holds_nothing(x, documents),
    )


def _cover(row: Enrollment, agency: Agency | None, roster: Roster) -> tuple[str, ...]:
    home = row.household
    filing = (
        (agency.name, agency.how_to_file, agency.filing_email, agency.max_packet_kb)
        if agency
        else ()
    )
    printed = (home.name, home.postal_address, home.phone, home.county, home.size, row.case_number)
    return tuple(map(str, (*printed, row.member, *filing, *_people(roster), *_costs(row))))


def _people(roster: Roster) -> list[object]:
    """Only once someone has been listed, as on the cover."""
    if not any(x.person.pk for x in roster.residents):
        return []
    return [
        (x.name, x.birth_date, x.relationship, x.applying, *(getattr(x, flag) for flag in FLAGS))
        for x in (resident.person for resident in roster.residents)
    ]


def _costs(row: Enrollment) -> list[object]:
    said = ((name, getattr(row.household, name)) for name in (*COSTS, "liquid_assets", "homeless"))
    return [(name, x) for name, x in said if x not in (None, "") and row.program == "snap"]
