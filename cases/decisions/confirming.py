"""Confirming what households have said. Each word is its own answer, checked and undone alone."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date, datetime

from django.db import transaction
from django.db.models import Min, QuerySet
from django.utils import timezone

from cases.decisions import answering, menu
from cases.ledger import casefile, changes, standing
from cases.ledger.actors import Actor
from cases.ledger.casefile import Case
from cases.lib.refusal import Refusal
from cases.models import Decision, Enrollment, Entry, Role
from cases.rules import believing, fold
from cases.rules.days import spell
from cases.rules.kinds import SURE
from cases.rules.obligations import form_filing
from cases.rules.said import Word

MOST = 500


@dataclass(frozen=True)
class Said:
    """A word about one case. Its id is its entry's."""

    id: int
    row: Enrollment
    text: str
    day: date
    records: str


@dataclass
class Result:
    confirmed: list[Decision] = field(default_factory=list)
    left: list[str] = field(default_factory=list)  # a sentence for each that was left alone


def with_words(actor: Actor) -> QuerySet[Enrollment]:
    return Enrollment.objects.visible_to(actor).filter(to_confirm__isnull=False)


def households(rows: QuerySet[Enrollment]) -> QuerySet[Enrollment, int]:
    """Their ids, nearest deadline first."""
    # Grouped directly, SQLite walks every enrollment in its household's order.
    few = Enrollment.objects.filter(pk__in=rows.order_by().values("pk"))
    due = few.values("household").annotate(due=Min("act_by"))
    return due.order_by("due", "household").values_list("household", flat=True)


def waiting(actor: Actor) -> list[Said]:
    return listed(with_words(actor))


def listed(rows: QuerySet[Enrollment]) -> list[Said]:
    """Oldest first, from one query."""
    return words_on(rows.select_related("household"))


def words_on(rows: Iterable[Enrollment]) -> list[Said]:
    found = (
        Said(x["id"], row, x["text"], date.fromisoformat(x["day"]), x["records"])
        for row in rows
        for x in row.to_confirm or ()
    )
    return sorted(found, key=lambda said: said.id)


def confirm(ids: Iterable[int], *, actor: Actor, now: datetime) -> Result:
    result = Result()
    for entry in _entries(ids, actor):
        try:
            result.confirmed.append(_answer(entry, actor, now))
        except Refusal as refusal:
            result.left.append(str(refusal))
    return result


def set_aside(word_id: int, *, actor: Actor, now: datetime) -> Decision:
    """The case owes what it owed, and its reminders go on."""
    [entry] = _entries([word_id], actor)
    return _answer(entry, actor, now, believing.SET_ASIDE)


def _entries(ids: Iterable[int], actor: Actor) -> list[Entry]:
    actor.require(Role.CASEWORKER)
    wanted = set(ids)
    if not 1 <= len(wanted) <= MOST:
        raise Refusal(f"Nothing was saved. Tick at least one, and at most {MOST}.")
    found = Entry.objects.visible_to(actor).filter(pk__in=wanted, kind=fold.SAID)
    if len(entries := list(found.select_related("enrollment__household"))) < len(wanted):
        raise Refusal("Nothing was saved: one of those is no longer on file. Look again.")
    return entries


@transaction.atomic
def _answer(entry: Entry, actor: Actor, now: datetime, choice: str = "") -> Decision:
    assert entry.enrollment is not None
    case = _locked(entry.enrollment, now)
    word = _still_standing(case, entry.pk, in_bulk=not choice)
    values = {"interview_on": word.on.isoformat()} if word.on and not choice else {}
    about_it = case.with_verdict(replace(case.verdict.period, word=word, beside=()))
    return menu.give(about_it, choice or word.choice, values, actor, now)


def _locked(row: Enrollment, now: datetime) -> Case:
    standing.lock(row.household_id)
    cases = casefile.load(Enrollment.objects.filter(pk=row.pk), timezone.localdate(now))
    if not cases:
        raise answering.Outdated(f"{row} was left alone: it is no longer on file.")
    if cases[0].live and cases[0].live.state == Decision.State.ANSWERED:
        raise answering.outdated(cases[0].live)
    return cases[0]


def _still_standing(case: Case, word_id: int, *, in_bulk: bool) -> Word:
    words, row = list(case.verdict.period.words), case.enrollment
    if in_bulk:
        words = believing.in_bulk(case.facts, words, case.today)
    if found := next((word for word in words if word.id == word_id), None):
        return found
    raise answering.Outdated(f"{row} was left alone: it has changed. {changes.latest(row)}".strip())


def renewed_by_their_account(
    enrollment_pk: int,
    ends: date | None = None,
    *,
    actor: Actor,
    now: datetime,
    seen: str | None = None,
    sure: str = "",
) -> Decision:
    """For a person who has heard it from them. `seen` is as for `menu.act`."""
    actor.require(Role.CASEWORKER)
    row = Enrollment.objects.visible_to(actor).filter(pk=enrollment_pk).first()
    if row is None:
        raise Refusal(f"There is no enrollment {enrollment_pk}.")
    with transaction.atomic():
        case = _locked(row, now)
        facts, period = case.facts, case.verdict.period
        if ends:
            filed = "renewed" if form_filing(facts) else "already_renewed"
            choice = "approved" if facts.first_application else filed
            values = {"ends": str(ends), SURE: sure}
            return menu.act(row.pk, choice, values, actor=actor, now=now, seen=seen)
        if seen is not None and seen != case.version:
            raise answering.changed(row, "since you opened it")
        if facts.closed:
            raise answering.Outdated(f"Not saved: {row.title} is closed.")
        if facts.ends and not case.position.is_renewing:
            raise answering.Outdated(f"Not saved: {row.title} runs until {spell(facts.ends)}.")
        return menu.give(case.with_verdict(period), "renewed_by_word", {}, actor, now)
