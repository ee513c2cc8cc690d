"""What a person types about a release or a designation."""

from django import forms

from cases.lib import values
from cases.office.entry.confirming import Confirmable
from cases.office.entry.fields import Day, Parsed
from cases.papers.authorizing import Terms
from cases.rules.authority import KINDS
from cases.rules.names import PROGRAMS


class AuthorityForm(Confirmable):
    seen = forms.CharField(widget=forms.HiddenInput, required=False)
    kind = forms.ChoiceField(label="What it is", choices=KINDS)
    who = Parsed(
        values.tidy, longest=200, label="Whom it names", help_text="Blank for this office."
    )
    programs = forms.MultipleChoiceField(choices=PROGRAMS, widget=forms.CheckboxSelectMultiple)
    signed_on = Day(required=True)
    ends_on = Day(help_text="Its last day, if it has one. Our printed release lasts a year.")
    file = forms.FileField(
        label="The signed paper",
        required=False,
        help_text="Without it, a designation does not let the office sign.",
    )

    def details(self) -> Terms:
        said = self.cleaned_data
        programs = tuple(said["programs"])
        return Terms(said["kind"], programs, said["signed_on"], said["ends_on"], said["who"])


class EndingForm(forms.Form):
    key = forms.CharField()
    on = Day(label="Ended on", required=True)
