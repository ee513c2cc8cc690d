from django.db import models


class Setting(models.Model):
    """Chosen on the Settings page. It is a row, so that every worker and backup has it."""

    name = models.CharField(max_length=60, unique=True)  # as the environment would name it
    value = models.TextField()
    paused = models.BooleanField(default=False)  # it came with a backup, and is not in force

    def __str__(self) -> str:
        return self.name
