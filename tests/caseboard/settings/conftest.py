import pytest
from bs4 import BeautifulSoup
from django.utils import timezone

from cases.models import User


@pytest.fixture(autouse=True)
def _own_home(settings, tmp_path):
    """What a test saves is set on its own override of the settings, and goes with it."""
    settings.CASEBOARD_HOME = tmp_path / "home"
    settings.CASEBOARD_HOME.mkdir()
    yield
    timezone.get_default_timezone.cache_clear()


class Director:
    def __init__(self, client):
        self.client, self.user = client, User.objects.create_superuser("pat", "pat@pantry.test")
        client.force_login(self.user)

    def page(self):
        return BeautifulSoup(self.client.get("/settings/").content, "html.parser")

    def form(self, key):
        """What the browser would send of a section as it is drawn."""
        boxes = self.page().select(f"[name^={key}-]:not([disabled], [type=checkbox])")
        chosen = {x["name"]: x.select_one("[selected]") or x for x in boxes}
        return {name: box.get("value", "") for name, box in chosen.items()}

    def send(self, key, do="save", *, form=None, path=None, **typed):
        """Returns what the page then says."""
        data = (form or self.form(key)) | {f"{key}-{box}": value for box, value in typed.items()}
        reply = self.client.post(path or f"/settings/{key}/", data | {"do": do}, follow=True)
        said = BeautifulSoup(reply.content, "html.parser").select("p.banner, .error-summary li")
        return " ".join(x.get_text() for x in said) or reply.content.decode()


@pytest.fixture
def director(client, db, now):
    return Director(client)
