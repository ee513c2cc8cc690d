"""A request does bounded work, and shows nothing as Quiet that it has not checked."""

import pytest
from django.urls import reverse

from cases.ledger import catching_up
from cases.models import Site
from nightdesk import tasks
from tests.cases.imports.files import load
from tests.pages import forms, words


@pytest.fixture
def behind(db, now, monkeypatch):
    """Nine quiet cases, the last of which a new setting puts at risk. A request checks two."""
    monkeypatch.setattr(catching_up, "IN_A_REQUEST", 2)
    ends = [*["2027-09-30"] * 8, "2027-01-29"]
    load("id,name,program,ends\n" + "\n".join(f"{n},Name{n},ma,{x}" for n, x in enumerate(ends)))
    assert not catching_up.behind(now).exists()
    Site.objects.update(window_days=30)
    catching_up.recheck_site(Site.first(), now)


def test_the_board_checks_the_most_urgent_and_counts_no_other_as_quiet(signed_in, behind):
    page = signed_in.get("/")
    assert "Catching up: 7 cases" in words(page)
    assert [x.b.text for x in forms(page, ".counts .quiet, .counts .not_worked")] == ["1", "1"]
    assert len(forms(signed_in.get(reverse("lane", args=["quiet"])), ".card")) == 3
    assert words(signed_in.get(reverse("households"))).count("Not checked yet") == 3


def test_someone_who_is_looked_for_is_checked_first(signed_in, behind):
    assert len(forms(signed_in.get("/", {"q": "Name7"}), ".body.quiet")) == 1


def test_a_worker_does_the_rest_and_an_open_board_hears_of_it(signed_in, behind, monkeypatch):
    monkeypatch.setattr(tasks, "close_old_connections", lambda: None)
    line = forms(signed_in.get("/"), "#night")[0]["hx-get"]
    assert "HX-Trigger" not in signed_in.get(line)
    tasks.catch_up()
    assert "board-changed" in signed_in.get(line)["HX-Trigger"]
    assert "Catching up" not in words(signed_in.get("/"))


def test_a_new_homes_import_is_not_checked_a_second_time(db, now, django_assert_num_queries):
    load("id,name,program,ends\n7,Rosa Vega,snap,9/30/27")
    with django_assert_num_queries(2):
        catching_up.catch_up(now)
