from datetime import UTC, datetime

import pytest

from tests.spiders.driver import Driver, always, capture, html_page
from tests.spiders.samples.hrmdirect import SAMPLE, feed, job
from tests.support import needs_shared


def test_a_job_has_all_its_places_and_its_pages_text():
    driver = Driver(SAMPLE.board)
    first, _ = driver.read(SAMPLE.good).postings
    assert (first.location, first.is_excerpt) == ("Reno, NV; Elko, NV", True)
    pay = '<table><tr><td class="viewFieldName">Salary:</td><td class="viewFieldValue">$21 per hour</td></tr></table>'
    whole = driver.detail(first, always(html_page(f'{pay}<div class="jobDesc">Feed the crew.</div>')))
    assert (whole.description_html, whole.pay.min, whole.pay.currency) == ("<div>Feed the crew.</div>", 21, "USD")


@pytest.mark.parametrize("dash", [b"\x96", b"\xc2\x96", b"\xe2\x80\x93"])
def test_reads_windows_1252_among_utf_8(dash):
    body = feed(job(7031, "Café DASH Cook")).encode().replace(b"DASH", dash)
    assert Driver(SAMPLE.board).read(always(body)).postings[0].title == "Café – Cook"


@needs_shared
def test_real_responses():
    driver = Driver("https://apply.clearcompany.com/achievementcenters")
    first, second = driver.read(always(capture("hrmdirect", "feed-achievementcenters.xml"))).postings
    assert driver.requests[0].url == "https://achievementcenters.hrmdirect.com/employment/xml.php"
    assert (first.location, first.posted_at) == ("Westlake, OH", datetime(2026, 5, 18, tzinfo=UTC))
    assert second.title == "Help Me Grow Specialist – Home Visitor"
