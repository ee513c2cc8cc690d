from django.conf import settings
from django.db import models

from cases.models.households import Enrollment
from cases.models.scoping import Scoped, Standing
from cases.rules.kinds import CHOICES, FILED_HOW, KINDS

BY_PERMISSION = "'s standing permission"  # after the name of whoever gave it


class Packet(models.Model):
    SITE = "enrollment__household__site"

    enrollment = models.ForeignKey(Enrollment, models.CASCADE, related_name="packets")
    cycle = models.PositiveIntegerField()
    obligation = models.CharField(max_length=60)
    fingerprint = models.CharField(max_length=32)
    file = models.FileField(max_length=200)
    sha256 = models.CharField(max_length=64)
    pages = models.PositiveSmallIntegerField()
    documents = models.JSONField(default=list)
    # Once a paper in it has been split: the households whose pages it is known to hold.
    others = models.JSONField(null=True, editable=False)
    warnings = models.JSONField(default=list)
    plain = models.BooleanField(default=False)  # what is signed in it is not the agency's form
    drafted_at = models.DateTimeField()

    objects = Scoped["Packet"].as_manager()

    def __str__(self) -> str:
        return f"Packet of {self.drafted_at:%m/%d/%Y}"

    def get_absolute_url(self) -> str:
        return f"/packets/{self.pk}/"


class Decision(models.Model):
    """A question and its answer. Applied answers are facts that the rules read."""

    SITE = "enrollment__household__site"
    MENU = "menu"  # the kind of an answer that nobody asked for

    class State(models.TextChoices):
        OPEN = "open"
        ANSWERED = "answered"
        APPLIED = "applied"
        SUPERSEDED = "superseded"
        UNDONE = "undone"

    enrollment = models.ForeignKey(Enrollment, models.CASCADE, related_name="decisions")
    cycle = models.PositiveIntegerField()
    obligation = models.CharField(max_length=60, blank=True)
    kind = models.CharField(max_length=30)
    question = models.TextField(blank=True)
    source = models.TextField(blank=True)
    choices = models.JSONField(default=list)
    fingerprint = models.CharField(max_length=32, blank=True)
    edition = models.CharField(max_length=16, blank=True)  # of the rules that gave the fingerprint
    covers = models.JSONField(default=dict)  # what the person had in front of them
    packet = models.ForeignKey(Packet, models.SET_NULL, null=True, related_name="decisions")
    state = models.CharField(max_length=12, choices=State, default=State.OPEN)
    opened_at = models.DateTimeField()
    choice = models.CharField(max_length=30, blank=True)
    values = models.JSONField(default=dict)
    answered_at = models.DateTimeField(null=True)
    answered_by = models.CharField(max_length=300, blank=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    # One click can answer for several enrollments; each keeps its own copy.
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="copies")
    before = models.JSONField(default=dict)  # only in answers older than the ledger
    left_office = models.BooleanField(default=False)  # a message went out: too late to undo

    objects = Scoped["Decision"].as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["enrollment"],
                condition=models.Q(state__in=["open", "answered"]),
                name="one_live_decision",
            )
        ]
        indexes = [
            models.Index(fields=["id"], condition=models.Q(state="answered"), name="to_apply")
        ]

    def __str__(self) -> str:
        return KINDS[self.kind].title if self.kind in KINDS else self.done

    @property
    def by_permission(self) -> bool:
        return self.answered_by.endswith(BY_PERMISSION)

    @property
    def done(self) -> str:
        return CHOICES[self.choice].done if self.choice else ""


GIVEN = (Decision.State.ANSWERED, Decision.State.APPLIED)
LIVE = (Decision.State.OPEN, Decision.State.ANSWERED)


class Filing(models.Model):
    SITE = "enrollment__household__site"

    enrollment = models.ForeignKey(Enrollment, models.CASCADE, related_name="filings")
    cycle = models.PositiveIntegerField()
    obligation = models.CharField(max_length=60)
    decision = models.OneToOneField(Decision, models.CASCADE)
    packet = models.ForeignKey(Packet, models.RESTRICT, null=True, related_name="filings")
    how = models.CharField(max_length=12, choices=[*FILED_HOW, ("themselves", "By the household")])
    filed_on = models.DateField()
    filed_by = models.CharField(max_length=300)
    confirmation = models.CharField(max_length=200, blank=True)
    retracted = models.BooleanField(default=False, editable=False)

    objects = Standing["Filing"]()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Filed {self.filed_on:%m/%d/%Y}"


class Nudge(models.Model):
    """Raises a card until a person marks it done. `kind` is one of the rules' NUDGE_KINDS."""

    SITE = "enrollment__household__site"

    enrollment = models.ForeignKey(Enrollment, models.CASCADE, related_name="nudges")
    cycle = models.PositiveIntegerField()
    kind = models.CharField(max_length=30)
    text = models.TextField()
    raised_on = models.DateField(null=True)
    from_household = models.BooleanField(default=False)  # as every reply is; else the desk's
    filing = models.ForeignKey(Decision, models.SET_NULL, null=True, related_name="+")  # in doubt
    retracted = models.BooleanField(default=False, editable=False)

    objects = Standing["Nudge"]()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return KINDS[self.kind].title
