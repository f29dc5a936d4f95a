from datetime import UTC, datetime

import pytest
from scrapy.http import Response

from jobspiders.parsing.text import html_to_text
from tests.spiders.driver import Driver, Reply, always, capture, routes
from tests.spiders.samples.oracle import BOARD, HOST, SAMPLE, SHELL, site
from tests.support import needs_shared


def test_reads_every_field():
    posting = Driver(BOARD).read(SAMPLE.good).postings[0]
    assert (posting.company, posting.location) == ("Quillmark", "Leeds, United Kingdom; Cork, Ireland")
    assert (posting.workplace, posting.employment_type) == ("hybrid", "Full time")
    assert posting.posted_at == datetime(2027, 1, 1, tzinfo=UTC)


def test_a_site_on_the_employers_domain_is_read_at_oracles_host_by_its_number():
    driver = Driver("https://careers.quillmark.example/en/sites/Freight/job/7031")
    posting = driver.detail(driver.read(SAMPLE.good).postings[0], SAMPLE.good)
    assert posting.url == "https://careers.quillmark.example/en/sites/Freight/job/7031"
    assert html_to_text(posting.description_html) == "Move data."
    assert [each.url.startswith(HOST) and "siteNumber=CX_2" in each.url for each in driver.requests] == [
        False,
        True,
        True,
    ]


@pytest.mark.parametrize(
    ("size", "categories", "outcome", "read"),
    [
        (401, [None], "ok", 401),
        (10_500, ["A", "B"], "ok", 10_500),
        (10_500, ["A", None], "partial", 10_250),
        (10_500, ["A"], "partial", 10_000),
    ],
)
def test_past_the_window_a_board_is_read_by_category(size, categories, outcome, read):
    rows = [{"Id": str(n), "Title": "Clerk", "category": categories[n % len(categories)]} for n in range(size)]
    listing = Driver(BOARD).read(site(rows))
    assert (listing.outcome, len(listing.postings)) == (outcome, read)


def test_a_total_without_rows_is_not_an_empty_board():
    answers = routes({"findReqs": {"items": [{"TotalJobsCount": 0}]}, "/sites/": SHELL})
    assert Driver(BOARD).read(answers).outcome == "unparseable"


@needs_shared
@pytest.mark.parametrize(
    ("name", "first", "place"),
    [
        ("kroger", "203341", "Montrose, CO, United States"),
        ("mayo-limit3", "361564", "Phoenix, AZ, United States"),
        ("uthealthsa", "7237", "San Antonio, TX, United States"),
    ],
)
def test_real_listings(name, first, place):
    driver = Driver(BOARD)
    listing = driver.read(
        routes({"findReqs": capture("oracle", f"list-{name}.json"), "/sites/": capture("oracle", "board-mayo.html")})
    )
    assert (listing.outcome, listing.postings[0].source_id, listing.postings[0].location) == ("partial", first, place)
    assert driver.requests[1].url.startswith("https://fa-euwp-saasfaprod1.fa.ocs.oraclecloud.com/hcmRestApi/")
    assert "findReqs;siteNumber=CX_1," in driver.requests[1].url


@needs_shared
def test_real_details():
    driver = Driver(BOARD)
    row = driver.read(SAMPLE.good).postings[0]
    bodies = [capture("oracle", name) for name in ("detail-mayo-386920.json", "empty-unknown-job.json")]
    posting = driver.detail(row, always(bodies[0]))
    assert posting.posted_at == datetime(2026, 7, 14, 14, 0, 9, tzinfo=UTC)
    assert "Qualifications\nBachelor's degree" in html_to_text(posting.description_html)
    assert [driver.spider.is_gone(Response(BOARD, body=body)) for body in bodies] == [False, True]


@pytest.mark.parametrize("page", [Reply(status=404), "<html></html>"])
@pytest.mark.parametrize(("name", "found"), [("CX_1001", 2), ("Freight", 0)])
def test_without_its_page_only_a_site_number_is_trusted(page, name, found):
    driver = Driver(BOARD.replace("Freight", name))
    listing = driver.read(lambda ask: SAMPLE.good(ask) if f"siteNumber={name}," in ask.url else page)
    assert (len(listing.postings), len(driver.requests)) == (found, 2 if found else 1)
