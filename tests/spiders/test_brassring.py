import html
import json

import pytest

from tests.spiders.driver import Driver, always, capture, html_page
from tests.spiders.samples.brassring import SAMPLE, job, site
from tests.support import needs_shared


@pytest.mark.parametrize(
    ("point", "place"),
    [
        (("45.5", "-122.6"), "Portland, OR, United States"),
        (("43.7", "-70.3"), "Portland, ME, United States"),
        (("0.0", "0.0"), None),
    ],
)
def test_the_coordinates_tell_which_town_a_field_names(point, place):
    row = job(
        reqid="1", jobtitle="Cook", formtext3="Bakery", formtext9="PORTLAND ", latitude=point[0], longitude=point[1]
    )
    assert Driver(SAMPLE.board).read(site(row)).postings[0].location == place


def test_a_jobs_page_names_the_town_of_a_shop():
    answers = {"Location": "0179 - DEPOT", "City": "Reno", "State": "NV", "Duties": "<p>Cook.</p>"}
    questions = [{"QuestionName": name, "AnswerValue": value} for name, value in answers.items()]
    data = html.escape(json.dumps({"Jobdetails": {"JobDetailQuestions": questions}}))
    driver = Driver(SAMPLE.board)
    first = driver.read(SAMPLE.good).postings[0]
    whole = driver.detail(first, always(html_page(f'<input id="preLoadJSON" value="{data}">')))
    assert whole.location == "Reno, NV"
    assert whole.description_html.endswith("<h3>Duties</h3><div><p>Cook.</p></div>")


@needs_shared
@pytest.mark.parametrize(
    ("name", "places"),
    [
        ("bestbuy", ["Everett, MA", "Cerritos, CA", "Ontario, CA"]),
        ("homedepot", ["Pooler, GA", "1605 - NEW CASTLE", "New Castle, DE"]),
    ],
)
def test_real_responses(name, places):
    listing = Driver(SAMPLE.board).read(always(capture("brassring", f"list-{name}-page1.json")))
    assert listing.outcome == "partial"
    assert [each.location.removesuffix(", United States") for each in listing.postings] == places
