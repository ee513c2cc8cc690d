"""Strands takes seconds to import on an old laptop."""

import re

from tests.office import Office
from tests.processes.test_whole_loop import fill


def test_only_a_command_that_runs_an_agent_imports_strands(migrated_home, tmp_path):
    office = Office(migrated_home)
    fill(office, tmp_path)
    office.env["PYTHONPROFILEIMPORTTIME"] = "1"

    def imports_strands(*command):
        done = office.attempt(*command)
        assert done.returncode == 0, done.stderr
        return bool(re.search(r"\| +strands$", done.stderr, re.MULTILINE))

    assert not imports_strands("deadlines", "snap", "--ends", "2027-01-31")
    assert not imports_strands("import_caseload", tmp_path / "caseload.csv")
    assert not imports_strands("board")
    assert not imports_strands("night", "--dry-run")
    assert not imports_strands("backup", tmp_path / "backup.zip")
    assert imports_strands("night")
    assert not imports_strands("night")  # nothing has changed
