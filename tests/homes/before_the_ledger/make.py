"""Made home.zip, a home in which release 0.1.0 hid cases.

To make it again, copy tests/homes into a checkout of that release, and there run
python -m tests.homes.before_the_ledger.make
"""

import shutil
from datetime import date, timedelta
from pathlib import Path

import time_machine

from tests.homes import make

SHEET = {
    **dict.fromkeys(("DENIED", "LETTER", "FILED", "EXPIRED", "REPLY", "EDITED"), "2027-01-31"),
    **dict.fromkeys(("RENEWED", "CLOSED", "REOPENED", "PARKED", "UNDO"), "2027-01-31"),
    **dict.fromkeys(("RESCUING", "JUMPED", "MOVED"), "2027-01-31"),
}


def fill(home):
    from cases.actors import Actor
    from cases.evidence.notices import NoticeDetails, add_notice
    from cases.intake.importing import import_caseload
    from cases.intake.undo import undo_import
    from django.db import connection
    from django.utils import timezone

    from caseboard import schema
    from cases import households
    from cases.models import Enrollment, ImportRun, User
    from tests import cast

    schema.migrate()
    dana, now = Actor.of(User.objects.create_user("dana", first_name="Dana")), timezone.now

    def load(ends, more=""):
        lines = "".join(f"{code},Rosa {code},1 Elm St,snap,{day}\n" for code, day in ends.items())
        data = f"id,name,address,program,ends\n{lines}{more}".encode()
        import_caseload(data, "list.csv", actor=dana, now=now())

    def row(code):
        return Enrollment.objects.get(household__code=code)

    def letter(code, kind, dated, **more):
        add_notice(
            row(code).household, NoticeDetails("snap", dated, kind, **more), actor=dana, now=now()
        )

    def edit(target, **fields):
        vars(target).update(fields)
        households.save(target, fields, actor=dana, now=now())

    load(SHEET)
    for code in ("DENIED", "FILED", "RENEWED"):
        cast.click(row(code), "filed_themselves", dana)
    cast.click(row("DENIED"), "denied", dana)
    letter("LETTER", "renewal", date(2026, 12, 15), due=date(2027, 1, 15))
    letter("EXPIRED", "denial", date(2026, 8, 3))
    letter("RENEWED", "proofs", date(2027, 1, 4))
    cast.click(row("RENEWED"), "renewed", dana, ends="2028-01-31")
    for code in ("REPLY", "CLOSED"):
        households.nudge(row(code), "household_replied", "We moved", now())
    for code in ("CLOSED", "REOPENED"):
        cast.click(row(code), "close", dana)
    edit(row("REOPENED"), closed_on=None)
    edit(row("EDITED").household, address="9 Oak St")
    letter("RESCUING", "denial", date(2027, 1, 5))
    letter("JUMPED", "proofs", date(2027, 1, 5), ends=date(2028, 1, 31))
    letter("MOVED", "renewal", date(2027, 1, 5), ends=date(2027, 3, 31))
    cast.run_night()
    cast.click(row("RESCUING"), "rescue", dana)
    load({"REPLY": "2028-01-31"})
    undo_import(ImportRun.objects.latest("pk"), actor=dana, now=now())
    load(dict.fromkeys(("DENIED", "LETTER", "FILED", "EXPIRED", "RESCUING"), "2028-01-31"))
    cast.complete(row("PARKED"))

    late = cast.enrol(
        "LATE", starts=date(2026, 7, 1), ends=date(2027, 6, 30), known_since=date(2026, 7, 1)
    )
    with time_machine.travel((now() - timedelta(170)).timestamp()):
        old = cast.enrol(
            "OLD", starts=date(2026, 1, 1), ends=date(2026, 12, 31), known_since=date(2026, 1, 1)
        )
        cast.click(old, "filed_themselves", dana)
    cast.click(old, "enter_date", dana, ends="2027-03-31")
    cast.run_night()
    for choice in ("rescue", "filed_themselves"):
        cast.click(late, choice, dana)
    load({"UNDO": "2028-01-31"}, "NEW,Minh Tran,,snap,2027-09-30\n")
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
    connection.close()
    for lock in list(home.rglob("*.lock")):
        lock.unlink()
    shutil.make_archive(str(Path(__file__).with_name("home")), "zip", home)


if __name__ == "__main__":
    make.in_a_scratch_home(fill)
