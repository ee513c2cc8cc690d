"""The watched folder, and what became of each file that was dropped there."""

from django.db import models

from cases.models.imports import ImportRun
from cases.models.scoping import Scoped


class WatchedFolder(models.Model):
    """What the last look found. Pages ask this row, since a network folder can hang."""

    path = models.TextField(unique=True)  # as the setting gives it
    looked_at = models.DateTimeField()
    fault = models.TextField(blank=True)
    marked = models.BooleanField(default=False)  # Caseboard has made its own folder in it

    def __str__(self) -> str:
        return self.path


class DroppedFile(models.Model):
    """One version of one file."""

    SITE = "site"

    class State(models.TextChoices):
        # Not taken: the row goes when its file does.
        ARRIVING = "arriving"
        UNPLACED = "unplaced"
        STUCK = "stuck"
        # A sheet that has a draft.
        CHECKING = "checking"
        BEHIND = "behind"
        CHECKED = "checked"  # its run says whether it waits, or is imported
        # The other ends.
        MAILED = "mailed"
        REPEATED = "repeated"
        REPLACED = "replaced"
        ERASED = "erased"  # it was waiting, and the board says so until someone has seen that
        DISMISSED = "dismissed"

    # Empty while nobody has said whose it is, and for a sheet of several sites.
    site = models.ForeignKey("cases.Site", models.CASCADE, null=True, related_name="+")
    name = models.CharField(max_length=255)
    # Percent-encoded, since a file's name need not be text. Each is empty once no file is there.
    path = models.TextField()
    copy = models.TextField(default="")
    stamp = models.CharField(max_length=80)
    state = models.CharField(max_length=10, choices=State, default=State.ARRIVING)
    reason = models.TextField(default="")
    seen_at = models.DateTimeField()  # first as it is now
    saved_at = models.DateTimeField()  # by the file's own account
    due_at = models.DateTimeField(null=True)  # the next try; once taken, the copy's deletion
    tries = models.PositiveSmallIntegerField(default=0)  # begun, and not ended
    sha256 = models.CharField(max_length=64, default="")
    series = models.CharField(max_length=64, default="")  # the same for each export of one list
    run = models.OneToOneField(ImportRun, models.SET_NULL, null=True, related_name="dropped")

    objects = Scoped["DroppedFile"].as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["path"], condition=~models.Q(path=""), name="one_file_at_a_path"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def why_it_waits(self) -> str:
        return _WHY.get(self.state, self.reason)


_WHY = {
    "arriving": "It is still being copied, its copy never finished, or it is open in Excel.",
    "unplaced": "It is not in a site's folder, so it could be any site's.",
    "checking": "It is still being imported.",
    "behind": "An earlier sheet with these columns is waiting. Import or cancel that first.",
    "erased": "It was waiting when a household was erased, so it was deleted. Export it again.",
}
UNTAKEN = (DroppedFile.State.ARRIVING, DroppedFile.State.UNPLACED, DroppedFile.State.STUCK)
