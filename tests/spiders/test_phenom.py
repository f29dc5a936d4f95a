import json
from datetime import UTC, datetime

from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver, always, capture, routes
from tests.spiders.samples.phenom import BOARD, PAGE, SAMPLE, site
from tests.support import needs_shared


def test_pages_with_the_sites_own_settings():
    driver = Driver(catalogue().spiders["phenom"]().board_from("careers.quillmark.example"))
    listing = driver.read(site([{"jobId": f"R{n}", "title": "Clerk"} for n in range(201)]))
    assert (listing.outcome, len(listing.postings), listing.postings[0].url) == ("ok", 201, f"{BOARD}/job/R0")
    assert json.loads(driver.requests[-1].body)["lang"] == "en_global"


@needs_shared
def test_real_responses():
    driver = Driver(SAMPLE.board)
    listing = driver.read(routes({"/widgets": capture("phenom", "list-conagra.json"), "/search-results": PAGE}))
    page = b"<script>phApp.ddo = %b;</script>" % capture("phenom", "detail-duke-273419.json")
    first = driver.detail(listing.postings[0], always(page))
    assert (listing.outcome, len(listing.postings), first.source_id) == ("partial", 3, "Req-039646")
    assert first.location == "Russellville, Arkansas, United States of America"
    assert first.posted_at == datetime(2026, 8, 18, tzinfo=UTC)
    assert first.description_html.startswith("<p>At Duke Health")


@needs_shared
def test_a_real_page_without_settings_is_read_from_its_own_rows():
    driver = Driver(SAMPLE.board)
    listing = driver.read(always(capture("phenom", "search-results-phenom.html")))
    assert (listing.outcome, [each.source_id for each in listing.postings]) == ("partial", ["P-104461", "P-104504"])
    assert [each.url for each in driver.requests] == [SAMPLE.board, f"{SAMPLE.board}?from=2"]
