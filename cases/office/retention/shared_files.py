"""What a household's export and its erasure do about files that are not all its own."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q
from django.template.defaultfilters import pluralize

from cases.ledger.actors import Actor
from cases.models import Document, Household, Packet, Proposal
from cases.models.papers import Look, SharedFile, in_pile
from cases.papers.mailroom import scans
from cases.papers.sharing import looking, marking


def mixed_papers(household: Household, now: datetime) -> list[Document]:
    """Its papers, checked or not, whose file holds another household's pages."""
    looking.look_at(household.documents.all(), now)
    unchecked = household.documents.filter(confirmed=False, pages__gt=1)
    for proposal in Proposal.objects.filter(document__in=unchecked):
        looking.look_at_unchecked(proposal, now)
    return [*household.documents.filter(shared=True), *filter(marking.others_in, unchecked)]


def before_erasing(household: Household, now: datetime) -> list[Document]:
    """Its `mixed_papers`. Once it is gone, its pages in others' papers cannot be known."""
    due = looking.unseen().filter(site=household.site_id, look=Look.DUE, withdrawn=False)
    some = list(due.values_list("pk", flat=True)[: looking.AT_A_TIME])
    looking.look_at(Document.objects.filter(pk__in=some), now)
    return mixed_papers(household, now)


@dataclass(frozen=True)
class Remains:
    """What holds pages of a household, and outlasts its erasure."""

    files: int
    packets: int
    unseen: int  # scans that nobody has looked through yet, and that may

    @property
    def in_words(self) -> list[str]:
        files, packets, unseen = self.files, self.packets, self.unseen
        said = (
            f"Their pages stay in {files} file{pluralize(files)} shared with another household. "
            f"Split {pluralize(files, 'it,them')} in the Inbox, and discard their pages.",
            f"Their pages stay in {packets} packet{pluralize(packets)} made for another household.",
            f"{unseen} stored scan{pluralize(unseen, ' has,s have')} not been looked through yet "
            "for pages of a second household.",
        )
        return [text for text, count in zip(said, (files, packets, unseen), strict=True) if count]


def remains(household: Household, own: list[Document]) -> Remains:
    """`own` are its `mixed_papers`."""
    digests = {paper.sha256 for paper in own if not paper.withdrawn}
    shared = Document.objects.filter(shared=True).exclude(household=household)
    files = SharedFile.objects.values_list("sha256", "households")
    seen_in = digests | {digest for digest, homes in files if household.pk in homes}
    seen_in.update(household.documents.values_list("sha256", flat=True))
    theirs = [x for x in shared if x.sha256 in seen_in]
    digests |= {x.sha256 for x in theirs}
    keys, homes = {x.pk for x in theirs}, {x.household_id for x in theirs}
    packets = Packet.objects.filter(Q(others__isnull=False) | Q(enrollment__household__in=homes))
    holding = sum(
        household.pk in (others or ()) or not keys.isdisjoint(documents)
        for others, documents in packets.values_list("others", "documents")
    )
    unseen = looking.unseen().filter(site=household.site_id, withdrawn=False).count()
    return Remains(len(digests), holding, unseen)


def leave_to_others(
    household: Household, own: list[Document], *, actor: Actor, now: datetime
) -> None:
    """Before it is erased. A file that nobody else holds goes to the pile, to be cut."""
    for paper in household.documents.filter(confirmed=True, pages__gt=1):
        if any(household.pk in marking.others_in(x) for x in marking.copies(paper.sha256)):
            marking.remember(paper.sha256, [household.pk])
    for paper in {x.sha256: x for x in own if not x.withdrawn}.values():
        theirs = marking.copies(paper.sha256).exclude(household=household)
        waiting = in_pile(paper.sha256).exclude(household=household)
        if not (theirs.filter(withdrawn=False).exists() or waiting.exists()):
            scans.cut_stored(paper, actor=actor, now=now)
