import pytest

from tests.delivery.radar import Radar
from tests.delivery.servers import Hook, Inbox


@pytest.fixture
def inbox():
    with Inbox() as inbox:
        yield inbox


@pytest.fixture
def hook():
    with Hook() as hook:
        yield hook


@pytest.fixture
def radar(tmp_path):
    radar = Radar(tmp_path / "home")
    yield radar
    radar.home.close()


@pytest.fixture
def mailed(radar, inbox):
    """A radar whose digests go to `inbox`."""
    radar.configure(inbox.settings())
    return radar
