"""What has just happened at Harbor Light: a time limit, a raise, a walk-in and three answers."""

from datetime import datetime, timedelta
from decimal import Decimal

from django.utils import timezone

from caseboard.demo.folder import Folder
from cases.ledger import applying, happenings, people, roster
from cases.ledger.actors import Actor
from cases.messages import their_word
from cases.models import Household
from cases.papers.letter_details import NoticeDetails
from cases.papers.letters import add_notice
from cases.rules import said

TAPPED = {"HL-009": said.SENT, "HL-010": said.RENEWED, "HL-011": said.HELP}  # on their own pages


def happen(actor: Actor, now: datetime) -> None:
    today, homes = timezone.localdate(now), {x.code: x for x in Household.objects.all()}

    letter = NoticeDetails("snap", today - timedelta(4), "time_limit", months_used=1)
    add_notice(homes["HL-013"], letter, actor=actor, now=now, rework=False)

    [tasha] = roster.current(homes["HL-014"]).residents
    raised = happenings.Pay(Decimal(2400), tasha.person.key)
    happenings.record(homes["HL-014"], raised, today, actor=actor, now=now)

    rent = happenings.Details({"shelter_cost": Decimal(1150)})
    happenings.record(homes["HL-011"], rent, today, actor=actor, now=now)

    people.save(homes["HL-015"], [], {"liquid_assets": Decimal(20)}, actor=actor, now=now)
    Folder(applying.start(homes["HL-015"], "snap", actor=actor, now=now), actor, now).signed()

    for code, word in TAPPED.items():
        their_word.hear(homes[code], word, via="page", now=now)
