from django.db import models

from cases.models.decisions import Decision, Nudge, Packet
from cases.models.households import Enrollment, Household
from cases.models.office import Site
from cases.models.scoping import Scoped


class Consent(models.Model):
    """What a household agreed to, beside the `text_consent` that spreadsheets carry."""

    SITE = "household__site"

    household = models.OneToOneField(
        Household, models.CASCADE, primary_key=True, related_name="consent"
    )
    email = models.BooleanField(null=True)  # None: follows the answer about texts
    may_name = models.BooleanField(default=False)  # messages may name the program
    stopped = models.BooleanField(default=False)  # STOP took back a yes, so START restores it

    objects = Scoped["Consent"].as_manager()

    def __str__(self) -> str:
        return "Consent"


class OptOut(models.Model):
    """A number that sent STOP. Kept as a digest, it outlives imports, edits and erasure."""

    digest = models.CharField(max_length=64, primary_key=True)
    at = models.DateTimeField()
    by_keyword = models.BooleanField(default=True)  # so a bare YES takes it back

    def __str__(self) -> str:
        return f"STOP on {self.at:%m/%d/%Y}"


class BadNumber(models.Model):
    """A household's number that is a stranger's, or that no text can reach."""

    SITE = "household__site"

    household = models.ForeignKey(Household, models.CASCADE, related_name="bad_numbers")
    phone = models.CharField(max_length=20)
    wrong = models.BooleanField(default=False)
    why = models.CharField(max_length=200)

    objects = Scoped["BadNumber"].as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["phone", "household"], name="bad_once")]

    def __str__(self) -> str:
        return self.why


class Chase(models.Model):
    """One enrollment's climb up the reminder ladder, or its one interview reminder."""

    SITE = "enrollment__household__site"

    enrollment = models.ForeignKey(Enrollment, models.CASCADE, related_name="chases")
    cycle = models.PositiveIntegerField()
    round = models.CharField(max_length=60)  # the renewal or report whose texts are counted
    decision = models.ForeignKey(Decision, models.CASCADE, null=True, related_name="chases")
    interview_on = models.DateField(null=True)
    started_on = models.DateField()
    step = models.PositiveSmallIntegerField(default=1)
    stepped_on = models.DateField()
    check_on = models.DateField(null=True, db_index=True)  # None: it is over
    fingerprint = models.CharField(max_length=32, blank=True)  # the case's, at the last check
    call = models.CharField(max_length=300, blank=True)  # why it is on the call list
    card = models.ForeignKey(Nudge, models.SET_NULL, null=True, related_name="chases")
    no_route = models.BooleanField(default=False)  # a message would go, if one could
    news = models.CharField(max_length=200, blank=True)  # the latest attempt to reach them
    news_at = models.DateTimeField(null=True)
    reached = models.BooleanField(default=False)
    printed = models.BooleanField(default=False)  # as a letter, which may not be mailed yet

    objects = Scoped["Chase"].as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Asked on {self.started_on:%m/%d/%Y}"


class Contact(models.Model):
    """A call or a letter that a person logged, and what it leaves to do."""

    SITE = "household__site"
    VISIT = "visit"

    household = models.ForeignKey(Household, models.CASCADE, related_name="contacts")
    # The case whose line shows the visit, or the call that they asked for.
    enrollment = models.ForeignKey(Enrollment, models.SET_NULL, null=True, related_name="contacts")
    outcome = models.CharField(max_length=20)
    text = models.CharField(max_length=200)
    by = models.CharField(max_length=300)
    at = models.DateTimeField()
    on = models.DateField(db_index=True)
    phone = models.CharField(max_length=20, blank=True)
    tries = models.PositiveSmallIntegerField(default=0)  # unanswered in a row, with this one
    deadline = models.DateField()  # their nearest, at the time
    next_on = models.DateField()  # they are not called before this day
    again = models.BooleanField(default=False)  # and they are called on it
    about = models.TextField(blank=True)  # why, where no request of ours is the reason
    current = models.BooleanField(default=False)  # no later call has taken its place
    answers = models.ManyToManyField(Decision, related_name="contacts")
    before = models.JSONField(default=dict)  # what undoing it puts back
    undone = models.BooleanField(default=False)

    objects = Scoped["Contact"].as_manager()

    class Meta:
        ordering = ["pk"]
        indexes = [
            models.Index(
                fields=["next_on"], condition=models.Q(current=True, about__gt=""), name="promised"
            )
        ]

    def __str__(self) -> str:
        return self.text


class Message(models.Model):
    """The outbox. A row is saved before anything is sent, and claimed before it leaves."""

    SITE = "site"

    class Channel(models.TextChoices):
        SMS = "sms", "Text"
        EMAIL = "email", "Email"
        SLACK = "slack", "Slack"

    class Purpose(models.TextChoices):
        ASK = "ask", "Request"
        REMIND = "remind", "Reminder"
        LAST = "last", "Last reminder"
        INTERVIEW = "interview", "Interview reminder"
        CHECK_IN = "check_in", "Question about the outcome"
        THANKS = "thanks", "Thanks for a reply"
        HELP = "help", "Answer to HELP"
        FILING = "filing", "Filing"
        OTHER = "other", "Message"

    class State(models.TextChoices):
        QUEUED = "queued", "Waiting to leave"
        SENDING = "sending", "Leaving now"
        SENT = "sent", "Sent"
        DELIVERED = "delivered", "Delivered"
        FAILED = "failed", "Did not arrive"
        UNKNOWN = "unknown", "May not have arrived"
        CANCELLED = "cancelled", "Not sent"
        SHOWN = "shown", "Demo: not sent"

    site = models.ForeignKey(Site, models.CASCADE, related_name="messages")
    household = models.ForeignKey(Household, models.CASCADE, null=True, related_name="messages")
    key = models.CharField(max_length=200, unique=True)
    purpose = models.CharField(max_length=12, choices=Purpose, default=Purpose.OTHER)
    chases = models.ManyToManyField(Chase, related_name="messages")
    decision = models.ForeignKey(Decision, models.CASCADE, null=True, related_name="messages")
    packet = models.ForeignKey(Packet, models.CASCADE, null=True, related_name="messages")
    card = models.ForeignKey(Nudge, models.SET_NULL, null=True, related_name="messages")
    channel = models.CharField(max_length=8, choices=Channel)
    to = models.CharField(max_length=254, blank=True)
    subject = models.CharField(max_length=300, blank=True)
    body = models.TextField()
    state = models.CharField(max_length=12, choices=State, default=State.QUEUED)
    note = models.CharField(max_length=300, blank=True)  # why it waits, or why it did not go
    created_at = models.DateTimeField()
    due_at = models.DateTimeField(null=True)  # when to send it, or to ask what became of it
    sent_at = models.DateTimeField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    receipt = models.CharField(max_length=200, blank=True, db_index=True)  # the carrier's id

    objects = Scoped["Message"].as_manager()

    class Meta:
        ordering = ["pk"]
        indexes = [
            models.Index(fields=["state", "due_at"], name="message_due"),
            models.Index(fields=["site", "sent_at"], name="message_sent"),
        ]

    def __str__(self) -> str:
        return f"{self.get_channel_display()} of {self.created_at:%m/%d/%Y}"

    def get_absolute_url(self) -> str:
        return f"/outbox/{self.pk}/"


# Messages that someone outside the office has, or may have.
LEFT = (Message.State.SENDING, Message.State.SENT, Message.State.DELIVERED, Message.State.UNKNOWN)
REMINDERS = (Message.Purpose.REMIND, Message.Purpose.LAST)
LADDER = (Message.Purpose.ASK, *REMINDERS)
CHASING = (*LADDER, Message.Purpose.INTERVIEW)
ASKING = (*CHASING, Message.Purpose.CHECK_IN)


class Reply(models.Model):
    """A text that came in. It waits in the tray until it is on a household's timeline."""

    SITE = "site"

    site = models.ForeignKey(Site, models.CASCADE, related_name="replies")
    household = models.ForeignKey(Household, models.CASCADE, null=True, related_name="replies")
    sid = models.CharField(max_length=64, unique=True)
    phone = models.CharField(max_length=40, blank=True)
    body = models.TextField(blank=True)
    received_at = models.DateTimeField()
    in_tray = models.BooleanField(default=False, db_index=True)
    card = models.ForeignKey(Nudge, models.SET_NULL, null=True, related_name="replies")
    said = models.CharField(max_length=40, blank=True)  # what the rules heard in it
    for_model = models.BooleanField(default=False, db_index=True)  # a hosted model is yet to look
    photos = models.PositiveSmallIntegerField(default=0)
    media = models.JSONField(default=list)  # addresses still to fetch
    fetch_at = models.DateTimeField(null=True, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    objects = Scoped["Reply"].as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "replies"

    def __str__(self) -> str:
        return f"Text of {self.received_at:%m/%d/%Y}"


class Poll(models.Model):
    """How far the office number's replies have been read."""

    number = models.CharField(max_length=40, primary_key=True)
    through = models.DateTimeField()
    tried_at = models.DateTimeField()
    problem = models.CharField(max_length=300, blank=True)

    def __str__(self) -> str:
        return self.number


class Wording(models.Model):
    """An office's own phrases in one language, by the names in `cases.messages.phrases`."""

    SITE = "site"

    site = models.ForeignKey(Site, models.CASCADE, related_name="wordings")
    language = models.CharField(max_length=8)
    phrases = models.JSONField(default=dict)
    # A supervisor's choice about a machine-made language. Until one chooses, only a language that
    # the office has written whole is used.
    turned_on = models.BooleanField(null=True)

    objects = Scoped["Wording"].as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["site", "language"], name="wording_once")]

    def __str__(self) -> str:
        return self.language


class EarlyStart(models.Model):
    """A site that asks its coming-up households about their letter without a click."""

    SITE = "site"

    site = models.OneToOneField(Site, models.CASCADE, primary_key=True, related_name="early_start")
    checked_on = models.DateField(null=True)

    objects = Scoped["EarlyStart"].as_manager()

    def __str__(self) -> str:
        return str(self.site)
