from datetime import date
from decimal import Decimal
from typing import Any

from django.conf import settings
from django.core.validators import MinValueValidator
from django.db import models
from django.utils import timezone

from cases.lib.lengths import FITS_A_CELL
from cases.lib.person_names import fold as fold
from cases.models.office import Caseworker, Site
from cases.models.scoping import Scoped
from cases.rules import pack
from cases.rules.answers import postal_address
from cases.rules.names import INCOME_SOURCES, PROGRAMS, UTILITIES
from cases.rules.verdict import Tier

RANK = ("tier", "act_by", "drops_on", "household__code", "program", "member", "pk")
COSTS = (
    *("shelter_cost", "utilities", "dependent_care", "medical_cost", "child_support_paid"),
    *("liquid_assets", "homeless"),
)
NOT_NEGATIVE = [MinValueValidator(Decimal(0))]


def _cost(label: str) -> "models.DecimalField[Decimal | None, Decimal | None]":
    """Blank means that nobody has asked."""
    return models.DecimalField(
        label, max_digits=10, decimal_places=2, null=True, blank=True, validators=NOT_NEGATIVE
    )


class Household(models.Model):
    SITE = "site"

    site = models.ForeignKey(Site, models.PROTECT, related_name="households")
    code = models.CharField("household id", max_length=100)
    first_name = models.CharField(max_length=200, blank=True)
    last_name = models.CharField(max_length=200, blank=True)
    phone = models.CharField(max_length=20, blank=True, db_index=True)
    email = models.EmailField(blank=True)
    language = models.CharField(max_length=40, blank=True)
    address = models.CharField(max_length=300, blank=True)
    city = models.CharField(max_length=100, blank=True)
    state = models.CharField(max_length=2, blank=True)
    zip = models.CharField("ZIP", max_length=10, blank=True)
    county = models.CharField(max_length=100, blank=True)
    size = models.PositiveSmallIntegerField("people", null=True, blank=True)
    text_consent = models.BooleanField("agreed to texts", null=True, blank=True)
    caseworker = models.ForeignKey(
        Caseworker, models.SET_NULL, null=True, blank=True, related_name="households"
    )
    notes = models.TextField(blank=True, validators=FITS_A_CELL)
    shelter_cost = _cost("rent or mortgage")
    utilities = models.CharField("utilities paid", max_length=12, choices=UTILITIES, blank=True)
    dependent_care = _cost("child or adult care")
    medical_cost = _cost("medical costs")
    child_support_paid = _cost("child support paid")
    liquid_assets = _cost("cash and savings")
    homeless = models.BooleanField(null=True, blank=True)
    dismissed_tips = models.JSONField(default=dict, editable=False)  # the day, by the tip's key
    # The day until which its stored tips hold. Blank: it is due to be screened.
    screened_until = models.DateField(null=True, db_index=True, editable=False)
    last_contact = models.DateField(null=True, blank=True)
    last_note = models.TextField(blank=True, editable=False)
    search_text = models.TextField(blank=True, editable=False)

    objects = Scoped["Household"].as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["site", "code"], name="household_id_once")]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.index()
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return f"/households/{self.pk}/"

    def index(self) -> None:
        """Bulk writes skip `save`, and call this themselves."""
        names = (self.first_name, self.last_name)
        unspaced = [name.replace(" ", "") for name in names if " " in name]  # vankirk
        self.search_text = fold(" ".join([*names, self.code, self.phone, *unspaced]))

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip() or f"Household {self.code}"

    @property
    def postal_address(self) -> str:
        return postal_address(self.address, self.city, self.state, self.zip)

    @property
    def monthly_income(self) -> Decimal | None:
        rows = self.incomes.all()
        return sum((row.monthly for row in rows), Decimal(0)) if rows else None


class Income(models.Model):
    """A row with neither earner nor source is the household's total, as spreadsheets give it."""

    SITE = "household__site"

    household = models.ForeignKey(Household, models.CASCADE, related_name="incomes")
    earner = models.CharField(max_length=200, blank=True)
    source = models.CharField(max_length=20, choices=INCOME_SOURCES, blank=True)
    monthly = models.DecimalField(max_digits=10, decimal_places=2, validators=NOT_NEGATIVE)

    objects = Scoped["Income"].as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.earner or "Household income"

    @property
    def remark(self) -> str:
        """What tells it from the earner's others, as in "Ana (diner)"."""
        return "".join(self.earner.partition("(")[1:])


class Lane(models.TextChoices):
    NEEDS_YOU = "needs_you", "Needs you"
    READY = "ready", "Ready to file"
    WAITING = "waiting", "Waiting"
    NOT_WORKED = "not_worked", "Not worked yet"
    QUIET = "quiet", "Quiet"
    CLOSED = "closed", "Closed"


AT_RISK = (Lane.NEEDS_YOU, Lane.READY, Lane.WAITING, Lane.NOT_WORKED)


class Enrollment(models.Model):
    """The unit of work. Its columns are derived from its entries, by `cases.ledger` alone."""

    SITE = "household__site"

    household = models.ForeignKey(Household, models.CASCADE, related_name="enrollments")
    program = models.CharField(max_length=10, choices=PROGRAMS)
    member = models.CharField(max_length=200, blank=True)
    case_number = models.CharField(max_length=100, blank=True)
    starts = models.DateField(null=True, blank=True)
    ends = models.DateField("last covered day", null=True, blank=True)
    ends_estimated = models.BooleanField("that day is an estimate", default=False)
    # ISO dates that a letter or a person corrected, which an old spreadsheet must not bring back.
    ends_replaced = models.JSONField(default=list, editable=False)
    ends_told_on = models.DateField(null=True, editable=False)  # by the newest letter to give one
    monthly_benefit = models.DecimalField(
        max_digits=10, decimal_places=2, null=True, blank=True, validators=NOT_NEGATIVE
    )
    flag = models.TextField(
        blank=True, validators=FITS_A_CELL, help_text="Any text here puts the case on the board."
    )
    flag_reviewed = models.TextField(blank=True, editable=False)
    notes = models.TextField(blank=True, validators=FITS_A_CELL)
    expansion_adult = models.BooleanField(
        "Medicaid expansion adult",
        default=False,
        help_text="Tick it if the agency says so. Otherwise it is worked out from age and income.",
    )
    work_exemption = models.CharField(max_length=200, blank=True)
    lost_status_on = models.DateField(
        "lost elderly or disabled status on",
        null=True,
        blank=True,
        help_text="A 36-month SNAP case owes interim reports from then on.",
    )
    pipp_reverify_on = models.DateField("PIPP reverification date", null=True, blank=True)
    closed_on = models.DateField(null=True, blank=True, help_text="Clear it to reopen the case.")
    # While it is an application: when that began, and when it went in if not through a card.
    applying_since = models.DateField(null=True, editable=False)
    applied_on = models.DateField(null=True, editable=False)
    cycle = models.PositiveIntegerField(default=1, editable=False)  # numbers its periods
    known_since = models.DateField(default=timezone.localdate, editable=False)
    spent_forms = models.JSONField(default=list, editable=False)

    # The stored verdict, written by `ledger.standing` alone. A row that it has not seen yet is
    # due for a recheck and in sight, never quiet.
    lane = models.CharField(max_length=12, choices=Lane, default=Lane.NOT_WORKED, editable=False)
    recheck_on = models.DateField(
        null=True, default=timezone.localdate, db_index=True, editable=False
    )
    fingerprint = models.CharField(max_length=32, blank=True, editable=False)
    tier = models.PositiveSmallIntegerField(default=Tier.NO_DATE.value, editable=False)
    act_by = models.DateField(null=True, editable=False)
    next_kind = models.CharField(max_length=20, blank=True, editable=False)
    drops_on = models.DateField(null=True, editable=False)
    follow_up = models.DateField(null=True, editable=False)
    coming_up = models.BooleanField(default=False, editable=False)
    unchecked = models.BooleanField(default=False, editable=False)
    lead = models.ForeignKey(
        "self", models.SET_NULL, null=True, editable=False, related_name="followers", db_index=False
    )
    work_due = models.BooleanField(default=False, editable=False)
    on_hold = models.BooleanField(default=False, editable=False)
    call_about = models.TextField(blank=True, editable=False)  # an open "Call them"
    came_overdue = models.BooleanField(default=False, editable=False)
    shelved = models.BooleanField(default=False, editable=False)  # it has a line in the bulk list
    to_confirm = models.JSONField(null=True, editable=False)  # the household's words, as listed
    face = models.JSONField(default=dict, editable=False)  # `ledger.faces.Face`
    alarm = models.CharField(max_length=200, blank=True, editable=False)  # the watchdog's line

    rules: pack.Pack | None = None  # set by `casefile.load`

    objects = Scoped["Enrollment"].as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["household", "program", "member"], name="enrollment_once"
            )
        ]
        indexes = [
            models.Index(fields=["lane", "tier", "act_by"], name="by_rank"),
            models.Index(fields=["lane", "household"], name="counted_by_site"),
            models.Index(fields=["lead"], condition=models.Q(lead__isnull=False), name="followers"),
            models.Index(fields=["act_by"], condition=models.Q(coming_up=True), name="coming_up"),
            models.Index(fields=["id"], condition=models.Q(work_due=True), name="work_due"),
            models.Index(fields=["id"], condition=models.Q(shelved=True), name="shelved"),
            models.Index(fields=["id"], condition=models.Q(alarm__gt=""), name="alarms"),
            models.Index(fields=["id"], condition=models.Q(call_about__gt=""), name="to_call"),
            models.Index(
                fields=["id"], condition=models.Q(to_confirm__isnull=False), name="to_confirm"
            ),
            models.Index(fields=["lane", "ends"], name="by_end"),
        ]

    def __str__(self) -> str:
        return f"{self.household.name}, {self.title}"

    @property
    def program_name(self) -> str:
        """In the state's own words, and with the office's correction once the case is loaded."""
        state = self.household.state if self.household_id else ""
        return (self.rules or pack.load(state or settings.CASEBOARD_STATE)).program_name(
            self.program
        )

    @property
    def title(self) -> str:
        return self.program_name + (f" for {self.member}" if self.member else "")

    @property
    def is_behind(self) -> bool:
        """Whether its stored lane is due to be checked."""
        return self.recheck_on is not None and self.recheck_on <= timezone.localdate()

    def get_lane_display(self) -> str:  # type: ignore[no-redef]
        unsure = self.lane == Lane.QUIET and self.is_behind
        return "Not checked yet" if unsure else Lane(self.lane).label

    def correct_end(self, ends: date | None) -> None:
        before, self.ends, self.ends_estimated = self.ends, ends, False
        if before and ends and before != ends:
            self.rule_out_ends(str(before))

    def rule_out_ends(self, *days: str) -> None:
        self.ends_replaced = sorted({*self.ends_replaced, *days} - {str(self.ends)})


class Renewal(models.Model):
    """A finished period and how it ended: an index of the entries that end one."""

    SITE = "enrollment__household__site"
    BY_WORD = "By the household's account"  # its reason, until a letter or a sheet bears it out

    class Outcome(models.TextChoices):
        RENEWED = "renewed"
        DENIED = "denied"
        LAPSED = "lapsed"
        MOVED_AWAY = "moved_away"
        CLOSED = "closed"
        # Of a first application, which keeps nothing and loses nothing.
        APPROVED = "approved"
        NOT_APPROVED = "not_approved"
        WITHDRAWN = "withdrawn"

    enrollment = models.ForeignKey(Enrollment, models.CASCADE, related_name="renewals")
    entry = models.OneToOneField("cases.Entry", models.CASCADE, null=True, editable=False)
    cycle = models.PositiveIntegerField()
    starts = models.DateField(null=True)
    ends = models.DateField(null=True)
    outcome = models.CharField(max_length=12, choices=Outcome)
    reason = models.TextField(blank=True)
    decided_on = models.DateField(db_index=True)
    filed_on = models.DateField(null=True)
    on_time = models.BooleanField(null=True)
    next_ends = models.DateField(null=True)
    monthly_benefit = models.DecimalField(max_digits=10, decimal_places=2, null=True)

    objects = Scoped["Renewal"].as_manager()

    def __str__(self) -> str:
        return f"{self.get_outcome_display()} on {self.decided_on}"
