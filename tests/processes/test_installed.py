"""The demo, installed away from the checkout. Its dependencies are the ones under test."""

import re
import subprocess
import sys

import pytest

from tests.needs import program
from tests.office import ROOT, Office, Visitor, eventually


def install(wanted, target):
    """Returns the files, less those that only record where they came from."""
    command = [program("uv"), "pip", "install", "-q", "--no-deps", "--python", sys.executable]
    subprocess.run([*command, "--target", target, wanted], check=True)
    return {
        path.relative_to(target): path.read_bytes()
        for path in target.rglob("*")
        if path.is_file() and not path.match("*.dist-info/*.json") and path.name != "RECORD"
    }


def test_the_demo_runs_from_a_wheel_and_from_git(tmp_path, monkeypatch):
    subprocess.run([program("uv"), "build", "-q", "--wheel", "-o", tmp_path, ROOT], check=True)
    [wheel] = tmp_path.glob("*.whl")
    files = install(wheel, tmp_path / "wheel")
    monkeypatch.chdir(tmp_path)
    run_the_demo(tmp_path / "wheel", tmp_path / "home")
    if not (ROOT / ".git").exists():
        pytest.skip("needs a git checkout")
    # The same bytes would run the same demo.
    if install(f"caseboard @ git+{ROOT.as_uri()}", tmp_path / "git") != files:
        run_the_demo(tmp_path / "git", tmp_path / "another home")


def run_the_demo(target, home):
    office = Office(home, [target / "bin" / "caseboard"], PYTHONPATH=str(target))
    where = "from django.conf import settings; print(settings.RESOURCES)"
    assert office.run("shell", "-v0", "-c", where).strip() == str(target / "caseboard")

    with office.running("demo", "--no-browser", "--port", 0) as demo:
        visitor = Visitor(demo.stdout.readline())
        board = visitor.sign_in(
            *re.search(r"as (\S+) with the password (\S+)", demo.stdout.readline()).groups()
        )
        assert "Rosa Vega" in board
        assert "--lane" in visitor.get("/static/caseboard/board.css")
        assert visitor.get(re.search(r"/packets/\d+/", board)[0]).startswith("%PDF")
        eventually(lambda: "Doris Kemp" in visitor.get("/households/"))  # its history follows
        demo.terminate()
        assert demo.wait() == 0
    assert not (office.home / "caseboard.sqlite3").exists()
