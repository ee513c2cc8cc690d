"""“Is this still right?”, at the counter: some answers, and then perhaps a signature."""

from django.urls import reverse

from tests import interviewing, pages

TYPING = {
    "first_name": ["Ana", "Anna", "Dee"],
    "birth_date": ["1955-02-03", "2020-02-29", "2055-02-03"],
    "gone": ["on"],
    "size": [1, 4],
    "gross": [0, 450, 900],
    "employer": ["Diner"],
    "shelter_cost": [0, 700],
    "address": ["9 New Road"],
    "state": ["MI"],
    "phone": ["614-555-0199"],
    "work_hours": [20, 100],
    "caregiver": ["on"],
}


def _answer(office, client, page):
    sent = interviewing.corrections(page)
    fields = [x["name"] for x in pages.forms(page, ".correct [name]")]
    prefix, dash, what = office.pick(x for x in fields if x.split("-")[-1] in TYPING).rpartition(
        "-"
    )
    typed = {what: office.pick(TYPING[what])}
    typed |= {"source": "wages", "frequency": "biweekly"} if what == "gross" else {}
    office.say(interviewing.heading(page), prefix, typed)
    sent |= {prefix + dash + name: value for name, value in typed.items()}
    return client.post(interviewing.path(page), sent, follow=True)


def interview(office):
    home, client = office.a_case().household, office.browser()
    page = client.get(reverse("interview", args=[home.pk]), follow=True)
    while 'name="same"' in page.text:
        page = (
            _answer(office, client, page)
            if office.maybe()
            else interviewing.no_change(client, page)
        )
    if 'name="answers"' not in page.text:
        return None  # nothing is due, or an answer was refused and they left it there
    signs = 'name="agree"' in page.text and office.maybe()
    sent = pages.form_on(page, "name" if signs else "answers")

    def end():
        office.say("signs" if signs else "sends", home.pk)
        more = {"name": "Rosa Vega", "agree": "on"} if signs else {}
        assert client.post(interviewing.path(page), sent | more).status_code in (200, 302, 404)

    return office.now_or_later(end)
