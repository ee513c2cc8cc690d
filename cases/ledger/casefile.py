"""Loads enrollments as the rules' plain facts, in the same few queries however many there are."""

import hashlib
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.utils import timezone

from cases.ledger import homes, roster
from cases.ledger.office_rules import packs_for
from cases.models import (
    Agency,
    Decision,
    Document,
    Enrollment,
    Entry,
    Income,
    Notice,
    Nudge,
    Person,
)
from cases.models.decisions import GIVEN, LIVE
from cases.rules import facts as plain
from cases.rules import filing_places, fold
from cases.rules.assess import assess
from cases.rules.fold import Record
from cases.rules.kinds import CHOICES
from cases.rules.verdict import Verdict

M = TypeVar("M", bound=Model)
_STILL_COUNTS = "(state IN ('open', 'answered', 'applied') OR packet_id IS NOT NULL)"


@dataclass
class Case:
    """An enrollment with the rows that no entry has settled, and the verdict for `today`."""

    enrollment: Enrollment
    today: date
    facts: plain.Facts
    documents: list[Document]
    notices: list[Notice]
    decisions: list[Decision]
    agency: Agency | None
    record: Record[Entry] = field(default_factory=lambda: Record([]))

    @cached_property
    def verdict(self) -> Verdict:
        return assess(self.facts, self.today)

    @cached_property
    def version(self) -> str:
        """A write names this, so that one from a stale page is refused."""
        given = [d.pk for d in self.decisions if d.state in GIVEN]
        written = [x.pk for x in self.record.entries if x.source != fold.DESK]
        theirs = [nudge.id for nudge in self.facts.nudges if nudge.from_household]
        seen = (written, given, [letter.pk for letter in self.notices], theirs)
        return hashlib.sha256(repr(seen).encode()).hexdigest()[:16]

    @property
    def live(self) -> Decision | None:
        return next((d for d in self.decisions if d.state in LIVE), None)

    @property
    def last_answer(self) -> Decision | None:
        return next((d for d in reversed(self.decisions) if d.state in GIVEN), None)

    @property
    def last_packet(self) -> Decision | None:
        """The latest decision about a packet, even one since superseded."""
        return next((d for d in reversed(self.decisions) if d.packet_id), None)

    @property
    def where_to_file(self) -> str:
        if self.agency:
            return f"{self.agency.name}\n{self.agency.how_to_file}".strip()
        county = self.enrollment.household.county
        return filing_places.describe(self.facts.program, county, self.today, self.facts.pack)


def load_one(enrollment_id: int, today: date) -> Case:
    [case] = load(Enrollment.objects.filter(pk=enrollment_id), today)
    return case


def load(enrollments: QuerySet[Enrollment], today: date) -> list[Case]:
    rows = list(enrollments.select_related("household__site", "household__caseworker"))
    if not rows:
        return []
    households = {row.household_id: row.household for row in rows}
    sites = {row.household.site_id for row in rows}
    ids = [row.pk for row in rows]
    incomes = _by(Income, "household_id", households)
    people = _by(Person, "household_id", households)
    papers = _by(Document, "household_id", households, "NOT withdrawn")
    entries = _by(Entry, "enrollment_id", ids)
    notices = _by(Notice, "enrollment_id", ids, "kind != 'approval'", order="dated, id")
    nudges = _by(Nudge, "enrollment_id", ids)
    decisions = _by(Decision, "enrollment_id", ids, _STILL_COUNTS)
    agencies = _by(Agency, "site_id", sites)
    packs = packs_for((row.household.site, row.household.state) for row in rows)
    rosters = {pk: roster.gather(x, people[pk], incomes[pk]) for pk, x in households.items()}

    cases = []
    for row in rows:
        household, site = row.household, row.household.site
        row.rules = pack = packs[site.pk, household.state]
        record = fold.fold(entries[row.pk], row.pk)
        own_notices = [x for x in notices[row.pk] if record.is_open("letters", x.pk)]
        own_decisions = [x for x in decisions[row.pk] if _is_current(x, row, record)]
        agency = _agency(row, agencies[site.pk])
        home = rosters[household.pk]
        facts = plain.Facts(
            program=row.program,
            pack=pack,
            known_since=row.known_since,
            **_period(row, record),
            flag=row.flag.strip(),
            size=household.size,
            elderly_or_disabled=homes.elderly_or_disabled(home, today, pack),
            benefit=row.monthly_benefit,
            expansion_adult=row.expansion_adult,
            work_exemption=row.work_exemption,
            lost_status_on=row.lost_status_on,
            pipp_reverify_on=row.pipp_reverify_on,
            earnings=tuple(
                plain.Earning(x.monthly, x.earner, x.source)
                for x in sorted(
                    incomes[household.pk], key=lambda x: (x.earner, x.source, x.monthly)
                )
            ),
            papers=tuple(_paper(x, home) for x in papers[household.pk] if _counts(x, row)),
            letters=tuple(_letter(x) for x in own_notices),
            nudges=tuple(_nudge(x) for x in nudges[row.pk] if record.is_open("nudges", x.pk)),
            answers=tuple(_answer(x) for x in own_decisions if _is_a_fact(x)),
            cover=_cover(row, agency) + filing_places.corrected(row.program, today, pack),
            closed=row.closed_on is not None,
            doubts=tuple(_doubt(x, row) for x in record.open(fold.DOUBTED)),
            accepted=frozenset(record.settled["reports"]),
        )
        cases.append(
            Case(
                row, today, facts, papers[household.pk], own_notices, own_decisions, agency, record
            )
        )
    return cases


def _by(
    model: type[M], key: str, ids: Collection[int], where: str = "TRUE", order: str = "id"
) -> defaultdict[int, list[M]]:
    """Plain SQL, since every write loads its household: building querysets doubled that cost."""
    marks = ", ".join(["%s"] * len(ids))
    sql = f"SELECT * FROM {model._meta.db_table} t WHERE {key} IN ({marks}) AND {where}"
    grouped = defaultdict(list)
    for row in model._default_manager.raw(f"{sql} ORDER BY {order}", list(ids)):
        grouped[getattr(row, key)].append(row)
    return grouped


def _is_current(decision: Decision, row: Enrollment, record: Record[Entry]) -> bool:
    if decision.state in (*LIVE, *GIVEN):
        return record.is_open("answers", decision.pk)
    return decision.cycle == row.cycle  # a packet that was drafted, and never filed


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


def _agency(row: Enrollment, agencies: list[Agency]) -> Agency | None:
    county = row.household.county.casefold()
    serving = [
        a for a in agencies if a.program == row.program and a.county.casefold() in (county, "")
    ]
    return max(serving, key=lambda agency: bool(agency.county), default=None)


def _counts(document: Document, row: Enrollment) -> bool:
    for_one_program = document.kind in ("signed_form", "representative_designation")
    if for_one_program and document.program not in ("", row.program):
        return False
    return document.confirmed and document.pk not in row.spent_forms


def _paper(x: Document, home: roster.Roster) -> plain.Paper:
    added, earner = timezone.localdate(x.added_at), home.earner_for(x.earner)
    return plain.Paper(x.pk, x.kind, added, x.dated, x.gross, x.frequency, earner)


def _letter(x: Notice) -> plain.Letter:
    return plain.Letter(x.pk, x.dated, x.kind, x.due, tuple(x.asks), x.interview_on, x.confirmed)


def _answer(x: Decision) -> plain.Answer:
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
    )


def _cover(row: Enrollment, agency: Agency | None) -> tuple[str, ...]:
    home = row.household
    filing = (
        (agency.name, agency.how_to_file, agency.filing_email, agency.max_packet_kb)
        if agency
        else ()
    )
    printed = (home.name, home.postal_address, home.phone, home.county, home.size, row.case_number)
    return tuple(map(str, (*printed, row.member, *filing)))
