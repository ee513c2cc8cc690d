"""Reading a page's forms as a browser would."""

from bs4 import BeautifulSoup

from nightdesk import queueing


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


def button(client, row, choice):
    """Opens this case's card. Returns a function that presses that button, however much later."""
    page = card_page(client, row)
    own = f'form:has([name="card"][value="{row.pk}"]):not(:has([name="decisions"]))'
    found = forms(page, f'{own}:has([name="choice"][value="{choice}"])')
    assert found, f"the card has no {choice}"

    def press(**typed):
        [form] = [x for x in found if all(x.select(f'[name="{k}"]') for k in typed)][:1]
        return _send(client, form, typed)

    return press


def card_page(client, row):
    """This case's card, with More open."""
    return client.get(f"/cards/{row.pk}/")


def save_again(client, response, **typed):
    """Sends the form that a card came back with."""
    return _send(client, forms(response, "form.again")[0], typed)


def _send(client, form, typed):
    response = client.post(form["action"], fields_of(form) | typed, headers={"HX-Request": "true"})
    queueing.settle()
    return response


def words(response):
    return " ".join(BeautifulSoup(response.text, "html.parser").get_text(" ").split())
