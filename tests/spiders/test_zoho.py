from tests.spiders.driver import Driver, always, capture, html_page
from tests.spiders.samples.zoho import FIRST, SAMPLE, page
from tests.support import needs_shared


def test_takes_a_missing_text_from_the_jobs_page():
    driver = Driver(SAMPLE.board)
    first = driver.read(SAMPLE.good).postings[0]
    assert (first.location, first.workplace, first.description_html) == ("Pune, India", "remote", None)
    script = r"var jobs = JSON.parse('[{\x22Job_Description\x22:\x22<p>It\'s a \\\x22caf\u00e9\\\x22<\/p>\x22}]');"
    text = driver.detail(first, always(html_page(f"<script>{script}</script>"))).description_html
    assert text == """<div><p>It's a "café"</p></div>"""


def test_a_full_page_is_incomplete():
    rows = (FIRST | {"id": str(number)} for number in range(750))
    assert Driver(SAMPLE.board).read(page(*rows)).outcome == "partial"


def test_an_unpublished_job_is_not_listed():
    assert Driver(SAMPLE.board).read(page(FIRST | {"Publish": False})).outcome == "empty"


@needs_shared
def test_real_responses():
    driver = Driver("https://pnbcsl.zohorecruit.in/jobs/Careers")
    first, second = driver.read(always(capture("zoho", "board-pnbcsl.html"))).postings
    assert (first.title, first.company) == ("Sales Manager (Vehicle Loan)", "PNB Cards & Services Limited")
    assert first.location.startswith("Kolkata, India; Delhi, India; Chandigarh, India")
    assert second.location == "India"
