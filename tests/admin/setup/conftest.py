import pytest

from tests.support import User


@pytest.fixture
def newcomer(web, tmp_path):
    """Someone with no home yet."""
    return User(tmp_path / "home", web)
