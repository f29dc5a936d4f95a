from datetime import UTC, datetime

from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver, always, capture
from tests.spiders.samples.pageup import SAMPLE
from tests.support import needs_shared


def test_a_plain_place_keeps_its_comma():
    assert Driver(SAMPLE.board).read(SAMPLE.good).postings[0].location == "Reno, NV"


def test_an_application_link_names_the_board():
    assert catalogue().board_at(SAMPLE.job_urls[1]).url == SAMPLE.board


@needs_shared
def test_real_responses():
    driver = Driver("https://careers.pageuppeople.com/1083/cw/en")
    first, _ = driver.read(always(capture("pageup", "feed-1083-kinetic.xml"))).postings
    assert (first.location, first.posted_at) == ("Melbourne, VIC; Perth, WA", datetime(2026, 10, 1, 1, tzinfo=UTC))
    assert first.description_html.startswith("<p><strong>About The Role")
    assert driver.read(always(capture("pageup", "empty-434-cbw.xml"))).outcome == "empty"
