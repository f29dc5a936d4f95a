"""The tests of this package share one Chromium.

Playwright keeps an event loop running in the main thread, so it is stopped before any other test starts.
"""

import os

import pytest

from jobspiders.config.browser import Browser
from jobspiders.fetch.browser import find_browser, what_is_missing
from tests.web.browser.visits import Visit

LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@pytest.fixture(scope="package")
def chromium():
    if what_is_missing(Browser()) and not os.environ.get("CI"):
        pytest.skip("Chromium or the extra is not installed")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=find_browser(Browser()), args=[LOOPBACK_ONLY])
        yield browser
        browser.close()


@pytest.fixture
def visit(sites, chromium):
    with Visit(chromium, lambda: sites.app(public=False)) as visit:
        yield visit
    assert visit.problems == []
