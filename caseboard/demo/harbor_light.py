"""Harbor Light, a made-up pantry. It goes through the same import and night as real data."""

import csv
import io
import secrets
from datetime import date, datetime, timedelta

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from caseboard.demo import families, history, this_week
from caseboard.demo.folder import Folder
from caseboard.demo.passwords import DemoHasher
from cases.decisions import permissions
from cases.imports.importing import import_caseload
from cases.ledger import standing
from cases.ledger.actors import Actor
from cases.messages import wording
from cases.models import Caseworker, Enrollment, Household, Role, Site, User
from cases.rules import days
from nightdesk import nights, queueing

USER = "demo"
TRUSTED = ("ex_parte", "income_missing", "proof_missing")  # its standing permissions


def load() -> tuple[str, str]:
    """Today and its history. Returns the sign-in."""
    sign_in = load_today()
    load_history()
    return sign_in


def load_today() -> tuple[str, str]:
    """All that the board shows. Returns the sign-in."""
    today, password = timezone.localdate(), secrets.token_hex(4)
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        # The home is thrown away, so no commit need wait for the disk.
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA synchronous=OFF")
    with transaction.atomic():
        with history.clock_at(today - timedelta(history.DAYS), 8) as then:
            dana = _open_the_office(password, then)
        now, sheet = timezone.now(), _caseload(today).encode()
        report = import_caseload(sheet, "harbor_light.csv", actor=dana, now=now)
        assert not report.errors, report.errors
        families.move_in(dana, now)
        _add_papers(dana, now)
        this_week.happen(dana, now)
        standing.reassess(Household.objects.values_list("pk", flat=True), now)
    queueing.run_night(nights.start(actor=dana, now=timezone.now()))
    return USER, password


def load_history() -> None:
    """Other households, whose renewals are over. The reports are drawn from them."""
    staff = {x.name: Actor.of(x.user) for x in Caseworker.objects.all() if x.user}
    households = csv.DictReader(io.StringIO(_fixture("harbor_light_earlier.csv")))
    history.replay(list(households), staff, timezone.localdate())


def _open_the_office(password: str, now: datetime) -> Actor:
    Site.objects.filter(pk=Site.first().pk).update(
        name="Harbor Light", address="100 Example Street, Columbus", phone="(614) 555-0100"
    )
    dana = User.objects.create_superuser(
        USER, "dana@harbor-light.example", first_name="Dana", role=Role.ADMINISTRATOR
    )
    dana.password = DemoHasher().quickly(password)
    dana.save()
    luis = User.objects.create_user("luis", "luis@harbor-light.example", first_name="Luis")
    for user in (dana, luis):
        Caseworker.objects.create(site=user.site, name=user.first_name, user=user)
    director = Actor.of(dana)
    for kind in TRUSTED:
        permissions.grant(director.site, kind, "ask_household", actor=director, now=now)
    for language in ("so", "ne"):
        wording.turn_on(director.site, language, actor=director, now=now)
    return director


def _fixture(name: str) -> str:
    return str((settings.RESOURCES / "fixtures" / name).read_text(encoding="utf-8"))


def _caseload(today: date) -> str:
    dates = {
        # SNAP ends with a month, and is filed by that month's 15th: take the next such day.
        "snap_due": days.in_month(today, int(today.day > 12)),
        "last_month": days.in_month(today, -1),
        **{f"in_{n}_days": today + timedelta(n) for n in (9, 11)},
        **{f"in_{n}_months": days.in_month(today, n) for n in (5, 11)},
    }
    return _fixture("harbor_light.csv").format(**dates)


def _add_papers(actor: Actor, now: datetime) -> None:
    def folder(code: str, program: str) -> Folder:
        row = Enrollment.objects.get(household__code=code, program=program, member="")
        return Folder(row, actor, now, in_bulk=True)

    ready = folder("HL-001", "snap").letter().bill()
    ready.stubs("Scioto Linen Service", 1000, days_old=4).interviewed()
    folder("HL-002", "liheap").signed().pension(1180).bill()
    moved = folder("HL-003", "medicaid").letter().stubs("Corner Market", 800, 6)
    moved.interviewed(address="27 Quarry Street", zip="43207")
    stale = folder("HL-004", "snap").letter().signed()
    stale.stubs("Bright Start Daycare", 900, days_old=62)
    unsigned = folder("HL-005", "medicaid").letter()
    unsigned.stubs("Northland Freight", 1200, days_old=5)
    folder("HL-005", "snap").letter()
    raised = folder("HL-006", "snap").letter().signed()
    raised.stubs("Westside Tire", 790, days_old=3)
    folder("HL-007", "medicaid").signed().stubs("Garnet Diner", 700, days_old=8)
    # With no bill: a standing permission asks for it.
    folder("HL-008", "liheap").signed().stubs("Hilltop Bakery", 651, days_old=3)
