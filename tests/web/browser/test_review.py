import pytest

from jobspiders.store import ledger
from tests.web.browser.visits import PHONE, accessibility_faults
from tests.web.sites import MONDAY, job

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def decisions(sites):
    ids = sites.list(*(job(f"Clerk {n}", posted_at=MONDAY.replace(day=28 - n)) for n in range(6)))
    return lambda: {
        n: record.skip_reason or record.decision for n, record in enumerate(map(sites.record, ids)) if record.decision
    }


def test_the_keyboard_alone_decides_and_undoes_across_a_restart(visit, decisions):
    page = visit.tab("/review")
    page.keyboard.type("sj*r")
    expect(page.get_by_role("button", name="Not my kind of work")).to_be_focused()
    assert accessibility_faults(page) == []
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#pane-title")).to_have_text("Clerk 4")
    assert decisions() == {0: "skipped", 2: "starred", 3: "level"}

    visit.stop()
    page.keyboard.press("u")
    expect(page.locator("#toast")).to_contain_text("cannot be reached")
    visit.start()
    page.keyboard.type("uu")
    expect(page.locator("#pane-title")).to_have_text("Clerk 2")
    expect(page.locator("#queue h2")).to_have_text([f"Clerk {n}" for n in range(1, 6)])
    expect(page.locator("#tabs a")).to_have_text(["Matches 5", "Skipped 1"])

    page.get_by_role("link", name="Check a job's link").press("Enter")
    page.get_by_label("The job's link").fill("https://quillmark.example/jobs/Clerk0BerlinGermany")
    page.keyboard.press("Enter")
    expect(page.locator("#answer")).to_contain_text("You marked it skipped")
    assert accessibility_faults(page) == []


def test_a_double_click_an_old_tab_and_back_act_on_the_right_job(visit, decisions):
    page, old = visit.tab("/review"), visit.tab("/review")
    page.locator("#pane").get_by_role("button", name="Skip", exact=True).dblclick(delay=100)
    expect(page.locator("#tabs a")).to_have_text(["Matches 5", "Skipped 1"])
    old.keyboard.press("i")
    expect(old.locator("#toast")).to_contain_text("Nothing was changed")
    expect(old.locator("#pane .notice")).to_contain_text("You marked this skipped.")
    assert decisions() == {0: "skipped"}

    page.get_by_role("link", name="Clerk 3").click()
    page.keyboard.press("n")
    page.wait_for_url("/job/*")
    page.get_by_role("button", name="Star").press("Enter")
    expect(page.locator("#last")).to_contain_text("Marked starred")
    assert accessibility_faults(page) == []
    page.evaluate("history.go(-2)")
    expect(page.locator("#pane .notice")).to_contain_text("You marked this starred.")

    old.set_viewport_size(PHONE)
    old.goto("/review")
    old.get_by_role("link", name="Clerk 4").click()
    expect(old.locator("#pane")).to_contain_text("Clerk 4")
    old.wait_for_load_state()  # until its styles have loaded, the page also shows the list's buttons
    expect(old.locator("#queue")).to_be_hidden()
    old.get_by_role("button", name="Interested").click()
    expect(old.locator("#toast")).to_contain_text("Marked interested: Clerk 4")
    expect(old.locator("#pane")).to_be_visible()
    old.go_back()
    expect(old.locator("#queue h2")).to_have_count(3)
    assert decisions() == {0: "skipped", 3: "starred", 4: "interested"}


def test_keys_act_on_the_job_that_is_shown_and_undo_keeps_an_offer(visit, sites):
    ids = sites.list(*(job(f"Clerk {n}", posted_at=MONDAY.replace(day=28 - n)) for n in range(20)))
    page = visit.tab("/review")
    page.get_by_role("link", name="Clerk 17", exact=True).click()
    expect(page.locator("#pane-title")).to_have_text("Clerk 17")
    page.locator("#queue > li").first.scroll_into_view_if_needed()
    expect(page.locator(".current")).not_to_be_in_viewport()
    expect(page.locator("#pane-title")).to_be_in_viewport()
    page.keyboard.press("s")
    expect(page.locator(".current h2")).to_have_text("Clerk 18")
    expect(page.locator(".current")).to_be_in_viewport()

    page.goto(f"/job/{ids[0]}")
    for name in ("Applied", "Offer", "Star"):
        page.get_by_role("button", name=name, exact=True).press("Enter")
        expect(page.locator("#last")).to_contain_text(f"Marked {name.lower()}")
    with sites.home.store.read() as db:
        before = ledger.applications(db)
    page.goto("/review?status=starred")
    with page.expect_response("/undo"):
        page.keyboard.type("au")
    with sites.home.store.read() as db:
        assert ([each.stage for each in before], ledger.applications(db)) == (["offer"], before)
    decided = {n: record.decision for n, record in enumerate(map(sites.record, ids)) if record.decision}
    assert decided == {0: "starred", 17: "skipped"}
