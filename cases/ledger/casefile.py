"""Loads enrollments as the rules' plain facts, in the same few queries however many there are."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Sequence
from copy import copy
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any, TypeVar

from django.db.models import Model, QuerySet

from cases.ledger import plain_facts, roster, told
from cases.ledger.office_rules import packs_for
from cases.lib import plain_sql
from cases.models import (
    Agency,
    Caseworker,
    Decision,
    Document,
    Enrollment,
    Entry,
    Household,
    Income,
    Notice,
    Nudge,
    Person,
    Site,
)
from cases.models.decisions import GIVEN, LIVE
from cases.rules import facts as plain
from cases.rules import filing_places, fold
from cases.rules.assess import assess
from cases.rules.believing import Position
from cases.rules.fold import Record
from cases.rules.names import MATTER_LETTERS
from cases.rules.verdict import Verdict

M = TypeVar("M", bound=Model)
_STILL_COUNTS = "(state IN ('open', 'answered', 'applied') OR packet_id IS NOT NULL)"
# Once anyone has lost their share, the case no longer shows who gets it.
_HAS_SNAP = (
    "EXISTS (SELECT 1 FROM cases_enrollment s WHERE s.household_id = cases_enrollment.household_id "
    "AND s.program = 'snap' AND s.closed_on IS NULL AND s.applying_since IS NULL AND NOT EXISTS "
    "(SELECT 1 FROM cases_decision d WHERE d.enrollment_id = s.id AND d.choice = 'share_lost' "
    "AND d.state = 'applied'))"
)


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
    letters: list[Notice] = field(default_factory=list)  # `notices`, and those of its matters
    home: plain_facts.Home | None = None

    @cached_property
    def verdict(self) -> Verdict:
        return assess(self.facts, self.today)

    def with_verdict(self, verdict: Verdict) -> "Case":
        """For an answer about its period, or a matter, that is not the one on its card."""
        other = copy(self)
        other.verdict = verdict
        return other

    @cached_property
    def version(self) -> str:
        """A write names this, so that one from a stale page is refused."""
        given = [d.pk for d in self.decisions if d.state in GIVEN]
        written = [x.pk for x in self.record.entries if x.source != fold.DESK]
        theirs = [nudge.id for nudge in self.facts.nudges if nudge.from_household]
        matters = [x.matter.news for x in self.verdict.each if x.matter]
        changes = ([x.values for x in self.facts.history.steps], sorted(self.facts.history.stubs))
        seen = (written, given, [letter.pk for letter in self.letters], theirs, matters, changes)
        return hashlib.sha256(
            repr((*seen, *filter(None, [self.facts.proposal]))).encode()
        ).hexdigest()[:16]

    @property
    def has_answers_to_check(self) -> bool:
        return "answers_to_check" in self.verdict.period.gap_kinds

    @property
    def may_share(self) -> bool:
        """Whether other members can face the same question, on one card."""
        alike = self.verdict.matter or self.has_answers_to_check
        own_word = any(word.choice for word in self.verdict.period.words)  # each is confirmed alone
        return not own_word and bool(self.notices or (alike and self.facts.program == "medicaid"))

    @property
    def position(self) -> Position:
        """What a household's word about it is judged against."""
        period = self.verdict.period
        return Position(self.facts, self.today, period.obligation, period.gap_kinds)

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
    [case] = _load([enrollment_id], today)
    return case


def load(enrollments: QuerySet[Enrollment], today: date) -> list[Case]:
    return _load(list(enrollments.values_list("pk", flat=True)), today)


def _rows(ids: list[int]) -> list[Any]:
    """In that order, each with its household, site and caseworker."""
    joined = (
        "FROM cases_enrollment JOIN cases_household ON cases_household.id = household_id "
        "JOIN cases_site ON cases_site.id = cases_household.site_id "
        "LEFT JOIN cases_caseworker ON cases_caseworker.id = caseworker_id "
        f"WHERE cases_enrollment.id IN ({', '.join(['%s'] * len(ids))})"
    )
    tables, found = (Enrollment, Household, Site, Caseworker), {}
    for row, home, site, worker, has_snap in plain_sql.select(tables, joined, ids, _HAS_SNAP):
        row.household, home.site, home.caseworker, row.has_snap = home, site, worker, bool(has_snap)
        found[row.pk] = row
    return [found[pk] for pk in ids if pk in found]


def _load(wanted: list[int], today: date) -> list[Case]:
    if not (rows := _rows(wanted) if wanted else []):
        return []
    ids = [row.pk for row in rows]
    own = f"(enrollment_id IS NULL OR enrollment_id IN ({', '.join(map(str, ids))}))"
    written = _by(Entry, "household_id", {row.household_id for row in rows}, own)
    shared = _homes(rows, written)
    notices = _by(Notice, "enrollment_id", ids, "kind != 'approval'", order="dated, id")
    nudges = _by(Nudge, "enrollment_id", ids)
    decisions = _by(Decision, "enrollment_id", ids, _STILL_COUNTS)
    agencies = _by(Agency, "site_id", {row.household.site_id for row in rows})
    records = {row.pk: _record(written[row.household_id], row.pk, row.pk) for row in rows}
    states = {
        x.pk: told.state_of(records[x.pk], shared[x.household_id].record, x.household.state)
        for x in rows
    }
    packs = packs_for((row.household.site, states[row.pk]) for row in rows)

    cases = []
    for row in rows:
        site, home = row.household.site, shared[row.household_id]
        row.rules = pack = packs[site.pk, states[row.pk]]
        record = records[row.pk]
        letters = [x for x in notices[row.pk] if record.is_open("letters", x.pk)]
        unread = [x for x in nudges[row.pk] if record.is_open("nudges", x.pk)]
        answers = [x for x in decisions[row.pk] if _is_current(x, row, record)]
        agency = _agency(row, agencies[site.pk])
        facts = plain_facts.of(row, record, home, letters, unread, answers, agency, pack, today)
        of_the_period = [x for x in letters if x.kind not in MATTER_LETTERS]
        rest = (answers, agency, record, letters, home)
        cases.append(Case(row, today, facts, home.documents, of_the_period, *rest))
    return cases


def _record(written: list[Entry], enrollment: int | None, subject: int) -> Record[Entry]:
    return fold.fold([x for x in written if x.enrollment_id == enrollment], subject)


def _homes(rows: Sequence[Any], written: dict[int, list[Entry]]) -> dict[int, plain_facts.Home]:
    households = {row.household_id: row for row in rows}
    incomes = _by(Income, "household_id", households)
    people = _by(Person, "household_id", households)
    papers = _by(Document, "household_id", households, "NOT withdrawn")
    return {
        pk: plain_facts.Home(
            roster.gather(row.household, people[pk], incomes[pk]),
            _record(written[pk], None, pk),
            incomes[pk],
            papers[pk],
            row.has_snap,
        )
        for pk, row in households.items()
    }


def _by(
    model: type[M], key: str, ids: Collection[int], where: str = "TRUE", order: str = "id"
) -> defaultdict[int, list[M]]:
    """Plain SQL, since every write loads its household: building querysets doubled that cost."""
    marks = ", ".join(["%s"] * len(ids))
    sql = f"FROM {model._meta.db_table} WHERE {key} IN ({marks}) AND {where}"
    grouped = defaultdict(list)
    for row, _ in plain_sql.select([model], f"{sql} ORDER BY {order}", list(ids)):
        grouped[getattr(row, key)].append(row)
    return grouped


def _is_current(decision: Decision, row: Enrollment, record: Record[Entry]) -> bool:
    if decision.state in (*LIVE, *GIVEN):
        return record.is_open("answers", decision.pk)
    return decision.cycle == row.cycle  # a packet that was drafted, and never filed


def _agency(row: Enrollment, agencies: list[Agency]) -> Agency | None:
    county = row.household.county.casefold()
    serving = [
        a for a in agencies if a.program == row.program and a.county.casefold() in (county, "")
    ]
    return max(serving, key=lambda agency: bool(agency.county), default=None)
