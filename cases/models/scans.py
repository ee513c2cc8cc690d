from dataclasses import replace
from functools import cached_property

from django.db import models

from cases.lib.page_layout import Page
from cases.models.households import Household
from cases.models.office import Site
from cases.models.papers import Document
from cases.models.scoping import Scoped


class Scan(models.Model):
    """A file of several pages in the mail pile. It lasts until each of its pages is placed."""

    SITE = "site"

    site = models.ForeignKey(Site, models.PROTECT, related_name="scans")
    # Who sent it, or whose file it was added to. Its pages may still be other households'.
    household = models.ForeignKey(Household, models.SET_NULL, null=True, related_name="scans")
    name = models.CharField(max_length=255)
    length = models.PositiveSmallIntegerField()
    sha256 = models.CharField(max_length=64)  # of the file as it came
    source = models.CharField(max_length=100, blank=True)
    said_kind = models.CharField(max_length=30, blank=True)
    photo_fault = models.CharField(max_length=10, blank=True)
    added_at = models.DateTimeField()
    added_by = models.CharField(max_length=200)

    objects = Scoped["Scan"].as_manager()

    def __str__(self) -> str:
        return f"Scan {self.pk}"

    def get_absolute_url(self) -> str:
        return f"/mail/scans/{self.pk}/"


class ScanPage(models.Model):
    """A page has a file of its own, so that erasing one household leaves the others' pages."""

    SITE = "scan__site"

    scan = models.ForeignKey(Scan, models.CASCADE, related_name="pages")
    number = models.PositiveSmallIntegerField()
    file = models.FileField(max_length=200)
    sha256 = models.CharField(max_length=64)
    # The unchecked paper that it is part of. None: it is left out.
    document = models.ForeignKey(Document, models.CASCADE, null=True, related_name="scan_pages")
    turns = models.PositiveSmallIntegerField(default=0)  # quarter turns clockwise
    # Of a dropped page that is plainly one household's, so that it is erased with them.
    household = models.ForeignKey(Household, models.CASCADE, null=True, related_name="dropped")
    was_in = models.PositiveBigIntegerField(null=True)  # the paper that a person dropped it from
    placed_by = models.CharField(max_length=200, blank=True)  # the reader leaves none of these out
    joined = models.BooleanField(default=False)  # by a person, so the reader does not cut here
    blank = models.BooleanField(default=False)
    words = models.JSONField(null=True)  # None until it has been read
    proposed = models.BooleanField(default=False)  # the reader has said where it belongs

    objects = Scoped["ScanPage"].as_manager()

    class Meta:
        ordering = ["scan", "number"]
        constraints = [models.UniqueConstraint(fields=["scan", "number"], name="one_scan_page")]

    def __str__(self) -> str:
        return f"Page {self.number} of scan {self.scan_id}"

    @cached_property
    def as_read(self) -> Page:
        return replace(Page.from_json(self.words) if self.words else Page(0), number=self.number)

    @property
    def text(self) -> str:
        return self.as_read.text
