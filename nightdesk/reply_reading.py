"""Putting the texts that the rules did not understand to the hosted model, after a round."""

import time

from django.utils import timezone

from cases.messages import model_readings


def read_waiting(seconds: float = float("inf")) -> None:
    """If the model fails, the text is still on its card, and the rest wait for the next round."""
    until = time.monotonic() + seconds
    while time.monotonic() < until and (reply := model_readings.claim(timezone.now())):
        # Imported here because an office with no model should not wait for it to load.
        from nightdesk.agent import failures, providers, reply_reader

        try:
            model = providers.hosted_model()
            said = reply_reader.pick(model, reply.body) if model else ""
        except Exception as error:
            model_readings.failed(reply, str(failures.explained(error)), timezone.now())
            return
        if said:
            model_readings.record(reply, said, timezone.now())
