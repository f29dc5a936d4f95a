import pytest

from jobspiders.parsing.text import html_to_text
from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver, always, capture, routes
from tests.spiders.samples.comeet import SAMPLE
from tests.support import needs_shared

API = "https://www.comeet.co/careers-api/2.0/company/A1.00B/positions?token=ABC123&details=true"


def test_reads_every_field_and_leaves_out_internal_jobs():
    posting, elsewhere = Driver(SAMPLE.board).read(SAMPLE.good).postings
    assert (posting.location, posting.countries, posting.workplace) == ("North Office, Haifa", ("IL",), "hybrid")
    assert html_to_text(posting.description_html) == "Description\nMove freight data.\nRequirements\nGo"
    assert elsewhere.posted_at is None


@pytest.mark.parametrize(
    "html",
    [
        """COMEET.init({ "token": 'ABC123', "color": "278fe6", "company-uid": 'A1.00B' });""",
        """var comeetvar = {"comeet_uid":"A1.00B","comeet_token":"ABC123"};""",
        """fetch("https://www.comeet.co/careers-api/2.0/company/A1.00B/positions?details=false&token=ABC123")""",
    ],
)
def test_an_embedded_board_is_the_hosted_one(html):
    (found,) = catalogue().spiders["comeet"].boards_in("https://quillmark.example/careers", html)
    assert (found.url, found.key) == (API, catalogue().board_at(SAMPLE.board).key)


@needs_shared
@pytest.mark.parametrize(
    ("url", "name", "count", "company", "location"),
    [
        (
            "https://www.comeet.com/jobs/cardosystems/F2.003",
            "board-cardosystems.html",
            5,
            "Cardo Systems",
            "Ra'anana, Ha'sharon",
        ),
        (API.replace("A1.00B", "F6.003"), "list-wiliot.json", 2, "Wiliot", "New York, NY"),
    ],
)
def test_real_responses(url, name, count, company, location):
    driver = Driver(url)
    postings = driver.read(always(capture("comeet", name))).postings
    assert (len(postings), postings[0].company, postings[0].location) == (count, company, location)
    for posting in postings:
        assert posting.description_html and posting.workplace
        assert catalogue().id_at(posting.url) == catalogue().id_of(driver.board, posting)


def test_a_hosted_page_without_its_list_leads_to_the_api():
    hosted = '<html><script>COMPANY_DATA = {"token": "ABC123"};</script></html>'
    (posting,) = (
        Driver(SAMPLE.board).read(routes({API: [{"uid": "10.C2D", "name": "Clerk"}], "/jobs/": hosted})).postings
    )
    assert catalogue().id_at(posting.url) == catalogue().id_at(SAMPLE.job_urls[0])
