"""The web API's own tables: its tokens, the replies kept for a retry, and what has changed."""

from django.db import models

from cases.models.office import Site, User
from cases.models.scoping import Scoped


class ApiToken(models.Model):
    """Lets a program act as this person. Only its hash is kept."""

    SITE = "user__site"

    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    made_at = models.DateTimeField()
    used_at = models.DateTimeField(null=True)

    objects = Scoped["ApiToken"].as_manager()

    def __str__(self) -> str:
        return self.name


class ApiReply(models.Model):
    """What a write with an Idempotency-Key was answered."""

    SITE = "user__site"

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    key = models.CharField(max_length=64)  # hashed, since a client may put a name in it
    request = models.CharField(max_length=64)
    at = models.DateTimeField(db_index=True)
    status = models.PositiveSmallIntegerField(null=True)  # blank: it is still being acted on
    body = models.TextField(blank=True)

    objects = Scoped["ApiReply"].as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="reply_once")]

    def __str__(self) -> str:
        return f"Reply {self.pk}"


class Revision(models.Model):
    """When a row of a list was last found changed. It outlasts the row, and holds nothing of it."""

    SITE = "site"

    feed = models.CharField(max_length=20)
    site = models.ForeignKey(Site, models.CASCADE, related_name="+")
    row = models.BigIntegerField()
    digest = models.BigIntegerField(null=True)  # blank: it is gone from this site
    at = models.DateTimeField()

    objects = Scoped["Revision"].as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["feed", "row", "site"], name="revised_once")]
        indexes = [models.Index(fields=["feed", "at"], name="revised_since")]

    def __str__(self) -> str:
        return f"Revision {self.pk}"


class FeedClock(models.Model):
    """The time of a list's latest revision. It never goes back."""

    feed = models.CharField(max_length=20, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.feed
