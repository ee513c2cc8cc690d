from datetime import date

import pytest

from cases.ledger.actors import Actor
from cases.models import Role, Site, User
from tests.cast import enrol


@pytest.fixture
def harbor(db, now):
    return Site.objects.create(name="Harbor")


@pytest.fixture
def north(harbor):
    return Site.objects.create(name="North")


@pytest.fixture
def director(harbor, client):
    """Signed in, and sees every site."""
    user = User.objects.create_user(
        "iris", first_name="Iris Bell", role=Role.ADMINISTRATOR, all_sites=True
    )
    client.force_login(user)
    return Actor.of(user)


@pytest.fixture
def nora(north):
    return Actor.of(User.objects.create_user("nora", site=north))


@pytest.fixture
def both(harbor, north):
    """Two families with one id: Rosa at Harbor is quiet, and Minh at North is at risk."""
    minh = {"first_name": "Minh", "last_name": "Tran", "phone": "+16145550188", "address": ""}
    return enrol("7", ends=date(2027, 9, 30)).household, enrol("7", site=north, home=minh).household
