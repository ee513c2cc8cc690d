"""Reading releases and designations from a household's entries and papers."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from django.utils import timezone

from cases.ledger.entries import Act
from cases.models import Document, Entry, Household
from cases.rules import fold
from cases.rules.authority import KINDS, THE_OFFICE, Authority
from cases.rules.fold import Record
from cases.rules.names import PROGRAMS


def on_record(record: Record[Entry], documents: Sequence[Document]) -> list[Authority]:
    """Newest first. `documents` are those that are not withdrawn."""
    papers = [x for x in documents if x.kind in KINDS and x.confirmed]
    given = [x for x in record.entries if x.kind == fold.AUTHORIZED]
    # By its hash, since a merge keeps only one of two copies.
    named = {x.data["paper"] for x in given}
    found = [_recorded(x, papers, named) for x in given]
    taken = {pk for x in found for pk in x.papers}
    found += _papers_alone([x for x in papers if x.pk not in taken])
    endings = [x for x in record.entries if x.kind == fold.REVOKED]
    return sorted((_ended(x, endings) for x in found), key=lambda x: x.signed_on, reverse=True)


def ending(household: Household, x: Authority, on: date, act: Act) -> Entry:
    """Not written yet."""
    said = {"what": x.kind, "who": x.who, "programs": x.programs, "papers": x.papers}
    return act.entry(household, fold.REVOKED, None, None, of=x.key, on=on, **said)


def _recorded(entry: Entry, papers: list[Document], named: set[str]) -> Authority:
    said = entry.data
    found = Authority(
        key=f"entry-{entry.pk}",
        kind=said["what"],
        who=said["who"],
        programs=tuple(said["programs"]),
        signed_on=date.fromisoformat(said["signed_on"]),
        ends_on=date.fromisoformat(said["ends_on"]) if said["ends_on"] else None,
        entry=entry.pk,
    )
    own = (
        x.pk
        for x in papers
        if x.kind == found.kind
        and (x.sha256 == said["paper"] if x.sha256 in named else _is_its_paper(x, found))
    )
    return replace(found, papers=tuple(own))


def _is_its_paper(paper: Document, found: Authority) -> bool:
    """One that was added by itself, before or after. Else it would outlast the recorded end."""
    in_time = found.signed_on <= _signed(paper) <= found.last_day
    same_day = paper.dated == found.signed_on if paper.dated else in_time
    return same_day and paper.program in ("", *found.programs)


def _signed(paper: Document) -> date:
    return paper.dated or timezone.localdate(paper.added_at)


def _papers_alone(papers: list[Document]) -> Iterator[Authority]:
    """Each names the office, as the printed ones do. Its pages may be several papers."""
    pages = defaultdict(list)
    for paper in papers:
        pages[paper.kind, paper.program, _signed(paper)].append(paper)
    for (kind, program, signed), own in pages.items():
        programs = (program,) if program else tuple(PROGRAMS)
        key, ids = f"paper-{own[0].pk}", tuple(x.pk for x in own)
        yield Authority(key, kind, THE_OFFICE, programs, signed, papers=ids)


def _ended(found: Authority, endings: list[Entry]) -> Authority:
    own = [x for x in endings if _ends(x, found)]
    if (first := min(own, key=lambda x: x.data["on"], default=None)) is None:
        return found
    return replace(found, ended_on=date.fromisoformat(first.data["on"]), ending=first.pk)


def _ends(ending: Entry, found: Authority) -> bool:
    """A household ends what it gave someone, however many times that is on record."""
    said = ending.data
    same = (said["what"], said["who"].casefold()) == (found.kind, found.who.casefold())
    earlier = str(found.signed_on) < said["on"] and {*found.programs} <= {*said["programs"]}
    return same and (
        earlier or said["of"] == found.key or bool({*said["papers"]} & {*found.papers})
    )
