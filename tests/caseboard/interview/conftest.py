import pytest

from nightdesk import queueing
from tests import cast, pages
from tests.caseboard.portal.conftest import page, page_of, rosa  # noqa: F401
from tests.interviewing import correct


@pytest.fixture
def say(signed_in, rosa):  # noqa: F811
    """Corrects one topic at the counter, and returns the next page."""

    def say(topic, row=rosa, **typed):
        shown = signed_in.get(f"/households/{row.household_id}/check/{topic}/")
        return correct(signed_in, shown, **typed)

    return say


@pytest.fixture
def begin(signed_in, rosa):  # noqa: F811
    return lambda: signed_in.get(f"/households/{rosa.household_id}/check/", follow=True)


@pytest.fixture
def card(signed_in):
    def card(row):
        cast.lane(row)
        queueing.settle()
        return pages.words(signed_in.get(f"/cards/{row.pk}/", follow=True))

    return card
