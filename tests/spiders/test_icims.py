from datetime import UTC, datetime

import pytest

from jobspiders.parsing.text import html_to_text
from tests.spiders.driver import Driver, Reply, always, capture, routes
from tests.spiders.samples.icims import SAMPLE, card, site
from tests.support import needs_shared


def test_reads_a_card_and_a_page_without_markup():
    driver = Driver(SAMPLE.board)
    posting = driver.detail(driver.read(SAMPLE.good).postings[0], SAMPLE.good)
    assert (posting.company, posting.location, posting.workplace) == ("Quillmark", "UK-Leeds; IE-Cork", "remote")
    assert html_to_text(posting.description_html) == "Move data."


def test_follows_the_next_link():
    driver = Driver(SAMPLE.board)
    listing = driver.read(site([card(n) for n in range(41)]))
    assert (listing.outcome, len(listing.postings), len(driver.requests)) == ("ok", 41, 3)


@needs_shared
@pytest.mark.parametrize(
    ("name", "outcome", "read", "first"),
    [
        ("buspatrol", "ok", 3, ("1977", "BusPatrol", "US-TX-Austin", "Technology - Product Management", None)),
        (
            "gdms-page0",
            "partial",
            20,
            (
                "73835",
                "General Dynamics Mission Systems",
                "US-VA-Fairfax Station",
                "Various",
                datetime(2026, 7, 28, 14, 40, tzinfo=UTC),
            ),
        ),
        (
            "emory-page0",
            "partial",
            20,
            ("170893", "Emory", "Johns Creek, GA, 30097", "Clinical & Nursing Support", None),
        ),
    ],
)
def test_real_listings(name, outcome, read, first):
    listing = Driver(SAMPLE.board).read(routes({"pr=0": capture("icims", f"list-{name}.html")}))
    job = listing.postings[0]
    assert (listing.outcome, len(listing.postings)) == (outcome, read)
    assert (job.source_id, job.company, job.location, job.department, job.posted_at) == first


@needs_shared
@pytest.mark.parametrize(
    ("name", "status", "outcome"),
    [
        ("empty-buspatrol-no-matches", 200, "empty"),
        ("error-404-unknown-host", 404, "not_run"),
        ("error-410-unknown-job", 410, "not_run"),
    ],
)
def test_real_pages_without_jobs(name, status, outcome):
    assert Driver(SAMPLE.board).read(always(Reply(capture("icims", f"{name}.html"), status))).outcome == outcome


@needs_shared
def test_a_real_detail():
    driver = Driver(SAMPLE.board)
    posting = driver.detail(
        driver.read(SAMPLE.good).postings[0], always(capture("icims", "detail-buspatrol-1977.html"))
    )
    assert (posting.source_id, posting.posted_at) == ("7031", datetime(2025, 12, 5, 5, tzinfo=UTC))
    assert (posting.pay.min, posting.pay.max, posting.pay.currency, posting.pay.period) == (
        190000,
        200000,
        "USD",
        "year",
    )
    assert "school transportation" in posting.description_html
