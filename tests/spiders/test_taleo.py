import pytest
from scrapy.http import HtmlResponse

from jobspiders.parsing.text import html_to_text
from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver, capture, routes
from tests.spiders.samples.taleo import BUSINESS, JOB, SAMPLE, business_site, row, site
from tests.support import needs_shared


def test_reads_a_row_and_its_escaped_text():
    driver = Driver(SAMPLE.board)
    posting = driver.detail(driver.read(SAMPLE.good).postings[0], SAMPLE.good)
    assert (posting.title, posting.company, posting.location) == ("Data Engineer", "Quillmark", "Leeds; Cork")
    assert html_to_text(posting.description_html) == "You’ll move data: R&D at the café.\nSQL"


def test_enterprise_is_read_to_its_end_and_is_still_partial():
    listing = Driver(SAMPLE.board).read(site([row(f"27{n}") for n in range(51)]))
    assert (listing.outcome, len(listing.postings)) == ("partial", 51)


@pytest.mark.parametrize(
    ("size", "has_total", "outcome"),
    [(21, True, "ok"), (20, False, "ok"), (0, True, "empty"), (0, False, "unparseable")],
)
def test_business_edition_pages(size, has_total, outcome):
    listing = Driver(BUSINESS).read(business_site(size, has_total))
    assert (listing.outcome, len(listing.postings)) == (outcome, size)


def test_a_business_edition_job():
    driver = Driver(BUSINESS)
    posting = driver.detail(driver.read(business_site(1)).postings[0], business_site(1))
    assert html_to_text(posting.description_html) == "Move data."
    older = "https://phf.tbe.taleo.net/phf03/ats/careers/requisition.jsp?rid=1&cws=1&org=quillmark"
    assert catalogue().id_at(posting.url) == catalogue().id_at(older) == catalogue().id_of(driver.board, posting)


@needs_shared
def test_a_real_listing():
    answers = routes({"searchjobs": capture("taleo", "enterprise-list-page1.json"), "jobsearch": "portal=81"})
    listing = Driver(SAMPLE.board).read(answers)
    last = listing.postings[-1]
    assert (listing.outcome, len(listing.postings)) == ("partial", 2)
    assert (last.source_id, last.title, last.location) == ("40576", "Postdoctoral Fellow/Trainee", "Aurora")


@pytest.mark.parametrize(("cell", "location"), [('["Leeds"]', "Leeds"), ("Leeds", "Leeds"), ("[]", None), (None, None)])
def test_any_cell_of_places_keeps_its_row(cell, location):
    (posting,) = Driver(SAMPLE.board).read(site([row("27") | {"column": [cell, "Clerk"]}])).postings
    assert posting.location == location


@pytest.mark.parametrize(
    ("page", "is_gone"),
    [("The job is no longer available.", True), (f"The job is no longer available.{JOB}", False), ("Back soon", False)],
)
def test_only_the_notice_without_a_job_closes_one(page, is_gone):
    assert Driver(SAMPLE.board).spider.is_gone(HtmlResponse(SAMPLE.board, body=page.encode())) is is_gone
