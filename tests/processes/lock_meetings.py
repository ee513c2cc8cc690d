"""Run by test_lock_order.py, in an office on PostgreSQL. A deadlock raises.

The order is: a site, then households by id, then their rows, then the office's audit chain.
"""

from concurrent.futures import ThreadPoolExecutor
from datetime import date
from types import SimpleNamespace

from django.contrib import admin
from django.db import connection, transaction
from django.test import RequestFactory
from django.utils import timezone

from cases.imports import importing
from cases.ledger import catching_up, standing
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.ledger.office_rules import pack_for
from cases.messages.outbox import daytime, queue, sending
from cases.models import ClosedDay, Enrollment, Household, Message, Site, User
from cases.office.state_rules import correcting
from tests.office import eventually

HOUSEHOLDS = 520  # more than one batch


def meet(first, other, then):
    """Takes its first lock, lets `other` run until it must wait, and takes the rest."""

    def run():
        try:
            other()
        finally:
            connection.close()

    def waits():
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
            return cursor.fetchone()

    with ThreadPoolExecutor(1) as pool:
        with transaction.atomic():
            first()
            running = pool.submit(run)
            eventually(lambda: running.done() or waits())
            then()
        running.result()


def import_households(numbers):
    rows = [f"H{n},Rosa,Vega{n},medicaid,{timezone.localdate().year + 1}-12-31" for n in numbers]
    data = "\n".join(["household_id,first_name,last_name,program,ends", *rows]).encode()
    actor, now = Actor.operator(), timezone.now()
    run = importing.new_run("caseload.csv", actor, now)
    tables = importing.understood(data, run.name, run.site)
    assert importing.import_tables(tables, run, actor=actor, now=now).written


def beside_ordinary_work(other):
    """Work on two households keeps the order. `other` starts at each of two points within it."""
    first, last = Household.objects.earliest("pk").pk, Household.objects.latest("pk").pk

    def write(*households):
        standing.lock(first, last)
        Enrollment.objects.filter(household__in=households).update(flag="")

    def finish():
        write(first, last)
        log.record(None, "settings", "Ordinary work", actor=Actor.operator(), now=timezone.now())

    meet(lambda: standing.lock(first), other, finish)
    meet(lambda: write(last), other, finish)


def an_import_in_another_order():
    beside_ordinary_work(lambda: import_households(reversed(range(HOUSEHOLDS))))


def a_new_edition_of_the_rules():
    def upgrade():
        Site.objects.update(rules_edition="")
        catching_up.catch_up(timezone.now())

    beside_ordinary_work(upgrade)


def a_change_of_settings():
    request = RequestFactory().post("/")
    request.user = User.objects.create_superuser("ana")

    @transaction.atomic
    def close_a_day():
        day = ClosedDay(site=Site.first(), day=date(2027, 7, 1 + ClosedDay.objects.count()))
        form = SimpleNamespace(changed_data=["day"])
        admin.site.get_model_admin(ClosedDay).save_model(request, day, form, False)

    beside_ordinary_work(close_a_day)


def a_correction_of_a_rule():
    def correct():
        site, now = Site.first(), timezone.now()
        given = ("OH", "snap.utility_heating", {"value": "790"}, now.date(), "A memo")
        correcting.correct(site, *given, actor=Actor.operator(), now=now)
        assert pack_for(site, "OH")["snap.utility_heating"].value == 790

    beside_ordinary_work(correct)


def a_text_during_an_import():
    home = Household.objects.first()
    now = daytime.next_daytime(home, timezone.now())
    about = {"site": home.site, "household": home, "purpose": Message.Purpose.HELP}
    text = queue.enqueue("sms", "+16145550104", "", "Help", key="help", now=now, **about)
    meet(
        lambda: importing.lock_imports(home.site_id),
        lambda: sending.send_due(now),
        lambda: standing.lock(home.pk),
    )
    text.refresh_from_db()
    assert text.attempts == 1
