import pytest

from tests.cases.office.folder.dropping import Folder


@pytest.fixture
def folder(now, dana, settings, tmp_path, time_machine):
    (path := tmp_path / "watched").mkdir()
    settings.CASEBOARD_WATCH_DIR = str(path)
    return Folder(path, time_machine)
