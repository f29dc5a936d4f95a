from datetime import UTC, datetime

import pytest

from jobspiders.parsing.text import html_to_text
from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver, Reply, always, capture
from tests.spiders.samples.paylocity import ROWS, SAMPLE, page
from tests.support import needs_shared


def test_reads_every_field_and_leaves_out_internal_jobs():
    driver = Driver(SAMPLE.board)
    first, second = driver.read(SAMPLE.good).postings
    assert (first.title, first.location, first.workplace) == ("Data Engineer {nights};", "Reno, NV", "remote")
    assert (first.description_html, second.location) == (None, "Tulsa, OK")
    assert (
        html_to_text(driver.detail(first, SAMPLE.good).description_html)
        == "Description\nMove freight data.\nRequirements\nGo"
    )


@pytest.mark.parametrize(
    ("title", "company"),
    [
        ("Quillmark Inc [100200]", "Quillmark Inc"),
        ("Job Opportunities", "Paylocity employer 1b2c3d4e"),
        ("Career Paths LLC", "Career Paths LLC"),
    ],
)
def test_a_generic_title_is_no_company(title, company):
    assert Driver(SAMPLE.board).read(always(page(ROWS, title))).postings[0].company == company


def test_a_numbered_host_has_its_own_ids():
    driver = Driver(SAMPLE.board.replace("//", "//2000"))
    posting = driver.read(SAMPLE.good).postings[0]
    assert (
        catalogue().id_at(posting.url)
        == catalogue().id_of(driver.board, posting)
        != catalogue().id_at(SAMPLE.job_urls[0])
    )


def test_a_redirect_to_the_vendor_means_that_the_board_is_gone():
    listing = Driver(SAMPLE.board).read(always(Reply(status=302, headers={"Location": "/Recruiting/Jobs/JobNotFound"})))
    assert (listing.outcome, listing.status) == ("not_run", 404)


@needs_shared
def test_real_responses():
    driver = Driver("https://recruiting.paylocity.com/recruiting/jobs/All/3ecffcba-6b5a-4a7e-b71b-bbb54a4527ab")
    listing, job = (
        driver.read(always(capture("paylocity", "list-sendcutsend.html"))),
        capture("paylocity", "detail-sendcutsend-4272751.html"),
    )
    assert (listing.outcome, len(listing.postings), listing.postings[0].company) == ("ok", 7, "SendCutSend Inc")
    posting = driver.detail(listing.postings[0], always(job))
    assert (posting.location, posting.posted_at) == ("Paris, KY", datetime(2026, 6, 22, 17, 56, 3, tzinfo=UTC))
    assert (posting.pay.min, posting.pay.max, posting.pay.period) == (22, 40, "hour")
    assert "deburring" in posting.description_html
    assert driver.spider.boards_in(posting.url, job.decode()) == [driver.board]
