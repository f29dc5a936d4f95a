"""In the clone, pay and links belong to each posting, and one posting must meet every filter."""

import pytest

from jobspiders.config.browser import Browser
from jobspiders.fetch.browser import find_browser
from jobspiders.items import Pay
from tests.support import User
from tests.test_browser import needs_browser
from tests.web.sites import job

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect


@needs_browser
def test_one_posting_meets_every_filter_and_leads(sites, web, tmp_path):
    paid, remote = (
        job("Baker", "Boston, MA", "<p>Bread.</p>", pay=Pay(80_000, None, "USD", "year")),
        job("Baker", "Remote, Poland", "<p>Bread.</p>"),
    )
    sites.list(remote, paid)
    file = tmp_path / "jobs.html"
    User(sites.home.path, web)("clone", "baker", "-o", file)
    with playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=find_browser(Browser())).new_page(offline=True)
        page.goto(file.as_uri())
        expect(page.locator(".job .tag.good")).to_contain_text("Boston, MA: ")
        for words, posting in (("boston", paid), ("poland", remote), ("-boston", remote)):
            page.fill("#words", words)
            expect(page.locator(".job h2 a")).to_have_attribute("href", posting.url)
        page.fill("#words", "")
        page.click("[data-only=pay]")
        expect(page.locator(".job h2 a")).to_have_attribute("href", paid.url)
        page.click("[data-only=remote]")
        expect(page.locator(".job")).to_have_count(0)
