from datetime import UTC, datetime

from tests.spiders.driver import Driver, capture, routes
from tests.spiders.samples.cornerstone import ROWS, SAMPLE, site
from tests.support import needs_shared


def test_reads_dates_in_the_boards_culture():
    assert Driver(SAMPLE.board).read(SAMPLE.good).postings[0].posted_at == datetime(2027, 1, 2, tzinfo=UTC)


def test_pages():
    listing = Driver(SAMPLE.board).read(site([{"requisitionId": n, "displayJobTitle": "Clerk"} for n in range(1, 52)]))
    assert (listing.outcome, len(listing.postings)) == ("ok", 51)


def test_sends_the_token_to_cornerstone_only():
    driver = Driver(SAMPLE.board)
    listing = driver.read(site(ROWS, cloud="https://uk.api.csod.com.quillmark.example/"))
    assert (listing.outcome, len(driver.requests)) == ("unparseable", 1)


@needs_shared
def test_real_responses():
    driver = Driver("https://macomtech.csod.com/ux/ats/careersite/4/home?c=macomtech")
    listing = driver.read(
        routes(
            {
                "us.api.csod.com/rec-job-search/": capture("cornerstone", "list-macomtech.json"),
                "/home": capture("cornerstone", "board-macomtech.html"),
            }
        )
    )
    first = listing.postings[0]
    assert (listing.outcome, len(listing.postings)) == ("ok", 3)
    assert first.url == "https://macomtech.csod.com/ux/ats/careersite/4/home/requisition/3727?c=macomtech"
    assert (first.location, first.posted_at, first.deadline) == (
        "Morrisville, NC, US",
        datetime(2026, 10, 5, tzinfo=UTC),
        None,
    )
