"""A form whose fields depend on the program that is chosen on it."""

from collections.abc import Mapping

from django import forms


class ByProgram(forms.Form):
    class Media:
        css = {"all": ["caseboard/programs.css"]}

    def only_for(self, programs: Mapping[str, tuple[str, ...]]) -> None:
        """Names the programs that each of these fields is for. It is hidden for the rest."""
        self._programs = {name: x for name, x in programs.items() if name in self.fields}
        for name, own in self._programs.items():
            self.fields[name].widget.attrs["data-programs"] = " ".join(own)

    def ignore_hidden(self) -> None:
        """For `clean`. A hidden field keeps what is stored, whatever was typed in it earlier."""
        chosen = self.cleaned_data.get("program")
        hidden = [name for name, own in self._programs.items() if chosen not in own]
        for name in hidden:
            self.cleaned_data.pop(name, None)
            self.errors.pop(name, None)
        self.changed_data = [name for name in self.changed_data if name not in hidden]
