"""The clone's page, in a real browser with no network."""

import json

import pytest

from jobspiders.config.browser import Browser
from jobspiders.fetch.browser import find_browser
from tests.support import User
from tests.test_browser import needs_browser
from tests.web.sites import job

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
HOSTILE = "Engineer </script><img src=x onerror=alert(1)>"
SEARCHES = {
    "zurich": ["C++ Engineer"],
    "c++": ["C++ Engineer"],
    "c": ["C Engineer"],
    '"on call" -c': ["C++ Engineer"],
    "over 100k": ["C Engineer"],
    "at least $150,000": ["C Engineer"],
    "under $150k c": ["C Engineer"],
    "below €100k c": [],
    "onerror": [HOSTILE],
    "[*\\": [],
}


@needs_browser
def test_searching_and_notes(sites, web, tmp_path):
    on_call, salary = "<p>You are on call.</p>", "<p>The salary is $150,000 a year.</p>"
    named = job("C++ Engineer", "Zürich", on_call), job("C Engineer", text=on_call + salary), job(HOSTILE)
    sites.list(*named, *(job(f"Test Engineer {number}") for number in range(57)))
    file, problems, requests = tmp_path / "jobs.html", [], set()
    User(sites.home.path, web)("clone", "engineer", "-o", file)
    with playwright.sync_playwright() as driver:
        no_hosts = "--host-resolver-rules=MAP * ~NOTFOUND"
        browser = driver.chromium.launch(executable_path=find_browser(Browser()), args=[no_hosts])

        def open_page():
            page = browser.new_page(offline=True)
            page.on("pageerror", problems.append)
            page.on("console", lambda message: problems.append(message.text))
            page.on("request", lambda request: requests.add(request.url))
            page.goto(file.as_uri())
            return page

        page = open_page()
        expect(page.locator(".job")).to_have_count(50)
        page.click("#more")
        expect(page.locator(".job")).to_have_count(60)
        for words, titles in SEARCHES.items():
            page.fill("#words", words)
            expect(page.locator(".job h2")).to_have_text(titles)
        page.fill("#words", "zurich")
        page.click("summary")
        expect(page.locator(".text")).to_have_text("You are on call.")
        page.fill("textarea", "Ask Mira")
        page.reload()
        page.fill("#words", "mira")
        page.click(".save")
        with page.expect_download() as download:
            page.click("#export")
        [note] = json.loads(download.value.path().read_text())
        assert (note["title"], note["note"], note["saved"]) == ("C++ Engineer", "Ask Mira", True)

        elsewhere = open_page()
        elsewhere.click("[data-only=mine]")
        expect(elsewhere.locator("#nothing")).to_be_visible()
        elsewhere.set_input_files("#file", file)
        expect(elsewhere.locator("#notice")).to_contain_text("Choose a file")
        elsewhere.set_input_files("#file", download.value.path())
        expect(elsewhere.locator("summary")).to_have_text(["Note: Ask Mira"])
        browser.close()
    assert (problems, requests) == ([], {file.as_uri()})


@needs_browser
def test_notes_and_saved_jobs_outlast_their_postings(sites, web, tmp_path):
    cork, oslo = job("Data Engineer", "Cork, Ireland"), job("Data Engineer", "Oslo, Norway")
    saved, other, file = job("Test Engineer"), job("Sales Engineer"), tmp_path / "jobs.html"
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=find_browser(Browser()))
        page, problems = browser.new_page(offline=True), []
        page.on("pageerror", problems.append)

        def clone(*listed):
            for _ in range(3):  # a posting closes once three listings have lacked it
                sites.list(*listed)
            User(sites.home.path, web)("clone", "engineer", "-o", file)
            page.goto(file.as_uri())

        clone(cork, oslo, saved, other)
        noted, starred = (page.locator(".job", has_text=title) for title in ("Data Engineer", "Test Engineer"))
        noted.locator("summary").click()
        noted.locator("textarea").fill("Ask Mira")
        starred.locator(".save").click()
        for remaining in ([cork], [oslo], []):
            clone(*remaining, other)
            expect(noted.locator("summary")).to_have_text(["Note: Ask Mira"])
            expect(noted.locator(".warn")).to_have_count(0 if remaining else 1)
            expect(starred).to_contain_text("Not in this clone")
            expect(starred.locator("h2 a")).to_have_attribute("href", saved.url)
        starred.locator(".save").click()
        for _ in range(20):  # a page that reads localStorage too early loses its notes on only some loads
            page.goto(file.as_uri())
            expect(page.locator(".job h2")).to_have_text(["Sales Engineer", "Data Engineer"])
        browser.close()
    assert problems == []
