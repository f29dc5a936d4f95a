import pytest

from tests.web.sites import Sites


@pytest.fixture
def sites(tmp_path):
    sites = Sites(tmp_path / "home")
    yield sites
    sites.close()
