"""Chance that is keyed by its event, so that one office's acts shift no other draw."""

from datetime import timedelta
from hashlib import blake2b


class Dice:
    def __init__(self, *key):
        self.key = key

    def about(self, *event):
        return Dice(*self.key, *event)

    def roll(self, *event):
        digest = blake2b(" ".join(map(str, (*self.key, *event))).encode(), digest_size=6).digest()
        return int.from_bytes(digest) / 2**48

    def chance(self, odds, *event):
        return self.roll(*event) < odds

    def days(self, span, *event):
        least, most = span
        return timedelta(least + int(self.roll(*event) * (max(most - least, 0) + 1)))

    def pick(self, options, *event):
        """Of a dict, by its weights."""
        weights = options if isinstance(options, dict) else dict.fromkeys(options, 1)
        left = self.roll(*event) * sum(weights.values())
        for option, weight in weights.items():
            if (left := left - weight) < 0:
                return option
        return option
