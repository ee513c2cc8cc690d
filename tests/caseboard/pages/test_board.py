import re
from datetime import date, timedelta
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.models import Case, Value, When
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from cases.ledger import casefile
from cases.ledger.actors import CASEBOARD
from cases.models import Caseworker, Enrollment
from cases.office.board_json import board_json
from nightdesk import heartbeat, nights
from nightdesk.models import Night
from tests.cast import click, complete, enrol, run_night
from tests.pages import card_page, forms, words

pytestmark = pytest.mark.usefixtures("now")


def lanes(response):
    return {
        lane.key: [card.household.code for card in lane.cards] for lane in response.context["lanes"]
    }


def counts(response):
    return {key: count for key, _, count in response.context["counts"] if count}


def test_it_shows_each_household_in_one_lane(signed_in, dana):
    enrol("asks")
    complete(enrol("ready"))
    waits = enrol("waits")
    enrol("asks", "medicaid", date(2027, 2, 14))
    enrol("quiet", ends=date(2027, 9, 30))
    enrol("soon", "medicaid", date(2027, 2, 14))
    run_night()
    click(waits, "sign_at_next_visit", dana)
    enrol("new")

    response = signed_in.get("/")

    assert lanes(response) == {"needs_you": ["asks"], "ready": ["ready"], "not_worked": ["new"]}
    folded = {"waiting": ["waits"], "coming_up": ["soon"], "quiet": ["soon", "quiet"]}
    for key, codes in folded.items():
        assert lanes(signed_in.get(f"/lanes/{key}/")) == {key: codes}
        assert counts(response)[key] == len(codes)


def test_a_card_says_who_what_and_when_and_keeps_the_rest_under_more(signed_in):
    row = enrol()
    run_night()
    text, more = words(signed_in.get("/")), words(card_page(signed_in, row))
    assert "Rosa Vega (614) 555-0104" in text
    assert "SNAP Filing due Fri Jan 15 - in 7 days No signed form. How will it be signed?" in text
    for rest in ("$412 a month", "No proof of income", "Why?"):
        assert rest in more and rest not in text


def test_it_is_right_on_a_day_when_no_night_ran(signed_in, dana, now, time_machine):
    enrol(ends=date(2027, 3, 31))
    assert lanes(signed_in.get("/"))["not_worked"] == []
    time_machine.move_to(now + timedelta(days=55))
    signed_in.force_login(dana.user)
    response = signed_in.get("/")
    assert lanes(response)["not_worked"] == ["HL-004"]
    assert "The night is overdue" in response.text
    assert not Night.objects.exists()


def test_it_warns_while_no_worker_answers(signed_in, now):
    enrol()
    assert "No worker answers" in signed_in.get("/").text
    heartbeat.beat(now)
    assert "No worker answers" not in signed_in.get("/").text


def test_the_night_button_starts_one_night_and_is_disabled_meanwhile(signed_in):
    enrol()
    signed_in.post("/night/start/")
    signed_in.post("/night/start/")
    assert list(Night.objects.all()) == [nights.running()]
    assert re.search(r'id="run-night"[^>]* disabled', signed_in.get("/").text)


def test_an_open_board_is_told_when_a_night_has_ended(signed_in):
    enrol()
    address = re.search(r'hx-get="(/night/line/[^"]+)"', signed_in.get("/").text)[1]
    assert "HX-Trigger" not in signed_in.get(address)
    run_night()
    assert "board-changed" in signed_in.get(address)["HX-Trigger"]


@pytest.mark.parametrize("typed", ["pena", "PEÑA marisol", "(614) 555-0199", "7700123", "hl-010"])
def test_search_finds_even_a_quiet_household(signed_in, typed):
    enrol()
    home = {"first_name": "Marisol", "last_name": "Peña", "phone": "+16145550199"}
    enrol("HL-010", ends=date(2027, 9, 30), case_number="7700123", home=home)
    found = lanes(signed_in.get("/", {"q": typed}))
    assert (found["quiet"], found["not_worked"]) == (["HL-010"], [])


def test_it_filters_by_program_and_caseworker(signed_in, dana):
    luis = Caseworker.objects.create(site=dana.site, name="Luis")
    enrol("a", home={"caseworker": luis})
    enrol("b", "medicaid", date(2027, 1, 15))
    assert lanes(signed_in.get("/", {"program": "medicaid"}))["not_worked"] == ["b"]
    assert lanes(signed_in.get("/", {"caseworker": luis.pk}))["not_worked"] == ["a"]
    assert (
        len(lanes(signed_in.get("/?caseworker=x&program=y&not_worked=z&q=%00"))["not_worked"]) == 2
    )


def test_a_long_lane_is_paged_and_queries_do_not_grow_with_cards(signed_in):
    def queries():
        signed_in.get("/")
        with CaptureQueriesContext(connection) as seen:
            signed_in.get("/")
        return len(seen)

    enrol("00")
    few = queries()
    for number in range(1, 30):
        enrol(f"{number:02}")
    assert queries() == few
    assert lanes(signed_in.get("/?not_worked=2"))["not_worked"] == [str(x) for x in range(15, 30)]


def test_the_board_loads_no_case_file(signed_in, monkeypatch):
    complete(enrol("ready")), enrol("asks")
    run_night()
    monkeypatch.delattr(casefile, "load")
    assert counts(signed_in.get("/")) == {"needs_you": 1, "ready": 1}


def test_day_one_opens_on_fifteen_households_and_counts_the_rest(signed_in):
    call_command("import_caseload", Path(__file__).parents[2] / "cases/imports/caseloads/clean.csv")
    run_night()
    first = signed_in.get("/")
    [link] = forms(first, ".rest a")
    shown, rest = lanes(first)["needs_you"], lanes(signed_in.get(link["href"]))["needs_you"]
    ranked = board_json(CASEBOARD, timezone.now())["lanes"]["needs_you"]
    assert [*shown, *rest] == list(dict.fromkeys(case["household_id"] for case in ranked))
    assert len(shown) == 15 and f"{len(rest)} more households" in link.text
    assert len(first.content) < 150_000


def test_typed_text_stays_text(signed_in):
    row = enrol(flag="<script>x</script>", home={"first_name": '<b>"Al" & co'})
    run_night()
    for address in ("/", "/households/", row.household.get_absolute_url(), "/counter/?q=al"):
        text = signed_in.get(address).text
        assert "&lt;b&gt;&quot;Al&quot; &amp; co" in text.replace("&#34;", "&quot;")
        assert "<script>x" not in text and '<b>"Al"' not in text


def test_it_hides_another_pantrys_household(client, outsider):
    row = enrol()
    client.force_login(outsider.user)
    assert "Vega" not in client.get("/?q=rosa").text + client.get("/households/").text
    assert client.get(row.household.get_absolute_url()).status_code == 404


def test_an_empty_home_leads_to_the_import(signed_in):
    assert "Import a caseload" in signed_in.get("/").text


def test_the_health_check_needs_no_sign_in(client, db):
    reply = client.get("/healthz")
    assert (reply.status_code, reply.json()["database"], reply.json()["worker"]) == (
        200,
        True,
        False,
    )


def test_a_case_that_changes_lane_while_the_board_is_drawn_stays_on_it(signed_in):
    row = enrol("moving")

    def between_queries(execute, sql, *rest):
        if sql.startswith("SELECT"):
            moves = Case(When(lane="needs_you", then=Value("waiting")), default=Value("needs_you"))
            Enrollment.objects.filter(pk=row.pk).update(lane=moves)
        return execute(sql, *rest)

    for lane in ("needs_you", "waiting"):
        Enrollment.objects.update(lane=lane)
        with connection.execute_wrapper(between_queries):
            shown = counts(signed_in.get("/"))
        assert sum(shown.values()) == 1
