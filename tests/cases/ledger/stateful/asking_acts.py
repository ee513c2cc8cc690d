"""Automatic asking, which may do nothing but ask."""

from cases.decisions import automatic
from cases.messages import ladder
from cases.models import Decision, Permission
from nightdesk import queueing
from tests.cases.ledger.stateful import acts


def ask_automatically(office):
    automatic.turn_on(office.dana.site, actor=office.dana, now=office.now)
    queueing.settle()
    for _ in range(office.chance.randrange(3)):
        acts.wait_it_out(office)
        ladder.climb(office.now)
        queueing.settle()
    if office.maybe():
        automatic.turn_off(office.dana.site, actor=office.dana, now=office.now)
    its_own = Decision.objects.filter(permissions__kind=Permission.EVERY)
    assert not its_own.exclude(choice="ask_household").exists()
