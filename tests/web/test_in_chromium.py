"""`jobspiders serve`, in a real browser."""

import re
import signal

import pytest

from jobspiders.config.browser import Browser
from jobspiders.fetch.browser import find_browser
from tests.support import User
from tests.test_browser import needs_browser
from tests.web.sites import MONDAY, job

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect


@pytest.fixture
def page(sites, web):
    with User(sites.home.path, web).start("serve", "--port", 0) as server, playwright.sync_playwright() as driver:
        try:
            address, problems = re.search(r"http://\S+", server.stdout.readline())[0], []
            loopback_only = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
            browser = driver.chromium.launch(executable_path=find_browser(Browser()), args=[loopback_only])
            page = browser.new_page(base_url=address)
            page.goto(address)
            page.on("pageerror", problems.append)
            page.on("console", lambda message: problems.append(message.text))  # a breach of the CSP, for one
            expect.set_options(timeout=30_000)
            yield page
            browser.close()
            server.send_signal(signal.SIGINT)
            assert (server.communicate(timeout=30)[1], server.returncode, problems) == ("", 0, [])
        finally:
            server.kill()


@needs_browser
def test_searching_while_typing_and_narrow_screens(sites, page):
    titles = ["Data Engineer", "Nurse", "Welder"]
    ids = sites.list(*(job(title, posted_at=MONDAY.replace(day=28 - n)) for n, title in enumerate(titles)))
    sites.index()

    page.goto("/")
    expect(page.get_by_role("searchbox")).to_be_focused()  # autofocus comes with the first paint, which may follow load
    page.keyboard.type("nurse in Germany")
    expect(page).to_have_url("/?q=nurse+in+Germany")
    expect(page.locator(".job h2")).to_have_text(["Nurse"])
    expect(page.locator(".summary")).to_contain_text("Germany")
    expect(page.get_by_role("searchbox")).to_be_focused()

    page.set_viewport_size({"width": 320, "height": 700})
    for path in ("/", "/review", f"/job/{ids[0]}", "/applications", "/boards", "/history", "/report"):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, path
