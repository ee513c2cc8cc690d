import pytest
from django.utils import timezone

from cases.messages.portal.links import link_for
from tests import cast

PUBLIC = "https://pantry.example"


@pytest.fixture
def page_of(db, now, settings):
    """The path of an enrollment's household's page."""
    settings.CASEBOARD_URL = PUBLIC
    return lambda row: link_for(row.household, timezone.now()).removeprefix(PUBLIC)


@pytest.fixture
def rosa(db, now):
    return cast.enrol(case_number="51-90 8273")


@pytest.fixture
def page(page_of, rosa):
    return page_of(rosa)
