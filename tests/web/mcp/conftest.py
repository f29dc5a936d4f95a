from tests.web.conftest import sites  # noqa: F401
