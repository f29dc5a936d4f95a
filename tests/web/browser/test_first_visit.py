"""A new user's first minutes, with the real `start`, its crawl and the stand-in web."""

import re

from jobspiders.home import Home
from standin import directory, town
from tests.support import User
from tests.web.browser.visits import accessibility_faults


def test_one_sentence_brings_matches_to_the_page(chromium, web, tmp_path):
    from playwright.sync_api import expect

    web.boards += [board for board in town.employers() if board.ats != "workday"][:8]
    web.pages |= directory.pages(web.boards)
    user = User(tmp_path / "new", web)
    with user.start("start", "--port", "0", "--no-browser") as start, chromium.new_context() as context:
        try:
            page = context.new_page()
            page.goto(re.search(r"http\S+", start.stdout.readline())[0])
            assert accessibility_faults(page) == []
            page.get_by_label("What job are you looking for?").fill("nurse near Denver")
            page.keyboard.press("Enter")

            page.locator("summary", has_text="Denver").press("Enter")
            page.get_by_label("Near", exact=True).fill("Dallas")
            page.keyboard.press("Enter")
            expect(page.locator("#chips")).to_contain_text("within 35 miles of Dallas, TX")
            assert accessibility_faults(page) == []
            assert not (user.home / "profile.md").exists() and not web.hits

            page.get_by_role("button", name="Find my jobs").dblclick()
            expect(page.locator("#arrivals")).to_contain_text("Registered Nurse, ICU", timeout=90_000)
            expect(page.locator("#scouting")).to_contain_text(re.compile(r"Looked at (\d+) of \1 employers"))
            assert "Denver" not in page.locator("#arrivals").inner_text()
            assert accessibility_faults(page) == []
            assert "already running" in user("start", "--no-browser").output
        finally:
            start.terminate()
        assert "Traceback" not in start.communicate()[1]
    assert start.returncode == 0
    assert not Home(user.home).is_fetching()
