"""Harbor Light, a made-up pantry. It goes through the same import and night as real data."""

import csv
import io
import secrets
from datetime import date, datetime, timedelta

from django.conf import settings
from django.db import connection
from django.utils import timezone

from caseboard.demo import families, history, this_week
from caseboard.demo.folder import Folder
from cases.imports.importing import import_caseload
from cases.ledger.actors import Actor
from cases.models import Caseworker, Enrollment, Role, Site, User
from cases.rules import days
from nightdesk import nights, queueing

USER = "demo"


def load() -> tuple[str, str]:
    """Returns the sign-in."""
    today, password = timezone.localdate(), secrets.token_hex(4)
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        # Thousands of commits, in a home that is thrown away: none need wait for the disk.
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA synchronous=OFF")
    staff, caseload = _open_the_office(password), _caseload(today)
    history.replay(list(csv.DictReader(io.StringIO(caseload))), staff, today)

    dana, now = staff["Dana"], timezone.now()
    report = import_caseload(caseload.encode(), "harbor_light.csv", actor=dana, now=now)
    assert not report.errors, report.errors
    families.move_in(dana, now)
    _add_papers(dana, now)
    this_week.happen(dana, now)
    queueing.run_night(nights.start(actor=dana, now=timezone.now()))
    return USER, password


def _open_the_office(password: str) -> dict[str, Actor]:
    Site.objects.filter(pk=Site.first().pk).update(
        name="Harbor Light", address="100 Example Street, Columbus", phone="(614) 555-0100"
    )
    dana = User.objects.create_superuser(
        USER, "dana@harbor-light.example", password, first_name="Dana", role=Role.ADMINISTRATOR
    )
    luis = User.objects.create_user("luis", "luis@harbor-light.example", first_name="Luis")
    for user in (dana, luis):
        Caseworker.objects.create(site=user.site, name=user.first_name, user=user)
    return {user.first_name: Actor.of(user) for user in (dana, luis)}


def _caseload(today: date) -> str:
    dates = {
        # SNAP ends with a month, and is filed by that month's 15th: take the next such day.
        "snap_due": days.in_month(today, int(today.day > 12)),
        "last_month": days.in_month(today, -1),
        "in_5_weeks": today + timedelta(weeks=5),
        **{f"in_{n}_days": today + timedelta(n) for n in (9, 11)},
        **{f"in_{n}_months": days.in_month(today, n) for n in (5, 11)},
    }
    text = (settings.RESOURCES / "fixtures" / "harbor_light.csv").read_text(encoding="utf-8")
    return str(text).format(**dates)


def _add_papers(actor: Actor, now: datetime) -> None:
    def folder(code: str, program: str) -> Folder:
        row = Enrollment.objects.get(household__code=code, program=program, member="")
        return Folder(row, actor, now)

    ready = folder("HL-001", "snap").letter().bill()
    ready.stubs("Scioto Linen Service", 1000, days_old=4, photographed=True).interviewed()
    folder("HL-002", "liheap").signed().pension(1180).bill()
    moved = folder("HL-003", "medicaid").letter().stubs("Corner Market", 800, 6)
    moved.interviewed(address="27 Quarry Street", zip="43207")
    stale = folder("HL-004", "snap").letter().signed()
    stale.stubs("Bright Start Daycare", 900, days_old=62)
    unsigned = folder("HL-005", "medicaid").letter()
    unsigned.stubs("Northland Freight", 1200, days_old=5)
    raised = folder("HL-006", "snap").letter().signed()
    raised.stubs("Westside Tire", 790, days_old=3)
    folder("HL-007", "medicaid").signed().stubs("Garnet Diner", 700, days_old=8)
    # With no bill: a standing permission asks for it.
    folder("HL-008", "liheap").signed().stubs("Hilltop Bakery", 651, days_old=3)
