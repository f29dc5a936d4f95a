from datetime import UTC, datetime

import pytest

from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver, always, capture, routes
from tests.spiders.samples.successfactors import SAMPLE, SITE, site_without_feed
from tests.support import needs_shared

JOB = f"{SITE}/job/Role/1300703100/"


def test_reads_the_feed():
    first, second = Driver(JOB).read(SAMPLE.good).postings
    assert (first.title, first.company, first.location) == ("Data Engineer", "Quillmark", "Leeds, GB")
    assert (first.description_html, second.description_html) == ("<p>Move data.</p>", None)
    assert first.deadline is None


@pytest.mark.parametrize(
    ("layout", "outcome", "read"), [("table", "ok", 51), ("tiles", "ok", 51), ("scripts", "unparseable", 0)]
)
def test_without_a_feed_reads_the_search_pages(layout, outcome, read):
    listing = Driver(JOB).read(site_without_feed(51, layout))
    assert (listing.outcome, len(listing.postings)) == (outcome, read)


@needs_shared
def test_real_pages():
    driver = Driver("https://jobs.sap.com/job/Role/1414343333/?ats=successfactors")
    listing = driver.read(routes({"startrow": capture("successfactors", "list-sap-startrow0.html")}))
    first = driver.detail(listing.postings[0], always(capture("successfactors", "detail-sap-1414343333.html")))
    assert (listing.outcome, len(listing.postings), "633" in listing.reason) == ("partial", 25, True)
    assert all(catalogue().id_at(each.url) == catalogue().id_of(driver.board, each) for each in listing.postings)
    assert (first.title, first.company, first.location) == ("Developer Associate", "SAP", "Bangalore, IN")
    assert (first.posted_at, first.employment_type) == (datetime(2026, 7, 13, tzinfo=UTC), "Regular Full Time")
    assert "Application Engineering" in first.description_html
    error = capture("successfactors", "error-page-unknown-job.html")
    assert driver.detail(listing.postings[0], always(error)).description_html is None
    assert driver.read(always(error)).outcome == "unparseable"
    assert driver.read(always(capture("successfactors", "empty-sap-no-matches.html"))).outcome == "empty"


@needs_shared
@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("colgate", ("173126", "Overland Park, Kansas, United States", "hybrid", None)),
        ("zurich", ("135038", "Hong Kong", None, "Sales & Distribution")),
    ],
)
def test_the_real_older_portal(name, first):
    driver = Driver(f"https://career4.successfactors.com/career?company={name}")
    listing = driver.read(always(capture("successfactors", f"portal-list-{name}.xml")))
    job = listing.postings[0]
    assert (listing.outcome, len(listing.postings)) == ("ok", 2)
    assert (job.source_id, job.location, job.workplace, job.department) == first
    assert catalogue().job_at(job.url)[1] == f"successfactors:{name}:{job.source_id}"
