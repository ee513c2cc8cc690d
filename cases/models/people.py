import secrets
from datetime import date

from django.core.validators import MaxValueValidator
from django.db import models

from cases.models.households import Household
from cases.models.scoping import Scoped
from cases.rules.names import RELATIONSHIPS
from cases.rules.someone import age_on

MOST_HOURS = 744  # the longest month
FLAGS = ("disabled", "pregnant", "student", "tribal_member", "unfit_for_work")


def new_key() -> str:
    return secrets.token_hex(4)


def _asked(label: str, help_text: str = "") -> "models.BooleanField[bool | None, bool | None]":
    return models.BooleanField(label, null=True, blank=True, help_text=help_text)


class Person(models.Model):
    """Someone who lives in a household. The row is derived from that household's entries.

    Their incomes and Medicaid case are those in their name: see `cases.ledger.roster`.
    """

    SITE = "household__site"

    household = models.ForeignKey(Household, models.CASCADE, related_name="people")
    key = models.CharField(max_length=16, default=new_key, editable=False)  # names it in entries
    first_name = models.CharField(max_length=200, blank=True)
    last_name = models.CharField(max_length=200, blank=True)
    known_as = models.JSONField(default=list, editable=False)  # their other names on the record
    birth_date = models.DateField(null=True, blank=True)
    relationship = models.CharField(max_length=12, choices=RELATIONSHIPS, blank=True)
    applying = models.BooleanField("applying for benefits", default=True)
    disabled = _asked("disabled", "Gets SSI, or another disability benefit.")
    pregnant = _asked("pregnant")
    student = _asked("student", "At least half time.")
    tribal_member = _asked("tribal member")
    unfit_for_work = _asked("unfit for work")
    work_hours = models.PositiveSmallIntegerField(
        "work hours a month", null=True, blank=True, validators=[MaxValueValidator(MOST_HOURS)]
    )
    pregnancy_ends = models.DateField("due date", null=True, blank=True)
    # The screener's other answers, as keys of `rules.work.grounds`. Blank: nobody has asked.
    excused_by = models.JSONField(null=True, blank=True, editable=False)
    hours = models.JSONField(default=dict, editable=False)  # the log, by month: "2027-01"
    # What an interview said of each income: its employer, and the pay behind the month's figure.
    jobs = models.JSONField(default=dict, editable=False)
    # The agency's count of time-limit months, and the day that it gave it.
    months_counted = models.PositiveSmallIntegerField(null=True, blank=True, editable=False)
    counted_on = models.DateField(null=True, blank=True, editable=False)

    objects = Scoped["Person"].as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "people"
        constraints = [models.UniqueConstraint(fields=["household", "key"], name="person_once")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()

    def age(self, on: date) -> int | None:
        return age_on(self.birth_date, on) if self.birth_date else None
