from datetime import UTC, datetime

from jobspiders.parsing.text import html_to_text
from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver, Reply, always, capture
from tests.spiders.samples.bamboohr import ROWS, SAMPLE, board
from tests.support import needs_shared


def test_reads_every_field():
    driver = Driver(SAMPLE.board)
    remote, onsite = driver.read(SAMPLE.good).postings
    assert (onsite.location, onsite.countries, onsite.workplace) == ("Reno, Nevada", (), "onsite")
    posting = driver.detail(remote, SAMPLE.good)
    assert (posting.location, posting.countries, posting.workplace) == ("Ottawa, Ontario", ("Canada",), "remote")
    assert (posting.department, posting.posted_at) == ("Data", datetime(2027, 1, 1, tzinfo=UTC))
    assert html_to_text(posting.description_html) == "Move freight data.\nCompensation\n$90,000 a year"


def test_fewer_rows_than_declared_are_partial():
    assert Driver(SAMPLE.board).read(always(board(ROWS, 3))).outcome == "partial"


def test_ids_belong_to_a_tenant():
    assert catalogue().id_at("https://a.bamboohr.com/careers/41") != catalogue().id_at(
        "https://b.bamboohr.com/careers/41"
    )


def test_finds_an_embedded_board():
    html = '<div id="BambooHR" data-domain="quillmark.bamboohr.com"></div>'
    assert [each.url for each in catalogue().spiders["bamboohr"].boards_in("https://q.example", html)] == [SAMPLE.board]


def test_a_redirect_to_the_vendor_means_that_the_board_is_gone():
    listing = Driver(SAMPLE.board).read(always(Reply(status=302, headers={"Location": "https://www.bamboohr.com"})))
    assert (listing.outcome, listing.status) == ("not_run", 404)


@needs_shared
def test_real_responses():
    driver = Driver("https://curtinmaritime.bamboohr.com/careers")
    listing = driver.read(always(capture("bamboohr", "list-curtinmaritime.json")))
    assert (listing.outcome, len(listing.postings)) == ("ok", 21)
    remote = [posting.location for posting in listing.postings if posting.workplace == "remote"]
    assert remote == ["Long Beach, California", "Long Beach, California", "Houston, Texas"]
    posting = driver.detail(listing.postings[0], always(capture("bamboohr", "detail-curtinmaritime-201.json")))
    assert (posting.title, posting.countries, posting.seniority) == ("Vessel Chef", ("United States",), "Experienced")
    assert "$300 - $425/Day" in posting.description_html
    assert catalogue().id_at(posting.url) == catalogue().id_of(driver.board, posting)
    assert driver.read(always(capture("bamboohr", "empty-zapier.json"))).outcome == "empty"
    assert driver.read(always(Reply(capture("bamboohr", "error-404-unknown-job.json"), 404))).status == 404
