from datetime import UTC, datetime

import pytest

from jobspiders.parsing.text import html_to_text
from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver, Reply, always, capture
from tests.spiders.samples.rippling import FIRST, SAMPLE
from tests.support import needs_shared


def test_merges_a_jobs_rows_and_reads_its_detail():
    driver = Driver(SAMPLE.board)
    posting = driver.detail(driver.read(SAMPLE.good).postings[0], SAMPLE.good)
    assert (posting.company, posting.location) == ("Quillmark Freight", "Poland; Remote (Ohio, US)")
    assert (posting.department, posting.employment_type) == ("Data", "Salaried, full-time")
    assert posting.posted_at == datetime(2027, 1, 1, 16, 0, 0, 686000, UTC)
    assert (posting.pay.min, posting.pay.max, posting.pay.currency, posting.pay.period) == (
        90000,
        125000,
        "USD",
        "year",
    )
    assert html_to_text(posting.description_html) == "We move freight.\nYou move data."


@pytest.mark.parametrize(
    ("url", "slug"),
    [
        (f"https://ats.us1.rippling.com/de-DE/quillmark/jobs/{FIRST}", "quillmark"),
        ("https://ats.rippling.com/go-to/jobs", "go-to"),
        ("https://ats.rippling.com/en-US/jobs/jobs", "jobs"),
        ("https://api.rippling.com/platform/api/ats/v1/board/quillmark/jobs", "quillmark"),
        ("https://ats.rippling.com/internal/quillmark/jobs", None),
    ],
)
def test_finds_the_board_in_a_url(url, slug):
    assert getattr(catalogue().board_at(url), "slug", None) == slug


@needs_shared
def test_real_responses():
    driver = Driver("https://ats.rippling.com/pythian/jobs")
    listing = driver.read(always(capture("rippling", "list-pythian.json")))
    assert (listing.outcome, len(listing.postings)) == ("ok", 12)
    assert sum(len(posting.location.split("; ")) for posting in listing.postings) == 33
    posting = driver.detail(listing.postings[0], always(capture("rippling", "detail-pythian-144f31c4.json")))
    assert (posting.title, posting.company, posting.employment_type) == (
        "DevOps Engineer",
        "Pythian",
        "Employee (Full-Time)",
    )
    assert posting.description_html and posting.pay is None
    assert catalogue().id_at(posting.url) == catalogue().id_of(driver.board, posting)


@needs_shared
@pytest.mark.parametrize("name", ["board", "job"])
def test_real_errors(name):
    listing = Driver(SAMPLE.board).read(always(Reply(capture("rippling", f"error-404-unknown-{name}.json"), 404)))
    assert (listing.outcome, listing.status) == ("not_run", 404)
