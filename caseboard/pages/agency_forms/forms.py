from dataclasses import dataclass
from typing import Any

from django import forms

from cases.models import AgencyForm
from cases.packets.agency_forms import contents
from cases.packets.agency_forms.contents import Content
from cases.packets.form_facts import Field, is_mappable
from cases.rules.names import PROGRAMS
from cases.rules.pack import STATES


class NewForm(forms.Form):
    file = forms.FileField(
        label="The agency's blank form",
        help_text="A fillable PDF, up to 25 MB.",
        widget=forms.FileInput(attrs={"accept": ".pdf,application/pdf"}),
    )
    name = forms.CharField(max_length=200, help_text="What your office calls it.")
    programs = forms.MultipleChoiceField(
        choices=PROGRAMS.items(), widget=forms.CheckboxSelectMultiple
    )
    purposes = forms.MultipleChoiceField(
        label="Use it for",
        choices=AgencyForm.Purpose.choices,
        initial=[AgencyForm.Purpose.RENEWAL],
        widget=forms.CheckboxSelectMultiple,
    )
    state = forms.ChoiceField(
        label="For households in",
        required=False,
        choices=[("", "Any state"), *((state, state) for state in sorted(STATES))],
    )


@dataclass(frozen=True)
class Line:
    """A box on the mapping page."""

    number: int
    box: Field
    content: Content | None


class MappingForm(forms.Form):
    """What goes in each box. Boxes go by number, since a name can be anything.

    Only the mapped boxes are posted, each as one value.
    """

    def __init__(self, boxes: list[Field], mapping: dict[str, str], data: Any = None) -> None:
        super().__init__(data)
        self.boxes = numbered(boxes)
        for number, box in self.boxes.items():
            held = mapping.get(box.name)
            self.fields[f"box{number}"] = forms.CharField(initial=held, required=False)

    def mapping(self) -> dict[str, str]:
        chosen = {box.name: self._stored(number) for number, box in self.boxes.items()}
        return {name: stored for name, stored in chosen.items() if stored}

    def _stored(self, number: int) -> str:
        return str(self[f"box{number}"].value() or "")

    def pages(self) -> list[dict[str, Any]]:
        pages: dict[int, list[Line]] = {}
        for number, box in self.boxes.items():
            line = Line(number, box, contents.for_box(self._stored(number), box))
            pages.setdefault(box.page, []).append(line)
        return [
            {"number": page, "lines": lines, "filled": sum(bool(x.content) for x in lines)}
            for page, lines in pages.items()
        ]


def numbered(boxes: list[Field]) -> dict[int, Field]:
    return dict(enumerate(filter(is_mappable, boxes), 1))
