from tests.web.browser.visits import accessibility_faults
from tests.web.sites import job


def test_a_posting_and_the_history_are_accessible(sites, visit):
    (nurse,) = sites.list(job("Nurse"))
    page = visit.tab(f"/job/{nurse}")
    with page.expect_navigation():
        page.get_by_role("button", name="Interested").click()
    assert accessibility_faults(page) == []
    page.goto("/history")
    assert accessibility_faults(page) == []
