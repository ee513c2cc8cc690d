"""The search box and the filters, as the board and the table of households share them."""

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.http import urlencode

from caseboard.pages import sites
from caseboard.pages.access import actor
from cases.models import Caseworker, Enrollment
from cases.office import board
from cases.rules.names import PROGRAMS


class Filters:
    programs = PROGRAMS

    def __init__(self, request: HttpRequest) -> None:
        self.actor = actor(request)
        self.search = request.GET.get("q", "").replace("\x00", "").strip()[:100]
        program = request.GET.get("program", "")
        self.program = program if program in PROGRAMS else ""
        self.sites, self.site = sites.offered(request), sites.chosen(request)
        self.site_id = self.site.pk if self.site else None
        staff = Caseworker.objects.visible_to(self.actor)
        self.caseworkers = list(staff.filter(site=self.site) if self.site else staff)
        known = {str(person.pk): person.pk for person in self.caseworkers}
        self.caseworker = known.get(request.GET.get("caseworker", ""))

    @property
    def query(self) -> str:
        chosen = {"q": self.search, "program": self.program, "caseworker": self.caseworker}
        chosen["site"] = self.site_id
        return urlencode({key: value for key, value in chosen.items() if value})

    def enrollments(self) -> QuerySet[Enrollment]:
        return board.enrollments(
            self.actor,
            self.search,
            self.program,
            self.caseworker,
            timezone.localdate(),
            self.site_id,
        )
