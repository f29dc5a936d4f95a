import pytest

from jobspiders.parsing.text import html_to_text
from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver, Reply, always, capture, routes
from tests.spiders.samples.avature import BASE, SAMPLE, card, site
from tests.support import needs_shared


@pytest.mark.parametrize(
    ("size", "total", "outcome", "read"),
    [(51, None, "ok", 51), (51, "1,051", "partial", 51), (1010, "999+", "ok", 1010), (2100, "999+", "partial", 2025)],
)
def test_pages_to_the_end_or_the_cap(size, total, outcome, read):
    listing = Driver(SAMPLE.board).read(site([card(n) for n in range(size)], total))
    assert (listing.outcome, len(listing.postings)) == (outcome, read)


def test_a_theme_without_a_next_link_is_paged_by_offset():
    answers = site([card(n) for n in range(51)])
    listing = Driver(SAMPLE.board).read(lambda request: answers(request).replace("paginationNextLink", "more"))
    assert (listing.outcome, len(listing.postings)) == ("ok", 51)


def test_a_page_that_fails_midway_is_not_the_end():
    first = site([card(n) for n in range(51)], "999+")
    listing = Driver(SAMPLE.board).read(lambda request: "<html></html>" if "?" in request.url else first(request))
    assert (listing.outcome, len(listing.postings)) == ("partial", 25)


@needs_shared
def test_real_responses():
    driver = Driver("https://bloomberg.avature.net/careers")
    pages = [capture("avature", f"list-bloomberg-offset{offset}.html") for offset in (0, 12)]
    listing = driver.read(routes({"jobOffset=12": pages[1], "jobOffset": Reply(status=503), "SearchJobs": pages[0]}))
    first = driver.detail(listing.postings[0], always(capture("avature", "detail-bloomberg-20873.html")))
    assert (listing.outcome, len(listing.postings), first.source_id) == ("partial", 24, "20873")
    assert (first.company, first.location, first.department) == (
        "Bloomberg",
        "Singapore, Singapore",
        "Sales and Client Service",
    )
    assert html_to_text(first.description_html).startswith("Bloomberg is a global leader")
    assert catalogue().id_at(first.url) == catalogue().id_of(driver.board, first)
    assert driver.read(always(capture("avature", "empty-bloomberg-no-matches.html"))).outcome == "empty"


@needs_shared
def test_another_real_theme():
    listing = Driver(BASE).read(always(capture("avature", "list-avature-other-theme.html")))
    first = listing.postings[0]
    assert (listing.outcome, len(listing.postings), "27" in listing.reason) == ("partial", 6, True)
    assert (first.title, first.location) == (
        "Analytics Services Analyst, Proficient in English and French",
        "Argentina",
    )
