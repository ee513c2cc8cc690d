from datetime import date, timedelta
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils import timezone

from cases.ledger import caseworkers
from cases.models import Caseworker, Task, User
from cases.office.entry.fields import Day, at_site

FARTHEST = timedelta(days=5 * 366)


def _near(day: date) -> None:
    if abs(day - timezone.localdate()) > FARTHEST:
        raise forms.ValidationError("That is years away. Check the year.")


class TaskForm(forms.ModelForm[Task]):
    planned_on = Day(label="Do it on", required=True, validators=[_near])
    deadline = Day(label="Deadline, if it has one", validators=[_near])
    caseworker = forms.ModelChoiceField(
        Caseworker.objects.none(), label="Whose", required=False, empty_label="The office's"
    )

    class Meta:
        model = Task
        fields = ["title", "planned_on", "deadline", "repeats", "caseworker"]
        labels = {"title": "Task"}

    def __init__(self, staff: QuerySet[Caseworker], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["caseworker"].queryset = staff  # type: ignore[attr-defined]

    def clean_caseworker(self) -> Caseworker | None:
        return at_site(self.cleaned_data["caseworker"], self.instance.site_id)


class AwayForm(forms.Form):
    until = Day(label="Away until", required=True, help_text="The last day away. It starts now.")
    cover = forms.ChoiceField(label="Covered by")

    def __init__(self, worker: Caseworker, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.colleagues: dict[str, Caseworker | User] = {
            **{str(x.pk): x for x in worker.site.caseworkers.exclude(pk=worker.pk)},
            **{f"account-{x.pk}": x for x in caseworkers.without_a_caseload(worker.site)},
        }
        named = [
            (key, f"{x} (signs in as {x.username})" if isinstance(x, User) else x.name)
            for key, x in self.colleagues.items()
        ]
        self.fields["cover"].choices = [("", "---------"), *named]  # type: ignore[attr-defined]

    def clean_cover(self) -> Caseworker | User:
        return self.colleagues[self.cleaned_data["cover"]]


class CapacityForm(forms.Form):
    cases_a_day = forms.IntegerField(label="Cases and tasks a day", min_value=1, max_value=999)
