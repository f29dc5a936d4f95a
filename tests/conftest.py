import os

import pytest

from standin import Web
from tests.support import User


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, tmp_path):
    """No test sees the developer's home, key or proxy."""
    for name in list(os.environ):
        if name.startswith(("ANTHROPIC_", "JOBSPIDERS_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("JOBSPIDERS_HOME", str(tmp_path / "home"))


@pytest.fixture
def web():
    with Web() as web:
        yield web


@pytest.fixture
def user(web, tmp_path):
    """Someone with an empty home, whose crawls reach the stand-in web only."""
    user = User(tmp_path / "home", web)
    user("init", "--empty")
    return user
