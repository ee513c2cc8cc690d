from functools import cached_property

from django.db import models

from cases.lib.readings import Reading
from cases.models.papers import Document
from cases.models.scoping import Scoped
from cases.rules.names import DOCUMENT_KINDS, MATTER_LETTERS

POOR_PHOTOS = {
    "blurry": "Blurry photo",
    "dark": "Dark photo",
    "small": "Small photo",
    "blank": "Photo looks blank",
}
_LETTER_TITLES = {**MATTER_LETTERS, "approval": "Approval letter"}


class Proposal(models.Model):
    """What the reader made of a paper. The row is also the paper's place in the reading queue."""

    SITE = "document__site"

    class State(models.TextChoices):
        DUE = "due"
        READING = "reading"
        READ = "read"
        CHECKED = "checked"
        ASIDE = "aside"

    document = models.OneToOneField(
        Document, models.CASCADE, primary_key=True, related_name="proposal"
    )
    state = models.CharField(max_length=10, choices=State, default=State.DUE, db_index=True)
    # Of the file as it came: a sideways photo is stored again, upright, once it is checked.
    sha256 = models.CharField(max_length=64, db_index=True)
    source = models.CharField(max_length=100, blank=True)
    photo_fault = models.CharField(max_length=10, blank=True, db_default="", default="")
    said_kind = models.CharField(max_length=30, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    lease_until = models.DateTimeField(null=True)
    result = models.JSONField(null=True)  # holds the page's text, so it is dropped once checked
    kind = models.CharField(max_length=30, blank=True)
    due = models.DateField(null=True)
    scam = models.BooleanField(default=False)
    misfiled = models.BooleanField(default=False)  # it bears another household's case number
    problem = models.TextField(blank=True)
    matches = models.JSONField(default=list)  # [household's key, why], likeliest first
    closed_at = models.DateTimeField(null=True)
    closed_by = models.CharField(max_length=200, blank=True)

    objects = Scoped["Proposal"].as_manager()

    def __str__(self) -> str:
        return f"Reading of document {self.pk}"

    @cached_property
    def reading(self) -> Reading:
        return Reading.from_json(self.result) if self.result else Reading()

    @cached_property
    def notice_kind(self) -> str | None:
        """A list can annotate this, and so leave each paper's text unloaded."""
        return self.reading.notice_kind

    @property
    def title(self) -> str:
        if self.kind == "notice" and self.notice_kind in _LETTER_TITLES:
            return _LETTER_TITLES[self.notice_kind]
        return DOCUMENT_KINDS[self.kind] if self.kind not in ("", "other") else "Paper"

    @property
    def poor_photo(self) -> str:
        """What is wrong with a photo that a household sent, and that was kept all the same."""
        return POOR_PHOTOS.get(self.photo_fault, "")

    @property
    def pending(self) -> bool:
        return self.state in UNREAD


UNREAD = (Proposal.State.DUE, Proposal.State.READING)
UNCHECKED = (*UNREAD, Proposal.State.READ)
