from django.db import models

from cases.models.office import Site
from cases.models.scoping import Scoped


class RuleCorrection(models.Model):
    """An office's own value for one rule of one state, from a date on."""

    SITE = "site"

    site = models.ForeignKey(Site, models.CASCADE, related_name="rule_corrections")
    state = models.CharField(max_length=2)
    rule = models.CharField(max_length=60)
    value = models.JSONField()
    applies_from = models.DateField()
    applies_until = models.DateField(null=True, blank=True)  # after which it is stale, yet stands
    note = models.CharField(max_length=300)
    pack_said = models.JSONField(default=list)  # so that the page can tell when the pack changes
    made_by = models.CharField(max_length=200)
    made_at = models.DateTimeField()

    objects = Scoped["RuleCorrection"].as_manager()

    class Meta:
        ordering = ["applies_from"]
        constraints = [
            models.UniqueConstraint(
                fields=["site", "state", "rule", "applies_from"], name="one_correction_a_day"
            )
        ]

    def __str__(self) -> str:
        return f"{self.state} {self.rule} from {self.applies_from}"
