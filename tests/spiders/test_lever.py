import json
from datetime import UTC, datetime

import pytest

from jobspiders.parsing.text import html_to_text
from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver, always, capture
from tests.spiders.samples.lever import SAMPLE
from tests.support import needs_shared


def test_reads_every_field():
    posting = Driver(SAMPLE.board).read(SAMPLE.good).postings[0]
    assert (posting.title, posting.company, posting.location) == ("Data Engineer", "Quillmark", "Leeds; Cork")
    assert (posting.countries, posting.workplace, posting.department) == (("GB",), "hybrid", "Data")
    assert posting.posted_at == datetime(2027, 1, 1, tzinfo=UTC)
    assert (posting.pay.min, posting.pay.max, posting.pay.currency, posting.pay.period) == (50000, 60000, "GBP", "year")
    assert html_to_text(posting.description_html) == "Move freight data.\nYou bring\nGo\nSQL\nWe reply within a week."


def test_keeps_the_case_and_region_of_a_site():
    driver = Driver("https://jobs.eu.lever.co/QuillMark/3fa9c1de-7b2a-4c6e-9d1f-a2b3c4d5e6f7")
    driver.read(SAMPLE.good)
    assert driver.requests[0].url == "https://api.eu.lever.co/v0/postings/QuillMark?mode=json"
    assert driver.board.key != catalogue().board_at("https://jobs.lever.co/QuillMark").key


@needs_shared
@pytest.mark.parametrize("site", ["leverdemo", "outreach", "palantir", "spotify"])
def test_real_responses(site):
    body = capture("lever", f"list-{site}.json")
    driver = Driver(f"https://jobs.lever.co/{site}")
    listing = driver.read(always(body))
    assert (listing.outcome, len(listing.postings)) == ("ok", len(json.loads(body)))
    for posting in listing.postings:
        assert posting.location and posting.posted_at and posting.description_html
        assert catalogue().id_at(posting.url) == catalogue().id_of(driver.board, posting)
