from datetime import UTC, datetime

import pytest

from jobspiders.parsing.text import html_to_text
from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver, always, capture, routes
from tests.spiders.samples.softgarden import ITEMS, SAMPLE, feed
from tests.support import needs_shared

CARD = """<div class="matchElement" id="job_id_6100">
<div class="matchValue title"><a href="../job/6100/x">Data Engineer</a></div>
<div class="matchValue ProjectGeoLocationCity"><span class="location-view-item">Bonn</span>
<span class="location-view-item">Köln</span></div><div class="matchValue jobcategory">IT</div></div>"""
JOB = """<script type="application/ld+json">{"@type": "JobPosting", "title": "Data Engineer",
"datePosted": "2027-01-01",
"description": "<p>Move freight data.</p>", "validThrough": "2029-01-01",
"baseSalary": {"value": {"minValue": 0, "maxValue": 0}}}
</script><footer>Your contact</footer>"""


def classic(ids, cards):
    return f'<meta charset="utf-8"><script>var complete_job_id_list = jobs_selected = [{ids}];</script>{cards}'


def test_reads_a_feed():
    posting, elsewhere = Driver(SAMPLE.board).read(SAMPLE.good).postings
    assert (posting.company, posting.location, posting.employment_type) == (
        "Quillmark",
        "Bonn, Deutschland",
        "FULL_TIME",
    )
    assert posting.posted_at == datetime(2027, 1, 1, 10, tzinfo=UTC)
    assert (elsewhere.source_id, elsewhere.url) == ("6101", "https://other-ats.example/offer?id=6100")
    assert Driver(SAMPLE.board).read(always(feed(ITEMS, 3))).outcome == "partial"


def test_reads_a_classic_board_from_the_url_of_its_widget():
    driver = Driver("https://quillmark.softgarden.io/en/widgets/jobs")
    site = routes({".io/de/vacancies": classic("6100", CARD), ".io/job/6100?l=de": JOB})
    posting = driver.detail(driver.read(site).postings[0], site)
    assert (posting.title, posting.location, posting.department) == ("Data Engineer", "Bonn; Köln", "IT")
    assert (posting.posted_at, posting.deadline, posting.pay) == (datetime(2027, 1, 1, tzinfo=UTC), None, None)
    assert html_to_text(posting.description_html) == "Move freight data."
    assert catalogue().id_at(posting.url) == catalogue().id_of(driver.board, posting)


@pytest.mark.parametrize(
    ("html", "outcome"),
    [(classic("6100, 6101", CARD), "partial"), (classic("", ""), "empty"), ("<html></html>", "unparseable")],
)
def test_a_classic_board_is_checked_against_its_ids(html, outcome):
    assert Driver("https://quillmark.softgarden.io").read(always(html)).outcome == outcome


@pytest.mark.parametrize(
    ("html", "urls"),
    [
        ('<img src="https://pcw-cdn.softgarden.de/uploads/logo">', ["https://careers.quillmark.example"]),
        ('<img src="https://certificate.softgarden.io/badge">', []),
    ],
)
def test_knows_a_board_on_its_employers_domain(html, urls):
    found = catalogue().spiders["softgarden"].boards_in("https://careers.quillmark.example/jobs", html)
    assert [each.url for each in found] == urls


@needs_shared
def test_real_responses():
    listing = Driver(SAMPLE.board).read(always(capture("softgarden", "list-orange.json")))
    assert listing.outcome == "ok"
    assert [(posting.source_id, posting.location) for posting in listing.postings] == [
        ("68062372", "Deva, Rumunia"),
        ("67868267", "Warszawa, Polska"),
        ("67898767", "Bucharest, Rumunia"),
    ]
