from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from caseboard.api import lanes
from cases.decisions import undoing
from cases.imports import merging
from cases.ledger import edits, people
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.models import Household, Notice, User
from cases.office.board_json import board_json
from cases.office.reports import activity
from cases.office.retention import erasing
from cases.papers import letters
from tests import cast
from tests.caseboard.api import crm
from tests.caseboard.api.calling import Caller

LISTS = ("households", "people", "enrollments", "board", "documents", "letters", "answers")
LISTS += ("activity",)


def pages(api, name, **query):
    found = [api.get(name, **query)]
    while onward := found[-1]["next"]:
        found.append(api.send("get", onward).json())
    return found


def read(api, name, **query):
    return [item for page in pages(api, name, **query) for item in page["items"]]


class Copy:
    """A client's copy of one list, which it keeps only by asking what has changed."""

    def __init__(self, api, name):
        self.api, self.name, self.items, self.since = api, name, {}, {}

    def update(self):
        found = pages(self.api, self.name, limit=3, **self.since)
        key, gone = "household" if self.name == "activity" else "id", found[0]["removed"]
        self.items = {pk: x for pk, x in self.items.items() if x[key] not in gone}
        self.items |= {x["id"]: x for page in found for x in page["items"]}
        self.since = {"since": found[-1]["next_since"]}
        return self.items


@pytest.fixture
def rows(api, dana):
    """Four households with a row in every list."""
    found = []
    for n in range(4):
        row = cast.enrol(f"H{n}", home={"last_name": crm.FAMILY[n]})
        cast.paper(row.household, "identity")
        own = {"household_id": f"H{n}"}
        api.post("people", own | {"first_name": "Kit", "birth_date": "2019-05-06"})
        api.post("letters", own | {"program": "snap", "dated": "2027-01-05"})
        cast.click(row, "filed_themselves", dana)
        found.append(row)
    return found


def test_a_copy_kept_by_since_equals_each_list_after_every_kind_of_change(
    api, rows, dana, outsider, time_machine
):
    homes, boss = [row.household for row in rows], {"actor": Actor.operator()}
    quiet = cast.enrol("Q", ends=date(2027, 4, 30))

    def move(site):
        (home := Household.objects.get(pk=homes[2].pk)).site = site
        edits.save(home, ["site"], now=timezone.now(), **boss)

    def rename_someone():
        change = people.Change(homes[0].people.get().key, {"first_name": "Kat"})
        people.save(homes[0], [change], {}, now=timezone.now(), **boss)

    acts = [
        lambda: api.post("enrollments", {"household_id": "Q", "program": "snap", "notes": "Hi"}),
        rename_someone,
        lambda: Household.objects.filter(pk=homes[0].pk).update(code="By a script"),
        lambda: undoing.undo(rows[0].decisions.last().pk, actor=dana, now=timezone.now()),
        lambda: letters.remove_notice(Notice.objects.first(), now=timezone.now(), **boss),
        lambda: cast.click(rows[1], "renewed", dana, ends="2027-07-31"),
        lambda: merging.merge(homes[0].pk, homes[1].pk, now=timezone.now(), **boss),
        lambda: move(outsider.site),
        lambda: move(dana.site),
        lambda: erasing.erase(homes[3], now=timezone.now(), **boss),
        lambda: time_machine.shift(timedelta(days=85)),
        cast.run_night,
    ]
    copies = [Copy(api, name) for name in LISTS]
    held = [dict(copy.update()) for copy in copies]
    assert all(held) and held[3][quiet.pk]["lane"] == "quiet"
    for number, act in enumerate(acts):
        act()
        before, held = held, [dict(copy.update()) for copy in copies]
        assert held != before, number
        assert held == [{x["id"]: x for x in read(api, name)} for name in LISTS], number
    assert held[3][quiet.pk]["lane"] == "needs_you"


def test_only_what_changed_comes_and_reading_is_no_change(api, rows):
    since = api.get("households")["next_since"]
    api.household("H0")
    api.send("get", api.get("documents")["items"][0]["url"])
    api.save(household_id="H2", last_name="O'Neil", city="Akron")
    assert [x["household_id"] for x in read(api, "households", since=since)] == ["H2"]


def test_a_change_is_found_though_it_began_or_was_dated_before_the_last_reading(api, time_machine):
    home, began = cast.enrol().household, timezone.now()
    time_machine.shift(60)
    since = api.get("households")["next_since"]
    time_machine.shift(-3600)
    home.city = "Akron"
    edits.save(home, ["city"], actor=Actor.operator(), now=began)
    page = api.get("households", since=since)
    assert page["count"] == 1 and page["next_since"] > since


def test_rows_that_change_between_pages_are_not_skipped_or_left_stale(api, rows):
    first = api.get("households", limit=2)
    erasing.erase(rows[0].household, actor=Actor.operator(), now=timezone.now())
    Household.objects.filter(code="H3").update(city="For a moment")
    second = api.send("get", first["next"]).json()
    Household.objects.filter(code="H3").update(city="Columbus")
    assert [x["household_id"] for x in second["items"]] == ["H2", "H3"]
    news = api.get("households", since=second["next_since"])
    assert [x["city"] for x in news["items"]] == ["Columbus"]
    assert news["removed"] == [rows[0].household_id]


def test_a_move_is_no_removal_to_a_token_of_every_site(api, outsider):
    home, director = cast.enrol().household, Caller(User.objects.create_user("i", all_sites=True))
    since = director.get("households")["next_since"]
    home.site = outsider.site
    edits.save(home, ["site"], actor=Actor.operator(), now=timezone.now())
    news = director.get("households", since=since)
    assert ([x["site"] for x in news["items"]], news["removed"]) == (["Another pantry"], [])
    assert api.get("households", since=since)["removed"] == [home.pk]


def test_after_a_restore_the_client_is_told_to_read_everything(api, time_machine):
    since = api.get("households")["next_since"]
    time_machine.shift(60)
    log.record(None, log.RESTORED, "Restored", actor=Actor.operator(), now=timezone.now())
    assert api.send("get", f"households?since={since}").status_code == 410
    assert api.get("households", since=api.get("households")["next_since"])["count"] == 0


def test_the_board_is_in_rank_order_and_never_quiet_unchecked(api, dana, time_machine, monkeypatch):
    for n, ends in enumerate([date(2027, 4, 30), None, date(2027, 1, 31), date(2026, 12, 31)]):
        cast.enrol(f"H{n}", ends=ends)
    cast.complete(cast.enrol("R"))
    cast.run_night()
    ranked = board_json(dana, timezone.now())["lanes"]
    cards = read(api, "board", limit=2)
    assert [(x["lane"], x["id"]) for x in cards] == [
        (lane, x["enrollment"]) for lane, own in ranked.items() for x in own
    ]
    (ready,) = read(api, "board", lane="ready")
    assert ready["packet"].startswith("/api/v1/packets/")
    assert api.send("get", ready["packet"]).getvalue().startswith(b"%PDF")
    monkeypatch.setattr(lanes, "ROUNDS", 0)
    time_machine.shift(timedelta(days=95))
    assert [
        api.get(x, household_id="H0")["items"][0]["lane"] for x in ("board", "enrollments")
    ] == ["not_worked"] * 2


def test_activity_is_the_reports_own_rows_on_pages_of_any_size(api, rows, dana):
    cast.click(rows[1], "renewed", dana, ends="2027-07-31")
    own = [row.id for row in activity.rows(dana)]
    assert len(own) > len(rows)
    for query in ({"limit": 1}, {"limit": 2, "offset": 1}):
        assert [x["id"] for x in read(api, "activity", **query)] == own[query.get("offset", 0) :]
    assert api.get("activity", limit=1)["count"] == len(own)
    assert api.get("activity", to="2026-12-31")["count"] == 0


def test_a_longer_page_takes_no_more_queries(api, rows):
    def queries(name, limit):
        with CaptureQueriesContext(connection) as asked:
            assert len(api.get(name, limit=limit)["items"]) == limit
        return len(asked)

    for name in LISTS:
        api.get(name)
        assert queries(name, 4) == queries(name, 1), name
