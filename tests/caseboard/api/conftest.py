import pytest
from django.core.cache import cache

from tests.caseboard.api.calling import Caller


@pytest.fixture
def api(dana, now):
    cache.clear()
    return Caller(dana.user)
