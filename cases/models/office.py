from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.models import AbstractUser, UserManager
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone

from cases.lib.lengths import FITS_A_CELL
from cases.models.scoping import Scoped
from cases.rules import pack
from cases.rules.names import COST_PROOFS, PROGRAMS


def _days(label: str) -> "models.PositiveSmallIntegerField[int | None, int | None]":
    return models.PositiveSmallIntegerField(
        label,
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(365)],
        help_text="Leave blank to follow the rule pack.",
    )


def present_rules() -> str:
    """Every case is checked again when this changes."""
    return f"{pack.edition()} {settings.CASEBOARD_STATE}"


class Site(models.Model):
    """A pantry. A food bank has one per partner."""

    SITE = "pk"

    name = models.CharField(max_length=200, default="Our pantry")
    address = models.CharField(max_length=300, blank=True)
    phone = models.CharField(max_length=40, blank=True)
    window_days = _days("at risk this many days before a deadline")
    stub_days = _days("days that a pay stub counts")
    bill_days = _days("days that a bill or proof of address counts")
    requires_code = models.BooleanField(
        "everyone signs in with an authenticator app", default=False
    )
    asking_chosen = models.BooleanField(default=False, editable=False)  # automatic, or not
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    rules_edition = models.CharField(
        max_length=80, blank=True, default=present_rules, editable=False
    )

    objects = Scoped["Site"].as_manager()

    def __str__(self) -> str:
        return self.name

    @classmethod
    def first(cls) -> "Site":
        """Made on first use, and all that a single pantry needs."""
        return cls.objects.order_by("pk").first() or cls.objects.create()

    @property
    def rule_settings(self) -> dict[str, int]:
        settings = {"desk.window_days": self.window_days, "fresh.pay_stub": self.stub_days}
        settings |= {f"fresh.{kind}": self.bill_days for kind in ("address", *COST_PROOFS)}
        return {key: value for key, value in settings.items() if value}


class ClosedDay(models.Model):
    SITE = "site"

    site = models.ForeignKey(Site, models.CASCADE, related_name="closed_days")
    day = models.DateField()
    reason = models.CharField(max_length=100, blank=True)

    objects = Scoped["ClosedDay"].as_manager()

    class Meta:
        ordering = ["day"]

    def __str__(self) -> str:
        return str(self.day)


class Agency(models.Model):
    """Where a program's packets go. One with no county serves every county."""

    SITE = "site"

    site = models.ForeignKey(Site, models.CASCADE, related_name="agencies")
    program = models.CharField(max_length=10, choices=PROGRAMS)
    county = models.CharField(max_length=100, blank=True, help_text="Blank for every county.")
    name = models.CharField(max_length=200)
    how_to_file = models.TextField(
        blank=True, validators=FITS_A_CELL, help_text="Address, fax or portal, for the cover."
    )
    phone = models.CharField(max_length=40, blank=True, help_text="For households to call.")
    filing_email = models.EmailField(blank=True, help_text="Only if it takes filings by email.")
    max_packet_kb = models.PositiveIntegerField("largest packet, in kB", null=True, blank=True)

    objects = Scoped["Agency"].as_manager()

    class Meta:
        verbose_name_plural = "agencies"

    def __str__(self) -> str:
        return self.name


class Role(models.TextChoices):
    """Each may do all that the ones before it may."""

    VOLUNTEER = "volunteer"
    CASEWORKER = "caseworker"
    SUPERVISOR = "supervisor"
    ADMINISTRATOR = "administrator"


def name_key(username: str) -> str:
    """A phone's keyboard makes the first letter a capital."""
    return AbstractUser.normalize_username(username).strip().casefold()


class Users(UserManager["User"]):
    use_in_migrations = False

    def named(self, typed: str) -> "User | None":
        """Two accounts that differ only in their capitals must each be typed exactly."""
        names = self.values_list("username", flat=True)
        alike = [name for name in names if name_key(name) == name_key(typed)]
        return self.filter(username=alike[0] if len(alike) == 1 else typed).first()

    def get_by_natural_key(self, username: str | None) -> "User":
        if user := self.named(username or ""):
            return user
        raise self.model.DoesNotExist


class User(AbstractUser):
    SITE = "site"

    role = models.CharField(max_length=20, choices=Role, default=Role.CASEWORKER)
    site = models.ForeignKey(Site, models.PROTECT, blank=True, related_name="users")
    all_sites = models.BooleanField("sees every site", default=False)
    # Sessions and password links are signed with these, so raising one cancels all before it.
    sessions_ended = models.PositiveIntegerField(default=0, editable=False)
    links_made = models.PositiveIntegerField(default=0, editable=False)

    objects: ClassVar[Users] = Users()

    def __str__(self) -> str:
        return self.get_full_name() or self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.site_id is None:
            self.site = Site.first()
        if self.is_superuser:
            self.role, self.all_sites = Role.ADMINISTRATOR, True
        super().save(*args, **kwargs)
        if not self.is_active:
            self.end_sessions()
            self.cancel_links()

    def end_sessions(self) -> None:
        self._raise("sessions_ended")

    def cancel_links(self) -> None:
        self._raise("links_made")

    def _raise(self, count: str) -> None:
        User.objects.filter(pk=self.pk).update(**{count: models.F(count) + 1})
        self.refresh_from_db(fields=[count])

    def get_session_auth_hash(self) -> str:
        return super().get_session_auth_hash() + str(self.sessions_ended or "")

    def is_at_least(self, role: str) -> bool:
        return self.is_superuser or Role.values.index(self.role) >= Role.values.index(role)


class SentForm(models.Model):
    """The last form that a person sent, so that it is not acted on twice."""

    SITE = "user__site"

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="sent_form")
    digest = models.CharField(max_length=64)
    at = models.DateTimeField()
    led_to = models.TextField(blank=True)  # blank: it is still being acted on

    objects = Scoped["SentForm"].as_manager()

    def __str__(self) -> str:
        return f"Form of {self.at:%m/%d/%Y}"


class Caseworker(models.Model):
    """A name on a caseload. It needs no account."""

    SITE = "site"

    site = models.ForeignKey(Site, models.PROTECT, related_name="caseworkers")
    name = models.CharField(max_length=200)
    user = models.OneToOneField(User, models.SET_NULL, null=True, blank=True)
    email = models.EmailField(blank=True, help_text="For the morning message.")
    digest_hour = models.PositiveSmallIntegerField(
        "hour of the morning message", default=7, validators=[MaxValueValidator(23)]
    )
    daily_capacity = models.PositiveSmallIntegerField("cases a day", default=6)
    away_until = models.DateField(null=True, blank=True)
    covered_by = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="covers"
    )

    objects = Scoped["Caseworker"].as_manager()

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["site", "name"], name="caseworker_once")]

    def __str__(self) -> str:
        return self.name
