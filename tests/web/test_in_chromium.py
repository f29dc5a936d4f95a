"""`jobspiders serve`, in a real browser."""

import re
import signal

import pytest

from jobspiders.config.browser import Browser
from jobspiders.fetch.browser import find_browser
from jobspiders.store import ledger
from tests.support import User, wait_for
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
def test_typing_and_keyboard_triage(sites, page):
    titles = ["Data Engineer", "Nurse", "Welder", *(f"Clerk {n}" for n in range(24))]
    ids = sites.list(*(job(title, posted_at=MONDAY.replace(day=28 - n)) for n, title in enumerate(titles)))
    sites.index()

    def decided(*decisions):
        wait_for(lambda: tuple(sites.record(each).decision for each in ids[:3]) == decisions)

    page.goto("/")
    expect(page.get_by_role("searchbox")).to_be_focused()  # autofocus comes with the first paint, which may follow load
    page.keyboard.type("nurse in Germany")
    expect(page).to_have_url("/?q=nurse+in+Germany")
    expect(page.locator(".job h2")).to_have_text(["Nurse"])
    expect(page.locator(".summary")).to_contain_text("Germany")
    expect(page.get_by_role("searchbox")).to_be_focused()

    page.goto("/review")
    expect(page.get_by_label("Keys", exact=True)).to_be_visible()
    page.keyboard.type("sja*")
    decided("skipped", None, "applied")
    expect(page.locator(".job h2").last).to_have_text("Clerk 23")
    page.keyboard.type("uu")
    decided("skipped", None, None)
    expect(page.locator(".job h2").nth(2)).to_have_text("Clerk 0")
    expect(page.locator(".current h2")).to_have_text("Welder")
    page.keyboard.type("kt")
    expect(page.locator(".current .prose")).to_contain_text("Pipelines in Python.")
    expect(page.locator("#tabs a")).to_have_text(["Matches 26", "Skipped 1"])
    page.keyboard.press("Enter")
    page.wait_for_url(f"/job/{ids[1]}")
    with page.expect_navigation():
        page.get_by_role("button", name="Interested").click()
    decided("skipped", "interested", None)

    page.set_viewport_size({"width": 320, "height": 700})
    for path in ("/", "/review", f"/job/{ids[0]}", "/applications", "/boards", "/history", "/report"):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, path


def clerks(sites, number):
    return sites.list(*(job(f"Clerk {n}", posted_at=MONDAY.replace(day=28 - n)) for n in range(number)))


def decisions(sites, ids):
    return {place: decision for place, each in enumerate(ids) if (decision := sites.record(each).decision)}


@needs_browser
def test_a_double_click_back_and_undo_act_on_the_right_job(sites, page):
    ids = clerks(sites, 20)
    page.goto("/review")
    page.get_by_role("button", name="Skip").first.dblclick()
    expect(page.locator("#tabs a")).to_have_text(["Matches 19", "Skipped 1"])
    assert decisions(sites, ids) == {0: "skipped"}

    page.get_by_role("link", name="Clerk 9", exact=True).click()
    page.wait_for_url(f"/job/{ids[9]}")
    page.go_back()
    expect(page.locator(".current h2")).to_have_text("Clerk 9")
    page.keyboard.press("s")
    expect(page.locator("#tabs a")).to_have_text(["Matches 18", "Skipped 2"])
    assert decisions(sites, ids) == {0: "skipped", 9: "skipped"}

    page.keyboard.press("Enter")
    page.wait_for_url(f"/job/{ids[10]}")
    for name in ("Applied", "Offer", "Star"):
        page.get_by_role("button", name=name, exact=True).press("Enter")
        expect(page.locator("#last")).to_contain_text(f"Marked {name.lower()}")
    page.evaluate("history.go(-4)")
    expect(page.locator(".current h2")).to_have_text("Clerk 11")

    page.evaluate("scrollTo(0, 0)")
    expect(page.locator(".current")).not_to_be_in_viewport()
    page.keyboard.press("s")
    expect(page.locator(".current h2")).to_have_text("Clerk 11")
    expect(page.locator(".current")).to_be_in_viewport()

    with sites.home.store.read() as db:
        before = ledger.applications(db)
    page.goto("/review?status=starred")
    expect(page.locator(".current h2")).to_have_text("Clerk 10")
    with page.expect_response("/undo"):
        page.keyboard.type("au")
    with sites.home.store.read() as db:
        assert ([each.stage for each in before], ledger.applications(db)) == (["offer"], before)
    assert decisions(sites, ids) == {0: "skipped", 9: "skipped", 10: "starred"}
