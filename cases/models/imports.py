"""Imports: each file's run, the column corrections to remember, and ids that were merged away."""

from typing import Self

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models

from cases.models.scoping import Scoped, Viewer


class Runs(Scoped["ImportRun"]):
    def visible_to(self, actor: Viewer) -> Self:
        own = super().visible_to(actor)
        return own if actor.all_sites else own.filter(several_sites=False)


class ImportRun(models.Model):
    """One file, from upload through preview to import, and its counts."""

    SITE = "site"

    class State(models.TextChoices):
        DRAFT = "draft"
        DONE = "done"
        UNDONE = "undone"

    site = models.ForeignKey("cases.Site", models.CASCADE, related_name="imports")
    name = models.CharField(max_length=255)
    by = models.CharField(max_length=300)
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    created_at = models.DateTimeField()
    imported_at = models.DateTimeField(null=True, blank=True)
    # The file while it is a draft, then its skipped rows. Either is kept for a day.
    data = models.BinaryField(default=b"")
    # Per table, as corrected in the browser: {"meanings": [...], "program": "", "skipped": False}.
    choices = models.JSONField(default=list)
    counts = models.JSONField(default=dict)
    # Audit entries after this one were built on the import.
    last_entry = models.BigIntegerField(default=0)
    # Its rows name other sites, so it counts as an import at each, and no one site may open it.
    several_sites = models.BooleanField(default=False)

    objects = Runs.as_manager()

    def __str__(self) -> str:
        return self.name


class ImportStep(models.Model):
    """What an import older than the ledger did to one household. Its entries now say so."""

    run = models.ForeignKey(ImportRun, models.CASCADE, related_name="steps")
    household = models.ForeignKey("cases.Household", models.CASCADE, related_name="+")
    created = models.BooleanField()
    before = models.JSONField(default=dict, encoder=DjangoJSONEncoder)

    def __str__(self) -> str:
        return f"Step {self.pk} of import {self.run_id}"


class ColumnMapping(models.Model):
    """A person's corrections for files with these headings: a meaning by column number."""

    site = models.ForeignKey("cases.Site", models.CASCADE, related_name="+")
    signature = models.CharField(max_length=64)
    corrections = models.JSONField(default=dict)
    # What such files were imported in spite of: see `imports.precedents`.
    precedents = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["site", "signature"], name="one_mapping")]

    def __str__(self) -> str:
        return self.signature


class MergedCode(models.Model):
    """The id of a household that was merged or moved away, so that no old file brings it back."""

    household = models.ForeignKey("cases.Household", models.CASCADE, related_name="merged_codes")
    code = models.CharField(max_length=100)
    # Its name and contact details, for files that have no ids.
    details = models.JSONField(default=dict)
    # Where the id was used, if the household is no longer there.
    left_site = models.ForeignKey("cases.Site", models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return self.code


class DistinctPair(models.Model):
    """Two households that look alike, and that a person has said are not one."""

    one = models.ForeignKey("cases.Household", models.CASCADE, related_name="+")
    other = models.ForeignKey("cases.Household", models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Households {self.one_id} and {self.other_id}"
