"""A careers page that says that its job has closed, and pages that only seem to."""

from datetime import timedelta
from unittest.mock import patch

import pytest

from jobspiders.ingest.listings import Intake
from jobspiders.ingest.watchlist import careers_page
from jobspiders.items import utc_now
from jobspiders.spiders.registry import catalogue
from tests.ingest.conftest import desk  # noqa: F401
from tests.spiders.driver import Driver
from tests.spiders.samples.careers import job, page, script
from tests.spiders.test_careers import CAREERS, PROSE, links, read, site, titles


def pages(extra, *, marked_up):
    markup = script(job("Baker")) if marked_up else ""
    return {
        "/careers": page(links("/jobs/101")),
        "/jobs/101": page(f"{extra}<main><h1>Baker</h1>{PROSE}</main>{markup}"),
    }


@pytest.mark.parametrize("marked_up", [True, False])
def test_a_banner_closes_the_posting_at_the_next_look(desk, marked_up):  # noqa: F811
    for days, banner in [(0, ""), (8, "<div>This role is closed.</div>")]:
        driver = Driver(desk.board(careers_page(CAREERS)))
        driver.spider.resources.home.store = desk.home.store
        with patch("jobspiders.spiders.career_sites.crawl.utc_now", return_value=utc_now() + timedelta(days=days)):
            Intake(desk.home, catalogue()).ingest(driver.read(site(pages(banner, marked_up=marked_up))))
        assert [record.delisted_reason for record in desk.records().values()] == ["closed" if banner else None]


@pytest.mark.parametrize("marked_up", [True, False])
@pytest.mark.parametrize(
    "extra",
    [
        "<p>We review applications until the position has been filled.</p>",
        '<p class="banner w-condition-invisible">This role is closed.</p>',
        "<p hidden>This role is closed.</p>",
        '<ul><li><a href="/">Cook</a> <p>Position filled</p></li></ul>',
        "<aside><h3>Graduate scheme</h3><p>Applications are closed.</p></aside>",
        "<h3>Why did I get no reply?</h3><p>The position has been filled.</p>",
        "<p>Sunday</p><p>Closed</p>",
    ],
)
def test_a_live_page_is_stored(extra, marked_up):
    assert titles(read(pages(extra, marked_up=marked_up))) == ["Baker"]


@pytest.mark.parametrize(("place", "stored"), [("<h1>", []), ("</main>", ["Baker"])])
def test_a_page_with_an_apply_button_closes_only_by_a_notice_at_its_top(place, stored):
    served = pages("", marked_up=True)
    steps = "<p>Mix.</p><p>Knead.</p><p>Bake.</p><button>Apply now</button></main>"
    served["/jobs/101"] = (
        served["/jobs/101"].replace("</main>", steps).replace(place, f"<p>Applications are closed.</p>{place}")
    )
    assert titles(read(served)) == stored
