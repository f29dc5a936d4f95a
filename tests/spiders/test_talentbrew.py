from datetime import UTC, datetime

import pytest

from jobspiders.fetch.robots import Disallowed
from jobspiders.items import Posting
from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver, always, capture
from tests.spiders.samples.talentbrew import SAMPLE
from tests.support import needs_shared

JOB = "https://jobs.quillmark.example/job/reno/cook/117/70310000001"


def test_reads_the_search_pages_where_robots_txt_bars_the_results():
    def site(request):
        if "/search-jobs/" in request.url:
            raise Disallowed("robots.txt bars it")
        return SAMPLE.good(request)

    listing = Driver(JOB).read(site)
    assert listing.outcome == "ok"
    assert [(each.title, each.location) for each in listing.postings] == [("Cook", "Reno, NV"), ("Dispatcher", None)]


def test_a_category_page_is_no_job():
    assert catalogue().job_at("https://jobs.quillmark.example/category/nursing-jobs/117/8675488/1") is None


@needs_shared
@pytest.mark.parametrize(
    ("name", "count", "first"),
    [
        ("results-att.json", 6, ("Retail Sales Consultant", "Chico, California", None)),
        ("results-tenethealth.json", 6, ("Certified Surgical tech", "Town of Framingham, MA", "PRN")),
        ("results-veolia.json", 6, ("Electromécanicien F/H", "Sillery, France", None)),
        ("search-page-l3harris.html", 3, ("Associate, Software Engineering", "Salt Lake City, UT", None)),
    ],
)
def test_real_lists(name, count, first):
    driver = Driver(JOB)
    listing = driver.read(always(capture("talentbrew", name)))
    posting = listing.postings[0]
    assert (listing.outcome, len(listing.postings)) == ("partial", count)
    assert (posting.title, posting.location, posting.employment_type) == first
    assert catalogue().id_at(posting.url) == catalogue().id_of(driver.board, posting)


@needs_shared
def test_a_real_jobs_page_leads_to_the_same_job_on_its_ats():
    driver, page = Driver(JOB), capture("talentbrew", "detail-synopsys-93498496944.html")
    job = driver.detail(Posting("70310000001", "Staff Software Engineer", JOB), always(page))
    assert (job.location, job.posted_at, job.pay) == ("Bengaluru, India", datetime(2026, 4, 1, tzinfo=UTC), None)
    on_its_ats = catalogue().id_at("https://synopsys.avature.net/careers/JobDetail/Staff-Software-Engineer/16567")
    assert catalogue().alias_of(driver.board, job, catalogue().id_of(driver.board, job)) == on_its_ats
