from typing import Any

from django import forms

from cases.decisions import permissions
from cases.models import Household, Site
from cases.rules.kinds import KINDS


class PermissionForm(forms.Form):
    kind = forms.ChoiceField(
        label="When a card would say",
        choices=[
            (name, kind.title)
            for name, kind in KINDS.items()
            if permissions.is_routine(name, permissions.ROUTINE)
        ],
    )
    household = forms.CharField(
        label="Household ID", required=False, help_text="Leave it blank for the whole office."
    )

    def __init__(self, site: Site, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.site = site

    def clean_household(self) -> Household | None:
        code = self.cleaned_data["household"]
        found = self.site.households.filter(code=code).first()
        if code and found is None:
            raise forms.ValidationError("No household here has that ID. It is on their page.")
        return found
