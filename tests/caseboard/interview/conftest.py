from tests.caseboard.portal.conftest import page, page_of, rosa  # noqa: F401
