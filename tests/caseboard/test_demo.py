import os
from datetime import datetime, timedelta

import pytest
from django.db.models import Q, Sum
from django.utils import timezone

from caseboard.demo import harbor_light, history
from cases.decisions import confirming
from cases.ledger import watchdog
from cases.ledger.actors import CASEBOARD
from cases.ledger.audit.verify import chain_damage
from cases.messages import calls
from cases.messages.voice import voice_for
from cases.models import Enrollment, Errand, Household, Message, Renewal, Tip
from cases.office import errands
from cases.office.board_json import board_json
from cases.office.reports import workload
from cases.office.reports.tables import Scope
from cases.office.unclaimed import screening
from nightdesk import nights
from nightdesk.models import Job, Night
from tests.conftest import OHIO

# Each day lives its whole history, so more are tried only on request.
DAYS = os.environ.get("DEMO_DAYS", "2027-03-26 2028-02-13").split()


@pytest.mark.parametrize("day", DAYS)
def test_harbor_light_tells_the_same_story_on_any_day(db, settings, time_machine, day):
    settings.CASEBOARD_DEMO = True
    moment = datetime.fromisoformat(f"{day}T21:00").replace(tzinfo=OHIO)
    time_machine.move_to(moment.timestamp())
    harbor_light.load_today()
    first_page = board_json(CASEBOARD, timezone.now())["lanes"]
    harbor_light.load_history()

    assert timezone.localdate() == moment.date()
    lanes = board_json(CASEBOARD, timezone.now())["lanes"]
    assert lanes | {"quiet": []} == first_page | {"quiet": []}
    assert [card for card in lanes["quiet"] if card in first_page["quiet"]] == first_page["quiet"]
    asked = sorted(card["decision"]["kind"] for card in lanes["needs_you"])
    renewals = ["dropped", "income_changed", "income_stale", *["signature_missing"] * 2]
    assert asked == ["answers_to_check", "call_household", *renewals, "time_limit"]
    assert [card["household_id"] for card in lanes["needs_you"]].count("HL-005") == 2
    [called] = Enrollment.objects.filter(calls.is_due(moment.date()), household__language="ne")
    assert voice_for(called.household).language == "ne"
    words = [x.row.household.code for x in confirming.waiting(CASEBOARD)]
    assert words == ["HL-009", "HL-010"]
    ready = {card["household_id"]: card for card in lanes["ready"]}
    assert ready["HL-014"]["gaps"] == ["must_report"]
    assert ready["HL-015"]["applying"] and "Expedited" in ready["HL-015"]["advice"][0]
    assert [len(lanes[lane]) for lane in ("ready", "waiting", "not_worked")] == [4, 3, 0]
    assert lanes["quiet"]
    assert Household.objects.count() == 15 + len(history.STORIES)
    assert nights.report(Night.objects.last())["handled"] == 1

    assert not Household.objects.filter(Q(people=None) | Q(shelter_cost=None)).exists()
    screening.screen_due(timezone.now())
    underpaid = Tip.objects.filter(kind="underpaid").values_list("household__code", "key")
    assert ("HL-009", "underpaid:medical") in underpaid
    rent, routine = Errand.objects.filter(kind__in=errands.CHANGES).order_by("-kind")
    assert (routine.household.code, routine.kind) == ("HL-006", "routine")
    assert (rent.household.code, rent.monthly > 0) == ("HL-011", True)
    assert Tip.objects.filter(household__code="HL-012", key="may_qualify:snap").exists()

    assert Job.objects.aggregate(calls=Sum("model_calls"))["calls"] > 2 * len(history.STORIES)
    assert Renewal.objects.count() == len(history.STORIES)
    ends = set(Renewal.objects.values_list("outcome", "on_time"))
    assert ends >= {("renewed", True), ("renewed", False), ("denied", True), ("lapsed", None)}
    yesterday = moment.date() - timedelta(1)
    past = workload.asked(Scope(CASEBOARD, yesterday - timedelta(history.DAYS), yesterday))
    assert all(sum(column) for column in zip(*past.bars.values(), strict=True))
    assert Message.objects.filter(household__code="HL-019", state="shown").exists()
    assert list(chain_damage()) == []
    assert watchdog.findings(Enrollment.objects.all(), moment.date()) == {}
