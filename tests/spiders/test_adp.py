from datetime import UTC, datetime
from urllib.parse import parse_qs, urlsplit

import pytest

from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver, always, capture, routes
from tests.spiders.samples.adp import CID, DETAIL, PAGE, SAMPLE, board, row
from tests.support import needs_shared


def test_reads_every_field():
    driver = Driver(SAMPLE.board)
    posting = driver.detail(driver.read(SAMPLE.good).postings[0], SAMPLE.good)
    assert (posting.url, posting.location) == (f"{SAMPLE.board}&jobId=501", "Reno, NV, US; Tulsa, OK")
    assert (posting.posted_at, posting.employment_type) == (datetime(2027, 1, 1, 15, tzinfo=UTC), "Full Time")
    assert (posting.pay.min, posting.pay.max, posting.pay.currency, posting.pay.period) == (31.5, None, "USD", "hour")
    assert posting.description_html == "<p>Move freight data.</p>"
    assert catalogue().id_at(posting.url) == catalogue().id_of(driver.board, posting)


@pytest.mark.parametrize(("served", "outcome", "count"), [(45, "ok", 43), (40, "partial", 38)])
def test_pages_from_one_and_leaves_out_internal_jobs(served, outcome, count):
    rows, skips = [row(number, internal=number in (3, 30)) for number in range(served)], []

    def site(request):
        skips.append(int(parse_qs(urlsplit(request.url).query)["$skip"][0]))
        return board(rows[skips[-1] - 1 :][:20], 45)

    listing = Driver(SAMPLE.board).read(site)
    assert (listing.outcome, len(listing.postings), skips) == (outcome, count, [1, 21, 41])


def test_an_employer_on_the_other_host_gets_that_hosts_links():
    driver = Driver(f"{PAGE}?cid={CID}")
    site = routes({"cloud.adp.com": board([row(1)])})
    (posting,) = driver.read(site).postings
    assert posting.url == SAMPLE.board.replace(".adp.", ".cloud.adp.") + "&jobId=501"
    assert driver.detail(posting, routes({"cloud.adp.com": {"jobRequisitions": [DETAIL]}})).description_html


def test_another_jobs_text_is_refused():
    driver = Driver(SAMPLE.board)
    with pytest.raises(ValueError, match="another job"):
        driver.detail(driver.read(SAMPLE.good).postings[1], always(DETAIL))


@needs_shared
def test_real_responses():
    driver = Driver(SAMPLE.board)
    listing = driver.read(always(capture("adp", "list-reduced.json")))
    first = listing.postings[0]
    assert (listing.outcome, len(listing.postings), first.title, first.location) == (
        "ok",
        3,
        "Sr. Director, FP&A",
        "US",
    )
    assert catalogue().id_at(first.url) == catalogue().id_of(driver.board, first)
    first.source_id = "500102"
    posting = driver.detail(first, always(capture("adp", "made-up-detail.json")))
    assert (posting.title, posting.location) == ("Billing Data Analyst", "Springfield, IL, US; Peoria, IL, US")
