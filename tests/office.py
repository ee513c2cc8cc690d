"""Caseboard as an office runs it: real processes, with a home, Redis and PostgreSQL to itself."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from tests.needs import program

ROOT = Path(__file__).parent.parent
PASSWORD = "pantry-door-7"


def new_user(name="dana"):
    return ["createsuperuser", "--noinput", "--username", name, "--email", ""]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(look, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.2)
    return found


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Redis:
    def __init__(self, tls=None, password=""):
        self.port, self.server = free_port(), program("redis-server")
        self.tls, self.password = tls, password
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        options += ["--requirepass", self.password]
        if self.tls:
            options += ["--port", "0", "--tls-port", str(self.port), "--tls-auth-clients", "no"]
            options += ["--tls-cert-file", self.tls.certificate, "--tls-key-file", self.tls.key]
        self.process = subprocess.Popen([self.server, *options], stdout=subprocess.DEVNULL)
        eventually(lambda: listens(self.port))

    def stop(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()


class Postgres:
    def __init__(self, parent=None):
        self.port, self.control, self.parent = free_port(), program("pg_ctl"), parent
        self.url = f"postgres://caseboard@127.0.0.1:{self.port}/postgres"
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None

    def _control(self, *arguments):
        command = [self.control, "-D", f"{self.folder}/data", "-w", "-s", *arguments]
        subprocess.run(
            command, check=True, user=self.user, cwd=self.folder, stdout=subprocess.DEVNULL
        )

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c max_wal_size=64MB"
        self._control("-o", options, "-l", f"{self.folder}/log", "start")

    def stop(self):
        self._control("-m", "immediate", "stop")

    def revive(self):
        """After a full disk, which PostgreSQL may recover from by itself or may not."""

        def answers():
            ready = [program("pg_isready"), "-q", "-h", "127.0.0.1", "-p", str(self.port)]
            if not Path(self.folder, "data", "postmaster.pid").exists():
                self.start()
            return subprocess.run(ready).returncode == 0

        eventually(answers)

    def __enter__(self):
        self.folder = tempfile.mkdtemp(prefix="caseboard-postgres-", dir=self.parent)
        if self.user:
            shutil.chown(self.folder, self.user)
        self._control("-o", "-U caseboard -A trust -E UTF8 --no-sync --wal-segsize=1", "initdb")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)


class Office:
    def __init__(self, home, command=(sys.executable, str(ROOT / "manage.py")), **settings):
        self.home, self.command = Path(home), command
        self.env = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "caseboard.settings",
            "DJANGO_SUPERUSER_PASSWORD": PASSWORD,
            "CASEBOARD_HOME": str(home),
            **settings,
        }

    def attempt(self, *arguments):
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(command, env=self.env, capture_output=True, encoding="utf-8")

    def run(self, *arguments):
        done = self.attempt(*arguments)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout) if "--json" in arguments else done.stdout

    def run_together(self, *commands):
        """Each is a list of arguments. One process starts in the time that most commands take."""
        together = Office(self.home, (sys.executable, "-m", "tests.in_turn"))
        together.env = {**self.env, "PYTHONPATH": str(ROOT)}
        return together.run(json.dumps([[*map(str, each)] for each in commands]))

    def add_user(self, name="dana"):
        self.run(*new_user(name))

    def start(self, *arguments):
        command = [*self.command, *map(str, arguments)]
        return subprocess.Popen(command, env=self.env, stdout=subprocess.PIPE, encoding="utf-8")

    @contextmanager
    def running(self, *arguments):
        with self.start(*arguments) as process:
            try:
                yield process
            finally:
                process.kill()


class Visitor:
    """A browser without the browser: cookies, and the form token."""

    def __init__(self, announcement):
        self.address = re.search(r"http://[\d.:]+", announcement)[0]
        self.cookies = CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    def get(self, path):
        with self.opener.open(self.address + path) as reply:
            return reply.read().decode(errors="replace")

    def post(self, path, **fields):
        token = next(cookie.value for cookie in self.cookies if "csrf" in cookie.name)
        body = urlencode({"csrfmiddlewaretoken": token, **fields}).encode()
        with self.opener.open(self.address + path, body) as reply:
            return reply.read().decode()

    def sign_in(self, username="dana", password=PASSWORD):
        self.get("/sign-in/")
        return self.post("/sign-in/", username=username, password=password)
