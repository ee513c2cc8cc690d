from django.conf import settings
from django.db import models

from cases.models.decisions import Decision
from cases.models.households import Household
from cases.models.office import Site
from cases.models.scoping import Scoped
from cases.rules.kinds import CHOICES, KINDS


class Permission(models.Model):
    """One routine answer to one kind of question. No household means all."""

    SITE = "site"
    EVERY = "every"  # the kind of the one that is automatic asking

    site = models.ForeignKey(Site, models.CASCADE, related_name="permissions")
    household = models.ForeignKey(Household, models.CASCADE, null=True, related_name="permissions")
    kind = models.CharField(max_length=30)
    choice = models.CharField(max_length=30)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    granted_by = models.CharField(max_length=300)
    granted_at = models.DateTimeField()
    revoked_by = models.CharField(max_length=300, blank=True)
    revoked_at = models.DateTimeField(null=True)
    decisions = models.ManyToManyField(Decision, related_name="permissions")  # that it answered

    objects = Scoped["Permission"].as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name = "standing permission"
        constraints = [
            models.UniqueConstraint(
                fields=["household", "kind"],
                condition=models.Q(revoked_at=None),
                name="one_permission_a_household",
            ),
            models.UniqueConstraint(
                fields=["site", "kind"],
                condition=models.Q(revoked_at=None, household=None),
                name="one_permission_an_office",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.when}: {self.then.lower()}"

    @property
    def when(self) -> str:
        return "Automatic asking" if self.kind == self.EVERY else KINDS[self.kind].title

    @property
    def then(self) -> str:
        return CHOICES[self.choice].label
