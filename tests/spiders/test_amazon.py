import pytest
from scrapy.http import Response

from jobspiders.items import Posting
from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver, Reply, always, capture
from tests.spiders.samples.amazon import SAMPLE, row, site
from tests.support import needs_shared

WHOLE = "https://www.amazon.jobs/en/jobs/7031/dispatcher"


def test_a_virtual_place_is_remote():
    posting = Driver(WHOLE).read(SAMPLE.good).postings[0]
    assert (posting.company, posting.workplace, posting.countries) == ("Amazon", "remote", ("IE",))


def test_a_board_is_its_filters():
    board = catalogue().board_at("https://amazon.jobs/de/search?offset=20&category%5B%5D=Legal&base_query=intern")
    assert board.url == "https://www.amazon.jobs/en/search?base_query=intern&category[]=Legal"
    assert catalogue().board_at(WHOLE).url == "https://www.amazon.jobs/en/search"


@pytest.mark.parametrize(
    ("sizes", "outcome", "read"), [({"aws": 5100, "retail": 5001}, "ok", 10_101), ({"aws": 10_001}, "partial", 10_000)]
)
def test_slices_the_site_to_pass_the_window(sizes, outcome, read):
    units = [unit for unit, size in sizes.items() for _ in range(size)]
    listing = Driver(WHOLE).read(site([row(n, business_category=unit) for n, unit in enumerate(units)]))
    assert (listing.outcome, len(listing.postings)) == (outcome, read)


@needs_shared
@pytest.mark.parametrize(
    ("name", "outcome", "read"),
    [
        ("list-software-engineer", "partial", 2),
        ("list-facets-capped", "partial", 1),
        ("detail-3164253", "ok", 1),
        ("empty-unknown-id", "empty", 0),
        ("error-200-limit-too-high", "unparseable", 0),
    ],
)
def test_real_responses(name, outcome, read):
    driver = Driver(WHOLE)
    listing = driver.read(
        lambda request: Reply(status=503) if driver.requests[1:] else capture("amazon", f"{name}.json")
    )
    assert (listing.outcome, len(listing.postings)) == (outcome, read)
    for posting in listing.postings:
        assert posting.location and posting.countries and posting.posted_at
        assert "Basic qualifications" in posting.description_html
        assert catalogue().id_at(posting.url) == catalogue().id_of(driver.board, posting)


@needs_shared
def test_asks_after_one_real_job():
    driver, bodies = (
        Driver(WHOLE),
        [capture("amazon", f"{name}.json") for name in ("detail-3164253", "empty-unknown-id")],
    )
    assert driver.detail(Posting("3164253", "Engineer", WHOLE), always(bodies[0])).description_html
    assert [driver.spider.is_gone(Response(WHOLE, body=body)) for body in bodies] == [False, True]
