import pytest

from jobspiders.home import Home
from tests.reports.world import World


@pytest.fixture
def world(user):
    home = Home(user.home)
    yield World(home)
    home.close()
