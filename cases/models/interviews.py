from django.db import models

from cases.models.households import Household
from cases.models.scoping import Scoped


class Interview(models.Model):
    """One that is under way. Once finished it is an entry in the ledger, and this row goes."""

    SITE = "household__site"

    household = models.OneToOneField(Household, models.CASCADE, related_name="interview")
    # As `rules.answers.Values`: what they were last shown as being on record, and what differs.
    saw = models.JSONField(default=dict)
    changes = models.JSONField(default=dict)
    answered = models.JSONField(default=dict)  # the day, by topic
    sent = models.CharField(max_length=32, blank=True)  # the last form, so that two taps are one

    objects = Scoped["Interview"].as_manager()

    def __str__(self) -> str:
        return f"Interview with {self.household}"
