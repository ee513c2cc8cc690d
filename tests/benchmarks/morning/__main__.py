"""Prints the morning's table of docs/speed.md. Each figure is a ratio of two taken in this run.

python -m tests.benchmarks.morning [demo] [board] [large]
"""

import os
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.speed.homes import HEADINGS, empty, office, probe, row
from tests.office import Visitor

ROUNDS = 5


def _command(home):
    """Seconds on the clock, and of processor time."""
    began, before = time.perf_counter(), os.times()
    home.run("board")
    after = os.times()
    used = after.children_user + after.children_system
    return time.perf_counter() - began, used - before.children_user - before.children_system


def _first_page(home):
    """From the command to the last byte of the board, signed in. Linux says what it has used."""
    began = time.perf_counter()
    with home.running("demo", "--no-browser", "--port", 0) as server:
        visitor = Visitor(server.stdout.readline())
        sign_in = re.search(r"as (\S+) with the password (\S+)", server.stdout.readline())
        board = visitor.sign_in(*sign_in.groups())
        seconds = time.perf_counter() - began
        ticks = Path(f"/proc/{server.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        server.terminate()
        server.wait()
    assert 'id="card-' in board
    return seconds, sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def demo(folder):
    """In turns, so that both meet the same machine. The first turn makes the home, and warms up."""
    home = empty(folder)
    _, *turns = [(*_first_page(home), *_command(home)) for _ in range(1 + ROUNDS)]
    page, page_used, command, command_used = map(statistics.median, zip(*turns, strict=True))
    measure = "The demo's first page against `caseboard board`"
    row(f"{measure}, on the clock", page, command, "at most 4×", "s", 1)
    row(f"{measure}, in processor time", page_used, command_used, "at most 4×", "s", 1)


def _against_the_table(what, found):
    measure = f"{what}, {found['cards']} cards against as many rows of Households"
    row(f"{measure}: processor time", *found["seconds"], "at most 2×")
    row(f"{measure}: HTML", *found["bytes"], "under 150 kB", "kB", 1 / 1000)


def board(folder):
    _against_the_table("The board on day one", probe(empty(folder), "day_one", of="morning"))
    _, lane = probe(office(folder, 150, 60, 12), "after_a_night", of="morning")
    _against_the_table("A full lane", lane)


def large(folder):
    first, _ = probe(office(folder, 20_000, 200, 2), "after_a_night", of="morning")
    _against_the_table("The board at 20,000 households", first)


MEASURES = {each.__name__: each for each in (demo, board, large)}

if __name__ == "__main__":
    print(HEADINGS)
    with tempfile.TemporaryDirectory(prefix="caseboard-morning-") as scratch:
        for name in sys.argv[1:] or MEASURES:
            MEASURES[name](scratch)
