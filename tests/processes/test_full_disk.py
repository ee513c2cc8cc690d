"""A limit on the size of the server's files stands in for a disk with no room."""

import resource
from urllib.error import HTTPError

import pytest

from tests.office import PASSWORD, Office, Visitor
from tests.processes.test_whole_loop import fill


def test_pages_are_read_and_name_the_cause(migrated_home, tmp_path):
    office = Office(migrated_home)
    fill(office, tmp_path)
    with office.running("serve", "--port", "0", "--web-only") as server:
        dana = Visitor(server.stdout.readline())
        dana.get("/sign-in/")
        # Signed in, with no page opened yet: the next one has something to save in her session.
        dana.post("/sign-in/?next=/static/caseboard/base.css", username="dana", password=PASSWORD)
        usual = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (1, usual[1]))
        assert all("The disk is full" in dana.get(path) for path in ("/", "/status/"))
        assert "Rosa Vega" in dana.get("/households/1/") and "%PDF" in dana.get("/documents/1/")
        with pytest.raises(HTTPError, match="503") as refused:
            dana.post("/households/1/note/", note="Called")
        assert "The disk is full" in refused.value.read().decode()

        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, usual)
        page = dana.post("/households/1/note/", note="Called")
        assert "Called" in page and "The disk is full" not in page
        assert "Viewed" in dana.get("/households/1/?everything=1")
