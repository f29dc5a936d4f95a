from datetime import UTC, datetime

import pytest

from jobspiders.parsing.text import html_to_text
from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver, Reply, always, capture
from tests.spiders.samples.breezy import SAMPLE
from tests.support import needs_shared


def test_the_page_adds_the_text_and_overrules_nothing():
    driver = Driver(SAMPLE.board)
    posting, plain = (driver.detail(each, SAMPLE.good) for each in driver.read(SAMPLE.good).postings)
    assert (posting.location, posting.countries, posting.workplace) == ("Halifax, NS; Calgary, AB", ("CA",), "remote")
    assert posting.posted_at == datetime(2027, 1, 1, 8, tzinfo=UTC)
    assert (posting.pay.min, posting.pay.max, posting.pay.currency, posting.pay.period) == (70000, 82000, "CAD", "year")
    assert [html_to_text(each.description_html) for each in (posting, plain)] == ["Move freight data.", "Route vans."]


def test_a_403_does_not_count_against_the_board():
    assert Driver(SAMPLE.board).read(always(Reply(status=403))).excused


def test_a_redirect_to_the_vendor_means_that_the_board_is_gone():
    listing = Driver(SAMPLE.board).read(always(Reply(status=302, headers={"Location": "https://breezy.hr/"})))
    assert (listing.outcome, listing.status) == ("not_run", 404)


@pytest.mark.parametrize(
    ("html", "urls"),
    [
        ('<script src="https://assets-cdn.breezy.hr/breezy-portal/app.js">', ["https://careers.quillmark.example"]),
        ('<a href="https://breezy.hr">Breezy</a>', []),
    ],
)
def test_knows_a_board_on_its_employers_domain(html, urls):
    found = catalogue().spiders["breezy"].boards_in("https://careers.quillmark.example/jobs", html)
    assert [each.url for each in found] == urls


@needs_shared
def test_real_responses():
    driver = Driver("https://matroid.breezy.hr")
    postings = driver.read(always(capture("breezy", "list-matroid.json"))).postings
    pay = [posting.pay and (posting.pay.min, posting.pay.max, posting.pay.period) for posting in postings]
    assert (len(postings), pay[0], pay[2], pay[3], pay[9]) == (
        10,
        (170000, 300000, "year"),
        None,
        (150000, 225000, "year"),  # stated as "$150 – $225,000 / year"
        (35, 40, "hour"),
    )
    assert (postings[2].location, postings[2].workplace) == ("Palo Alto, CA; Anywhere", "remote")
    assert all(catalogue().id_at(posting.url) == catalogue().id_of(driver.board, posting) for posting in postings)
    posting = driver.detail(postings[2], always(capture("breezy", "detail-highlights-healthcare-9b5dbab30b78.html")))
    assert (posting.pay.min, posting.pay.max) == (95000, 115000)
    assert "No evenings or weekends" in posting.description_html
