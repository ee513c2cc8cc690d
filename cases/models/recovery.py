from django.db import models

from cases.models.office import User
from cases.models.scoping import Scoped


class RecoveryCode(models.Model):
    """Stands in once for a code from the person's app. Only its hash is kept."""

    SITE = "user__site"

    user = models.ForeignKey(User, models.CASCADE, related_name="recovery_codes")
    digest = models.CharField(max_length=64)

    objects = Scoped["RecoveryCode"].as_manager()

    def __str__(self) -> str:
        return f"Recovery code {self.pk}"
