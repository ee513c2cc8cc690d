"""Prints the speed table of docs/speed.md. Each figure is a ratio of two taken in this run.

python -m tests.benchmarks.speed [floor] [scale] [screening] [settings] [slots] [clicks] [memory]
"""

import re
import statistics
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, contextmanager
from http.server import ThreadingHTTPServer
from pathlib import Path

from tests.benchmarks.speed.homes import HEADINGS, office, probe, row
from tests.nightdesk import fake_providers
from tests.office import Postgres, Redis, Visitor, eventually


def floor(folder):
    for what, every in (("half draft a packet, half ask", 2), ("all draft a packet", 1)):
        ours, bare = probe(office(folder, 1000, 210, every), "against_the_floor")
        row(f"A case against the bare loop: {what}", ours, bare, "at most 2×")


def scale(folder):
    homes = [office(folder, size, 200, 2) for size in (100_000, 1000)]
    large, small = (probe(home, "nights_and_board") for home in homes)
    row(
        "First night after an import, 100,000 enrollments against 1,000",
        large["first"],
        small["first"],
        "at most 1.5×",
        "s",
        1,
    )
    row("Board, 100,000 enrollments against 1,000", large["board"], small["board"], "at most 1.5×")
    calls = f"Second night against the first, at 100,000 ({large['second_calls']} model calls)"
    row(calls, large["second"], large["first"], "under 0.05×")


def screening(folder):
    large, small = (probe(office(folder, size, 0, 1), "screening") for size in (10_000, 1000))
    row("Screening 10,000 households against 1,000", large, small, "at most 12×", "s", 1)


def settings(folder):
    after, ordinary = probe(office(folder, 20_000, 200, 2), "board_after_a_setting")
    measure = "Board after a settings change against an ordinary one, at 20,000"
    row(measure, after, ordinary, "at most 2×")


@contextmanager
def scaled():
    with Redis() as redis, Postgres() as postgres:
        yield {"REDIS_URL": redis.url, "DATABASE_URL": postgres.url}


@contextmanager
def slow_model():
    def think(results):
        time.sleep(0.5)
        return fake_providers.follow_the_prompt(results)

    ThreadingHTTPServer.request_queue_size = 64
    with ThreadingHTTPServer(("127.0.0.1", 0), fake_providers.Handler) as fake:
        fake.requests, fake.trouble, fake.think = [], None, think
        threading.Thread(target=fake.serve_forever, daemon=True).start()
        yield {
            "CASEBOARD_MODEL": "openai:fake",
            "CASEBOARD_MODEL_URL": f"http://127.0.0.1:{fake.server_port}/v1",
            "OPENAI_API_KEY": fake_providers.KEY,
        }
        fake.shutdown()


def rate(folder, workers, each):
    """Cases a second. Every slot gets about 30, after 2 that warm it."""
    total = workers * each
    with scaled() as services, slow_model() as model, ExitStack() as running:
        home = office(folder, 1000, 32 * total, 2, **services, **model)
        for _ in range(workers):
            running.enter_context(home.running("worker", "--concurrency", each))
        probe(home, "workers_rate", 2 * total)
        return probe(home, "workers_rate", 30 * total)


def slots(folder):
    one = rate(folder, 1, 1)
    for workers, how in ((2, "two workers of 8"), (1, "one worker of 16")):
        measure = f"16 slots against 1, with a 500 ms model: {how}"
        sixteen = rate(folder, workers, 16 // workers)
        row(measure, sixteen, one, "at least 12×", "cases a minute", 60)


def clicks(folder):
    """On the embedded set-up, where the night shares its process and its SQLite with the click."""
    home = office(folder, 3000, 3000, 2)
    questions = iter(probe(home, "work_first", 210))

    def slowest_twentieth(visitor, times):
        replies = []
        for _ in range(times):
            decision, _, kind = next(questions)
            choice = "filed" if kind == "file_packet" else "ask_household"
            began = time.perf_counter()
            card = visitor.post(f"/decisions/{decision}/answer/", choice=choice)
            replies.append(time.perf_counter() - began)
            assert "data-said" in card
            time.sleep(0.25)
        return statistics.quantiles(replies, n=20)[-1]

    with home.running("serve", "--port", 0) as server:
        visitor = Visitor(server.stdout.readline())
        visitor.sign_in()
        visitor.opener.addheaders.append(("HX-Request", "true"))
        slowest_twentieth(visitor, 10)
        idle = slowest_twentieth(visitor, 100)
        visitor.post("/night/start/")
        eventually(lambda: "to go" in visitor.get("/night/line/"))
        busy = slowest_twentieth(visitor, 100)
        assert "to go" in visitor.get("/night/line/"), "the night ended before the clicks did"
    row("A click during a night against an idle one, 95th percentile", busy, idle, "at most 3×")


def memory(folder):
    sizes = []
    with scaled() as services:
        home = office(folder, 5000, 5000, 2, **services)
        with home.running("worker") as worker:
            for cases in (500, 4500):
                probe(home, "workers_rate", cases)
                status = Path(f"/proc/{worker.pid}/status").read_text()
                sizes.append(int(re.search(r"VmRSS:\s+(\d+)", status)[1]))
    row(
        "Worker memory after 5,000 cases against 500",
        *reversed(sizes),
        "at most 1.2×",
        "MB",
        1 / 1024,
    )


MEASURES = {
    each.__name__: each for each in (floor, scale, screening, settings, slots, clicks, memory)
}

if __name__ == "__main__":
    print(HEADINGS)
    with tempfile.TemporaryDirectory(prefix="caseboard-speed-") as scratch:
        for name in sys.argv[1:] or MEASURES:
            MEASURES[name](scratch)
