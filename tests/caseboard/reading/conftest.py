from tests.cases.papers.mailroom.conftest import minh, rosa  # noqa: F401
