"""SQLite has one writer at a time. PostgreSQL has many, and two that lock out of order deadlock."""

import pytest

from tests.office import Office, Postgres

RUN = "from tests.processes.lock_meetings import *; {}"


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    with Postgres() as postgres:
        office = Office(tmp_path_factory.mktemp("home"), DATABASE_URL=postgres.url)
        first = (
            "from caseboard.schema import migrate; migrate(); import_households(range(HOUSEHOLDS))"
        )
        office.run("shell", "-c", RUN.format(first))
        yield office


@pytest.mark.parametrize(
    "meeting",
    [
        "an_import_in_another_order",
        "a_new_edition_of_the_rules",
        "a_change_of_settings",
        "a_correction_of_a_rule",
        "a_text_during_an_import",
    ],
)
def test_work_on_a_whole_site_waits_its_turn(office, meeting):
    office.run("shell", "-c", RUN.format(f"{meeting}()"))
