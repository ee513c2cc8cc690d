import uuid

from django.db import models

from cases.models.households import NOT_NEGATIVE, Enrollment, Household
from cases.models.office import Site
from cases.models.scoping import Scoped, Standing
from cases.rules.names import DOCUMENT_KINDS, FREQUENCIES, LETTER_KINDS, NEEDS, PROGRAMS


class Look(models.TextChoices):
    """How far a stored file has been looked through for another household's pages."""

    DUE = "due"
    OCR = "ocr"  # its text has been, and its scanned pages have not
    UNOPENED = "unopened"  # its file was missing or damaged, and is tried again for a packet
    DONE = "done"


class SharedFile(models.Model):
    """Whose pages a file is known to hold. It outlasts the file, which may be added again."""

    class State(models.TextChoices):
        WHOLE = "whole"
        SPLITTING = "splitting"  # a copy of it is in the mail pile
        SPLIT = "split"

    sha256 = models.CharField(max_length=64, unique=True)
    households = models.JSONField(default=list)  # keys, since an erased one's pages stay in it
    state = models.CharField(max_length=10, default="whole", db_index=True)

    def __str__(self) -> str:
        return f"Shared file {self.pk}"


class Document(models.Model):
    """A real file. It closes a gap only once a person has typed or confirmed its values."""

    SITE = "site"

    site = models.ForeignKey(Site, models.PROTECT, related_name="documents", editable=False)
    household = models.ForeignKey(Household, models.CASCADE, null=True, related_name="documents")
    file = models.FileField(editable=False, max_length=200)
    sha256 = models.CharField(max_length=64, db_index=True, editable=False)
    media_type = models.CharField(max_length=40, editable=False)
    pages = models.PositiveSmallIntegerField(default=1, editable=False)
    name = models.CharField("file name", max_length=255, editable=False)
    kind = models.CharField(max_length=30, choices=DOCUMENT_KINDS, default="other")
    dated = models.DateField("date on it", null=True, blank=True)
    program = models.CharField(max_length=10, choices=PROGRAMS, blank=True)
    gross = models.DecimalField(
        "gross amount",
        max_digits=10,
        decimal_places=2,
        null=True,
        blank=True,
        validators=NOT_NEGATIVE,
    )
    frequency = models.CharField("paid", max_length=12, choices=FREQUENCIES, blank=True)
    earner = models.CharField(max_length=200, blank=True)
    hours = models.DecimalField(
        "hours worked", max_digits=5, decimal_places=2, null=True, blank=True
    )
    # Of a signed form: whether it is Caseboard's own statement. Blank: nobody knows.
    plain = models.BooleanField("not the agency's form", null=True, blank=True)
    held_back = models.BooleanField("leave it out unless the agency asks", default=False)
    confirmed = models.BooleanField(default=True)
    withdrawn = models.BooleanField(default=False, help_text="Kept, but counts for nothing.")
    # It holds another household's pages. See `cases.papers.sharing`.
    shared = models.BooleanField(default=False, db_default=False, editable=False)
    look = models.CharField(max_length=10, default="due", db_default="due", editable=False)
    seen_to = models.PositiveSmallIntegerField(default=0, db_default=0, editable=False)  # by OCR
    # Keys of the households that a person said it has no pages of.
    excused = models.JSONField(default=list, db_default=[], editable=False)
    # The key of the site whose post it came in, if its household has moved since.
    first_site = models.PositiveBigIntegerField(null=True, editable=False)
    added_at = models.DateTimeField(editable=False)
    added_by = models.CharField(max_length=200, editable=False)

    objects = Scoped["Document"].as_manager()

    class Meta:
        ordering = ["pk"]
        indexes = [
            models.Index(fields=["id"], condition=models.Q(shared=True), name="shared_papers"),
            models.Index(fields=["look", "pages"], name="papers_to_look_at"),
        ]

    def __str__(self) -> str:
        return self.get_kind_display() + (f", {self.dated:%m/%d/%Y}" if self.dated else "")

    def get_absolute_url(self) -> str:
        return f"/documents/{self.pk}/"

    @property
    def being_split(self) -> bool:
        return self.shared and Document.objects.filter(being_split(), pk=self.pk).exists()


def in_pile(sha256: str | models.OuterRef) -> models.QuerySet[Document]:
    """The unchecked papers that were cut from a file, or are all of it."""
    return Document.objects.filter(proposal__sha256=sha256, confirmed=False, withdrawn=False)


def being_split() -> models.Q:
    files = SharedFile.objects.filter(state=SharedFile.State.SPLITTING).values("sha256")
    pieces = in_pile(models.OuterRef("sha256")).filter(site=models.OuterRef("site"))
    return models.Q(models.Exists(pieces), sha256__in=files)


class Notice(models.Model):
    """An agency's letter, once for each enrollment it concerns; the copies share `letter`."""

    SITE = "enrollment__household__site"

    enrollment = models.ForeignKey(Enrollment, models.CASCADE, related_name="notices")
    cycle = models.PositiveIntegerField(editable=False)
    letter = models.UUIDField(default=uuid.uuid4, editable=False)
    kind = models.CharField(max_length=20, choices=LETTER_KINDS, default="renewal")
    dated = models.DateField("date on the letter")
    due = models.DateField(null=True, blank=True)
    asks = models.JSONField(default=list, blank=True)
    interview_on = models.DateField(null=True, blank=True)
    document = models.ForeignKey(
        Document, models.SET_NULL, null=True, editable=False, related_name="notices"
    )
    # Another household's file, in which an unchecked letter with no document was seen.
    found_in = models.ForeignKey(
        SharedFile, models.PROTECT, null=True, editable=False, related_name="+"
    )
    confirmed = models.BooleanField(default=True)
    moved_end_to = models.DateField(null=True, editable=False)
    # What a time-limit or overpayment letter says.
    person = models.CharField("who it is about", max_length=200, blank=True)
    months_used = models.PositiveSmallIntegerField(null=True, blank=True)
    stops_on = models.DateField("their last covered day", null=True, blank=True)
    amount = models.DecimalField(
        max_digits=10, decimal_places=2, null=True, blank=True, validators=NOT_NEGATIVE
    )
    retracted = models.BooleanField(default=False, editable=False)

    objects = Standing["Notice"]()

    class Meta:
        ordering = ["dated", "pk"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}, {self.dated:%m/%d/%Y}"

    @property
    def household(self) -> Household:
        return self.enrollment.household

    @property
    def asked_for(self) -> str:
        return ", ".join(NEEDS[need].lower() for need in self.asks)
