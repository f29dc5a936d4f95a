import pytest

from jobspiders.items import utc_now
from tests.scoring.seeker import seeker  # noqa: F401
from tests.support import wait_for


@pytest.fixture(autouse=True)
def _within_one_day():
    """The cap starts anew at midnight UTC, also in the commands that run as processes."""
    wait_for(lambda: f"{utc_now():%H:%M}" != "23:59")
