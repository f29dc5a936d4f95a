from datetime import UTC, datetime

import pytest

from jobspiders.parsing.text import html_to_text
from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver, Reply, always, capture
from tests.spiders.samples.jazzhr import SAMPLE
from tests.support import needs_shared


def test_reads_every_field():
    driver = Driver(SAMPLE.board)
    first, second = driver.read(SAMPLE.good).postings
    assert (first.title, first.location, first.department, second.location) == (
        "Data Engineer",
        "Reno, NV",
        "Data",
        None,
    )
    assert html_to_text(driver.detail(first, SAMPLE.good).description_html) == "Move freight data."


@pytest.mark.parametrize("path", ["", "/", "/jobs", "/jobs/", "/confirm/"])
def test_a_boards_own_pages_are_no_jobs(path):
    assert catalogue().job_at(SAMPLE.board + path) is None


def test_links_in_an_unknown_layout_are_no_empty_board():
    html = '<html><div id="job_listings_wrapper"><a href="/apply/jobs/details/Qm4rKd8Ex1">Job</a></div></html>'
    assert Driver(SAMPLE.board).read(always(html)).outcome == "unparseable"


def test_a_redirect_to_the_vendor_means_that_the_board_is_gone():
    listing = Driver(SAMPLE.board).read(
        always(Reply(status=302, headers={"Location": "https://www.jazzhr.com/job-seekers"}))
    )
    assert (listing.outcome, listing.status) == ("not_run", 404)


@needs_shared
@pytest.mark.parametrize(
    ("name", "count", "first"),
    [
        ("table", 3, ("r046ajrhJp", "(SETA) Acquisition Professional", "Fort Meade, MD")),
        ("paradromicsinc", 1, ("ujxQN2lhPz", "Field Clinical Specialist/Engineer", "Austin, TX")),
    ],
)
def test_real_responses(name, count, first):
    driver = Driver("https://paradromicsinc.applytojob.com")
    listing = driver.read(always(capture("jazzhr", f"list-{name}.html")))
    posting = listing.postings[0]
    assert (listing.outcome, len(listing.postings)) == ("ok", count)
    assert (posting.source_id, posting.title, posting.location) == first
    assert catalogue().id_at(posting.url) == catalogue().id_of(driver.board, posting)
    posting = driver.detail(posting, always(capture("jazzhr", "detail-paradromicsinc-ujxQN2lhPz.html")))
    assert (posting.posted_at, posting.employment_type) == (datetime(2026, 9, 8, tzinfo=UTC), "FULL_TIME")
    assert "About Paradromics" in posting.description_html


def test_a_board_without_the_table_is_read_from_its_list():
    link = '<a href="/apply/Qm4rKd8Ex1/Clerk">Clerk</a>'
    page = f'<html><li class="list-group-item"><h4 class="list-group-item-heading">{link}</h4></li></html>'
    listing = Driver(SAMPLE.board).read(lambda ask: page if ask.url == SAMPLE.board else Reply(status=404))
    assert [posting.url for posting in listing.postings] == [f"{SAMPLE.board}/Qm4rKd8Ex1/Clerk"]
