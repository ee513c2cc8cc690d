from datetime import date

import pytest
from django.utils import timezone

from cases.models import Task
from cases.office.planning import tasks
from tests.cast import enrol


def add(client, url="/tasks/add/", **fields):
    return client.post(url, {"title": "Order forms", "planned_on": "2027-01-12"} | fields)


def days_with_tasks(client, week):
    days = client.get("/plan/", {"week": week, "caseworker": ""}).context["days"]
    return [day.on.day for day in days if day.tasks]


def test_a_task_is_added_ticked_off_and_put_back(signed_in, staff):
    add(signed_in, title="<b>Forms</b>")
    assert "&lt;b&gt;Forms" in signed_in.get("/plan/?caseworker=&week=2027-01-11").text
    task = Task.objects.get()
    signed_in.post(f"/tasks/{task.pk}/done/0/")
    assert Task.objects.get().done_on == date(2027, 1, 8)
    signed_in.post(f"/tasks/{task.pk}/not-done/")
    assert days_with_tasks(signed_in, "2027-01-11") == [12]
    signed_in.post(f"/tasks/{task.pk}/remove/")
    assert not Task.objects.exists()


def test_a_task_left_undone_moves_to_today(signed_in, staff):
    add(signed_in, planned_on="2026-12-01")
    assert days_with_tasks(signed_in, "2027-01-04") == [8]


def test_moving_a_task_past_its_deadline_asks_first(signed_in, staff):
    add(signed_in, deadline="2027-01-13")
    url, late = f"/tasks/{Task.objects.get().pk}/", {"planned_on": "2027-01-14"}
    assert "is after this task" in add(signed_in, url, deadline="2027-01-13", **late).text
    assert Task.objects.get().planned_on == date(2027, 1, 12)
    add(signed_in, url, deadline="2027-01-13", anyway="", **late)
    assert Task.objects.get().planned_on == date(2027, 1, 14)


def test_moving_one_turn_of_a_weekly_task_leaves_the_others(signed_in, staff):
    add(signed_in, repeats="weekly")
    add(signed_in, f"/tasks/{Task.objects.get().pk}/", repeats="weekly", planned_on="2027-01-14")
    assert [days_with_tasks(signed_in, x) for x in ("2027-01-11", "2027-01-18")] == [[14], [19]]


def test_a_double_click_ticks_off_one_turn(signed_in, staff):
    add(signed_in, repeats="biweekly", deadline="2027-01-15")
    for _ in range(2):
        signed_in.post(f"/tasks/{Task.objects.get().pk}/done/0/")
    task = Task.objects.get()
    assert (task.planned_on, task.deadline) == (date(2027, 1, 26), date(2027, 1, 29))


@pytest.mark.parametrize("due", [30, 31])
def test_a_monthly_task_comes_back_to_its_day_after_february(signed_in, staff, dana, due):
    add(signed_in, repeats="monthly", planned_on="2027-01-30", deadline=f"2027-01-{due}")
    seen = []
    for turn in range(2):
        tasks.tick(Task.objects.get(), turn, actor=dana, now=timezone.now())
        seen.append(tuple(x.day for x in Task.objects.values_list("planned_on", "deadline").get()))
    assert seen == [(28, 28), (30, due)]


def test_a_bad_date_is_named_and_the_typing_is_kept(signed_in, staff):
    page = add(signed_in, planned_on="2072-01-12").text
    assert "Check the year" in page
    assert 'value="Order forms"' in page


def test_a_households_task_shows_on_its_page(signed_in, staff):
    household = enrol().household
    add(signed_in, f"/households/{household.pk}/tasks/add/")
    assert "Order forms" in signed_in.get(household.get_absolute_url()).text
