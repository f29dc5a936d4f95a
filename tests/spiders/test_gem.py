import json
from datetime import UTC, datetime

from jobspiders.parsing.text import html_to_text
from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver, always, capture
from tests.spiders.samples.gem import FIRST, SAMPLE
from tests.support import needs_shared


def test_reads_every_field():
    posting = Driver(SAMPLE.board).read(SAMPLE.good).postings[0]
    assert (posting.location, posting.workplace, posting.department) == ("Reno, NV; Cork, Ireland", "onsite", "Data")
    assert (posting.posted_at, posting.employment_type) == (datetime(2027, 1, 1, tzinfo=UTC), "full_time")
    assert html_to_text(posting.description_html) == "Move freight data."


def test_ids_keep_their_case():
    assert catalogue().id_at(f"{SAMPLE.board}/{FIRST}") != catalogue().id_at(f"{SAMPLE.board}/{FIRST.lower()}")


@needs_shared
def test_real_responses():
    driver, body = Driver("https://jobs.gem.com/resprop"), capture("gem", "list-resprop.json")
    postings = driver.read(always(body)).postings
    assert [posting.location for posting in postings] == [
        "Charlotte, NC, United States; Nashville, United States",
        "Miami, FL",
        "Austin, Texas, United States",
    ]
    for posting, row in zip(postings, json.loads(body), strict=True):
        assert posting.posted_at and posting.description_html
        assert catalogue().id_at(row["absolute_url"]) == catalogue().id_of(driver.board, posting)
