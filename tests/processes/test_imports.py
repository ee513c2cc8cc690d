"""Strands takes seconds to import on an old laptop."""

from tests.office import Office
from tests.processes.test_whole_loop import fill

ASK = ["shell", "-v0", "-c", "import sys; print('strands' in sys.modules)"]


def test_only_a_command_that_runs_an_agent_imports_strands(migrated_home, tmp_path):
    office = Office(migrated_home)
    fill(office, tmp_path)

    def imports_strands(*commands):
        return office.run_together(*commands, ASK).splitlines()[-1]

    without_an_agent = (
        ["deadlines", "snap", "--ends", "2027-01-31"],
        ["import_caseload", tmp_path / "caseload.csv"],
        ["board"],
        ["night", "--dry-run"],
        ["backup", tmp_path / "backup.zip"],
    )
    assert imports_strands(*without_an_agent) == "False"
    assert imports_strands(["night"]) == "True"
    assert imports_strands(["night"]) == "False"  # nothing has changed
