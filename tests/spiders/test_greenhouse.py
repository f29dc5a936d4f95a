import json
from datetime import UTC, datetime

import pytest

from jobspiders.parsing.text import html_to_text
from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver, Reply, always, capture
from tests.support import needs_shared

BOARD = "https://boards.greenhouse.io/quillmark"
ROW = {
    "id": 5120934,
    "title": "Risk &amp; Controls Analyst ",
    "absolute_url": "https://quillmark.example/careers?gh_jid=5120934",
    "company_name": "Quillmark Corp",
    "location": {"name": "Reno, NV"},
    "first_published": "2026-05-04T09:00:00-04:00",
    "updated_at": "2027-01-01T09:00:00-05:00",
    "content": "&lt;p&gt;Latency &amp;lt; 5 ms&lt;/p&gt;",
    "metadata": [{"name": "Location Type", "value": "Hybrid"}, {"name": "Employment Type", "value": ["a list"]}],
    "pay_input_ranges": [
        {"min_cents": 500000, "max_cents": 900000, "currency_type": "USD", "title": "Annual Bonus"},
        {"min_cents": 3150, "max_cents": 3800, "currency_type": "USD", "title": "Hourly Pay Range, Zone 1"},
        {"min_cents": 2900, "max_cents": 3500, "currency_type": "USD", "title": "Hourly Pay Range, Zone 2"},
    ],
}


def test_reads_every_field():
    (posting,) = Driver(BOARD).read(always({"jobs": [ROW]})).postings
    assert (posting.title, posting.company, posting.workplace) == (
        "Risk & Controls Analyst",
        "Quillmark Corp",
        "hybrid",
    )
    assert html_to_text(posting.description_html) == "Latency < 5 ms"
    assert posting.posted_at == datetime(2026, 5, 4, 13, tzinfo=UTC)
    assert (posting.pay.min, posting.pay.max, posting.pay.currency, posting.pay.period) == (29, 38, "USD", "hour")


def test_what_cannot_be_stored_is_left_out_and_the_row_is_kept():
    row = ROW | {"title": "Night&#0; Analyst\ud83d", "content": "Bell\x00 \udc00tower"}
    (posting,) = Driver(BOARD).read(always({"jobs": [row]})).postings
    assert (posting.title, posting.description_html) == ("Night Analyst", "Bell tower")


def test_fewer_rows_than_declared_is_partial():
    listing = Driver(BOARD).read(always({"jobs": [ROW], "meta": {"total": 1320}}))
    assert (listing.outcome, listing.reason) == ("partial", "it declares 1,320 rows, and 1 arrived")
    assert listing.validator is None


def test_a_row_with_only_an_id_stays_listed():
    listing = Driver(BOARD).read(always({"jobs": [ROW, {"id": 7}, None], "meta": {"total": 3}}))
    assert (listing.outcome, listing.unreadable) == ("ok", ["7"])


@needs_shared
@pytest.mark.parametrize("token", ["anthropic", "gongio", "phonepe", "safariai", "stripe"])
def test_real_listings(token):
    body, driver = capture("greenhouse", f"list-{token}.json"), Driver(f"https://boards.greenhouse.io/{token}")
    listing = driver.read(always(body))
    assert listing.outcome == ("partial" if token == "stripe" else "ok")  # that recording was cut short
    assert len(listing.postings) == len(json.loads(body)["jobs"])
    for posting in listing.postings:
        assert posting.location and posting.posted_at and "&lt;p" not in (posting.description_html or "")
    ids = {catalogue().id_of(driver.board, posting) for posting in listing.postings}
    assert {catalogue().id_at(posting.url) for posting in listing.postings} <= ids


@needs_shared
def test_real_details_and_errors():
    driver = Driver(BOARD)
    (row,) = driver.read(always({"jobs": [{"id": 1, "title": "Any"}]})).postings
    assert driver.detail(row, always(capture("greenhouse", "detail-gongio-4679941006.json"))).description_html
    pay = driver.detail(row, always(capture("greenhouse", "detail-anthropic-4461450008.json"))).pay
    assert (pay.currency, pay.period) == ("USD", "year")
    assert driver.read(always(Reply(capture("greenhouse", "error-404-unknown-board.json"), 404))).status == 404


def test_an_edit_is_a_new_edition():
    rows = [{"id": 7, "title": "Clerk", "updated_at": "2027-01-01T09:00:00-04:00"}]
    (posting,) = Driver("https://job-boards.greenhouse.io/quillmark").read(lambda request: {"jobs": rows}).postings
    assert (posting.edition, posting.posted_at) == ("2027-01-01T09:00:00-04:00", None)
