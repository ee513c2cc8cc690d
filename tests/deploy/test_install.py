"""What the installer refuses before it touches anything. `trial` runs the rest."""

import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

from caseboard import env_file

ROOT = Path(__file__).parents[2]
INSTALL = ROOT / "deploy" / "install"


def refusal(*arguments):
    # With no program on its path, it could install nothing even if it took the request.
    command = [shutil.which("bash"), INSTALL, *arguments]
    done = subprocess.run(command, env={"PATH": "/nowhere"}, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    return done.stderr


@pytest.mark.parametrize(
    "typed",
    [
        *("", "board", "127.0.0.1", "https://board.localhost", "board.localhost/"),
        *("board.localhost:443", "board..localhost", "board-.localhost", "*.localhost"),
        *("my board.localhost", "a.localhost\nb.localhost", "año.localhost"),
        *(f"{'a' * 64}.localhost", f"{'a.' * 123}localhost"),
    ],
)
def test_it_refuses_what_is_not_a_domain(typed):
    assert "is not a domain" in refusal(typed)


def test_it_refuses_the_manuals_own_example():
    assert "only an example" in refusal("Board.Example.org")


@pytest.mark.parametrize("arguments", [(), ("--help",), ("a.localhost", "b", "c")])
def test_it_says_how_it_is_used(arguments):
    assert refusal(*arguments).startswith("Usage:")


def test_it_takes_a_domain_in_capitals_and_names_a_missing_backup(tmp_path):
    said = refusal("My-Board2.LOCALHOST", tmp_path / "lost.zip")
    assert said == f"There is no backup at {tmp_path / 'lost.zip'}.\n"


def test_its_extras_exist():
    """pip only warns of one that does not."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = re.search(r"^extras=(.*)", INSTALL.read_text(), re.MULTILINE)[1].split(",")
    assert {"ocr", "heic"} <= set(extras) <= set(project["optional-dependencies"])


def test_the_example_settings_leave_the_rest_to_the_settings_page():
    names = set(env_file.read(ROOT / "deploy" / "env.example"))
    assert names == {"CASEBOARD_DOMAIN", "POSTGRES_PASSWORD", "CASEBOARD_BACKUP_PASSPHRASE"}
