from django.db import models

from cases.models.decisions import Decision
from cases.models.households import Enrollment, Household
from cases.models.imports import ImportRun
from cases.models.scoping import Scoped


class Entry(models.Model):
    """Something that happened to a household or a case. It is never edited.

    Letters, answers and nudges are entries too, in tables of their own. `cases.rules.fold` says
    what each kind and source means.
    """

    SITE = "household__site"

    household = models.ForeignKey(Household, models.CASCADE, related_name="ledger")
    enrollment = models.ForeignKey(Enrollment, models.CASCADE, null=True, related_name="ledger")
    # The id of whichever of those it was written about. A merge moves the row, and leaves this.
    subject = models.BigIntegerField()
    kind = models.CharField(max_length=12)
    source = models.CharField(max_length=12)
    actor = models.CharField(max_length=300)
    at = models.DateTimeField()
    claims = models.JSONField(default=dict)  # a value for each field
    names = models.JSONField(default=dict)  # the ids that it settles or retracts, by table
    data = models.JSONField(default=dict)
    # The act that it belongs to, and is taken back with.
    decision = models.ForeignKey(Decision, models.SET_NULL, null=True, related_name="ledger")
    letter = models.UUIDField(null=True)
    run = models.ForeignKey(ImportRun, models.SET_NULL, null=True, related_name="ledger")

    objects = Scoped["Entry"].as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        return f"Entry {self.pk}"
