"""A watched folder on the test's own disk, and the schedule's looks at it."""

import os

from django.utils import timezone

from cases.imports import drafts
from cases.ledger.actors import Actor
from cases.models import Enrollment, ImportRun
from cases.office.folder import disk, looking, standing

HEADINGS = "household_id,first_name,last_name,program,ends\n"
NAMES = ("Rosa,Vega", "Minh,Tran", "Ida,Bell", "Omar,Said", "Lee,Park", "Ana,Cruz", "Jo,Moss")


def sheet(count=2, ends="2027-03-31", first=0):
    rows = (f"H{n},{NAMES[n]},snap,{ends}\n" for n in range(first, first + count))
    return HEADINGS + "".join(rows)


def ends():
    return [str(day) for day in Enrollment.objects.order_by("pk").values_list("ends", flat=True)]


def waiting_runs():
    return list(ImportRun.objects.filter(state="draft").order_by("pk"))


def accept(run, actor):
    assert drafts.confirm(run, skip_bad_rows=True, actor=actor, now=timezone.now()).written


class Folder:
    def __init__(self, path, clock):
        self.path, self.clock = path, clock

    def put(self, data, name="caseload.csv", age=0):
        path = self.path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        os.utime(path, (timezone.now().timestamp() - age,) * 2)
        return path

    def look(self, after=20):
        self.clock.shift(after)
        looking.look(timezone.now())

    def drop(self, data, name="caseload.csv", age=0):
        self.put(data, name, age)
        self.look()
        self.look()

    def standing(self, actor=None):
        return standing.as_seen_by(actor or Actor.operator(), timezone.now(), 99)

    def says(self):
        return " | ".join(line.words for line in self.standing().lines)

    def left(self):
        return sorted(path.name for path in self.path.iterdir() if path.name != disk.TAKEN)

    def copies(self):
        return sorted(self.path.glob(f"**/{disk.TAKEN}/*"))
