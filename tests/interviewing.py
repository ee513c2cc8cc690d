"""Going through “Is this still right?” with the test client, on the phone or in the office."""

from bs4 import BeautifulSoup

from tests import pages


def heading(page):
    return BeautifulSoup(page.text, "html.parser").h1.get_text().strip()


def path(page):
    return page.request["PATH_INFO"]


def no_change(client, page):
    return client.post(path(page), pages.form_on(page, "same"), follow=True)


def corrections(page, **groups):
    """What its form sends. A group is known by its title, with `_` for a space; `own` has none."""
    [form] = pages.forms(page, ".correct form")
    sent = pages.fields_of(form)
    for title, rows in groups.items():
        found = [x for x in form.select(".group") if x.summary.text == title.replace("_", " ")]
        slots = [row for x in found or [form] for row in x.select(".row")]
        slots = slots[-1:] if title == "own" else slots
        for slot, typed in zip(slots, rows if isinstance(rows, list) else [rows], strict=False):
            names = {x["name"].rpartition("-")[2]: x["name"] for x in slot.select("[name]")}
            sent |= {names[key]: value for key, value in typed.items()}
    return sent


def correct(client, page, **groups):
    return client.post(path(page), corrections(page, **groups), follow=True)


def to_the_end(client, page):
    while 'name="same"' in page.text:
        page = no_change(client, page)
    return page


def sign(client, page, name="Rosa Vega"):
    page = to_the_end(client, page)
    sent = pages.form_on(page, "name") | {"name": name, "agree": "on"}
    return client.post(path(page), sent, follow=True)


def send_unsigned(client, page):
    page = to_the_end(client, page)
    return client.post(path(page), pages.form_on(page, "answers"), follow=True)
