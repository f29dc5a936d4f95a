import json

import pytest

from jobspiders.crawl.catalogue import catalogue
from tests.spiders.driver import Driver, always, capture
from tests.support import needs_shared

ROW = {
    "id": "3fa9c1de-7b2a-4c6e-9d1f-a2b3c4d5e6f7",
    "title": "Data Engineer",
    "location": "Mexico",
    "secondaryLocations": [{"location": "Portugal", "address": None}],
    "isRemote": True,
    "workplaceType": "Hybrid",
    "compensation": {
        "summaryComponents": [
            {"compensationType": "EquityPercentage", "interval": "NONE", "minValue": 0.1, "maxValue": 0.4},
            {
                "compensationType": "Salary",
                "interval": "1 YEAR",
                "currencyCode": "USD",
                "minValue": 150000,
                "maxValue": 175000,
            },
        ]
    },
}


def test_reads_listed_rows():
    driver = Driver("https://jobs.ashbyhq.com/Quill%20Mark")
    (posting,) = driver.read(always({"jobs": [ROW, ROW | {"id": "other", "isListed": False}]})).postings
    assert driver.requests[0].url.endswith("/job-board/Quill%20Mark?includeCompensation=true")
    assert (posting.company, posting.location, posting.workplace) == ("Quill Mark", "Mexico; Portugal", "hybrid")
    assert (posting.pay.min, posting.pay.max, posting.pay.currency, posting.pay.period) == (
        150000,
        175000,
        "USD",
        "year",
    )


@needs_shared
@pytest.mark.parametrize(
    "name", ["browserbase", "coder", "forward-financing", "netboxlabs", "sully-ai", "synergy-pet-group", "weaviate"]
)
def test_real_responses(name):
    body, driver = capture("ashby", f"list-{name}.json"), Driver(f"https://jobs.ashbyhq.com/{name}")
    for row, posting in zip(json.loads(body)["jobs"], driver.read(always(body)).postings, strict=True):
        assert posting.location and posting.posted_at and posting.description_html
        salaries = [part for part in row["compensation"]["summaryComponents"] if part["compensationType"] == "Salary"]
        assert bool(posting.pay) == bool(salaries)
        assert catalogue().id_at(posting.url) == catalogue().id_of(driver.board, posting)


@needs_shared
def test_a_real_empty_board():
    assert (
        Driver("https://jobs.ashbyhq.com/anara").read(always(capture("ashby", "empty-anara.json"))).outcome == "empty"
    )
