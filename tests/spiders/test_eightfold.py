import re
from datetime import UTC, datetime

import pytest
from protego import Protego
from scrapy.http import Response

from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver, always, capture, routes
from tests.spiders.samples.eightfold import SAMPLE, site
from tests.support import needs_shared

MANY = [{"id": n, "name": "Clerk"} for n in range(1, 22)]


@pytest.mark.parametrize("older", [False, True])
def test_pages_and_reads_details_in_either_api(older):
    driver, answers = Driver(SAMPLE.board), site(MANY, older)
    listing = driver.read(answers)
    assert (listing.outcome, len(listing.postings), len(driver.requests)) == ("ok", 21, 4 + older)
    assert driver.detail(listing.postings[0], site(MANY)).description_html == "Move data."


def test_asks_the_older_api_for_a_detail_only_if_told_to():
    driver = Driver(SAMPLE.board)
    request = driver.spider.detail_request(driver.read(SAMPLE.good).postings[0], driver.board)
    told, blocked = (
        driver.spider.on_error(Response(request.url, 403, body=body, request=request), driver.board)
        for body in (b"PCSX is not enabled", b"Forbidden")
    )
    assert told.url == "https://quillmark.eightfold.ai/api/apply/v2/jobs/563400007031?domain=qmk.example"
    assert (blocked.outcome, blocked.status) == ("not_run", 403)


def test_the_older_apis_detail_has_the_link_to_the_ats_behind():
    driver, link = Driver(SAMPLE.board), "https://qm.wd5.myworkdayjobs.com/External/job/Reno/Clerk_R100"
    posting = driver.read(SAMPLE.good).postings[0]
    assert (
        driver.detail(posting, always({"job_description": "Move data.", "apply_redirect_url": link})).apply_url == link
    )


def test_the_first_page_stands_for_the_board():
    driver = Driver(SAMPLE.board)
    driver.board.validator = driver.read(site(MANY)).validator
    assert (driver.read(site(MANY)).outcome, len(driver.requests)) == ("unchanged", 2)
    assert driver.read(site(MANY[:-1])).outcome == "ok"


@needs_shared
def test_real_responses():
    driver = Driver("https://amdocs.eightfold.ai/careers")
    listing = driver.read(
        routes(
            {
                "domain=amdocs.com": capture("eightfold", "list-morganstanley-start0.json"),
                "/careers": capture("eightfold", "page-amdocs-563431013427445.html"),
            }
        )
    )
    first = driver.detail(listing.postings[0], always(capture("eightfold", "detail-morganstanley-549798858854.json")))
    assert (listing.outcome, len(listing.postings)) == ("partial", 10)
    assert (first.location, first.workplace) == ("Bengaluru, Karnataka, India", "hybrid")
    assert first.posted_at == datetime(2026, 7, 13, tzinfo=UTC)
    assert first.apply_url.startswith("https://ms.wd5.myworkdayjobs.com/") and "Java" in first.description_html
    with pytest.raises(KeyError):
        driver.detail(first, always(capture("eightfold", "error-404-unknown-position.json")))


@needs_shared
def test_a_real_listing_in_the_older_api():
    answers = routes({"/apply/v2/": capture("eightfold", "v2-list-albemarle.json"), "/careers": "<html></html>"})
    first, _ = Driver("https://albemarle.eightfold.ai").read(answers).postings
    assert first.url == "https://albemarle.eightfold.ai/careers/job/1099555326551?domain=albemarle.com"
    assert (first.location.count("; "), first.department) == (1, "Supply Chain")


@needs_shared
def test_real_links_lead_to_jobs_and_robots_allows_the_requests():
    links = re.findall(r"<loc>(.*/job/(\d+).*)</loc>", capture("eightfold", "sitemap-amdocs.xml").decode())
    assert links and all(catalogue().job_at(url)[1] == f"eightfold:amdocs:{job}" for url, job in links)
    driver, rules = Driver(SAMPLE.board), Protego.parse(capture("eightfold", "robots-qualcomm.txt").decode())
    driver.read(site(MANY, older=True))
    assert all(rules.can_fetch(request.url, "jobspiders") for request in driver.requests)
