"""Reading a page's forms as a browser would."""

from bs4 import BeautifulSoup


def forms(response, within="form"):
    return BeautifulSoup(response.text, "html.parser").select(within)


def fields_of(form):
    """What it sends if nothing is touched."""
    sent = {}
    for field in form.select("input[name], select[name], textarea[name]"):
        kind = field.get("type")
        if field.name == "select":
            option = field.select_one("[selected]") or field.option
            value = option["value"] if option else ""
        elif kind in ("checkbox", "radio"):
            value = field.get("value", "on") if field.has_attr("checked") else None
        else:
            value = field.text.removeprefix("\n") or field.get("value", "")
        if value is not None and kind not in ("file", "submit"):
            sent.setdefault(field["name"], []).append(value)
    return sent


def form_on(response, field):
    """The fields of the form that has this one."""
    return fields_of(forms(response, f'form:has([name="{field}"])')[0])
