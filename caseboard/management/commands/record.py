from django.utils import timezone

from caseboard.management.commands import decide
from cases.decisions.menu import act
from cases.ledger.actors import Actor
from cases.models import Decision


class Command(decide.Command):
    help = "Records news about an enrollment, as the card's menu does: renewed, denied, moved_away."
    subject = "enrollment"

    def give(self, pk: int, choice: str, values: dict[str, str], actor: Actor) -> Decision:
        return act(pk, choice, values, actor=actor, now=timezone.now())
